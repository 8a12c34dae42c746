// Draws plotly traces on a light layer of its own, many times quicker than plotly can.
import { element } from "./dom.js";
import { channels } from "./look.js";

const FAR = 2e4; // pixels; browsers draw dashes slowly on lines far longer than the screen
const WIRES = 24;

export class Overlay {
  constructor() {
    this.svg = element("svg", { class: "rv-overlay", "aria-hidden": "true" });
    this.canvas = element("canvas", { class: "rv-field", "aria-hidden": "true" });
    this.nodes = new Map();
  }

  // `area` is the plot's box; `project` takes data coordinates to pixels within it.
  begin(area, project) {
    this.area = area;
    this.project = project;
    Object.assign(this.svg.style, box(area));
  }

  clear() {
    this.svg.replaceChildren();
    this.nodes.clear();
    this.canvas.style.display = "none";
  }

  draw(trace, shape) {
    if (trace.type === "heatmap") return this.drawField(trace, shape);
    if (!this.nodes.has(trace.uid)) {
      this.nodes.set(trace.uid, this.svg.appendChild(styledNode(trace)));
    }
    const node = this.nodes.get(trace.uid);
    if (trace.type === "surface") return node.setAttribute("d", this.wires(shape));
    const points = Array.from(shape.x, (x, i) => this.pixel(x, shape.y[i], shape.z?.[i]));
    if (trace.textfont) return drawText(node, trace, points, shape.text);
    node.setAttribute("d", trace.mode === "lines" ? strokes(points) : symbols(points, trace.marker));
  }

  pixel(x, y, z) {
    if (x === null || y === null) return null;
    const point = this.project(x, y, z);
    return Number.isFinite(point[0] + point[1]) ? point : null;
  }

  wires({ x, y, z }) {
    const point = (i, j) => this.pixel(x[j], y[i], z[i * x.length + j]);
    const some = (axis) => {
      const count = Math.min(axis.length, WIRES);
      return Array.from({ length: count }, (_, k) => Math.round((k * (axis.length - 1)) / (count - 1)));
    };
    const rows = some(y).map((i) => strokes(Array.from(x, (_, j) => point(i, j))));
    const columns = some(x).map((j) => strokes(Array.from(y, (_, i) => point(i, j))));
    return [...rows, ...columns].join("");
  }

  drawField({ zmin, zmax, colorscale, opacity }, { x, y, z }) {
    const ramp = colorscale.map(([, color]) => channels(color));
    const image = new ImageData(x.length, y.length);
    for (let cell = 0; cell < z.length; cell++) {
      const along = Math.min(Math.max((z[cell] - zmin) / (zmax - zmin) || 0, 0), 1) * (ramp.length - 1);
      const low = Math.min(Math.floor(along), ramp.length - 2);
      for (let c = 0; c < 3; c++) {
        image.data[4 * cell + c] = ramp[low][c] + (along - low) * (ramp[low + 1][c] - ramp[low][c]);
      }
      image.data[4 * cell + 3] = 255 * opacity;
    }
    const cells = new OffscreenCanvas(x.length, y.length);
    cells.getContext("2d").putImageData(image, 0, 0);
    const [dx, dy] = [(x[1] - x[0]) / 2, (y[1] - y[0]) / 2];
    const [left, bottom] = this.project(x[0] - dx, y[0] - dy);
    const [right, top] = this.project(x.at(-1) + dx, y.at(-1) + dy);
    Object.assign(this.canvas, { width: this.area.width, height: this.area.height });
    Object.assign(this.canvas.style, box(this.area), { display: "block" });
    const context = this.canvas.getContext("2d");
    context.imageSmoothingEnabled = false;
    context.setTransform(right - left, 0, 0, top - bottom, left, bottom);
    context.drawImage(cells, 0, 0, 1, 1);
  }
}

function box({ left, top, width, height }) {
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
}

function styledNode({ type, line, marker, fillcolor, textfont, colorscale, meta }) {
  const named = { "data-mark": meta.live };
  if (textfont) {
    const font = { fill: textfont.color, "font-size": textfont.size, "font-weight": textfont.weight };
    return element("g", { ...named, ...font });
  }
  const pen = type === "surface" ? { color: colorscale[3][1], width: 1 } : (line ?? marker.line);
  const solid = marker && !marker.symbol.includes("-");
  const unit = Math.max(pen.width, 3);
  const dashes = { dash: [3, 3], dot: [1, 1], dashdot: [3, 1, 1, 1] }[pen.dash];
  return element("path", {
    ...named,
    fill: fillcolor ?? (solid ? marker.color : "none"),
    stroke: pen.color,
    "stroke-width": pen.width,
    "stroke-dasharray": dashes?.map((length) => length * unit).join(" "),
  });
}

const round = (pixels) => Math.round(pixels * 10) / 10;

function strokes(points) {
  let path = "";
  points.forEach((point, i) => {
    if (!point) return;
    const [before, after] = [points[i - 1], points[i + 1]];
    const ends = isNear(point) ? [point] : [before, after].filter(Boolean).map((to) => pulledIn(point, to));
    ends.forEach(([x, y], end) => (path += `${before || end ? "L" : "M"}${round(x)},${round(y)}`));
  });
  return path;
}

const isNear = ([x, y]) => Math.abs(x) < FAR && Math.abs(y) < FAR;

// A far point, moved along the line from its neighbour so that the line keeps its slope.
function pulledIn([x, y], [fromX, fromY]) {
  if (!isNear([fromX, fromY])) return [x, y];
  const share = Math.min(1, FAR / Math.hypot(x - fromX, y - fromY));
  return [fromX + share * (x - fromX), fromY + share * (y - fromY)];
}

function symbols(points, { symbol, size }) {
  const r = round(size / 2);
  const d = round(1.3 * r);
  const outline = {
    circle: `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`,
    diamond: `m${d},0l${-d},${d}l${-d},${-d}l${d},${-d}z`,
    square: `m${-r},${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
    x: `m${-r},${-r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`,
    line: `m0,${-1.4 * r}v${2.8 * r}`,
  }[symbol.split("-")[0]];
  return points.map((point) => (point ? `M${round(point[0])},${round(point[1])}${outline}` : "")).join("");
}

// Placed as plotly places it, so that nothing jumps when the chart comes to rest.
function drawText(group, { textposition, textfont, marker }, points, texts = []) {
  const [vertical, horizontal] = textposition.split(" ");
  const sign = { left: -1, top: -1, center: 0, middle: 0, right: 1, bottom: 1 };
  const gap = marker.size / 2 / 0.8 + 1;
  const dx = sign[horizontal] * gap;
  const dy = textfont.size * (0.25 + sign[vertical] / 2) + sign[vertical] * gap;
  const anchor = { left: "end", center: "middle", right: "start" }[horizontal];
  const written = points.map(
    (point, i) => point && element("text", { x: point[0] + dx, y: point[1] + dy, "text-anchor": anchor }, texts[i]),
  );
  group.replaceChildren(...written.filter(Boolean));
}
