// The primitives that plates record (planches/plate/ops.py is Python's side).

import { formatValue } from "../text/format.js";
import { around, broadcast, gather, product, stridesOf } from "./arrays.js";
import { pictureAddress } from "./picture.js";

/**
 * An operation that applies `f` entry by entry.
 * @param {(...entries: number[]) => number} f
 * @returns {Operation}
 */
const entrywise = (f) => (args, shape) => {
  const [a, b, c] = args.map((arg) => broadcast(arg, shape));
  return a.map(c ? (x, i) => f(x, b[i], c[i]) : b ? (x, i) => f(x, b[i]) : (x) => f(x));
};

/**
 * An operation that turns each line along an axis into `f(line, stride)`: a number, or a line.
 * @param {(line: number[], stride: number) => number | number[]} f
 * @returns {Operation}
 */
const linewise = (f) => ([a], shape, axis) => {
  const [outer, length, inner] = around(a, axis);
  const out = new Array(product(shape)).fill(0);
  for (let o = 0; o < outer; o++) {
    for (let i = 0; i < inner; i++) {
      const first = o * length * inner + i;
      const line = new Array(length);
      for (let k = 0; k < length; k++) line[k] = a.data[first + k * inner];
      const result = f(line, inner);
      if (typeof result === "number") out[o * inner + i] = result;
      else result.forEach((x, k) => (out[first + k * inner] = x));
    }
  }
  return out;
};

/**
 * Adds in numpy's order, so that ten times 0.1 makes 1 here too.
 * @param {number[]} line
 * @param {number} from
 * @param {number} to
 * @returns {number}
 */
function pairwiseSum(line, from, to) {
  if (to - from > 128) {
    const middle = from + (((to - from) >> 4) << 3);
    return pairwiseSum(line, from, middle) + pairwiseSum(line, middle, to);
  }
  const r = [0, 0, 0, 0, 0, 0, 0, 0];
  const rest = to - ((to - from) % 8);
  for (let k = from; k < rest; k++) r[k % 8] += line[k];
  let sum = r[0] + r[1] + (r[2] + r[3]) + (r[4] + r[5] + (r[6] + r[7]));
  for (let k = rest; k < to; k++) sum += line[k];
  return sum;
}

/**
 * No entry uses another, since a page carries only those that its nodes name.
 * Adding 0 turns −0 into 0, and Python has proved indices to be in range.
 * @type {Record<string, Operation>}
 */
export const OPERATIONS = {
  add: entrywise((a, b) => a + b),
  subtract: entrywise((a, b) => a - b),
  multiply: entrywise((a, b) => a * b),
  divide: entrywise((a, b) => a / b),
  negative: entrywise((a) => -a),
  power: entrywise((a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b)),
  fmod: entrywise((a, b) => a % b),
  remainder: entrywise((a, b) => {
    const rest = a % b;
    return rest === 0 ? (b < 0 ? -0 : 0) : rest < 0 === b < 0 ? rest : rest + b;
  }),
  floor_divide: entrywise((a, b) => {
    const rest = a % b;
    const quotient = (a - rest) / b - (rest && rest < 0 !== b < 0 ? 1 : 0);
    return !b ? a / b : quotient === 0 ? (a / b) * 0 : Math.floor(quotient) + +(quotient - Math.floor(quotient) > 0.5);
  }),
  rint: entrywise((a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a))),
  sign: entrywise((a) => Math.sign(a) + 0),
  int: entrywise((a) => Math.trunc(a) + 0),
  int_multiply: entrywise((a, b) => a * b + 0),
  int_power: entrywise((a, b) => (Math.abs(a) > 1 ? Number(BigInt(a) ** BigInt(b)) : a ** b)),
  int_floor_divide: entrywise((a, b) => b && Math.floor(a / b) + 0),
  int_remainder: entrywise((a, b) => b && (a % b) + (a % b && a < 0 !== b < 0 ? b : 0)),
  bitwise_and: entrywise((a, b) => Number(BigInt(a) & BigInt(b))),
  absolute: entrywise(Math.abs),
  minimum: entrywise(Math.min),
  maximum: entrywise(Math.max),
  floor: entrywise(Math.floor),
  ceil: entrywise(Math.ceil),
  trunc: entrywise(Math.trunc),
  float32: entrywise(Math.fround),
  sqrt: entrywise(Math.sqrt),
  cbrt: entrywise(Math.cbrt),
  hypot: entrywise(Math.hypot),
  exp: entrywise(Math.exp),
  expm1: entrywise(Math.expm1),
  log: entrywise(Math.log),
  log1p: entrywise(Math.log1p),
  log2: entrywise(Math.log2),
  log10: entrywise(Math.log10),
  sin: entrywise(Math.sin),
  cos: entrywise(Math.cos),
  tan: entrywise(Math.tan),
  arcsin: entrywise(Math.asin),
  arccos: entrywise(Math.acos),
  arctan: entrywise(Math.atan),
  arctan2: entrywise(Math.atan2),
  sinh: entrywise(Math.sinh),
  cosh: entrywise(Math.cosh),
  tanh: entrywise(Math.tanh),
  arcsinh: entrywise(Math.asinh),
  arccosh: entrywise(Math.acosh),
  arctanh: entrywise(Math.atanh),
  less: entrywise((a, b) => +(a < b)),
  less_equal: entrywise((a, b) => +(a <= b)),
  equal: entrywise((a, b) => +(a === b)),
  not_equal: entrywise((a, b) => +(a !== b)),
  logical_and: entrywise((a, b) => a & b),
  logical_or: entrywise((a, b) => a | b),
  logical_not: entrywise((a) => 1 - a),
  isnan: entrywise((a) => +Number.isNaN(a)),
  where: entrywise((test, yes, no) => (test ? yes : no)),
  sum: linewise((line, stride) => (stride > 1 ? line.reduce((a, b) => a + b, 0) : pairwiseSum(line, 0, line.length))),
  max: linewise((line) => line.reduce((a, b) => Math.max(a, b))),
  min: linewise((line) => line.reduce((a, b) => Math.min(a, b))),
  cumsum: linewise((line) => line.map((x, k) => (line[k] = k ? line[k - 1] + x : x))),
  cumprod: linewise((line) => line.map((x, k) => (line[k] = k ? line[k - 1] * x : x))),
  // For both of these, NaN comes after every number.
  argmax: linewise((line) => line.reduce((best, x, k) => (isNaN(line[best]) || x <= line[best] ? best : k), 0)),
  argsort: linewise((line) => [...line.keys()].sort((i, j) => line[i] - line[j] || +isNaN(line[i]) - +isNaN(line[j]))),
  searchsorted: ([{ data }, values], _, side) =>
    values.data.map((x) => {
      let [low, high] = [0, data.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (side === "left" ? x <= data[middle] : x < data[middle]) high = middle;
        else low = middle + 1;
      }
      return low;
    }),
  reshape: ([a]) => a.data,
  broadcast: ([a], shape) => broadcast(a, shape),
  transpose([a], shape, axes) {
    const strides = stridesOf(a.shape);
    return gather(a.data, shape, axes.map((/** @type {number} */ axis) => strides[axis]));
  },
  take([a, index], _, axis) {
    const [outer, length, inner] = around(a, axis);
    const out = [];
    for (let o = 0; o < outer; o++) {
      for (const k of index.data) {
        const first = (o * length + (k < 0 ? k + length : k)) * inner;
        for (let i = 0; i < inner; i++) out.push(a.data[first + i]);
      }
    }
    return out;
  },
  concatenate(parts, shape, axis) {
    const outer = product(shape.slice(0, axis));
    const out = [];
    for (let o = 0; o < outer; o++) {
      for (const { data } of parts) {
        const size = data.length / outer;
        for (let i = 0; i < size; i++) out.push(data[o * size + i]);
      }
    }
    return out;
  },
  matmul([a, b], [rows, columns]) {
    const depth = b.shape[0];
    const out = new Float64Array(rows * columns);
    for (let i = 0; i < rows; i++) {
      for (let k = 0; k < depth; k++) {
        const factor = a.data[i * depth + k];
        for (let j = 0; j < columns; j++) out[i * columns + j] += factor * b.data[k * columns + j];
      }
    }
    return Array.from(out);
  },
  join: ([a], _, between) => [a.data.filter(Boolean).join(between)],
  text(args, shape, pieces) {
    const columns = args.map((arg) => broadcast(arg, shape));
    return columns[0].map((_, i) =>
      columns.reduce(
        (text, column, k) => text + formatValue(column[i], pieces[2 * k + 1]) + pieces[2 * k + 2],
        pieces[0],
      ),
    );
  },
  picture([levels], shape, palette) {
    const [height, width] = levels.shape.slice(-2);
    const size = height * width;
    return Array.from({ length: product(shape) }, (_, n) =>
      pictureAddress(levels.data.slice(n * size, (n + 1) * size), width, height, palette),
    );
  },
};
