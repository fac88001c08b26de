// An author's own Altair chart. The build drew it; Vega takes over if it moves or responds.

import { create, one, parentOf, parsed, pause } from "../page/dom.js";
import { nested } from "../values/arrays.js";
import { carry } from "./chart-carry.js";
import { followPointer, localiseInputs, tooltipFor } from "./chart-hands.js";
import { withState } from "./chart-state.js";
/** @import { Panel } from "./panel.js" */

/** @type {WeakMap<Element, Chart>} Of a panel's drawings, the one that Vega last drew. */
const latest = new WeakMap();

/** @type {Promise<Vega> | undefined} */
let loading;

// Starting Vega is a long task, so it waits until a chart nears the screen.
const loadVega = () =>
  (loading ??= parsed.then(async () => {
    await pause();
    document.body.append(create("script", {}, one("[data-vega]").textContent));
    await pause();
    return window.planchesVega;
  }));

/** @param {Packed} packed */
function unpacked({ columns, whole }) {
  if (!columns) return structuredClone(whole);
  const entries = Object.entries(columns);
  return entries[0][1].map((_, i) => Object.fromEntries(entries.map(([name, cells]) => [name, cells[i]])));
}

export class Chart {
  /**
   * @param {Element[]} _
   * @param {LayerPlan} plan
   * @param {Panel} panel
   */
  constructor(_, plan, panel) {
    this.plan = /** @type {ChartPlan} */ (plan);
    this.panel = panel;
    /** @type {Promise<void> | null} */
    this.running = null;
    /** @type {VegaView | undefined} */
    this.view = undefined;
    this.stale = false;
    this.restart = false;
    /** @type {Vega | undefined} */
    this.vega = undefined;
    this.inputs = create("div", { class: "controls chart-inputs needs-js" });
    this.tooltip = tooltipFor(panel.element, this.plan.summaries);
    const form = panel.element.closest("figure")?.querySelector("form");
    form?.addEventListener("reset", () => latest.get(panel.element) === this && ((this.restart = true), this.draw()));
  }

  async wake() {
    if (!this.plan.vega) return;
    this.vega = await loadVega();
    await this.draw();
    // A resize or full screen may swap a wide panel's drawings.
    new ResizeObserver(() => latest.get(this.panel.element) === this || this.draw()).observe(this.panel.drawing);
  }

  // The chart as it is now, as a spec that stands alone.
  spec() {
    const { plan, panel } = this;
    const spec = structuredClone(plan.spec);
    const view = latest.get(panel.element)?.view;
    if (view) withState(spec, view);
    for (const param of spec.params ?? []) if (param.name in plan.params) param.value = this.value(param.name);
    return { ...spec, datasets: this.datasets() };
  }

  datasets() {
    const fixed = Object.entries(this.panel.plan.datasets ?? {}).map(([name, packed]) => [name, unpacked(packed)]);
    return Object.fromEntries([...fixed, ...this.rows()]);
  }

  /** @returns {[name: string, rows: Row[]][]} */
  rows() {
    return Object.entries(this.plan.data).map(([name, columns]) => [name, this.panel.graph.rows(columns)]);
  }

  /** @param {string} name */
  value(name) {
    const value = nested(this.panel.graph.get(this.plan.params[name]));
    return this.plan.flags.includes(name) && !Array.isArray(value) ? !!value : value;
  }

  /** @param {Vega} vega */
  async start(vega) {
    const { panel, inputs, tooltip } = this;
    const [compiled, datasets] = [structuredClone(this.plan.vega ?? {}), this.datasets()];
    const before = latest.get(panel.element);
    if (before?.view && !this.restart) carry(compiled, this.plan.spec, before.view);
    for (const data of compiled.data) if (data.name in datasets) data.values = datasets[data.name];
    this.restart = false;
    // Vega draws an svg of its own in here. The panel's description stands for its marks.
    const holder = create("svg:g");
    // Expressions are interpreted, since the host may forbid eval.
    const options = { renderer: "svg", container: holder, expr: vega.expressionInterpreter, tooltip, bind: inputs };
    const view = new vega.View(vega.parse(compiled, null, { ast: true }), options);
    for (const name in this.plan.params) view.signal(name, this.value(name));
    await view.runAsync();
    before?.view?.finalize();
    if (before !== this) before?.inputs.remove();
    before?.panel.drawing.removeAttribute("data-live");
    latest.set(panel.element, this);
    this.view = view;
    for (const name of holder.getAttributeNames()) holder.removeAttribute(name);
    holder.setAttribute("aria-hidden", "true");
    const inner = /** @type {SVGSVGElement} */ (one("svg", holder));
    for (const name of ["class", "style"]) inner.removeAttribute(name);
    panel.svg.replaceChildren(holder);
    panel.drawing.dataset.live = JSON.stringify(this.plan.spec).includes('"interval"') ? "brush" : "";
    followPointer(inner);
    if (inputs.firstChild) localiseInputs(inputs, panel.title);
  }

  // Longer labels than at the opening take their room from the chart, not from the page.
  fit() {
    const inner = one("svg", this.panel.svg);
    const [width, height] = ["width", "height"].map((name) => +(inner.getAttribute(name) ?? 0));
    const { size } = this.panel.plan;
    const scale = Math.min(1, size[0] / width, size[1] / height);
    parentOf(inner).setAttribute("transform", `translate(${(size[0] - scale * width) >> 1}) scale(${scale})`);
  }

  // Vega takes one change at a time; of those that come meanwhile, only the last is drawn.
  draw() {
    const { vega } = this;
    if (!vega || getComputedStyle(this.panel.drawing).display === "none") return;
    this.stale = true;
    return (this.running ??= (async () => {
      try {
        while (this.stale) {
          this.stale = false;
          const { view } = this;
          if (!view || this.restart || latest.get(this.panel.element) !== this) await this.start(vega);
          else {
            for (const [name, rows] of this.rows()) view.data(name, rows);
            for (const name in this.plan.params) view.signal(name, this.value(name));
            await view.runAsync();
          }
          this.fit();
        }
      } finally {
        this.running = null;
      }
    })());
  }
}
