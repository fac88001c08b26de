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
    this.previewed = null;
    this.said = new Set();
    this.settle = settled(() => this.report(), 500);
    this.form.addEventListener("input", () => this.changed());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.findReadouts();
    guardSliders(this.form);
    enablePlayers(this);
    enableFocus(this);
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
    const changed = this.changed(byReader);
    this.preview(null);
    return changed;
  }

  // Draws what these inputs would give, and leaves the controls and the address as they are.
  preview(values) {
    if (JSON.stringify(values) === JSON.stringify(this.previewed)) return;
    this.previewed = values;
    this.draw();
  }

  // Shows exactly what the controls say, and stays there: no play, no glide, no preview.
  rest() {
    this.form.dispatchEvent(new Event("pause"));
    Object.assign(this, { glides: {}, previewed: null });
    return this.graph && this.draw();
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
    Object.assign(this, { state, byReader, previewed: null });
    for (const name of names) {
      const glides = byReader && this.eases.has(name) && !stillness.matches;
      this.glides[name] = glides && { from: this.graph.state.eased[name], start: performance.now() };
    }
    this.draw();
    this.settle();
    rememberSettings();
    refreshLinks();
    projectChange(this);
    return true;
  }

  // All is drawn on return, but for what Vega draws: the promise is for that.
  draw() {
    const input = { ...this.state, ...this.previewed };
    const eased = { ...input };
    let gliding = false;
    for (const [name, glide] of Object.entries(this.glides)) {
      const t = glide ? (performance.now() - glide.start) / GLIDE : 1;
      if (t >= 1) continue;
      eased[name] = glide.from + (eased[name] - glide.from) * t * t * (3 - 2 * t);
      gliding = true;
    }
    this.graph.set({ input, eased });
    this.writeReadouts();
    for (const handle of this.handles) handle.draw();
    const drawn = Promise.all(this.panels.map((panel) => panel.draw()));
    if (!this.previewed) showNumbers(this);
    this.figure.toggleAttribute("data-moving", gliding);
    cancelAnimationFrame(this.frame);
    if (gliding) this.frame = requestAnimationFrame(() => this.draw());
    return drawn;
  }

  writeReadouts() {
    for (const output of this.outputs) {
      const [, key, ...path] = output.dataset.value.split(".");
      const value = path.reduce((list, i) => list[i], nested(this.graph.get(this.payload.values[key])));
      const sentence = output.closest(".readouts li, .readouts p, .readouts tr");
      if (setText(output, show(value, output.dataset.format)) && sentence) this.said.add(sentence);
    }
    if (this.previewed) return; // A control shows what is chosen.
    for (const element of all("[data-shown]", this.figure)) {
      const name = element.dataset.shown;
      const [text] = this.graph.get(this.payload.shown[name]).data;
      const slider = element.parentNode.querySelector("[aria-valuetext]");
      if (setText(element, text) && slider) slider.setAttribute("aria-valuetext", text);
    }
  }

  // Once a change has settled.
  report() {
    if (this.figure.matches("[data-moving], :has([aria-pressed=true])")) return this.settle();
    if (this.byReader && this.said.size) announce([...this.said].map((e) => e.textContent).join(". "));
    this.said.clear();
  }
}
