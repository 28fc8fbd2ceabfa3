// Draws a figure as SVG at the width that it has on the page. A figure is as figures.cpp writes it,
// with `explain`, which gives the text and the address for the marks under the pointer.
"use strict";

// A configuration has the colour, marker and dashes that `opbench plot` gives it.
const COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "currentColor"];
const DASHES = ["none", "7 3", "2 2.5", "7 2.5 2 2.5"];
const MARKERS = [
  "m-3.3 0a3.3 3.3 0 1 0 6.6 0a3.3 3.3 0 1 0-6.6 0z",
  "m-3-3h6v6h-6z",
  "m0-4.4l3.9 6.8h-7.8z",
  "m0-4.2l4.2 4.2l-4.2 4.2l-4.2-4.2z",
  "m0 4.4l3.9-6.8h-7.8z",
  "m0-3.8l3.6 2.6l-1.4 4.3h-4.4l-1.4-4.3z",
];
const FONT = { size: 12, family: "Helvetica, Arial, sans-serif", line: 15 };

const ruler = Object.assign(element("canvas").getContext("2d"), { font: `${FONT.size}px ${FONT.family}` });
const widthOf = (text) => ruler.measureText(text).width;

/** The lines of a text, broken at spaces and punctuation if possible. */
function wrapped(text, room) {
  const lines = [""];
  for (const word of text.split(/(?<=[ :/,_=+-])|(?=\()/)) {
    for (const part of widthOf(word) > room ? word : [word]) {
      if (lines.at(-1) && widthOf(lines.at(-1) + part.trimEnd()) > room) lines.push("");
      lines[lines.length - 1] += part;
    }
  }
  return lines;
}

/** At most about `most` round values from `low` to `high`. */
function evenTicks(low, high, most, whole = false) {
  const rough = Math.max((high - low) / most, whole ? 1 : Number.MIN_VALUE);
  const step = [1, 2, 5, 10].map((each) => each * 10 ** Math.floor(Math.log10(rough))).find((each) => each >= rough);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.floor(high / step + 1e-9) - first + 1 },
    (_, i) => +((first + i) * step).toPrecision(12),
  );
}

function tickText(value) {
  const size = Math.abs(value);
  return size >= 1e6 || (size > 0 && size < 1e-4) ? value.toExponential().replace("+", "") : `${value}`;
}

/** Fits an axis to its values: `along` goes from 0 to 1, and infinity, a failure, is at the end. */
function scaleOf(axis, values, most) {
  if (axis.labels?.length) {
    const every = Math.ceil((2 * axis.labels.length) / most);
    return {
      along: (value) => (value + 0.5) / axis.labels.length,
      ticks: [...axis.labels.entries()].filter(([i]) => i % every === 0),
    };
  }
  let [min, max, least, whole, failures] = [Infinity, -Infinity, Infinity, true, false];
  for (const value of values) {
    failures ||= value === Infinity;
    if (!(Math.abs(value) < 1e100)) continue;
    min = Math.min(min, value);
    max = Math.max(max, value);
    least = value > 0 ? Math.min(least, value) : least;
    whole &&= Number.isInteger(value);
  }
  if (min > max) [min, max] = [0, 1];
  const logarithmic = (axis.logarithmic ?? (min >= 0 && max > 30 * least)) && least <= max;
  const mapped = logarithmic ? Math.log10 : Number;
  let [low, high] = axis.shares ? [0, 1] : [axis.counts ? 0 : mapped(logarithmic ? least : min), mapped(max)];
  const margin = high - low > 1e-9 * Math.abs(high) ? (high - low) / 25 : logarithmic ? 0.3 : Math.abs(high) / 10 || 1;
  [low, high] = [axis.counts ? 0 : low - (logarithmic && min <= 0 ? 2 : 1) * margin, high + margin];
  let ticks = evenTicks(low, high, most, whole && !axis.shares);
  if (logarithmic && high - low > 1) {
    ticks = evenTicks(Math.floor(low), high, 1.7 * most, true)
      .flatMap((decade) => (high - low < most / 3 ? [1, 2, 5] : [1]).map((each) => +`${each}e${decade}`))
      .filter((value) => mapped(value) >= low && mapped(value) <= high);
  } else if (logarithmic) {
    ticks = evenTicks(10 ** low, 10 ** high, most, whole);
  }
  const end = failures ? high + ((high - low) * 0.8) / most : high;
  return {
    along: (value) => Math.min(1, Math.max(0, (mapped(value) - low) / (end - low) || 0)),
    ticks: [...ticks.map((value) => [value, tickText(value)]), ...(failures ? [[Infinity, "failed"]] : [])],
  };
}

/** One figure at one width. `marks` are what can be pointed at. */
class Picture {
  #marks = null;

  constructor(figure, width, heading = "") {
    this.figure = figure;
    this.width = width;
    this.svg = shape("svg", {
      "font-family": FONT.family,
      "font-size": FONT.size,
      fill: "currentColor",
      "stroke-linejoin": "round",
    });
    this.top =
      8 + (heading ? this.write(wrapped(heading, width - 8), width / 2, 14, { "text-anchor": "middle" }) + 4 : 0);
    this.frame();
    if (figure.bars) this.drawBars();
    else this.drawSeries();
    this.height = this.drawLegend() + 4;
    this.svg.setAttribute("viewBox", `0 0 ${width} ${this.height}`);
  }

  /** Returns the height of the lines. */
  write(lines, x, y, attributes = {}) {
    lines.forEach((line, i) => this.svg.append(shape("text", { x, y: y + i * FONT.line, ...attributes }, line)));
    return lines.length * FONT.line;
  }

  path(d, attributes) {
    if (d) this.svg.append(shape("path", { d, fill: "none", ...attributes }));
  }
  trace(points) {
    return points.map(([x, y], i) => `${i ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
  }
  place(point) {
    const x = point[0];
    const y = point[1];
    return [
      this.left + (this.right - this.left) * this.x.along(x),
      this.row ? this.row(y) : this.bottom - (this.bottom - this.top) * this.y.along(y),
    ];
  }

  frame() {
    const { figure, width } = this;
    const points =
      figure.bars?.map((bar) => [bar.counts.reduce((a, b) => a + b, 0), 0]) ??
      [].concat(
        ...figure.series.map((one) =>
          this.drawn(one).concat(one.hollow ?? [], one.area ?? [], ...(one.outlines ?? [])),
        ),
      );
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    this.showsBudget = figure.budget > 0 && ys.some((y) => y >= figure.budget / 2);
    const rows = figure.bars?.map((bar) => bar.label) ?? figure.y.labels?.toReversed() ?? [];
    this.right = width - 20;
    const height = Math.min(figure.diagonal ? width - 80 : Math.max(200, 0.55 * width), 480);
    if (rows.length > 0) {
      this.frameRows(rows);
    } else {
      this.y = scaleOf(
        figure.y,
        figure.diagonal ? xs.concat(ys) : this.showsBudget ? [...ys, figure.budget] : ys,
        height / 55,
      );
      const title = wrapped(figure.y.title, height);
      this.left = title.length * FONT.line + 12 + Math.max(0, ...this.y.ticks.map(([, text]) => widthOf(text)));
      this.bottom = this.top + height;
      this.write(title, -(this.top + this.bottom) / 2, FONT.size, {
        transform: "rotate(-90)",
        "text-anchor": "middle",
      });
    }
    this.x = figure.diagonal ? this.y : scaleOf(figure.x, xs, (this.right - this.left) / 65);
    const faint = { stroke: "currentColor", "stroke-opacity": 0.13 };
    for (const [value, text] of this.y?.ticks ?? []) {
      const y = this.place([0, value])[1];
      this.path(`M${this.left} ${y}H${this.right}`, faint);
      this.write([text], this.left - 6, y + 4, { "text-anchor": "end" });
    }
    let free = Infinity;
    for (const [value, text] of this.x.ticks.toReversed()) {
      const x = this.place([value, 0])[0];
      this.path(`M${x} ${this.top}V${this.bottom}`, faint);
      const middle = Math.min(x, width - widthOf(text) / 2);
      if (middle + widthOf(text) / 2 > free) continue;
      this.write([text], middle, this.bottom + 16, { "text-anchor": "middle" });
      free = middle - widthOf(text) / 2 - 4;
    }
    this.path(`M${this.left} ${this.top}H${this.right}V${this.bottom}H${this.left}z`, {
      stroke: "currentColor",
      "stroke-opacity": 0.5,
    });
    this.below =
      this.bottom +
      26 +
      this.write(wrapped(figure.x.title, this.right - this.left), (this.left + this.right) / 2, this.bottom + 34, {
        "text-anchor": "middle",
      });
  }

  /** Each name stands above its bar or box, where it has the whole width to wrap in. */
  frameRows(names) {
    this.left = 8;
    this.bottom = this.top + 4;
    const middles = names
      .map((name) => {
        this.bottom +=
          this.write(wrapped(name, this.right - this.left - 8), this.left + 4, this.bottom + FONT.size) + 28;
        return this.bottom - 16;
      })
      .reverse();
    this.row = (y) => middles[Math.round(y)] - (y - Math.round(y)) * 28;
  }

  drawBars() {
    this.#marks = [];
    const { bars, parts } = this.figure;
    bars.forEach((bar, i) => {
      let sum = 0;
      bar.counts.forEach((count, part) => {
        if (count === 0) return;
        const [from, y] = this.place([sum, bars.length - 1 - i]);
        // One failure among a million runs still shows.
        const width = Math.max(2, this.place([(sum += count), 0])[0] - from);
        const fill = parts[part].colour === "#000000" ? "#555555" : parts[part].colour;
        this.svg.append(shape("rect", { x: from, y: y - 10, width, height: 20, fill }));
        const ink = ["#0072B2", "#555555"].includes(fill) ? "white" : "black";
        if (width > widthOf(`${count}`) + 6)
          this.write([`${count}`], from + width / 2, y + 4, { "text-anchor": "middle", fill: ink });
        this.#marks.push({ x: from + width / 2, y, reach: width / 2, series: bar, point: [count, parts[part].label] });
      });
    });
  }

  drawSeries() {
    const { series, stroke, diagonal, budget } = this.figure;
    const guide = { stroke: "currentColor", "stroke-opacity": 0.5, "stroke-dasharray": "5 4" };
    if (diagonal) this.path(`M${this.left} ${this.bottom}L${this.right} ${this.top}`, guide);
    if (this.showsBudget) {
      const y = this.place([0, budget])[1];
      this.path(`M${this.left} ${y}H${this.right}`, guide);
      this.write([`budget ${budget} s`], this.left + 6, y + 15, { "fill-opacity": 0.7 });
    }
    for (const one of series) {
      const colour = COLOURS[one.style % COLOURS.length];
      const placed = (points) => (points ?? []).map((point) => this.place(point));
      const points = placed(this.drawn(one));
      this.path(this.trace(placed(one.area)), { fill: colour, "fill-opacity": 0.15 });
      for (const outline of one.outlines ?? [])
        this.path(this.trace(placed(outline)), { stroke: colour, "stroke-width": 1.2 });
      if (stroke !== "none" && points.length > 0) {
        const line = Picture.spaced(points, 0.7);
        const end = stroke === "steps" ? this.right : this.left;
        const corners =
          stroke === "line" ? line : line.flatMap((point, i) => [point, [line[i + 1]?.[0] ?? end, point[1]]]);
        this.path(this.trace(corners), {
          stroke: colour,
          "stroke-width": 1.8,
          "stroke-dasharray": DASHES[one.style % DASHES.length],
        });
      }
      const markers = (places) => {
        const side = places.length > 5000 ? 3 : 1;
        const squares = new Map();
        for (const place of places)
          squares.set(Math.round(place[0] / side) * 4096 + Math.round(place[1] / side), place);
        return [...squares.values()].map((place) => this.trace([place]) + MARKERS[one.style % MARKERS.length]).join("");
      };
      this.path(markers(stroke === "none" || points.length <= 40 ? points : Picture.spaced(points, 28)), {
        fill: colour,
        "fill-opacity": stroke === "none" ? 0.8 : 1,
      });
      this.path(markers(placed(one.hollow)), { class: "hollow", fill: "white", stroke: colour, "stroke-width": 1.3 });
    }
  }

  get marks() {
    this.#marks ??= this.figure.series.flatMap((series) => {
      // A hollow marker mostly lies on a point of its line.
      const onLine = new Set(series.hollow?.length ? series.points.map(String) : []);
      return series.points.concat(series.hollow?.filter((point) => !onLine.has(`${point}`)) ?? []).map((point) => {
        const [x, y] = this.place(point);
        return { x, y, series, point };
      });
    });
    return this.#marks;
  }

  /** The points to draw. A line with many points only rises, so it can be thinned out between its ends. */
  drawn({ points }) {
    const stride = this.figure.stroke === "none" ? 1 : Math.ceil(points.length / 2000);
    return stride < 2 ? points : points.filter((_, i) => i % stride === 0 || i < 200 || i + 200 > points.length);
  }

  /** Keeps the ends, and each point that is this far from the last one kept. */
  static spaced(points, gap) {
    let last = null;
    return points.filter((point, i) => {
      if (last && i + 1 < points.length && Math.hypot(point[0] - last[0], point[1] - last[1]) < gap) return false;
      last = point;
      return true;
    });
  }

  /** Returns where it ends. */
  drawLegend() {
    const { series, parts, bars, stroke } = this.figure;
    const entries = parts?.filter((_, i) => bars.some((bar) => bar.counts[i] > 0)) ?? series.filter((one) => one.label);
    let [x, y, height] = [8, this.below + 10, 0];
    for (const entry of entries) {
      const lines = wrapped(entry.label, this.width - 46);
      const width = 44 + Math.max(...lines.map(widthOf));
      if (x > 8 && x + width > this.width) [x, y, height] = [8, y + height + 3, 0];
      const colour = entry.colour?.replace("#000000", "#555555") ?? COLOURS[entry.style % COLOURS.length];
      if (parts) this.path(`M${x + 4} ${y + 2}h20`, { stroke: colour, "stroke-width": 12 });
      else this.path(`M${x + 12} ${y + 2}${MARKERS[entry.style % MARKERS.length]}`, { fill: colour });
      if (!parts && stroke !== "none")
        this.path(`M${x} ${y + 2}h24`, {
          stroke: colour,
          "stroke-width": 1.8,
          "stroke-dasharray": DASHES[entry.style % DASHES.length],
        });
      height = Math.max(height, this.write(lines, x + 30, y + 6));
      x += width;
    }
    return y + height - 6;
  }

  /** The mark that is nearest to a place, if one is near. */
  nearest(x, y) {
    let [best, least] = [null, 30];
    for (const mark of this.marks) {
      const distance = Math.hypot(Math.max(0, Math.abs(mark.x - x) - (mark.reach ?? 0)), mark.y - y);
      if (distance < least) [best, least] = [mark, distance];
    }
    return best;
  }

  /** This mark and those at the same place. Except in a scatter plot, only those of its own line count. */
  pileAt(mark) {
    const covers = (other) => other !== mark && Math.abs(other.x - mark.x) < 0.5 && Math.abs(other.y - mark.y) < 0.5;
    return [
      mark,
      ...this.marks.filter((other) => covers(other) && (this.figure.diagonal || other.series === mark.series)),
    ];
  }
}

/** The figure as a file that stands alone, in the colours of paper. */
function standalone(figure, suite) {
  const title = `${capitalised(figure.title)}, in suite ${suite.name}`;
  const { svg, width, height } = new Picture(figure, 560, title);
  svg.prepend(
    shape("title", {}, title),
    shape("desc", {}, figure.caption),
    shape("rect", { width, height, fill: "white" }),
  );
  for (const [name, value] of Object.entries({ width, height, color: "black" })) svg.setAttribute(name, value);
  return new XMLSerializer().serializeToString(svg);
}

/** A figure on the page. The pointer, a touch or the arrow keys name a mark, which leads to its runs. */
function chart(figure, suite) {
  const tip = element("a", { className: "tip", hidden: true, tabIndex: -1, ariaLive: "polite" });
  const ring = element("span", { className: "ring", hidden: true });
  const box = element("div", {
    className: "chart",
    tabIndex: 0,
    role: "group",
    ariaLabel: `${figure.title}. The arrow keys go from point to point.`,
  });
  let picture = null;
  let current = null;

  function point(mark) {
    if (mark === current) return;
    current = mark;
    tip.hidden = ring.hidden = !mark;
    box.classList.remove("leads");
    if (!mark) return;
    const { text, href } = figure.explain(picture.pileAt(mark));
    tip.textContent = text;
    if (href) tip.href = href;
    else tip.removeAttribute("href");
    box.classList.toggle("leads", Boolean(href));
    Object.assign(ring.style, { left: `${mark.x}px`, top: `${mark.y}px` });
    tip.style.left = "0";
    tip.style.left = `${Math.max(0, Math.min(mark.x - tip.offsetWidth / 2, picture.width - tip.offsetWidth))}px`;
    tip.style.top = `${mark.y > tip.offsetHeight + 12 ? mark.y - tip.offsetHeight - 12 : mark.y + 14}px`;
  }

  function markUnder(event) {
    const { left, top } = box.getBoundingClientRect();
    return picture.nearest(event.clientX - left, event.clientY - top);
  }

  let touched = false;
  box.onpointermove = (event) => event.pointerType === "touch" || point(markUnder(event));
  box.onpointerleave = (event) => event.pointerType === "touch" || point(null);
  box.onpointerdown = (event) => {
    touched = event.pointerType === "touch";
  };
  // A finger cannot hover, so its first touch only names the mark.
  box.onclick = (event) => {
    if (event.target === tip) return;
    const before = current;
    point(markUnder(event));
    if (current && (!touched || current === before)) tip.click();
  };
  box.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step)
      point(
        picture.marks.at((picture.marks.indexOf(current) + (current || step > 0 ? step : 0)) % picture.marks.length),
      );
    else if (event.key === "Enter" && current) tip.click();
  };
  new ResizeObserver(() => {
    const width = Math.floor(box.clientWidth);
    if (width === 0 || width === picture?.width) return;
    point(null);
    picture = new Picture(figure, width);
    requestAnimationFrame(() => box.replaceChildren(picture.svg, ring, tip));
  }).observe(box);

  const file = `${slug(`${suite.name} ${figure.name}`)}.svg`;
  return element(
    "figure",
    {},
    element("h4", {}, capitalised(figure.title)),
    box,
    element(
      "figcaption",
      { className: "caption" },
      `${figure.caption} `,
      button("Download SVG", `Download ${file}`, () => save(file, "image/svg+xml", standalone(figure, suite))),
    ),
  );
}
