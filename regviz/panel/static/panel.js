// The live panel: keeps what is drawn in step with the sliders and the moved points.
import { Board } from "./board.js";
import { element, setText } from "./dom.js";
import { Frames } from "./frames.js";
import { Look } from "./look.js";
import { Slider } from "./slider.js";

const REST_AFTER_MS = 220;

export class Panel {
  sliders = new Map();
  history = [];

  // `hooks` tell the page of a clicked row (exclude), a new position (kept) and Escape (leave).
  constructor(parent, hooks = {}) {
    this.hooks = hooks;
    this.board = new Board(this);
    this.controls = element("div", { class: "rv-controls" });
    this.warning = element("p", { class: "rv-warning", role: "alert" });
    this.speaker = element("p", { class: "rv-unseen", "aria-live": "polite" });
    this.root = element("div", { class: "rv-panel" }, this.controls, this.warning, ...this.board.nodes, this.speaker);
    parent.append(this.root);
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    addEventListener("resize", () => this.redraw(), { signal });
    addEventListener("keydown", (event) => this.press(event), { signal, capture: true });
    addEventListener("pointerup", () => (this.pointed = true), { signal, capture: true });
    // A range that is pressed but not moved fires no change event.
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => this.held && this.release(), { signal });
    }
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.redraw()));
    this.observer.observe(this.root);
  }

  // `chosen` holds the sliders that the user has set; the others follow their defaults.
  open({ scene, chosen = {}, points = [], presenting = false }, source) {
    clearTimeout(this.timer);
    this.sliders.forEach((slider) => slider.pause());
    if (JSON.stringify(points) !== JSON.stringify(this.points)) this.history = [];
    Object.assign(this, { source, chosen, points, presenting, moving: false, held: false, trip: null });
    this.scenePoints = points;
    this.root.classList.toggle("rv-presenting", presenting);
    this.warn("");
    this.adopt(scene);
    this.board.tiles.forEach(({ handles }) => handles && (handles.selected = null));
    this.settle();
  }

  adopt(scene) {
    this.scene = scene;
    this.values = scene.values;
    this.frame = new Frames(scene.frames).at(0);
    this.drawn = JSON.stringify(this.values);
    const build = ({ key, label, play, whole, unit, jumps }) => [key, label, play, whole, unit, !jumps.length];
    const built = JSON.stringify(scene.sliders.map(build));
    if (built !== this.built) {
      this.built = built;
      this.sliders = new Map(scene.sliders.map((spec) => [spec.key, new Slider(spec, this)]));
      this.controls.replaceChildren(...[...this.sliders.values()].map((slider) => slider.node));
      const stacked = this.sliders.size === 2 && scene.sliders.every(({ jumps }) => jumps.length);
      this.controls.classList.toggle("rv-many-sliders", this.sliders.size > 2);
      this.controls.classList.toggle("rv-stacked", stacked);
    }
    for (const spec of scene.sliders) {
      this.sliders.get(spec.key).adopt(spec);
      this.sliders.get(spec.key).show(this.values[spec.key]);
    }
    this.restyle();
  }

  restyle() {
    this.look = new Look(this.root, this.scene.palette);
    for (const name of Object.keys(this.scene.palette)) {
      this.root.style.setProperty(`--rv-${name}`, this.look.color(`@${name}`));
    }
    this.board.set(this.scene, this.look);
  }

  // After a change of size or theme.
  redraw() {
    if (!this.scene || this.moving || !this.root.isConnected) return;
    const look = new Look(this.root, this.scene.palette);
    if (look.dark !== this.look.dark || look.scale !== this.look.scale) this.restyle();
    this.rest();
  }

  state() {
    return { values: this.values, points: this.points };
  }

  // The user is about to move this slider, so its frames cannot wait for a quiet server.
  expect(key) {
    if (this.points === this.scenePoints) this.source.prepare(key, this.state());
  }

  hold() {
    this.held = true;
    clearTimeout(this.timer);
  }

  slide(changes) {
    this.values = { ...this.values, ...changes };
    this.chosen = { ...this.chosen, ...changes };
    for (const [key, value] of Object.entries(changes)) this.sliders.get(key).show(value);
    const [key, ...others] = Object.keys(changes);
    this.lastSlider = key;
    if (!others.length) this.expect(key);
    this.begin();
  }

  edit(points) {
    this.points = points;
    this.begin();
  }

  editOnce(points) {
    this.remember();
    this.edit(points);
    this.release();
  }

  remember() {
    this.history.push(this.points);
  }

  undo() {
    if (!this.history.length) return;
    this.edit(this.history.pop());
    this.release();
  }

  begin() {
    clearTimeout(this.timer);
    this.moving = true;
    this.released = false;
    this.root.dataset.state = "moving";
    this.warn("");
    this.catchUp();
  }

  // Draws what the controls now say, with one request in flight and the latest value winning.
  async catchUp() {
    const { source, points } = this;
    const state = this.state();
    const wanted = JSON.stringify(state.values);
    const edited = points !== this.scenePoints;
    if (!edited && wanted === this.drawn) return this.restSoon();
    const ready = !edited && source.lookUp(this.scene.sliders, state);
    if (ready) {
      this.draw(ready, wanted);
      return this.restSoon();
    }
    if (this.trip) return;
    const { chosen, drawn } = this;
    const trip = edited ? source.ask("scene", { values: chosen, points }) : source.fetchFrame(state);
    this.trip = trip;
    this.root.classList.add("rv-waiting");
    const reply = await trip.catch((error) => error);
    if (this.trip !== trip) return;
    this.trip = null;
    this.root.classList.remove("rv-waiting");
    if (reply instanceof Error) return this.takeBack(reply.message);
    if (edited) {
      const since = this.chosen === chosen ? {} : this.chosen;
      this.scenePoints = points;
      this.adopt(reply);
      this.draw(this.frame, this.drawn, true);
      if (Object.keys(since).length) this.slide(since);
    } else if (this.drawn === drawn) this.draw(reply, wanted);
    this.catchUp();
  }

  // Python refused or is gone, so the controls go back to what is on screen.
  takeBack(reason) {
    this.points = this.scenePoints;
    this.values = JSON.parse(this.drawn);
    this.chosen = Object.fromEntries(Object.keys(this.chosen).map((key) => [key, this.values[key]]));
    this.sliders.forEach((slider, key) => {
      slider.pause();
      slider.show(this.values[key]);
    });
    this.board.tiles.forEach(({ handles }) => handles && (handles.grabbed = null));
    this.release();
    this.warn(reason);
  }

  draw(frame, values, everything = false) {
    this.frame = frame;
    this.drawn = values;
    this.sliders.forEach((slider, key) => slider.read(frame.readings[key]));
    this.board.move(frame, everything);
  }

  release() {
    this.held = false;
    this.released = true;
    this.keep();
    this.catchUp();
  }

  async keep() {
    const { source } = this;
    if (source.offline) return;
    // In a queue, so that the last position is also the last that Python hears.
    const send = () => source.ask("keep", { values: this.chosen, points: this.points });
    const queued = (this.keeping ?? Promise.resolve()).then(() => (source === this.source ? send() : null));
    this.keeping = queued.catch(() => null);
    const reply = await this.keeping;
    if (reply && source === this.source) this.hooks.kept(reply.link);
  }

  restSoon() {
    if (!this.released || this.held) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), REST_AFTER_MS);
  }

  async settle() {
    const { source } = this;
    this.moving = false;
    this.root.classList.remove("rv-waiting");
    this.root.dataset.state = "resting";
    await this.rest();
    if (source !== this.source) return;
    for (const { key } of this.scene.sliders) {
      if (source === this.source && !this.moving) await source.prepare(key, this.state(), { ahead: true });
    }
    if (!this.moving && source === this.source) this.root.dataset.state = "ready";
  }

  rest() {
    this.sliders.forEach((slider, key) => slider.read(this.frame.readings[key]));
    const spoken = [...this.sliders.values()].map(
      ({ spec, range }) => `${spec.label}: ${range.getAttribute("aria-valuetext")}.`,
    );
    return this.board.rest(this.frame, `${this.source.address} ${JSON.stringify(this.points)}`, spoken);
  }

  // While presenting, the arrow keys and a clicker's page keys step, space plays and Escape leaves.
  press(event) {
    const { key, target } = event;
    if (key === "Tab") this.pointed = false;
    // A control that was only clicked does not take the keys; one reached by Tab does.
    const typing = "input:not([type=range], [type=checkbox]), select, textarea, [role=application], [role=dialog]";
    const tabbed = key === " " ? "button, summary, [type=checkbox]" : "[role=tab], [role=radio]";
    if (target.closest(typing) || (!this.pointed && target.closest(tabbed))) return;
    if (!this.presenting || event.ctrlKey || event.metaKey || event.altKey) return;
    const all = [...this.sliders.values()];
    const slider = all.find(({ range }) => range === target) ?? this.sliders.get(this.lastSlider) ?? all[0];
    const by = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[key];
    if (key === "Escape") this.hooks.leave();
    else if (slider && by) slider.step(by);
    else if (slider && key === " ") slider.togglePlay();
    else return;
    slider?.range.focus({ preventScroll: true });
    event.preventDefault();
    event.stopPropagation();
  }

  warn(text) {
    setText(this.warning, text);
  }

  announce(text) {
    setText(this.speaker, text);
  }

  close() {
    clearTimeout(this.timer);
    this.sliders.forEach((slider) => slider.pause());
    this.listeners.abort();
    this.observer.disconnect();
    this.board.clear();
    this.root.remove();
    this.source = this.scene = this.trip = null;
  }
}
