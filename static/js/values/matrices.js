import { nested, product } from "./arrays.js";

/**
 * A stack of matrices, each as new rows.
 * @param {NdArray} array
 */
export const matricesOf = ({ shape, data }) =>
  /** @type {number[][][]} */ (nested({ shape: [product(shape.slice(0, -2)), ...shape.slice(-2)], data }));
