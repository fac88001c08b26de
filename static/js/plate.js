// A plate: asleep until it nears the screen, then redrawn from its inputs at each change.

const GLIDE = 800; // milliseconds
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

class Plate {
  constructor(figure) {
    this.figure = figure;
    this.name = figure.dataset.plate;
    this.form = figure.querySelector("form");
    this.opening = this.state = readInputs(this.form, true);
    this.glides = {};
    this.said = new Set();
    this.settle = settled(() => this.report(), 500);
    this.form.addEventListener("input", () => this.changed());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    figure.addEventListener("focusin", ({ target }) => this.uncover(target));
    this.findReadouts();
    enablePlayers(this);
  }

  // Scrolls what has the focus out from under the controls, which may be stuck over it.
  uncover(element) {
    if (this.form.contains(element) || !element.matches(":focus-visible")) return;
    requestAnimationFrame(() => {
      const [box, cover] = [element, this.form].map((e) => e.getBoundingClientRect());
      if (box.top >= cover.bottom || box.bottom <= cover.top || box.right <= cover.left) return;
      (this.figure.closest(".projected") ?? window).scrollBy(0, box.top - cover.bottom - 8);
    });
  }

  // Live values may be quoted anywhere in the page.
  findReadouts() {
    this.outputs = all(`[data-value^="${CSS.escape(this.name)}."]`);
    if (this.graph) this.writeReadouts();
  }

  // Everything but Vega.
  load() {
    if (this.graph) return;
    const source = all("[data-payload]").find((script) => script.dataset.payload === this.name);
    this.payload = JSON.parse(source.textContent);
    this.graph = new Graph(this.payload.nodes);
    this.graph.set({ input: this.opening, eased: this.opening });
    this.eases = new Set(this.payload.nodes.filter(([op]) => op === "eased").map((node) => node[3]));
    this.panels = all(".panel", this.figure).map((e, i) => new Panel(e, this.payload.panels[i], this.graph));
    this.handles = this.panels.flatMap((p) => p.plan.handles.map((plan) => new Handle(this, p, plan)));
    for (const panel of this.panels) enablePicking(this, panel);
    for (const handle of this.handles) handle.draw();
  }

  wake() {
    return (this.waking ??= (async () => {
      this.load();
      for (const panel of this.panels) await panel.wake();
      await this.draw();
      this.figure.dataset.ready = "";
    })());
  }

  // Sets some inputs, and says whether that changed anything. Only what the reader does glides
  // and is announced.
  set(values, byReader = true) {
    writeInputs(this.form, values);
    return this.changed(byReader);
  }

  reset() {
    this.form.reset();
    this.changed();
  }

  changed(byReader = true) {
    const state = readInputs(this.form);
    const names = Object.keys(state).filter((name) => state[name] !== this.state[name]);
    if (!names.length) return false;
    this.wake();
    Object.assign(this, { state, byReader });
    for (const name of names) {
      const glides = byReader && this.eases.has(name) && !stillness.matches;
      this.glides[name] = glides && { from: this.graph.state.eased[name], start: performance.now() };
    }
    this.draw();
    this.settle();
    rememberSettings();
    return true;
  }

  async draw() {
    // Vega takes one change at a time; those that come meanwhile are drawn together after it.
    if (this.drawing) return (this.behind = true);
    this.drawing = true;
    const eased = { ...this.state };
    let gliding = false;
    for (const [name, glide] of Object.entries(this.glides)) {
      const t = glide ? (performance.now() - glide.start) / GLIDE : 1;
      if (t >= 1) continue;
      eased[name] = glide.from + (eased[name] - glide.from) * t * t * (3 - 2 * t);
      gliding = true;
    }
    this.graph.set({ input: this.state, eased });
    this.writeReadouts();
    for (const handle of this.handles) handle.draw();
    await Promise.all(this.panels.map((panel) => panel.draw()));
    this.figure.toggleAttribute("data-moving", gliding);
    cancelAnimationFrame(this.frame);
    if (gliding) this.frame = requestAnimationFrame(() => this.draw());
    this.drawing = false;
    if (this.behind) {
      this.behind = false;
      await this.draw();
    }
  }

  writeReadouts() {
    for (const output of this.outputs) {
      const [, key, ...path] = output.dataset.value.split(".");
      const value = path.reduce((list, i) => list[i], nested(this.graph.get(this.payload.values[key])));
      const sentence = output.closest(".readouts li, .readouts p, .readouts tr");
      if (setText(output, show(value, output.dataset.format)) && sentence) this.said.add(sentence);
    }
    for (const element of all("[data-shown]", this.figure)) {
      const name = element.dataset.shown;
      const [text] = this.graph.get(this.payload.shown[name]).data;
      const slider = element.parentNode.querySelector("[aria-valuetext]");
      if (setText(element, text) && slider) slider.ariaValueText = text;
    }
  }

  // Once a change has settled.
  report() {
    if (this.figure.matches("[data-moving], :has([aria-pressed=true])")) return this.settle();
    if (this.byReader && this.said.size) announce([...this.said].map((e) => e.textContent).join(". "));
    this.said.clear();
    showNumbers(this);
  }
}
