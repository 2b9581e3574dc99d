// Is put at the end of a report, works its controls, and leaves what came of that in the title.
(async () => {
  const find = (id) => document.getElementById(id);
  const changes = async (read, act) => {
    const before = read();
    await act();
    return read() !== before;
  };
  const headline = () => find("headline").textContent;
  const results = {
    step: await changes(headline, () => find("next").click()),
    key: await changes(headline, () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }))),
    play: await changes(headline, () => new Promise((resolve) => {
      find("play").click();
      setTimeout(resolve, 1500);
    })),
    zoom: await changes(() => find("plots").dataset.window, () => find("zoom_in").click()),
    heap: document.querySelectorAll(".heap .bar div, .heap .grid div").length > 0,
    plots: document.querySelectorAll(".plot canvas").length >= 4,
    offline: performance.getEntriesByType("resource").length === 0,
    inert: document.querySelector("main img") === null,
    fits: document.documentElement.scrollWidth <= window.innerWidth,
  };
  document.title = "failed:" + Object.keys(results).filter((name) => !results[name]).join();
})();
