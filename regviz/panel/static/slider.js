// One live slider: the range, a box to type in, play, and jumps to named values.
import { button, element, icon, setText } from "./dom.js";

const PLAY = "M4 2l10 6-10 6z";
const PAUSE = "M3 2h4v12H3zM9 2h4v12H9z";
const BACK = "M3 3h2v10H3zM13 3v10L6 8z";
const FORWARD = "M11 3h2v10h-2zM3 3v10l7-5z";
const PLAY_MS = 7000;
const SLOWEST_STEP_MS = 650;

export class Slider {
  // `panel.slide` hears every move, and `panel.release` the end of a gesture.
  constructor(spec, panel) {
    this.spec = spec;
    this.panel = panel;
    const { key, label, play, whole, unit, jumps } = spec;
    this.range = element("input", {
      type: "range",
      id: `rv-slider-${key}`,
      min: 0,
      input: () => this.choose(this.spec.stops[this.range.value], false),
      change: () => panel.release(),
      pointerdown: () => panel.hold(),
    });
    this.box = element("input", {
      type: "number",
      step: whole ? 1 : "any",
      "aria-label": `Type a value for ${label}`,
      change: () => this.takeTyped(),
    });
    this.reading = element("span", { class: "rv-reading" });
    this.jumps = element("span", { class: "rv-jumps" });
    const iconButton = (outline, name, click) =>
      button(icon(outline), click, { "aria-label": `${name} ${label}`, title: name, class: "rv-button rv-round" });
    this.playButton = play && iconButton(PLAY, "Play", () => this.togglePlay());
    const stepper = (outline, name, by) => play && whole && iconButton(outline, name, () => this.step(by));
    this.node = element(
      "div",
      { class: `rv-slider${jumps.length ? " rv-wide" : ""}${play ? " rv-plays" : ""}`, pointerenter: () => panel.expect(key) },
      element("label", { for: this.range.id }, label),
      element("span", { class: "rv-value" }, this.box, unit),
      element("span", { class: "rv-track" }, stepper(BACK, "Step back", -1), this.playButton, stepper(FORWARD, "Step forward", 1), this.range),
      this.reading,
      this.jumps,
    );
    this.adopt(spec);
  }

  adopt(spec) {
    this.spec = spec;
    this.range.max = spec.stops.length - 1;
    this.range.disabled = this.box.disabled = spec.stops.length < 2;
    this.node.classList.toggle("rv-locked", this.range.disabled && this.panel.source.offline);
    this.box.style.width = `${spec.whole ? String(Math.max(...spec.stops)).length + 3 : spec.digits + 6}ch`;
    this.jumpButtons = [];
    if (spec.jumps.length > 4) {
      const options = spec.jumps.map(([name], i) => element("option", { value: i }, name));
      const change = () => this.choose(spec.jumps[this.menu.value][1]);
      const prompt = element("option", { value: "", disabled: "" }, "Jump to…");
      this.menu = element("select", { "aria-label": `Jump ${spec.label} to`, change }, prompt, ...options);
      this.jumps.replaceChildren(this.menu);
    } else {
      this.menu = null;
      this.jumpButtons = spec.jumps.map(([name, value]) => button(name, () => this.choose(value)));
      this.jumps.replaceChildren(...this.jumpButtons);
    }
  }

  nearest(value) {
    const distances = this.spec.stops.map((stop) => Math.abs(stop - value));
    return distances.indexOf(Math.min(...distances));
  }

  rounded(value) {
    const short = this.spec.whole ? value : Number(value.toPrecision(this.spec.digits));
    return short && (Math.abs(short) >= 1e9 || Math.abs(short) < 1e-4) ? short.toExponential() : String(short);
  }

  show(value) {
    this.value = value;
    this.range.value = this.nearest(value);
    this.range.style.setProperty("--rv-fill", this.range.value / (this.range.max || 1));
    this.box.value = this.rounded(value);
    this.jumpButtons.forEach((node, i) => node.setAttribute("aria-pressed", this.spec.jumps[i][1] === value));
    if (this.menu && this.spec.jumps[this.menu.value]?.[1] !== value) {
      const index = this.spec.jumps.findIndex(([, target]) => target === value);
      this.menu.value = index < 0 ? "" : index;
    }
    this.speak();
  }

  read(text = "") {
    setText(this.reading, text);
    this.speak();
  }

  speak() {
    const parts = [`${this.rounded(this.value)}${this.spec.unit}`, this.reading.textContent];
    this.range.setAttribute("aria-valuetext", parts.filter(Boolean).join(", "));
  }

  choose(value, release = true) {
    this.pause();
    this.panel.slide({ [this.spec.key]: value });
    if (release) this.panel.release();
  }

  step(by) {
    this.choose(this.spec.stops[this.nearest(this.value) + by] ?? this.value);
  }

  takeTyped() {
    const { stops, whole, label, unit } = this.spec;
    const [low, high] = [Math.min(...stops), Math.max(...stops)];
    let value = this.box.valueAsNumber;
    value = [low, high].find((end) => Number(this.rounded(end)) === value) ?? value;
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) {
      return this.choose(this.panel.source.offline ? stops[this.nearest(value)] : value);
    }
    this.show(this.value);
    const kind = whole ? "a whole number" : "a number";
    this.panel.warn(`For ${label}, type ${kind} from ${this.rounded(low)} to ${this.rounded(high)}${unit}.`);
  }

  togglePlay() {
    if (this.playing) return this.choose(this.value);
    const { stops, key } = this.spec;
    const last = stops.length - 1;
    const first = this.nearest(this.value) % last || 0;
    const msPerStop = Math.min(PLAY_MS / stops.length, SLOWEST_STEP_MS);
    // With reduced motion the same run is shown as a few still pictures.
    const tick = matchMedia("(prefers-reduced-motion: reduce)").matches ? SLOWEST_STEP_MS : 1;
    const start = performance.now();
    const advance = () => {
      const elapsed = Math.floor((performance.now() - start) / tick) * tick;
      const index = Math.min(first + Math.floor(elapsed / msPerStop), last);
      if (index === last) return this.choose(stops[last]);
      if (stops[index] !== this.value) this.panel.slide({ [key]: stops[index] });
      this.playing = requestAnimationFrame(advance);
    };
    this.setPlayIcon(PAUSE, "Pause");
    advance();
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.setPlayIcon(PLAY, "Play");
  }

  setPlayIcon(outline, name) {
    if (!this.playButton) return;
    this.playButton.replaceChildren(icon(outline));
    this.playButton.setAttribute("aria-label", `${name} ${this.spec.label}`);
    this.playButton.title = name;
  }
}
