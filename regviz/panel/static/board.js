// Lays out a scene's tiles, read-outs and notes, and draws frames on them.
import { Chart } from "./chart.js";
import { element, setText } from "./dom.js";
import { Handles } from "./handles.js";
import { Sheet } from "./sheet.js";

const MIN_ROW_HEIGHT = 150;
const MIN_HEIGHT = 330;
const NOTES_IN_VIEW = 44;

export class Board {
  tiles = [];

  constructor(panel) {
    this.panel = panel;
    this.readouts = element("dl", { class: "rv-readouts" });
    this.message = element("p", { class: "rv-message" });
    this.grid = element("div", { class: "rv-grid" });
    this.below = element("div", { class: "rv-below" });
    this.notes = element("div", { class: "rv-notes" });
    this.nodes = [this.readouts, this.message, this.grid, this.notes, this.below];
  }

  set(scene, look) {
    this.scene = scene;
    this.look = look;
    const areas = new Set(scene.layout.join(" ").split(/\s+/));
    const spare = [...this.tiles];
    this.tiles = scene.tiles.map((spec) => {
      // Plotly redraws a chart that it already has far quicker than it starts a new one.
      const reusable = spare.findIndex(({ tile }) => kindOf(tile) === kindOf(spec));
      const tile = reusable < 0 ? this.create(spec) : spare.splice(reusable, 1)[0];
      tile.set(spec, look);
      tile.node.style.setProperty("--rv-area", areas.has(spec.key) ? spec.key : "auto");
      return tile;
    });
    spare.forEach((tile) => tile.remove());
    for (const [parent, laidOut] of [[this.grid, true], [this.below, false]]) {
      const nodes = this.tiles.filter(({ tile }) => areas.has(tile.key) === laidOut).map(({ node }) => node);
      if (nodes.some((node, i) => parent.children[i] !== node)) parent.append(...nodes);
    }
    const tracks = (sizes, count) =>
      Array.from({ length: count }, (_, i) => `minmax(0, ${sizes[i] ?? 1}fr)`).join(" ");
    const { style } = this.grid;
    style.setProperty("--rv-areas", scene.layout.map((row) => `"${row}"`).join(" "));
    style.setProperty("--rv-columns", tracks(scene.widths, scene.layout[0].split(/\s+/).length));
    style.setProperty("--rv-rows", tracks(scene.heights, scene.layout.length));
    this.notes.replaceChildren(...scene.notes.map((note) => element("p", {}, note)));
  }

  create(spec) {
    if (spec.columns) return new Sheet();
    const chart = new Chart();
    chart.handles = new Handles(chart, this.panel);
    return chart;
  }

  // The grid takes what is left of the first screen.
  fit() {
    let top = this.grid.getBoundingClientRect().top;
    for (let node = this.grid; node; node = node.parentElement) top += node.scrollTop;
    const room = innerHeight - top - Math.min(this.notes.offsetHeight, NOTES_IN_VIEW) - 14;
    const least = Math.max(MIN_HEIGHT, this.look.scale * MIN_ROW_HEIGHT * this.scene.layout.length);
    this.grid.style.setProperty("--rv-height", `${Math.round(Math.min(Math.max(room, least), 0.7 * this.grid.clientWidth + 100))}px`);
  }

  write({ readouts, message }) {
    const list = this.readouts;
    while (list.children.length > readouts.length) list.lastChild.remove();
    readouts.forEach(([label, text], i) => {
      const item = list.children[i] ?? list.appendChild(element("div", {}, element("dt"), element("dd")));
      setText(item.firstChild, label);
      setText(item.lastChild, text);
      item.style.setProperty("--rv-key", this.look.color(this.scene.readouts[label] ?? "@muted/0.35"));
    });
    setText(this.message, message);
  }

  move(frame, everything) {
    this.turn = null;
    this.write(frame);
    for (const tile of this.tiles) tile.move(frame, everything);
  }

  // The first screen is painted before plotly starts on the tiles below it.
  async rest(frame, revision, sliderSummary) {
    const turn = (this.turn = {});
    this.write(frame);
    this.fit();
    const readouts = frame.readouts.map(([label, text]) => `${label}: ${text}.`);
    const summary = [...sliderSummary, ...readouts, frame.message].join(" ").trim();
    for (const tile of this.tiles.toSorted((a, b) => this.isBelow(a) - this.isBelow(b))) {
      if (this.isBelow(tile) && tile.plot) await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
      if (turn !== this.turn) return;
      if (tile.movable && !tile.tools.firstChild) tile.tools.append(...tile.handles.buttons);
      tile.rest(frame, revision, summary);
      tile.handles?.update();
    }
  }

  isBelow(tile) {
    return tile.node.parentElement === this.below;
  }

  clear() {
    this.turn = null;
    this.tiles.forEach((tile) => tile.remove());
  }
}

const kindOf = (tile) => (tile.columns ? "sheet" : tile.layout.scene ? "solid" : "flat");
