// A plate: asleep until it nears the screen, then redrawn from its inputs at each change.

import { Panel } from "../drawing/panel.js";
import { all, announce, one, parentOf, setText, settled } from "../page/dom.js";
import { show } from "../text/format.js";
import { nested } from "../values/arrays.js";
import { Graph } from "../values/graph.js";
import { enablePlayers, guardSliders, readInputs, writeInputs } from "./controls.js";
import { enableFocus } from "./focus.js";

const GLIDE = 800; // milliseconds
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * What optional parts of the script do to each plate, once its panels are there.
 * @type {((plate: Plate) => void)[]}
 */
export const onLoad = [];

// It sends "draw" after each picture, and "change" once its inputs have changed.
export class Plate extends EventTarget {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    super();
    this.figure = figure;
    this.name = figure.dataset.plate ?? "";
    /** @type {HTMLFormElement} */
    this.form = one("form", figure);
    this.opening = readInputs(this.form, true);
    this.state = this.opening;
    /** @type {Record<string, {from: number, start: number} | false>} */
    this.glides = {};
    /** @type {State | null} */
    this.previewed = null;
    /** @type {Set<Element>} */
    this.said = new Set();
    /** @type {HTMLElement[]} */
    this.outputs = [];
    /** @type {Panel[]} A wide panel has two. Both are kept up to date, for a resize or a printer. */
    this.drawings = [];
    /** @type {(() => ShownTable)[]} What gives its controls' own tables. */
    this.tables = [];
    /** @type {Payload} Empty, like the graph, until the plate is loaded. */
    this.payload = { nodes: [], values: {}, shown: {}, data: {}, panels: [] };
    this.graph = new Graph([]);
    this.loaded = false;
    this.byReader = false;
    this.frame = 0;
    /** @type {Set<string>} The inputs that glide. */
    this.eases = new Set();
    /** @type {Promise<void> | null} */
    this.waking = null;
    this.settle = settled(() => this.report(), 500);
    this.form.addEventListener("input", () => this.changed());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.findReadouts();
    guardSliders(this.form);
    enablePlayers(this);
    enableFocus(this);
  }

  // Each panel, in the drawing that the styles show.
  get panels() {
    return this.drawings.filter(({ drawing }) => getComputedStyle(drawing).display !== "none");
  }

  // Live values may be quoted anywhere in the page.
  findReadouts() {
    this.outputs = all(`[data-value^="${CSS.escape(this.name)}."]`);
    if (this.loaded) this.writeReadouts();
  }

  // Everything but Vega.
  load() {
    if (this.loaded) return;
    this.loaded = true;
    const source = one(`[data-payload="${CSS.escape(this.name)}"]`);
    this.payload = JSON.parse(source.textContent);
    this.graph = new Graph(this.payload.nodes);
    this.graph.set({ input: this.opening, eased: this.opening });
    this.eases = new Set(this.payload.nodes.filter(([op]) => op === "eased").map((node) => node[3]));
    this.drawings = all(".panel", this.figure).flatMap((element, i) => {
      const plan = this.payload.panels[i];
      return all(".drawing", element).map((e, wide) => new Panel(e, wide ? { ...plan, ...plan.wide } : plan, this.graph));
    });
    for (const extend of onLoad) extend(this);
  }

  wake() {
    return (this.waking ??= (async () => {
      this.load();
      for (const panel of this.drawings) await panel.wake();
      await this.draw();
      this.figure.dataset.ready = "";
    })());
  }

  /**
   * Sets some inputs, and says whether that changed anything. Only what the reader does glides
   * and is announced.
   * @param {State} values
   */
  set(values, byReader = true) {
    writeInputs(this.form, values);
    const changed = this.changed(byReader);
    this.preview(null);
    return changed;
  }

  /**
   * Draws what these inputs would give, and leaves the controls and the address as they are.
   * @param {State | null} values
   */
  preview(values) {
    if (JSON.stringify(values) === JSON.stringify(this.previewed)) return;
    this.previewed = values;
    this.draw();
  }

  // Shows exactly what the controls say, and stays there: no play, no glide, no preview.
  rest() {
    this.form.dispatchEvent(new Event("pause"));
    Object.assign(this, { glides: {}, previewed: null });
    return this.loaded && this.draw();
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
    this.dispatchEvent(new Event("change"));
    return true;
  }

  // All is drawn on return, but for what Vega draws: the promise is for that.
  draw() {
    const input = { ...this.state, ...this.previewed };
    const eased = { ...input };
    let gliding = false;
    for (const [name, glide] of Object.entries(this.glides)) {
      const t = glide ? (performance.now() - glide.start) / GLIDE : 1;
      if (!glide || t >= 1) continue;
      eased[name] = glide.from + (eased[name] - glide.from) * t * t * (3 - 2 * t);
      gliding = true;
    }
    this.graph.set({ input, eased });
    this.writeReadouts();
    const drawn = Promise.all(this.drawings.map((panel) => panel.draw()));
    this.dispatchEvent(new Event("draw"));
    this.figure.toggleAttribute("data-moving", gliding);
    cancelAnimationFrame(this.frame);
    if (gliding) this.frame = requestAnimationFrame(() => this.draw());
    return drawn;
  }

  writeReadouts() {
    for (const output of this.outputs) {
      const [, key, ...path] = (output.dataset.value ?? "").split(".");
      const whole = nested(this.graph.get(this.payload.values[key]));
      const value = path.reduce((list, i) => /** @type {Nested[]} */ (list)[+i], whole);
      const sentence = output.closest(".readouts li, .readouts p, .readouts tr");
      const changed = setText(output, show(value, output.dataset.format));
      if (changed && sentence && !output.closest(".checks:not([open])")) this.said.add(sentence);
      const { check } = output.dataset;
      if (check) output.toggleAttribute("data-over", typeof value !== "number" || !(value <= +check));
    }
    // The build cannot try every state that a reader may reach.
    for (const verdict of all("[data-passed]", this.figure)) {
      const failing = verdict.toggleAttribute("data-failing", !!this.figure.querySelector(".checks [data-over]"));
      if (setText(verdict, verdict.dataset[failing ? "failed" : "passed"] ?? "")) this.said.add(parentOf(verdict));
    }
    if (this.previewed) return; // A control shows what is chosen.
    for (const element of all("[data-shown]", this.figure)) {
      const name = element.dataset.shown ?? "";
      const [text] = this.graph.get(this.payload.shown[name]).data;
      const slider = parentOf(element).querySelector("[aria-valuetext]");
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
