// Text only ever enters the page as a text node or an attribute, so it stays text.
export function element(tag, attributes = {}, ...children) {
  const svg = ["svg", "path", "text", "g"].includes(tag);
  const node = svg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child || child === ""));
  return node;
}

export function button(text, click, attributes = {}) {
  return element("button", { type: "button", class: "rv-button", click, ...attributes }, text);
}

export function icon(outline) {
  const attributes = { viewBox: "0 0 16 16", class: "rv-icon", "aria-hidden": "true" };
  return element("svg", attributes, element("path", { d: outline }));
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
