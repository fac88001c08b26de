// One cell of a grid: a text input, since a number input refuses the comma in some browsers.

import { SYMBOLS } from "../text/words.js";

/** @type {WeakMap<Element, number>} What each cell held before the reader began to type. */
export const kept = new WeakMap();

/**
 * The lowest value, the highest and the step, which its column's heading holds.
 * @param {HTMLInputElement} input
 */
export function rangeOf(input) {
  const cell = /** @type {HTMLTableCellElement} */ (input.parentNode);
  return (cell.closest("table")?.rows[0].cells[cell.cellIndex].dataset.range ?? "").split(" ").map(Number);
}

/**
 * The nearest value that a cell can hold.
 * @param {HTMLInputElement} input
 * @param {number} value
 */
export function nearest(input, value) {
  const [low, high, step] = rangeOf(input);
  return +Math.max(low, Math.min(high, step * Math.round(value / step))).toFixed(10) + 0;
}

/** @param {number} value */
export const written = (value) => `${value}`.replace(".", SYMBOLS.decimal).replace("-", SYMBOLS.minus);

/**
 * What a text means in a cell, with a comma or a point; NaN unless it is a number within bounds.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
export function typed(input, text = input.value) {
  const plain = text.trim().replace(/\s(?=\d{3})/g, "").replace(SYMBOLS.decimal, ".").replace(/[−–]/, "-");
  const [low, high] = rangeOf(input);
  return /^[-+]?[\d.]+$/.test(plain) && +plain >= low && +plain <= high ? nearest(input, +plain) : NaN;
}

/** @type {WeakMap<Element, [text: string, value: number]>} All cells are read at each change. */
const lastRead = new WeakMap();

/** @type {Field} */
export const CELL = {
  read(input, opening) {
    const text = opening ? input.defaultValue : input.value;
    let read = lastRead.get(input);
    if (read?.[0] !== text) lastRead.set(input, (read = [text, typed(input, text)]));
    return isNaN(read[1]) ? (kept.get(input) ?? typed(input, input.defaultValue)) : read[1];
  },
  write(input, value) {
    kept.set(input, (value = nearest(input, value)));
    input.value = written(value);
  },
  accepts: (input, value) => nearest(input, value) === value,
};
