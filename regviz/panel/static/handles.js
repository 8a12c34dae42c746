// What can be grabbed in a chart: movable points, slider handles, and rows to exclude.
//
// `panel.points` holds the edits as [row, dx, dy] for a moved point, [row] for a deleted one and
// [row below 0, x, y] for an added one.
import { button, element } from "./dom.js";

const REACH = { mouse: 12, touch: 24 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HELP =
  "Movable points. Page Up and Page Down choose a point, the arrow keys move it, " +
  "Delete removes it, Enter adds one and Control Z undoes.";

export class Handles {
  constructor(chart, panel) {
    this.chart = chart;
    this.panel = panel;
    this.selected = null;
    this.ring = element("div", { class: "rv-ring", hidden: "" });
    const { stage } = chart;
    stage.append(this.ring);
    // Capturing, so that plotly never starts a zoom, nor the page a scroll, from a handle.
    const early = { capture: true, passive: false };
    const shield = (event) => {
      if (!this.grabbed) return;
      event.stopPropagation();
      if (event.cancelable) event.preventDefault();
    };
    stage.addEventListener("pointerdown", (event) => this.grab(event), early);
    stage.addEventListener("mousedown", shield, early);
    stage.addEventListener("touchstart", shield, early);
    stage.addEventListener("pointermove", (event) => this.follow(event));
    stage.addEventListener("pointerup", () => this.drop(true));
    stage.addEventListener("pointercancel", () => this.drop(false));
    // Plotly covers the page while a button is down, so dblclick never fires; it passes clicks on.
    stage.addEventListener("click", (event) => event.detail === 2 && this.addOrDelete(event));
    stage.addEventListener("keydown", (event) => this.press(event));
    this.buttons = [
      button("Add point", () => this.add(...this.centre())),
      button("Delete", () => this.delete()),
      button("Undo", () => panel.undo()),
      button("Reset", () => panel.editOnce([])),
    ];
  }

  // Call whenever the chart has come to rest.
  update() {
    const { chart, panel } = this;
    const { stage, tools, movable } = chart;
    const active = movable && !panel.source.offline;
    const attributes = { tabindex: 0, role: "application", "aria-label": HELP };
    for (const [name, value] of Object.entries(attributes)) {
      active ? stage.setAttribute(name, value) : stage.removeAttribute(name);
    }
    const wanted = active ? this.buttons : movable ? ["Points are locked in this handout"] : [];
    if (tools.firstChild !== wanted[0]) tools.replaceChildren(...wanted);
    const point = active && this.points().find(({ row }) => row === this.selected);
    this.cursor = point || null;
    this.ring.hidden = !point;
    if (point) this.placeRing(point.x, point.y);
    const [, remove, undo, reset] = this.buttons;
    [remove.disabled, undo.disabled, reset.disabled] = [!point, !panel.history.length, !panel.points.length];
  }

  points(wanted = (meta) => meta.movable) {
    return this.chart.traces
      .filter(({ meta }) => wanted(meta))
      .flatMap((trace) => {
        const { x, y, rows } = this.chart.shapeOf(trace);
        return Array.from(x, (_, i) => ({ x: x[i], y: y[i], row: rows?.[i], meta: trace.meta }));
      });
  }

  pointer({ clientX, clientY }) {
    const { left, top } = this.chart.stage.getBoundingClientRect();
    const area = this.chart.area();
    return [clientX - left - area.left, clientY - top - area.top];
  }

  centre() {
    const { width, height } = this.chart.area();
    return [width / 2, height / 2];
  }

  // The data coordinates of a pixel, kept inside the plot. Points without a y stay on their line.
  dataAt(left, top) {
    const { xaxis, yaxis } = this.chart.plot._fullLayout;
    const inside = (axis, pixel) => axis.p2c(Math.min(Math.max(pixel, 0), axis._length));
    return [inside(xaxis, left), inside(yaxis, top)];
  }

  hit(event) {
    if (this.chart.solid || !this.chart.plot._fullLayout || !this.chart.frame) return null;
    const [left, top] = this.pointer(event);
    const project = this.chart.projection();
    const online = !this.panel.source.offline;
    let [nearest, reach] = [null, REACH[event.pointerType] ?? REACH.mouse];
    for (const point of this.points((meta) => meta.drags || (online && (meta.movable || meta.excludes)))) {
      const [x, y] = project(point.x, point.y);
      const distance = Math.hypot(x - left, y - top) - (point.meta.drags ? 6 : 0);
      if (distance < reach) [nearest, reach] = [{ ...point, slip: [x - left, y - top] }, distance];
    }
    return nearest;
  }

  grab(event) {
    this.grabbed = event.button === 0 ? this.hit(event) : null;
    if (!this.grabbed) return;
    this.chart.stage.setPointerCapture(event.pointerId);
    this.dragged = false;
    if (!this.grabbed.meta.movable) return;
    this.selected = this.grabbed.row;
    this.chart.stage.focus({ preventScroll: true });
    this.update();
  }

  follow(event) {
    const { grabbed, panel } = this;
    if (!grabbed) {
      const meta = event.buttons ? null : this.hit(event)?.meta;
      this.chart.stage.dataset.cursor = meta ? (meta.excludes ? "pointer" : "grab") : "";
      return;
    }
    if (grabbed.meta.excludes) return;
    const [left, top] = this.pointer(event);
    const place = this.dataAt(left + grabbed.slip[0], top + grabbed.slip[1]);
    if (!this.dragged) {
      panel.hold();
      if (grabbed.meta.movable) panel.remember();
      this.dragged = true;
    }
    if (grabbed.meta.movable) return this.moveTo(...place);
    const stop = (key, value) => panel.sliders.get(key).spec.stops[panel.sliders.get(key).nearest(value)];
    const moves = grabbed.meta.drags.map((key, axis) => key && [key, stop(key, place[axis])]);
    panel.slide(Object.fromEntries(moves.filter(Boolean)));
  }

  drop(completed) {
    const { grabbed } = this;
    this.grabbed = null;
    if (grabbed?.meta.excludes && completed) this.panel.hooks.exclude(grabbed.row);
    else if (grabbed && this.dragged) this.panel.release();
  }

  moveTo(x, y) {
    const { cursor, panel } = this;
    if (cursor.meta.movable === "x") y = cursor.y;
    const [, oldX = 0, oldY = 0] = panel.points.find(([row]) => row === cursor.row) ?? [];
    const edit = [cursor.row, oldX + x - cursor.x, oldY + y - cursor.y];
    Object.assign(cursor, { x, y });
    this.placeRing(x, y);
    panel.edit([...this.otherEdits(), edit]);
  }

  otherEdits() {
    return this.panel.points.filter(([row]) => row !== this.selected);
  }

  placeRing(x, y) {
    const [left, top] = this.chart.projection()(x, y);
    const area = this.chart.area();
    this.ring.style.transform = `translate(${area.left + left}px, ${area.top + top}px)`;
  }

  add(left, top) {
    this.selected = Math.min(0, ...this.panel.points.map(([row]) => row)) - 1;
    this.panel.editOnce([...this.panel.points, [this.selected, ...this.dataAt(left, top)]]);
    this.chart.stage.focus({ preventScroll: true });
  }

  delete() {
    if (!this.cursor) return;
    this.panel.editOnce([...this.otherEdits(), ...(this.selected > 0 ? [[this.selected]] : [])]);
  }

  addOrDelete(event) {
    if (!this.chart.movable || this.panel.source.offline) return;
    const point = this.hit(event);
    if (!point) this.add(...this.pointer(event));
    else if (point.meta.movable) this.delete();
  }

  chooseNext(by) {
    const points = this.points().sort((a, b) => a.x - b.x);
    const index = points.findIndex(({ row }) => row === this.selected);
    const point = points.at(index < 0 ? 0 : (index + by) % points.length);
    this.selected = point?.row;
    this.update();
    if (point) this.panel.announce(`Point ${points.indexOf(point) + 1} of ${points.length}`);
  }

  press(event) {
    const { key } = event;
    if (!this.chart.movable) return;
    if (key === "PageUp" || key === "PageDown" || (ARROWS[key] && !this.cursor)) {
      this.chooseNext(key === "PageUp" ? -1 : 1);
    } else if (ARROWS[key]) {
      const pixel = this.chart.projection()(this.cursor.x, this.cursor.y);
      const stride = event.shiftKey ? 30 : 6;
      if (!event.repeat) this.panel.remember();
      this.moveTo(...this.dataAt(...pixel.map((at, axis) => at + stride * ARROWS[key][axis])));
      this.panel.release();
    } else if (key === "Delete" || key === "Backspace") this.delete();
    else if (key === "Enter") this.add(...this.centre());
    else if (key === "z" && (event.ctrlKey || event.metaKey)) this.panel.undo();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
