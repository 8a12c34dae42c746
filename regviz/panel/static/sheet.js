// A table of text, with the same moves as a chart.
import { element, setText } from "./dom.js";

export class Sheet {
  constructor() {
    this.node = element("figure", { class: "rv-tile rv-sheet" });
  }

  set(tile) {
    this.tile = tile;
    this.body = element("tbody");
    const heads = tile.columns.map((name) => element(name ? "th" : "td", { scope: name && "col" }, name));
    const table = element("table", {}, element("thead", {}, element("tr", {}, ...heads)), this.body);
    table.classList.toggle("rv-many-columns", heads.length > 3);
    this.node.dataset.tile = tile.key;
    this.node.replaceChildren(
      element("figcaption", {}, element("span", { class: "rv-title" }, tile.title)),
      element("div", { class: "rv-scroll", tabindex: 0, role: "group", "aria-label": tile.title }, table),
    );
  }

  move(frame) {
    const rows = this.tile.rows ?? frame.sheets[this.tile.key] ?? [];
    while (this.body.rows.length > rows.length) this.body.lastChild.remove();
    rows.forEach((texts, i) => {
      const row = this.body.rows[i] ?? this.body.insertRow();
      texts.forEach((text, j) => {
        const cell = row.cells[j] ?? row.appendChild(j ? element("td") : element("th", { scope: "row" }));
        setText(cell, text);
        cell.classList.toggle("rv-zero", text === "0");
        if (!j && cell.title !== text) cell.title = text;
      });
    });
  }

  rest(frame) {
    this.move(frame);
  }

  remove() {
    this.node.remove();
  }
}
