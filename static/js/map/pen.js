// The marks of a map, as SVG elements. Many marks of one look make a single path.

import { MARKS } from "../drawing/marks.js";
import { create } from "../page/dom.js";

const FONT = 'px Arial, "Liberation Sans", Roboto, sans-serif';
const ARROWHEAD = "M0,0L-2.2,0.85L-1.7,0L-2.2,-0.85Z";
const ruler = /** @type {CanvasRenderingContext2D} */ (create("canvas").getContext("2d"));
/** @type {Map<string, number>} */
const widths = new Map();

/** @param {string} colour */
export const ink = (colour) => `var(--${colour})`;

/** @param {number} pixels */
export const tidy = (pixels) => Math.round(pixels * 10) / 10;

/** @param {string} text */
export function widthOf(text, bold = false) {
  const key = +bold + text;
  if (!widths.has(key)) {
    ruler.font = `${bold ? "bold " : ""}12${FONT}`;
    widths.set(key, ruler.measureText(text).width);
  }
  return widths.get(key) ?? 0;
}

/**
 * Words whose middle is at the height `y`.
 * @type {(text: string, x: number, y: number, colour: string, attributes?: Row) => Element}
 */
export const words = (text, x, y, colour, attributes = {}) =>
  create("svg:text", { x: tidy(x), y: tidy(y + 4), fill: ink(colour), ...attributes }, text);

/** @type {(d: string, colour: string, width: number, attributes?: Row) => Element} */
export const stroke = (d, colour, width, attributes = {}) =>
  create("svg:path", { d, fill: "none", stroke: ink(colour), "stroke-width": width, ...attributes });

/** @type {(x: number, y: number, radius: number, shape: string, angle?: number) => string} */
const outline = (x, y, radius, shape, angle) => MARKS.point[1]({ x: tidy(x), y: tidy(y), size: 4 * radius ** 2, shape, angle }, []).d;

/**
 * @param {number[][]} points
 * @param {Pick<Look, "colour" | "shape" | "hollow">} look
 * @param {number} radius
 */
export function dots(points, { colour, shape, hollow }, radius, opacity = 1) {
  const d = points.map(([x, y]) => outline(x, y, radius, shape)).join("");
  return hollow ? stroke(d, colour, 1.5) : create("svg:path", { d, fill: ink(colour), "fill-opacity": opacity });
}

/**
 * @param {number[]} from
 * @param {number[][]} tips
 * @param {Pick<Look, "colour" | "dashed">} look
 */
export function arrows([x, y], tips, { colour, dashed }, width = 1.5) {
  let [shafts, heads] = ["", ""];
  for (const [u, v] of tips) {
    const length = Math.hypot(u - x, v - y) || 1;
    const head = Math.min(2.6 + width, length / 2.2);
    const share = dashed ? 1 : 1 - (1.6 * head) / length;
    shafts += `M${tidy(x + (u - x) * share)},${tidy(y + (v - y) * share)}L${tidy(x)},${tidy(y)}`;
    heads += dashed ? outline(u, v, 2.5, "circle") : outline(u, v, head, ARROWHEAD, (Math.atan2(v - y, u - x) * 180) / Math.PI);
  }
  const dashes = dashed ? { "stroke-dasharray": "4,3" } : {};
  return [stroke(shafts, colour, width, dashes), create("svg:path", { d: heads, fill: ink(colour) })];
}

/**
 * An ellipse whose long axis is turned by `angle` radians, against the clock.
 * @type {(centre: number[], long: number, short: number, angle: number) => string}
 */
export function ellipse([x, y], long, short, angle) {
  const [u, v] = [long * Math.cos(angle), -long * Math.sin(angle)];
  const arc = `A${long},${short},${(-angle * 180) / Math.PI},0,1,`;
  return `M${x + u},${y + v}${arc}${x - u},${y - v}${arc}${x + u},${y + v}`;
}
