/* global data, say, element, drawHeap, Plots, plotRun, plotComparison */

/** Shows one event at a time, and steps through them. */
class Player {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.index = 0;
    this.timer = 0;
    /** @type {(at: number) => void} */
    this.onShow = () => {};
    this.slider = element("input", { type: "range", min: "0", max: String(run.events.length - 1), oninput: () => this.show(Number(this.slider.value)) });
    this.slider.setAttribute("aria-label", say("event"));
    this.playButton = element("button", { id: "play", onclick: () => this.toggle() }, say("play"));
    this.headline = element("h2", { id: "headline" });
    this.headline.setAttribute("aria-live", "polite");
    this.heaps = element("div", { className: "pair" });
    this.remarks = element("ul", { id: "remarks" });
    this.lines = element("pre", { id: "lines", tabIndex: 0 });
    this.lines.setAttribute("aria-label", say("lines"));
  }

  /** @param {number} index */
  show(index) {
    const { events, collector } = this.run;
    this.index = Math.min(Math.max(index, 0), events.length - 1);
    const event = events[this.index];
    this.slider.value = String(this.index);
    this.headline.textContent = event.headline;
    // A stall has no heap of its own, and a marking pause of G1 no grid: the last that was drawn still holds.
    const hasGrid = events.some((each) => each.after.regions);
    /** @param {Picture} picture */
    const isDrawn = (picture) => (hasGrid ? picture.regions : picture.heap ?? picture.old);
    const earlier = events.slice(0, this.index).reverse().find((each) => isDrawn(each.after))?.after ?? {};
    this.heaps.replaceChildren(...Object.entries({ before: event.before, after: event.after }).map(([side, picture]) => (
      element("div", { className: "heap" }, element("h3", {}, say(side)), ...drawHeap(isDrawn(picture) ? picture : earlier, collector)))));
    this.heaps.style.display = events.some((each) => isDrawn(each.after)) ? "" : "none";
    this.remarks.replaceChildren(...event.remarks.map((remark) => element("li", {}, remark)));
    this.lines.textContent = event.lines.join("\n");
    this.onShow(event.at);
  }

  /** @param {(event: GcEvent) => number} measure */
  showLeast(measure) {
    const measures = this.run.events.map(measure);
    this.show(measures.indexOf(Math.min(...measures)));
  }

  toggle() {
    const last = this.run.events.length - 1;
    window.clearInterval(this.timer);
    if (this.timer === 0 && this.index === last) this.show(0);
    this.timer = this.timer !== 0 ? 0 : window.setInterval(() => (this.index < last ? this.show(this.index + 1) : this.toggle()), 600);
    this.playButton.textContent = say(this.timer === 0 ? "play" : "stop");
  }
}

/**
 * @param {string} id
 * @param {() => void} onclick
 */
const button = (id, onclick) => element("button", { id, onclick }, say(id));

/** @param {HTMLElement} main */
function addSummary(main) {
  document.title = data.title;
  main.append(element("h1", {}, data.title), element("p", { className: "soft" }, data.subtitle));
  if (data.figures) {
    main.append(element("dl", { className: "figures" }, ...data.figures.map(([name, value]) => (
      element("div", {}, element("dt", {}, name), element("dd", {}, value))))));
    main.append(...data.advice.map(([title, evidence, remedy]) => element("div", { className: "advice" },
      element("h2", {}, title), element("p", {}, evidence), element("p", {}, `${say("diagnosis.try")} ${remedy}`))));
    if (data.remarks.length > 0) {
      main.append(element("div", { className: `advice ${data.verdict === "healthy" ? "healthy" : "remarks"}` },
        ...data.remarks.map((remark) => element("p", {}, remark))));
    }
  }
  if (data.table.length > 0) {
    main.append(element("section", { className: "scroll", tabIndex: 0 }, element("table", {}, ...data.table.map((row, index) => (
      element("tr", {}, ...row.map((cell) => element(index === 0 ? "th" : "td", {}, cell))))))));
  }
  main.append(...data.footnotes.map((note) => element("p", { className: "soft" }, note)));
}

/** @param {HTMLElement} main */
function addEvents(main) {
  const [run] = data.runs;
  const player = data.table.length === 0 ? new Player(run) : undefined;
  const area = element("div", { id: "plots", className: player ? "pair" : "" });
  const plots = new Plots(area, data.runs, (at) => player?.showLeast((event) => Math.abs(event.at - at)));
  /** @type {Record<string, () => void>} */
  const keys = { "+": () => plots.zoom(0.5), "=": () => plots.zoom(0.5), "-": () => plots.zoom(2) };
  if (player) {
    Object.assign(keys, { ArrowLeft: () => player.show(player.index - 1), ArrowRight: () => player.show(player.index + 1), p: () => player.toggle() });
    main.append(element("section", { id: "player" },
      element("div", { className: "controls" }, player.playButton, button("previous", keys.ArrowLeft), button("next", keys.ArrowRight),
        player.slider, button("worst", () => player.showLeast((event) => -(event.ms ?? 0)))),
      player.headline, player.heaps, player.remarks, player.lines));
  }
  main.append(element("section", { className: "controls" }, button("zoom_in", keys["+"]), button("zoom_out", keys["-"]),
    element("span", { className: "soft" }, player ? `${say("help")} ${run.thinned ?? ""}` : "")), area);
  // A plot takes its width as it is made, so the grid is given its columns first.
  const spacers = [element("div", {}), element("div", {})];
  area.append(...spacers);
  player ? plotRun(plots, run) : plotComparison(plots, data.runs);
  spacers.forEach((spacer) => spacer.remove());
  if (player) {
    player.onShow = (at) => plots.mark(at);
    window.location.hash ? player.showLeast((event) => Math.abs(event.at - (parseFloat(window.location.hash.slice(1)) || 0))) : player.show(0);
  }
  document.addEventListener("keydown", (event) => {
    const hasOwnUse = event.key.startsWith("Arrow") && (event.target === player?.slider || event.target === player?.lines);
    if (!hasOwnUse && !event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.();
  });
}

for (const main of document.querySelectorAll("main")) {
  addSummary(main);
  if (data.runs.some((run) => run.events.length > 0)) addEvents(main);
}
