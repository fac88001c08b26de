// Redraws an author's own Altair chart, with Vega. Only a page where one moves carries Vega.

import { create, one, parsed, pause } from "../page/dom.js";
/** @import { Panel } from "./panel.js" */

/** @type {Promise<Vega> | undefined} */
let vegaLoading;

export function loadVega() {
  return (vegaLoading ??= parsed.then(async () => {
    await pause();
    document.body.append(create("script", {}, one("[data-vega]").textContent));
    await pause();
    try {
      new Function("");
      return window.planchesVega;
    } catch {
      // The host forbids eval. Interpreting expressions is slower, so it is only used here.
      return { ...window.planchesVega, interpret: true };
    }
  }));
}

export class Chart {
  /**
   * @param {Element[]} groups
   * @param {LayerPlan} plan
   * @param {Panel} panel
   */
  constructor(groups, plan, panel) {
    this.groups = groups;
    this.plan = plan;
    this.panel = panel;
    /** @type {Row[] | null} */
    this.waiting = null;
    /** @type {Promise<void> | null} */
    this.running = null;
  }

  async wake() {
    const { groups, plan, panel } = this;
    const vega = await loadVega();
    const dataflow = vega.parse(plan.spec, null, { ast: vega.interpret });
    await pause();
    // Vega draws its own svg in here, over the whole panel, so the margins are undone.
    const holder = create("svg:g", { transform: `translate(${-panel.plan.x[2]},${-panel.plan.y[2]})` });
    const expr = vega.interpret ? vega.expressionInterpreter : undefined;
    const view = new vega.View(dataflow, { renderer: "svg", container: holder, expr });
    await view.data(plan.dataset, panel.graph.rows(plan.columns)).runAsync();
    for (const name of holder.getAttributeNames()) if (name !== "transform") holder.removeAttribute(name);
    for (const name of ["class", "style"]) one("svg", holder).removeAttribute(name);
    holder.setAttribute("aria-hidden", "true"); // The panel's description stands for its marks.
    groups[0].before(holder);
    for (const opening of groups) opening.remove();
    this.view = view;
    await this.draw(panel.graph.rows(plan.columns)); // The reader may have moved on meanwhile.
  }

  /**
   * Vega takes one change at a time; of those that come meanwhile, only the last is drawn.
   * @param {Row[]} rows
   */
  draw(rows) {
    const { view } = this;
    if (!view) return;
    this.waiting = rows;
    return (this.running ??= (async () => {
      try {
        while (this.waiting) {
          const next = this.waiting;
          this.waiting = null;
          await view.data(this.plan.dataset, next).runAsync();
        }
      } finally {
        this.running = null;
      }
    })());
  }
}
