// Redraws a layer of the marks that `Panel` offers. Vega drew its opening state at build time,
// and both must give the same picture.

import { all, create, setText } from "../page/dom.js";
import { along } from "./scales.js";
/** @import { Panel } from "./panel.js" */

/**
 * Outlines of radius 1, as x, y pairs. The arrowhead points right, with its tip at the centre.
 * @type {Record<string, number[]>}
 */
const SHAPES = {
  square: [-1, -1, 1, -1, 1, 1, -1, 1],
  diamond: [-1, 0, 0, -1, 1, 0, 0, 1],
  triangle: [0, -1.155, -1, 0.577, 1, 0.577],
  cross: [-1, -0.4, -1, 0.4, -0.4, 0.4, -0.4, 1, 0.4, 1, 0.4, 0.4, 1, 0.4, 1, -0.4, 0.4, -0.4, 0.4, -1, -0.4, -1, -0.4, -0.4],
};
/** @type {Record<string, string>} */
const ANCHORS = { left: "start", center: "middle", right: "end" };

/** @param {number} pixels */
const tidy = (pixels) => Math.round(pixels * 100) / 100;

/** @param {Row} row */
const isPlaced = ({ x, y, x2 = 0, y2 = 0 }) => Number.isFinite(x + y + x2 + y2);

/**
 * For each kind of mark, its tag, then its geometry from a row in pixels. A `transform` on each
 * mark would be simpler, but slower to paint.
 * @type {Record<string, [tag: string, geometry: (row: Row, rows: Row[]) => Row]>}
 */
export const MARKS = {
  point: ["path", ({ x, y, size, shape, angle = 0 }) => {
    const r = tidy(Math.sqrt(size) / 2) || 0;
    if (shape === "circle") return { d: `M${tidy(x + r)},${y}a${r},${r},0,1,1,${-2 * r},0a${r},${r},0,1,1,${2 * r},0` };
    const outline = (SHAPES[shape] ??= shape.match(/-?[\d.]+/g).map(Number));
    const [cos, sin] = [Math.cos, Math.sin].map((f) => r * f((angle * Math.PI) / 180));
    const corners = [];
    for (let i = 0; i < outline.length; i += 2) {
      const [u, v] = [outline[i], outline[i + 1]];
      corners.push(tidy(x + cos * u - sin * v), tidy(y + sin * u + cos * v));
    }
    return { d: `M${corners}Z` };
  }],
  rule: ["line", ({ x, y, x2, y2 }) => ({ x1: x, y1: y, x2, y2 })],
  rect: ["path", ({ x, y, x2, y2 }) => {
    const [left, top] = [Math.min(x, x2), Math.min(y, y2)];
    return { d: `M${left},${top}H${Math.max(x, x2)}V${Math.max(y, y2)}H${left}Z` };
  }],
  text: ["text", ({ x, y, dx, dy, angle, align, fontSize, fontWeight, text }) => ({
    x: tidy(x + (dx || 0)),
    y: tidy(y + (dy || 0) + Math.round(0.3 * fontSize)),
    transform: angle ? `rotate(${tidy(angle)},${x},${y})` : undefined,
    "text-anchor": ANCHORS[align],
    "font-size": fontSize,
    "font-weight": fontWeight,
    text,
  })],
  // All its rows make one path, which a row with no place interrupts.
  line: ["path", ({ interpolate }, rows) => {
    const runs = rows.map((row) => (isPlaced(row) ? `${row.x},${row.y}` : "|")).join(" ").split("|");
    const end = interpolate ? "Z" : "";
    return { d: runs.map((run) => (run.trim() ? `M${run.trim()}${end}` : "")).join("") };
  }],
};

/** @typedef {Row & {element: Element}} Drawn An element, and the attributes that it was last given. */

// The corners of pictures never move.
export class Pictures {
  /** @param {Element[]} groups */
  constructor([group]) {
    this.images = all("image", group);
  }

  /** @param {Row[]} rows */
  draw(rows) {
    rows.forEach(({ url }, i) => this.images[i].setAttribute("href", url));
  }
}

export class Marks {
  /**
   * @param {Element[]} groups
   * @param {LayerPlan} plan
   * @param {Panel} panel
   */
  constructor([group], { mark, style }, panel) {
    this.group = group;
    this.mark = mark;
    this.style = style;
    this.panel = panel;
    /** @type {Drawn[] | undefined} */
    this.drawn = undefined;
  }

  /** @param {Row[]} rows */
  draw(rows) {
    const [tag, geometry] = MARKS[this.mark];
    for (const name of ["x", "y", "x2", "y2"]) {
      const scale = name[0] === "x" ? this.panel.plan.x : this.panel.plan.y;
      for (const row of rows) if (name in row) row[name] = tidy(along(scale, row[name]));
    }
    const shown = rows.filter((row) => isPlaced(row) && row.opacity > 0 && row.text !== "");
    if (this.mark === "line") shown.splice(1);
    // Elements are kept from one state to the next, and only what differs is set.
    if (!this.drawn) this.group.replaceChildren();
    const drawn = (this.drawn ??= []);
    for (const { element } of drawn.splice(shown.length)) element.remove();
    shown.forEach((row, i) => {
      const known = (drawn[i] ??= { element: this.group.appendChild(create(`svg:${tag}`)) });
      update(known, geometry(row, rows));
      update(known, paintOf(row));
    });
  }
}

/**
 * @param {Drawn} known
 * @param {Row} attributes
 */
function update(known, attributes) {
  for (const name in attributes) {
    const value = attributes[name];
    if (known[name] === value) continue;
    known[name] = value;
    if (name === "text") setText(known.element, value);
    else if (value === undefined) known.element.removeAttribute(name);
    else known.element.setAttribute(name, value);
  }
}

/** @param {Row} row */
function paintOf({ fill, stroke, strokeWidth, strokeDash, strokeJoin, opacity }) {
  const share = opacity < 1 ? Math.round(opacity * 1000) / 1000 : undefined;
  return {
    fill,
    stroke,
    "fill-opacity": fill && share,
    "stroke-opacity": stroke && share,
    "stroke-width": strokeWidth,
    "stroke-dasharray": strokeDash,
    "stroke-linejoin": strokeJoin,
  };
}
