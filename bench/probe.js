// Runs before a page's own scripts. Times are milliseconds since the navigation began.

(() => {
  const FIGURE = "svg.marks:has(path)";
  const STEPS = 12;
  const tasks = [];
  const shifts = [];
  let firstPaint = 0;

  const frame = () => new Promise(requestAnimationFrame);
  const sleep = (time) => new Promise((done) => setTimeout(done, time));
  // A message posted during a frame arrives once that frame is laid out and painted.
  const endOfFrame = () =>
    new Promise((done) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => done(performance.now());
      channel.port2.postMessage(0);
    });
  const painted = () => frame().then(endOfFrame);

  async function until(test, what) {
    const limit = performance.now() + 120_000;
    do {
      await frame();
      if (performance.now() > limit) throw new Error(`gave up waiting for ${what}`);
    } while (!test());
    return endOfFrame();
  }

  const watch = (type, note) =>
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type, buffered: true });
  watch("longtask", (e) => tasks.push([e.startTime, e.duration]));
  watch("layout-shift", (e) => e.hadRecentInput || shifts.push([e.startTime, e.value]));
  watch("paint", (e) => e.name === "first-contentful-paint" && (firstPaint = e.startTime));

  const plates = () => [...document.querySelectorAll("figure[data-plate]")];
  const ready = (figure) => figure.hasAttribute("data-ready");
  const drawing = (figure) => [...figure.querySelectorAll("svg.marks")].map((svg) => svg.innerHTML).join();
  const blocking = (from) =>
    tasks.reduce((sum, [start, length]) => sum + Math.max(0, start + length - Math.max(start, from) - 50), 0);

  async function quiet(time) {
    let seen;
    do {
      seen = tasks.length;
      await sleep(time);
      await painted();
    } while (seen < tasks.length);
  }

  // A screen at a time, so that everything on the way is laid out where a reader would see it.
  async function scrollDown(distance) {
    for (let before; before !== scrollY && distance() > 1; await painted()) {
      before = scrollY;
      scrollBy({ top: Math.min(distance(), innerHeight), behavior: "instant" });
    }
  }

  // For each input of a plate, by name, a function that moves it to its next position.
  function movers(figure) {
    // One cell of a table stands for all.
    const inputs = [...figure.querySelectorAll("form [name]")].filter(({ name }) => !/-(?!0-0$)\d+-\d+$/.test(name));
    return Object.entries(Object.groupBy(inputs, (input) => input.name)).map(([name, group]) => {
      const move = () => {
        let [input] = group;
        if (input.type === "radio") {
          input = group[(group.findIndex((radio) => radio.checked) + 1) % group.length];
          input.checked = true;
        } else if (input.type === "checkbox") input.checked = !input.checked;
        else if (input.options) input.selectedIndex = (input.selectedIndex + 1) % input.length;
        else if (input.type === "text") input.value = input.value === "1" ? "2" : "1";
        else {
          // A finger crosses a fine range, such as a dragged point's, in some sixty moves.
          const next = +input.value + Math.max(+input.step, (input.max - input.min) / 60);
          input.value = next > +input.max ? input.min : next;
        }
        input.dispatchEvent(new Event("input", { bubbles: true }));
      };
      return [name, move];
    });
  }

  const plain = () => document.readyState === "complete" && !plates().length;
  const firstFigure = until(() => document.querySelector(FIGURE) || plain(), "a figure");

  window.probe = {
    // `eager` pages draw all their plates at load, and have not finished until then.
    async load(eager) {
      const figure = await firstFigure;
      if (eager) await until(() => plates().every(ready), "every plate");
      await quiet(1000);
      return { figure, blocking: blocking(firstPaint) };
    },

    // What each plate blocks, from leaving the one before until it is live and the page is idle.
    async scroll() {
      const blocked = {};
      for (const figure of plates()) {
        const start = performance.now();
        await scrollDown(() => figure.getBoundingClientRect().top);
        await until(() => ready(figure), figure.dataset.plate);
        await quiet(250);
        blocked[figure.dataset.plate] = blocking(start);
      }
      await scrollDown(() => Infinity);
      return { blocked, shifts };
    },

    // The times of each input's steps, by plate.
    async steps() {
      const result = {};
      for (const figure of plates()) {
        figure.scrollIntoView({ behavior: "instant" });
        await quiet(100);
        let redrawn = false;
        for (const [name, move] of movers(figure)) {
          const times = ((result[figure.dataset.plate] ??= {})[name] = []);
          for (let n = 0; n < STEPS; n++) {
            const before = redrawn || drawing(figure);
            await sleep(60);
            const start = performance.now();
            move();
            times.push((await painted()) - start);
            redrawn ||= drawing(figure) !== before;
          }
        }
        if (result[figure.dataset.plate] && !redrawn) throw new Error(`${figure.dataset.plate} ignores its inputs`);
      }
      return result;
    },

    // A reader in a hurry: goes to the first plate, and moves its first input as soon as it is live.
    async respond() {
      await until(() => plates().length, "a plate");
      const [figure] = plates();
      await until(() => (figure.scrollIntoView({ behavior: "instant" }), ready(figure)), "the first plate");
      const before = drawing(figure);
      movers(figure)[0][1]();
      return until(() => drawing(figure) !== before, "an answer");
    },

    count: () => ({
      // A wide panel has two drawings, of which one is shown.
      figures: [...document.querySelectorAll(`figure[data-plate] ${FIGURE}:not(.wide > *)`)].filter((e) => e.getClientRects().length).length,
      formulas: document.querySelectorAll("main :is(math:not(.katex *), .katex)").length,
    }),
  };
})();
