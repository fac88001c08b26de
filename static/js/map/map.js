// A map that can be explored. It replaces its panel's opening picture by one of the size of its box,
// whose text keeps its size. All that it shows follows from the plate's inputs.

import { create, targetOf } from "../page/dom.js";
import { axesOf, gutterOf, legendOf, MARGINS } from "./frame.js";
import { drawScene } from "./scene.js";
import { View } from "./view.js";
/** @import { Panel } from "../drawing/panel.js" */
/** @import { Plate } from "../plate/plate.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Sight } from "./view.js" */

const PAPER = [700, 520]; // pixels of a printed map
const SHORT_LEGEND = 40; // two lines
const REACH = 24;

export class Explorer {
  /**
   * @param {Plate} plate
   * @param {Panel} panel
   * @param {MapPlan} plan
   */
  constructor(plate, panel, plan) {
    this.plate = plate;
    this.panel = panel;
    this.plan = plan;
    this.element = panel.drawing;
    /** @type {Sight | null} Where a gesture has taken the map. The inputs only get its end. */
    this.moving = null;
    this.printing = false;
    this.key = "";
    this.view = new View([0, 0, 1, 1], { left: 0, top: 0, width: 1, height: 1 }, [0, 0, 0]);
    /** @type {Omit<ReturnType<typeof drawScene>, "marks">} */
    this.shown = { labels: [], seen: [], dimmed: [] };
    plate.addEventListener("draw", () => this.draw());
    plate.tables.push(() => this.table());
    // Another plane is another cloud: it opens whole.
    plate.form.addEventListener("input", (event) => targetOf(event).matches(`[name=${plan.inputs.plane}]`) && this.look([0, 0, 0]));
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.element);
    for (const type of ["beforeprint", "afterprint"]) {
      addEventListener(type, () => {
        this.printing = type === "beforeprint";
        this.draw();
      });
    }
  }

  /** @param {number} place */
  get(place) {
    return this.plate.graph.get(place).data;
  }

  /** @param {keyof MapPlan["inputs"]} role */
  input(role, suffix = "") {
    return this.plate.graph.state.input[this.plan.inputs[role] + suffix];
  }

  /**
   * Sets the view, and perhaps the point chosen.
   * @param {Sight} sight
   */
  look([zoom, x, y], picked = this.input("pick")) {
    const { view, pick } = this.plan.inputs;
    this.moving = null;
    if (!this.plate.set({ [view]: zoom, [`${view}-x`]: x, [`${view}-y`]: y, [pick]: picked })) this.draw();
  }

  /** @returns {Scene} */
  scene() {
    const { points, looks, centres, ellipses, circle } = this.plan;
    const { graph } = this.plate;
    const columns = Object.entries(points).map(([key, place]) => [key, key === "kept" && !this.input("filter") ? [] : this.get(place)]);
    return {
      points: Object.fromEntries(columns),
      looks: looks[this.input("colour")],
      centres: graph.rows(centres),
      ellipses: graph.rows(ellipses),
      circle,
      picked: this.input("pick"),
    };
  }

  // In the drawing's pixels: its 12 px text takes the size that the styles give to that of every panel.
  size() {
    const { element } = this;
    if (this.printing) return PAPER;
    const scale = parseFloat(getComputedStyle(element).fontSize) / 12;
    const width = Math.floor(element.clientWidth / scale);
    // A long legend makes the box taller, not the map smaller.
    const { taken } = legendOf(this.plan.looks[this.input("colour")], [width, 0]);
    element.style.setProperty("--legend", `${Math.max(0, taken - SHORT_LEGEND) * scale}px`);
    return [width, Math.floor(element.clientHeight / scale)];
  }

  draw() {
    const { element, panel, plan, moving } = this;
    const size = this.size();
    const key = JSON.stringify([size, moving, this.plate.graph.state.input]);
    if (key === this.key || !size[0]) return;
    this.key = key;
    const scene = this.scene();
    const legend = legendOf(scene.looks, size);
    /** @type {Sight} */
    const sight = moving ?? [this.input("view"), this.input("view", "-x"), this.input("view", "-y")];
    const height = Math.max(60, size[1] - MARGINS.top - MARGINS.bottom - legend.taken);
    /** @param {number} left */
    const framed = (left) => new View(this.get(plan.bounds), { left, top: MARGINS.top, width: size[0] - left - 1, height }, sight);
    const view = (this.view = framed(gutterOf(framed(30))));
    const { marks, ...shown } = drawScene(scene, view, !!moving);
    this.shown = shown;
    const { left: x, top: y, width } = view.box;
    const clip = create("svg:clipPath", { id: `${this.plate.name}.map` }, create("svg:rect", { x, y, width, height }));
    const cloud = create("svg:g", { "clip-path": `url(#${clip.id})` }, ...marks);
    panel.svg.replaceChildren(clip, ...axesOf(view, this.get(plan.titles)), cloud, ...legend.marks);
    // The exports read the drawing back through these. Its graduations are marks like any other.
    const [[x0, y0], [x1, y1]] = [view.toData([0, 0]), view.toData(size)];
    Object.assign(panel.plan, {
      size: [size[0], size[1]],
      x: [x0, x1, 0, size[0], false],
      y: [y0, y1, 0, size[1], false],
      ticks: { x: [[], [], false], y: [[], [], false] },
    });
    const frame = { viewBox: `0 0 ${size.join(" ")}`, width: size[0], height: size[1] };
    for (const [name, value] of Object.entries(frame)) panel.svg.setAttribute(name, `${value}`);
    element.toggleAttribute("data-zoomed", sight[0] > 0);
  }

  /**
   * The point whose name is at these pixels, else the nearest within reach, else -1. One that the
   * filter dims comes last.
   * @param {number[]} pixels
   */
  pointAt([u, v]) {
    const { labels, seen, dimmed } = this.shown;
    const [x, y] = [this.get(this.plan.points.x), this.get(this.plan.points.y)];
    const [a, b] = this.view.toData([u, v]);
    /** @type {(places: number[], reach: number) => number | undefined} */
    const nearest = (places, reach) => {
      let [best, least] = [-1, (reach / this.view.scale) ** 2];
      for (const i of places) {
        const distance = (x[i] - a) ** 2 + (y[i] - b) ** 2;
        if (distance < least) [best, least] = [i, distance];
      }
      return best < 0 ? undefined : best;
    };
    const named = labels.find(({ left, top, width, height }) => u >= left && u <= left + width && v >= top && v <= top + height);
    return nearest(seen, 3) ?? named?.place ?? nearest(dimmed, 3) ?? nearest(seen, REACH) ?? nearest(dimmed, REACH) ?? -1;
  }

  /**
   * Chooses a point, and brings it into view if it is not.
   * @param {number} place
   */
  reveal(place) {
    const { view, plan } = this;
    const [x, y] = [plan.points.x, plan.points.y].map((column) => this.get(column)[place]);
    const [u, v] = view.toPixels(x, y);
    this.look(view.holds(u, v, 12) ? view.sight : view.placing([x, y], view.centre), place);
  }

  /** Every point that passes the filter, in view or not. */
  table() {
    const { table, points } = this.plan;
    const columns = table.map(([, place]) => this.get(place));
    /** @type {Entry[][]} */
    const rows = [];
    this.get(points.kept).forEach((kept, i) => kept && rows.push(columns.map((column) => column[i])));
    return { title: this.panel.title.textContent, headings: table.map(([heading]) => this.get(heading)[0]), rows };
  }
}
