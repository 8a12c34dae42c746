// One chart: plotly traces at rest, the overlay while something moves.
import { button, element, setText } from "./dom.js";
import { escapeForPlotly } from "./look.js";
import { Overlay } from "./overlay.js";

const NOTHING = { x: [], y: [] };
const CONFIG = { displayModeBar: false, showSendToCloud: false, typesetMath: false, showTips: false };

export class Chart {
  constructor() {
    this.overlay = new Overlay();
    this.title = element("span", { class: "rv-title" });
    this.plot = element("div", { class: "rv-plot", role: "img" });
    this.stage = element("div", { class: "rv-stage" }, this.overlay.canvas, this.plot, this.overlay.svg);
    const save = (format) =>
      button(format.toUpperCase(), () => this.save(format), { title: `Download as ${format.toUpperCase()}` });
    this.tools = element("span", { class: "rv-tools" });
    const saves = element("span", { class: "rv-saves" }, save("png"), save("svg"));
    const caption = element("figcaption", {}, this.title, saves, this.tools);
    this.node = element("figure", { class: "rv-tile rv-chart" }, caption, this.stage);
  }

  set(tile, look) {
    this.tile = tile;
    this.look = look;
    this.solid = Boolean(tile.layout.scene);
    this.traces = tile.marks.map((mark, i) => ({
      ...look.dress(mark),
      uid: `${mark.meta.live ? "live" : "still"}${i}`,
    }));
    this.movable = this.traces.some((trace) => trace.meta.movable);
    this.node.dataset.tile = tile.key;
    this.node.classList.toggle("rv-square", this.solid || Boolean(tile.layout.yaxis?.scaleanchor));
    setText(this.title, tile.title);
    this.title.title = tile.title;
  }

  shapeOf(trace) {
    return trace.meta.shape ?? this.frame.marks[trace.meta.live] ?? NOTHING;
  }

  // Draw on the overlay: the live marks, or `everything` while a point is dragged.
  move(frame, everything = false) {
    this.frame = frame;
    const moving = this.traces.filter((trace) => everything || trace.meta.live);
    if (!moving.length || !this.plot._fullLayout) return;
    if (!this.moving || everything) {
      this.overlay.clear();
      this.overlay.begin(this.area(), this.projection());
      this.stage.dataset.moving = everything ? "all" : "live";
      this.stage.classList.toggle("rv-field-moves", moving.some((trace) => trace.type === "heatmap"));
      if (this.solid && !this.moving) {
        Plotly.restyle(this.plot, { opacity: 0 }, moving.map((trace) => this.traces.indexOf(trace)));
      }
      this.moving = true;
    }
    const hidden = this.plot.data.filter((trace) => trace.visible === "legendonly").map((trace) => trace.uid);
    for (const trace of moving) {
      if (!hidden.includes(trace.uid)) this.overlay.draw(trace, this.shapeOf(trace));
    }
  }

  // Hand the frame to plotly. `revision` changes when the user's zoom should be forgotten.
  rest(frame, revision, summary) {
    this.frame = frame;
    this.plot.setAttribute("aria-label", `${this.tile.title}. ${this.tile.description} ${summary}`);
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (!width) return;
    const layout = { ...this.look.dress(this.tile.layout), width, height };
    layout.font.family = this.look.font;
    if (this.solid) {
      layout.scene.uirevision = this.tile.key;
      // Plotly fits a 3-D scene to the height, so a narrow one needs the camera further back.
      for (const axis of "xyz") layout.scene.camera.eye[axis] *= Math.max(1, (1.25 * height) / width);
    } else if (this.movable || matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    const data = this.traces.map((trace) => this.placed(trace));
    // A change of set-up often leaves some charts as they were.
    const figure = JSON.stringify([data, layout]);
    if (figure === this.plotted && !this.moving) return;
    layout.uirevision = revision;
    Plotly.react(this.plot, this.solid ? data : withLabelsMerged(data), layout, { ...CONFIG, doubleClick: this.movable ? false : "reset" });
    this.plotted = figure;
    this.moving = false;
    delete this.stage.dataset.moving;
    this.stage.classList.remove("rv-field-moves");
    this.overlay.clear();
  }

  placed({ meta, ...style }) {
    const { x, y, z = [], text, rows } = this.shapeOf({ meta });
    const trace = { ...style, x: Array.from(x), y: Array.from(y) };
    if (style.type !== "scatter") {
      const heights = trace.y.map((_, i) => Array.from(z.slice(i * x.length, (i + 1) * x.length)));
      return { ...trace, z: heights, hoverinfo: "x+y+z" };
    }
    if (this.solid) {
      Object.assign(trace, { type: "scatter3d", z: Array.from(z) });
      // WebGL draws markers larger, and has fewer symbols.
      if (style.marker) trace.marker = { ...style.marker, size: style.marker.size * 0.6, line: { width: 0 } };
    }
    if (text) trace[style.textfont ? "text" : "hovertext"] = text.map(escapeForPlotly);
    if (rows) trace.customdata = Array.from(rows, (row) => (row > 0 ? `Row ${row}` : "Added point"));
    if (style.hoverinfo === "skip") return trace;
    if (!style.name && !text && !rows && style.mode === "lines") return { ...trace, hoverinfo: "skip" };
    const axes = this.tile.layout.scene ?? this.tile.layout;
    if (axes.xaxis.dates) trace.text = trace.x.map(dateText);
    const reading = (name) => {
      const title = axes[`${name}axis`]?.title.text;
      return title && `${escapeForPlotly(title)}: %{${name === "x" && axes.xaxis.dates ? "text" : name}}`;
    };
    const lines = [style.name, rows && "%{customdata}", text && "%{hovertext}", ...["x", "y", "z"].map(reading)];
    return { ...trace, hovertemplate: `${lines.filter(Boolean).join("<br>")}<extra></extra>` };
  }

  area() {
    const { xaxis, yaxis, _size: size } = this.plot._fullLayout;
    if (this.solid) return { left: size.l, top: size.t, width: size.w, height: size.h };
    return { left: xaxis._offset, top: yaxis._offset, width: xaxis._length, height: yaxis._length };
  }

  projection() {
    const { xaxis, yaxis, scene } = this.plot._fullLayout;
    if (!this.solid) return (x, y) => [xaxis.c2p(x), yaxis.c2p(y)];
    const { glplot, dataScale } = scene._scene;
    if (!glplot) return () => [NaN, NaN]; // no WebGL; plotly says so in the chart's place
    const { width, height } = this.area();
    const { model, view, projection } = glplot.cameraParams;
    const apply = (v, m) => v.map((_, j) => m[j] * v[0] + m[4 + j] * v[1] + m[8 + j] * v[2] + m[12 + j] * v[3]);
    return (...point) => {
      const scaled = [...point.map((value, axis) => value * dataScale[axis]), 1];
      const [x, y, , w] = [model, view, projection].reduce(apply, scaled);
      return [(width * (1 + x / w)) / 2, (height * (1 - y / w)) / 2];
    };
  }

  save(format) {
    const { width, height, margin } = this.plot.layout;
    const layout = {
      ...this.plot.layout,
      paper_bgcolor: this.look.color("@paper"),
      title: { text: escapeForPlotly(this.tile.title), x: 0.02, y: 1, yanchor: "top", pad: { t: 12 } },
      margin: { ...margin, t: this.tile.layout.showlegend ? 72 : 44 },
    };
    const size = { width: Math.max(width, 720), height: Math.max(height, 460), scale: format === "png" ? 2 : 1 };
    const figure = { data: this.plot.data, layout, config: CONFIG };
    Plotly.downloadImage(figure, { format, filename: `regviz-${this.tile.key}`, ...size });
  }

  remove() {
    Plotly.purge(this.plot);
    this.node.remove();
  }
}

function dateText(days) {
  return new Date(Math.round(days * 86400) * 1000).toJSON()?.replace(/(T00:00:00)?\.000Z/, "").replace("T", " ");
}

// Plotly's time goes by the trace, so all still labels share one, and all live labels another.
function withLabelsMerged(traces) {
  const merged = ["still", "live"].flatMap((kind) => {
    const labels = traces.filter(({ textfont, uid }) => textfont && uid.startsWith(kind));
    const each = (read) => labels.flatMap((label) => label.x.map((_, i) => read(label, i)));
    return labels.slice(0, 1).map((first) => ({
      ...first,
      x: each(({ x }, i) => x[i]),
      y: each(({ y }, i) => y[i]),
      text: each(({ text }, i) => text?.[i]),
      textposition: each(({ textposition }) => textposition),
      textfont: { ...first.textfont, color: each(({ textfont }) => textfont.color), size: each(({ textfont }) => textfont.size) },
      marker: { opacity: 0, size: each(({ marker }) => marker.size) },
    }));
  });
  return [...traces.filter(({ textfont }) => !textfont), ...merged];
}
