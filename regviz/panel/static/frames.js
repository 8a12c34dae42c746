// Frames as wire.py packs them, and the two places they come from: the server or a handout.

export class Frames {
  constructor(columns) {
    this.columns = columns;
    for (const parts of Object.values(columns.marks)) {
      for (const part of Object.values(parts)) if (part.ends) part.values = unpack(part);
    }
  }

  at(index) {
    const pick = (column) => {
      const items = column.ends ?? column;
      const i = items.length > 1 ? index : 0;
      return column.ends ? column.values.subarray(items[i - 1] ?? 0, items[i]) : items[i];
    };
    const { marks, ...texts } = this.columns;
    const shapes = mapValues(marks, (parts) => mapValues(parts, pick));
    return { marks: shapes, ...mapValues(texts, pick) };
  }
}

function unpack({ bytes, single }) {
  const text = atob(bytes);
  const raw = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) raw[i] = text.charCodeAt(i);
  return new (single ? Float32Array : Float64Array)(raw.buffer);
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

// Holds each slider's frames with the others held, and asks Python for anything else.
export class Server {
  offline = false;
  sweeps = new Map();

  constructor(address) {
    this.address = address;
  }

  async ask(action, body) {
    const request = { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`${this.address}/${action}`, request).catch(() => null);
    if (!response?.ok) throw new Error("The server is not answering. Reload the page.");
    const reply = await response.json();
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  lookUp(sliders, state) {
    for (const { key, stops } of sliders) {
      const sweep = this.sweeps.get(key);
      const index = stops.indexOf(state.values[key]);
      if (index >= 0 && sweep?.frames && sweep.held === held(key, state)) {
        return sweep.frames.at(index);
      }
    }
    return null;
  }

  async fetchFrame(state) {
    return new Frames(await this.ask("frames", state)).at(0);
  }

  // Fetches one slider's frames. A busy server may decline those that are asked for `ahead`.
  async prepare(key, state, { ahead = false } = {}) {
    if (this.sweeps.get(key)?.held === held(key, state)) return;
    const sweep = { held: held(key, state) };
    this.sweeps.set(key, sweep);
    // On failure the slider makes round trips, which report what is wrong.
    const reply = await this.ask("frames", { ...state, sweep: key, ahead }).catch(() => null);
    if (reply?.busy) sweep.held = null;
    else if (reply) sweep.frames = new Frames(reply);
  }
}

function held(key, { values, points }) {
  return JSON.stringify([{ ...values, [key]: 0 }, points]);
}

// Holds a frame for every combination of stops, the last slider varying fastest.
export class Handout {
  offline = true;

  constructor(columns) {
    this.frames = new Frames(columns);
  }

  lookUp(sliders, { values }) {
    const step = (index, { key, stops }) => index * stops.length + stops.indexOf(values[key]);
    return this.frames.at(sliders.reduce(step, 0));
  }

  async prepare() {}
}
