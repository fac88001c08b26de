// What surrounds a map's points: its legend, axes and graduations.

import { formatValue } from "../text/format.js";
import { arrows, dots, stroke, tidy, widthOf, words } from "./pen.js";
import { ticks } from "./view.js";
/** @import { View } from "./view.js" */

const LINE = 18; // of the legend
export const MARGINS = { top: 20, bottom: 38 };

/**
 * The legend of a drawing of this size, at its foot, and the height that it takes.
 * @param {Look[]} looks
 * @param {number[]} size
 */
export function legendOf(looks, [width, height]) {
  let [x, line] = [0, 0];
  const entries = looks.filter(({ name }) => name).map((look) => {
    const length = 20 + widthOf(look.name);
    if (x && x + length > width) [x, line] = [0, line + 1];
    x += length + 14;
    return { look, left: x - length - 14, row: line };
  });
  const taken = entries.length ? (line + 1) * LINE + 2 : 0;
  const marks = entries.flatMap(({ look, left, row }) => {
    const y = height - taken + (row + 0.5) * LINE;
    const sign = look.arrow ? arrows([left, y], [[left + 14, y]], look) : [dots([[left + 9, y]], look, 4.5)];
    return [...sign, words(look.name, left + 21, y, "ink")];
  });
  return { marks, taken };
}

/**
 * The frame, the axes through the origin, and their titles and graduations.
 * @param {View} view
 * @param {string[]} titles
 */
export function axesOf(view, titles) {
  const { left, top, width, height } = view.box;
  const [right, bottom] = [left + width, top + height];
  const [[x0, y1], [x1, y0]] = [view.toData([left, top]), view.toData([right, bottom])];
  // One step for both axes, since they have one scale.
  const [across, up] = [ticks(x0, x1, width / 54), ticks(y0, y1, height / 54)];
  const [x, y] = view.origin.map(tidy);
  const zero = (x > left && x < right ? `M${x},${top}L${x},${bottom}` : "") + (y > top && y < bottom ? `M${left},${y}L${right},${y}` : "");
  const marks = [
    stroke(`M${left},${top}H${right}V${bottom}H${left}Z`, "faint", 1),
    stroke(zero, "grey", 0.8),
    words(titles[0], right, bottom + 28, "muted", { "text-anchor": "end" }),
    words(titles[1], 1, top - 11, "muted"),
  ];
  for (const value of across.values) {
    const [text, [at]] = [formatValue(value, across.format), view.toPixels(value, 0)];
    if (at + widthOf(text) / 2 < right) marks.push(words(text, at, bottom + 11, "muted", { "text-anchor": "middle" }));
  }
  for (const value of up.values) {
    const [, at] = view.toPixels(0, value);
    if (at > top + 4) marks.push(words(formatValue(value, up.format), left - 4, at, "muted", { "text-anchor": "end" }));
  }
  return marks;
}

/**
 * The room that the graduations of the vertical axis need.
 * @param {View} view
 */
export function gutterOf(view) {
  const { left, top, height } = view.box;
  const { values, format } = ticks(view.toData([left, top + height])[1], view.toData([left, top])[1], height / 54);
  return 6 + Math.ceil(Math.max(16, ...values.map((value) => widthOf(formatValue(value, format)))));
}
