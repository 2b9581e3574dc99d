/* global Dygraph, colours, palette, say, element, legend, ageColour */
/* exported Plots, plotRun, plotComparison */

/** Plots that share their time axis, and a mark on it. */
class Plots {
  /**
   * @param {HTMLElement} parent
   * @param {Run[]} runs
   * @param {(at: number) => void} onChoice
   */
  constructor(parent, runs, onChoice) {
    this.parent = parent;
    this.axis = runs[0]?.axis;
    this.onChoice = onChoice;
    /** @type {Dygraph[]} */
    this.graphs = [];
    const times = runs.flatMap((run) => run.events.map((event) => event.at));
    const [first, last] = [Math.min(...times), Math.max(...times)];
    const margin = (last - first) / 50 || 1;
    this.whole = [Math.max(first - margin, Math.min(first, 0)), last + margin];
    this.window = this.whole;
    this.marked = NaN;
  }

  /**
   * @param {string} title
   * @param {Series[]} all
   * @param {Record<string, unknown>} options
   */
  add(title, all, options) {
    const series = all.filter((each) => each.points.some(([, value]) => value !== undefined));
    if (series.length === 0) return;
    /** @type {Map<number, (number | null)[]>} */
    const rows = new Map();
    series.forEach((each, index) => each.points.forEach(([at, value]) => {
      if (value === undefined) return;
      const row = rows.get(at) ?? [at, ...series.map(() => null)];
      rows.set(at, row);
      row[index + 1] = Math.max(value, row[index + 1] ?? value);
    }));
    const plot = element("div", { className: "plot" });
    plot.setAttribute("role", "img");
    plot.setAttribute("aria-label", title);
    this.parent.append(element("section", {}, element("h2", {}, title), plot, legend(series)));
    // The library writes names as markup, so it is given numbers, and the legend is ours.
    this.graphs.push(new Dygraph(plot, [...rows.values()].sort((a, b) => Number(a[0]) - Number(b[0])), {
      labels: ["x", ...series.map((_, index) => `s${index}`)],
      series: Object.fromEntries(series.map((each, index) => [`s${index}`, { color: each.colour, ...each.options }])),
      legend: "never", xlabel: this.axis, includeZero: true, connectSeparatedPoints: true, strokeWidth: 1.6, yRangePad: 4,
      gridLineColor: "#e4e8ed", axisLineColor: "#99a2ad", dateWindow: this.window, maxNumberWidth: 9,
      zoomCallback: (/** @type {number} */ from, /** @type {number} */ to) => this.show([from, to]),
      clickCallback: (/** @type {Event} */ _, /** @type {number} */ at) => this.onChoice(at),
      underlayCallback: (/** @type {CanvasRenderingContext2D} */ canvas, /** @type {{y: number, h: number}} */ area, /** @type {Dygraph} */ graph) => {
        canvas.fillStyle = "#f0e442";
        canvas.fillRect(graph.toDomXCoord(this.marked) - 2, area.y, 4, area.h);
      },
      ...options,
    }));
  }

  /** @param {number[]} span */
  show(span) {
    this.window = span;
    this.parent.dataset.window = span.join(" ");
    this.graphs.forEach((graph) => graph.updateOptions({ dateWindow: span }));
  }

  /** @param {number} factor */
  zoom(factor) {
    const [from, to] = this.window;
    const width = Math.min((to - from) * factor, this.whole[1] - this.whole[0]);
    const middle = Number.isNaN(this.marked) ? (from + to) / 2 : this.marked;
    const start = Math.min(Math.max(middle - width / 2, this.whole[0]), this.whole[1] - width);
    this.show([start, start + width]);
  }

  /** @param {number} at */
  mark(at) {
    this.marked = at;
    at < this.window[0] || at > this.window[1] ? this.zoom(1) : this.show(this.window);
  }
}

const asPoints = { strokeWidth: 0, drawPoints: true, pointSize: 2.6 };

/**
 * @param {{at: number, kind: string, ms?: number}[]} marks
 * @param {(kind: string) => string} nameOf
 * @returns {Series[]}
 */
function byKind(marks, nameOf) {
  const kinds = [...new Set(marks.filter((mark) => mark.ms !== undefined).map((mark) => mark.kind))];
  return kinds.map((kind, index) => ({
    name: nameOf(kind),
    colour: palette[index % palette.length],
    points: marks.filter((mark) => mark.kind === kind).map((mark) => [mark.at, mark.ms]),
  }));
}

/**
 * @param {Plots} plots
 * @param {Run} run
 */
function plotRun(plots, run) {
  const hasSpaces = run.events.some((event) => event.after.old ?? event.after.young ?? event.after.eden);
  // Of a long run of a concurrent collector only pauses are kept, and they free nothing.
  const events = run.events.map(({ freed, ...event }) => (hasSpaces || !freed || !run.thinned ? event : /** @type {GcEvent} */ (
    { ...event, before: { heap: [freed[0], 0] }, after: { ...event.after, heap: [freed[1], event.after.heap?.[1] ?? 0] } })));
  /** @type {(name: string, colour: string, read: (event: GcEvent) => number | undefined, options?: Record<string, unknown>) => Series} */
  const series = (name, colour, read, options) => ({ name, colour, options, points: events.map((event) => [event.at, read(event)]) });
  /** @type {(name: string, colour: string, read: (picture: Picture) => number | undefined, options?: Record<string, unknown>) => Series} */
  const sawtooth = (name, colour, read, options) => (
    { name, colour, options, points: events.flatMap((event) => [[event.at, read(event.before)], [event.at + 1e-6, read(event.after)]]) });
  /** @param {Picture} picture */
  const young = (picture) => picture.young?.[0] ?? (picture.eden ? picture.eden[0] + (picture.survivor?.[0] ?? 0) : undefined);
  /** @param {Picture} picture */
  const old = (picture) => picture.old?.[0] ?? (picture.heap && young(picture) !== undefined ? Math.max(picture.heap[0] - Number(young(picture)), 0) : undefined);
  const filled = { fillGraph: true, fillAlpha: 1, strokeWidth: 1 };

  plots.add(say("heap_plot"), [
    sawtooth(say("old"), colours.old, old, filled),
    sawtooth(say(events.some((event) => old(event.after) !== undefined) ? "young" : "used"), colours.eden, (picture) => picture.heap?.[0], filled),
    series(say("capacity"), colours.line, (event) => event.after.heap?.[1] || undefined, { strokePattern: [5, 3], strokeWidth: 1.2 }),
    series(say("metaspace"), colours.humongous, (event) => event.after.metaspace?.[0]),
  ], {});
  plots.add(say("pause_plot"), byKind(events, say), asPoints);
  plots.add(say("rate_plot"), [
    series(say("allocation"), palette[0], (event) => event.allocation),
    series(say("promotion"), palette[1], (event) => event.promotion),
  ], {});
  const oldest = Math.max(0, ...events.map((event) => event.after.ages?.length ?? 0));
  const upTo = [oldest, 8, 4, 2, 1].filter((age, index) => age > 0 && (index === 0 || age < oldest)).reverse();
  plots.add(say("age_plot"), [
    ...upTo.map((age) => series(`${say("age")} ≤ ${age}`, ageColour(Math.min(age, 4) + age / 4), (event) => (
      event.threshold === undefined ? undefined : event.after.ages?.slice(0, age).reduce((sum, size) => sum + size, 0)), filled)),
    series(say("threshold"), colours.line, (event) => event.threshold, { axis: oldest > 0 ? "y2" : "y", stepPlot: true }),
  ], { axes: { y2: { valueRange: [0, 16], independentTicks: true, axisLabelWidth: 24 } } });
  plots.add(say("phase_plot"), byKind(run.phases, (kind) => kind.replace(/_/g, " ")), asPoints);
}

/**
 * @param {Plots} plots
 * @param {Run[]} runs
 */
function plotComparison(plots, runs) {
  const dashes = [null, [6, 3], [2, 2]];
  /** @type {(read: (event: GcEvent) => number | undefined) => Series[]} */
  const overlaid = (read) => runs.map((run, index) => ({
    name: run.name,
    colour: palette[index % palette.length],
    options: { strokePattern: dashes[Math.floor(index / palette.length) % dashes.length] },
    points: run.events.map((event) => [event.at, read(event)]),
  }));
  plots.add(say("after_plot"), overlaid((event) => event.freed?.[1]), {});
  plots.add(say("pause_plot"), overlaid((event) => event.ms || undefined), { ...asPoints, pointSize: 2, logscale: true, digitsAfterDecimal: 4, includeZero: false });
}
