// One drawing of a panel. It stays as the build drew it, but for the layers whose values change.

import { all, one, parentOf, setText } from "../page/dom.js";
import { Marks, Pictures } from "./marks.js";
import { along, valueAt } from "./scales.js";
/** @import { Graph } from "../values/graph.js" */

/**
 * What redraws each kind of layer. An optional part of the script may add its own.
 * @type {Record<string, new (groups: Element[], plan: LayerPlan, panel: Panel) => Layer>}
 */
export const LAYERS = { marks: Marks, image: Pictures };

export class Panel {
  /**
   * @param {HTMLElement} drawing
   * @param {PanelPlan} plan
   * @param {Graph} graph
   */
  constructor(drawing, plan, graph) {
    this.drawing = drawing;
    this.element = parentOf(drawing);
    this.plan = plan;
    this.graph = graph;
    /** @type {Map<object, NdArray[]>} */
    this.drawn = new Map();
    this.moved = false;
    /** @type {SVGSVGElement} */
    this.svg = one("svg", drawing);
    this.title = one(".panel-title", this.element);
    this.layers = Object.entries(plan.layers).map(([number, own]) => {
      const Kind = LAYERS[own.mark] ?? LAYERS.marks;
      return { layer: new Kind(all(`[data-layer="${number}"]`, this.svg), own, this), columns: own.columns };
    });
    this.draw(); // Only takes note of the opening state, which is on the page already.
  }

  async wake() {
    for (const { layer } of this.layers) await layer.wake?.();
  }

  /**
   * Whether any of these nodes has changed since `key` last asked. The first time, none has.
   * @param {object} key
   * @param {number[]} places
   */
  changed(key, places) {
    const [before, now] = [this.drawn.get(key), places.map((place) => this.graph.get(place))];
    this.drawn.set(key, now);
    return before && now.some((array, i) => array !== before[i]);
  }

  draw() {
    const { graph, plan, title } = this;
    if (this.changed(title, [plan.title])) setText(title, graph.get(plan.title).data[0]);
    const moved = this.layers.filter(({ layer, columns }) => this.changed(layer, Object.values(columns)));
    this.moved = moved.length > 0;
    for (const { layer, columns } of moved) layer.draw(graph.rows(columns, layer.style));
    return Promise.all(this.layers.map(({ layer }) => layer.running));
  }

  /**
   * Data coordinates to the panel's own pixels, and back.
   * @param {number[]} point
   */
  toPixels(point) {
    return [this.plan.x, this.plan.y].map((scale, axis) => scale[2] + along(scale, point[axis]));
  }

  /** @param {number[]} pixels */
  toData(pixels) {
    return [this.plan.x, this.plan.y].map((scale, axis) => valueAt(scale, pixels[axis]));
  }

  /**
   * Lays a handle over a point, or at the edge that the point has crossed.
   * @param {HTMLElement} handle
   * @param {number[]} point
   */
  place(handle, point) {
    const { size } = this.plan;
    const inside = this.toPixels(point).map((pixel, axis) => Math.max(14, Math.min(size[axis] - 14, pixel)));
    handle.style.translate = inside.map((pixel) => `${(100 * pixel) / size[0]}cqw`).join(" ");
  }

  /** @param {MouseEvent} event */
  locate({ clientX, clientY }) {
    const box = this.svg.getBoundingClientRect();
    const scale = this.plan.size[0] / box.width;
    return [(clientX - box.left) * scale, (clientY - box.top) * scale];
  }
}
