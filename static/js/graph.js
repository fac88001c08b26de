// Replays the numpy operations that a plate recorded (planches/plate/ops.py is Python's side).
// An array is {shape, data}, with its entries in row order. Nothing here decomposes or inverts.

const product = (sizes) => sizes.reduce((a, b) => a * b, 1);

const ELEMENTWISE = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  power: (a, b) => a ** b,
  negative: (a) => -a,
  absolute: Math.abs,
  arcsin: Math.asin,
  arccos: Math.acos,
  arctan: Math.atan,
  arctan2: Math.atan2,
  minimum: Math.min,
  maximum: Math.max,
  remainder: (a, b) => a - b * Math.floor(a / b),
  floor_divide: (a, b) => Math.floor(a / b),
  less: (a, b) => +(a < b),
  less_equal: (a, b) => +(a <= b),
  greater: (a, b) => +(a > b),
  greater_equal: (a, b) => +(a >= b),
  equal: (a, b) => +(a === b),
  not_equal: (a, b) => +(a !== b),
  logical_and: (a, b) => +(a !== 0 && b !== 0),
  logical_or: (a, b) => +(a !== 0 || b !== 0),
  logical_not: (a) => +(a === 0),
  isnan: (a) => +Number.isNaN(a),
  where: (test, yes, no) => (test !== 0 ? yes : no),
};

const REDUCERS = {
  sum: (line) => line.reduce((a, b) => a + b, 0),
  max: (line) => line.reduce((a, b) => Math.max(a, b)),
  min: (line) => line.reduce((a, b) => Math.min(a, b)),
  argmax: (line) => line.indexOf(REDUCERS.max(line)),
};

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

// Calls `visit(line, position of its first entry, stride)` for each line along an axis.
function eachLine(array, axis, visit) {
  const [outer, length, inner] = around(array, axis);
  for (let o = 0; o < outer; o++) {
    for (let i = 0; i < inner; i++) {
      const first = o * length * inner + i;
      const line = new Array(length);
      for (let k = 0; k < length; k++) line[k] = array.data[first + k * inner];
      visit(line, first, inner);
    }
  }
}

const OPERATIONS = {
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
        const first = (o * length + Math.max(0, Math.min(length - 1, k | 0))) * inner;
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
  cumsum([a], _, axis) {
    const out = a.data.slice();
    eachLine(a, axis, (line, first, stride) => {
      for (let k = 1; k < line.length; k++) out[first + k * stride] += out[first + (k - 1) * stride];
    });
    return out;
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

function compute(op, args, shape, option) {
  if (op in OPERATIONS) return OPERATIONS[op](args, shape, option);
  if (op in REDUCERS) {
    const out = [];
    eachLine(args[0], option, (line) => out.push(REDUCERS[op](line)));
    return out;
  }
  const f = ELEMENTWISE[op] ?? Math[op];
  const [a, b, c] = args.map((arg) => broadcast(arg, shape));
  return a.map(c ? (x, i) => f(x, b[i], c[i]) : b ? (x, i) => f(x, b[i]) : (x) => f(x));
}

function nested({ shape, data }) {
  if (!shape.length) return data[0];
  const size = product(shape.slice(1));
  return Array.from({ length: shape[0] }, (_, i) =>
    nested({ shape: shape.slice(1), data: data.slice(i * size, (i + 1) * size) }),
  );
}

// `get` returns the very same object for as long as a node's inputs do not change.
class Graph {
  constructor(nodes) {
    this.nodes = nodes;
    this.known = [];
    this.set({ input: {}, eased: {} });
  }

  set(state) {
    this.state = state;
    this.checked = [];
  }

  get(place) {
    if (this.checked[place]) return this.known[place];
    this.checked[place] = true;
    const [op, shape, places, option] = this.nodes[place];
    const before = this.known[place];
    if (!places) return (this.known[place] ??= { shape: op, data: shape.map((x) => x ?? NaN) });
    const args = places.length ? places.map((arg) => this.get(arg)) : [this.state[op][option]];
    if (before?.args.every((arg, i) => arg === args[i])) return before;
    const data = places.length ? compute(op, args, shape, option) : args;
    return (this.known[place] = { shape, data, args });
  }

  // Named columns as rows; a single value goes in every row, as does all that is `shared`.
  rows(columns, shared = {}) {
    const arrays = Object.entries(columns).map(([name, place]) => [name, this.get(place).data]);
    const length = Math.max(0, ...arrays.map(([, data]) => data.length));
    const rows = Array.from({ length }, () => ({ ...shared }));
    for (const [name, data] of arrays) for (let i = 0; i < length; i++) rows[i][name] = data[i] ?? data[0];
    return rows;
  }
}
