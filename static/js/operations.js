// The primitives that plates record (planches/plate/ops.py is Python's side).
// An array is {shape, data}, with its entries in row order; false and true are 0 and 1.

const product = (sizes) => sizes.reduce((a, b) => a * b, 1);

function stridesOf(shape) {
  return shape.map((_, axis) => product(shape.slice(axis + 1)));
}

// The entries of `data` met by walking `shape` with these strides.
function gather(data, shape, strides) {
  const out = [];
  const walk = (axis, at) => {
    if (axis === shape.length) out.push(data[at]);
    else for (let i = 0; i < shape[axis]; i++) walk(axis + 1, at + i * strides[axis]);
  };
  walk(0, 0);
  return out;
}

function broadcast(array, shape) {
  const size = product(shape);
  if (array.data.length === size) return array.data;
  if (array.data.length === 1) return new Array(size).fill(array.data[0]);
  const own = stridesOf(array.shape).map((stride, axis) => (array.shape[axis] === 1 ? 0 : stride));
  return gather(array.data, shape, [...new Array(shape.length - own.length).fill(0), ...own]);
}

// An array seen as (outer, length, inner) around one axis.
function around({ shape }, axis) {
  return [product(shape.slice(0, axis)), shape[axis], product(shape.slice(axis + 1))];
}

// An operation that applies `f` entry by entry.
const each = (f) => (args, shape) => {
  const [a, b, c] = args.map((arg) => broadcast(arg, shape));
  return a.map(c ? (x, i) => f(x, b[i], c[i]) : b ? (x, i) => f(x, b[i]) : (x) => f(x));
};

// An operation that turns each line along an axis into `f(line, stride)`: a number, or a line.
const along = (f) => ([a], shape, axis) => {
  const [outer, length, inner] = around(a, axis);
  const out = new Array(product(shape)).fill(0);
  for (let o = 0; o < outer; o++) {
    for (let i = 0; i < inner; i++) {
      const first = o * length * inner + i;
      const line = new Array(length);
      for (let k = 0; k < length; k++) line[k] = a.data[first + k * inner];
      const result = f(line, inner);
      if (shape.length < a.shape.length) out[o * inner + i] = result;
      else result.forEach((x, k) => (out[first + k * inner] = x));
    }
  }
  return out;
};

// Adds in numpy's order, so that ten times 0.1 makes 1 here too.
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

// Each entry is (arguments, shape, option) => data, and uses no other entry: a page needs only
// those that its nodes name. Adding 0 turns −0 into 0, and Python has proved indices to be in range.
const OPERATIONS = {
  add: each((a, b) => a + b),
  subtract: each((a, b) => a - b),
  multiply: each((a, b) => a * b),
  divide: each((a, b) => a / b),
  negative: each((a) => -a),
  power: each((a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b)),
  fmod: each((a, b) => a % b),
  remainder: each((a, b) => {
    const rest = a % b;
    return rest === 0 ? (b < 0 ? -0 : 0) : rest < 0 === b < 0 ? rest : rest + b;
  }),
  floor_divide: each((a, b) => {
    const rest = a % b;
    const quotient = (a - rest) / b - (rest && rest < 0 !== b < 0 ? 1 : 0);
    return !b ? a / b : quotient === 0 ? (a / b) * 0 : Math.floor(quotient) + (quotient - Math.floor(quotient) > 0.5);
  }),
  rint: each((a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a))),
  sign: each((a) => Math.sign(a) + 0),
  int: each((a) => Math.trunc(a) + 0),
  int_multiply: each((a, b) => a * b + 0),
  int_power: each((a, b) => (Math.abs(a) > 1 ? Number(BigInt(a) ** BigInt(b)) : a ** b)),
  int_floor_divide: each((a, b) => b && Math.floor(a / b) + 0),
  int_remainder: each((a, b) => b && (a % b) + (a % b && a < 0 !== b < 0 ? b : 0)),
  bitwise_and: each((a, b) => Number(BigInt(a) & BigInt(b))),
  absolute: each(Math.abs),
  minimum: each(Math.min),
  maximum: each(Math.max),
  floor: each(Math.floor),
  ceil: each(Math.ceil),
  trunc: each(Math.trunc),
  float32: each(Math.fround),
  sqrt: each(Math.sqrt),
  cbrt: each(Math.cbrt),
  hypot: each(Math.hypot),
  exp: each(Math.exp),
  expm1: each(Math.expm1),
  log: each(Math.log),
  log1p: each(Math.log1p),
  log2: each(Math.log2),
  log10: each(Math.log10),
  sin: each(Math.sin),
  cos: each(Math.cos),
  tan: each(Math.tan),
  arcsin: each(Math.asin),
  arccos: each(Math.acos),
  arctan: each(Math.atan),
  arctan2: each(Math.atan2),
  sinh: each(Math.sinh),
  cosh: each(Math.cosh),
  tanh: each(Math.tanh),
  arcsinh: each(Math.asinh),
  arccosh: each(Math.acosh),
  arctanh: each(Math.atanh),
  less: each((a, b) => +(a < b)),
  less_equal: each((a, b) => +(a <= b)),
  equal: each((a, b) => +(a === b)),
  not_equal: each((a, b) => +(a !== b)),
  logical_and: each((a, b) => a & b),
  logical_or: each((a, b) => a | b),
  logical_not: each((a) => 1 - a),
  isnan: each((a) => +Number.isNaN(a)),
  where: each((test, yes, no) => (test ? yes : no)),
  sum: along((line, stride) => (stride > 1 ? line.reduce((a, b) => a + b, 0) : pairwiseSum(line, 0, line.length))),
  max: along((line) => line.reduce((a, b) => Math.max(a, b))),
  min: along((line) => line.reduce((a, b) => Math.min(a, b))),
  cumsum: along((line) => line.map((x, k) => (line[k] = k ? line[k - 1] + x : x))),
  cumprod: along((line) => line.map((x, k) => (line[k] = k ? line[k - 1] * x : x))),
  // For both of these, NaN comes after every number.
  argmax: along((line) => line.reduce((best, x, k) => (isNaN(line[best]) || x <= line[best] ? best : k), 0)),
  argsort: along((line) => [...line.keys()].sort((i, j) => line[i] - line[j] || isNaN(line[i]) - isNaN(line[j]))),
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
    return gather(a.data, shape, axes.map((axis) => strides[axis]));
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
