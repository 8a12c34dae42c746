// The theme and type size, and the one place where text is escaped for plotly.
const TEXT_KEYS = new Set(["text", "hovertext", "name", "ticktext"]);
const BASE_FONT_PIXELS = 14;

export class Look {
  constructor(root, palette) {
    const style = getComputedStyle(root);
    const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
    this.dark = red + green + blue > 384;
    this.palette = palette;
    this.font = style.fontFamily;
    this.scale = parseFloat(style.fontSize) / BASE_FONT_PIXELS;
  }

  color(token) {
    if (!token.startsWith("@")) return token;
    const [name, opacity = 1] = token.slice(1).split("/");
    return `rgba(${channels(this.palette[name][Number(this.dark)])},${opacity})`;
  }

  // A copy of a trace or a layout with real colours, scaled sizes and harmless text.
  dress(value, key = "") {
    if (key === "meta" || ArrayBuffer.isView(value)) return value;
    if (Array.isArray(value)) return value.map((item) => this.dress(item, key));
    if (typeof value === "string") {
      if (TEXT_KEYS.has(key)) return escapeForPlotly(value);
      return key.endsWith("color") ? this.color(value) : value;
    }
    if (typeof value === "number") {
      return ["size", "width", "l", "b"].includes(key) ? value * this.scale : value;
    }
    if (!value || typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, this.dress(v, k)]));
  }
}

export function channels(hex) {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

// Plotly reads tags and %{…} in its text, and decodes numeric entities last.
export function escapeForPlotly(text) {
  return text.replace(/[&<>{]/g, (character) => `&#${character.charCodeAt(0)};`);
}
