// Arrays as {shape, data}, with their entries in row order; false and true are 0 and 1.

/** @param {number[]} sizes */
export const product = (sizes) => sizes.reduce((a, b) => a * b, 1);

/** @param {number[]} shape */
export function stridesOf(shape) {
  return shape.map((_, axis) => product(shape.slice(axis + 1)));
}

/**
 * The entries of `data` met by walking `shape` with these strides.
 * @param {number[]} data
 * @param {number[]} shape
 * @param {number[]} strides
 */
export function gather(data, shape, strides) {
  /** @type {number[]} */
  const out = [];
  /**
   * @param {number} axis
   * @param {number} at
   */
  const walk = (axis, at) => {
    if (axis === shape.length) out.push(data[at]);
    else for (let i = 0; i < shape[axis]; i++) walk(axis + 1, at + i * strides[axis]);
  };
  walk(0, 0);
  return out;
}

/**
 * @param {NdArray} array
 * @param {number[]} shape
 * @returns {number[]}
 */
export function broadcast(array, shape) {
  const size = product(shape);
  if (array.data.length === size) return array.data;
  if (array.data.length === 1) return new Array(size).fill(array.data[0]);
  const own = stridesOf(array.shape).map((stride, axis) => (array.shape[axis] === 1 ? 0 : stride));
  return gather(array.data, shape, [...new Array(shape.length - own.length).fill(0), ...own]);
}

/**
 * An array seen as (outer, length, inner) around one axis.
 * @param {NdArray} array
 * @param {number} axis
 */
export function around({ shape }, axis) {
  return [product(shape.slice(0, axis)), shape[axis], product(shape.slice(axis + 1))];
}

/**
 * @param {NdArray} array
 * @returns {Nested}
 */
export function nested({ shape, data }) {
  if (!shape.length) return data[0];
  const size = product(shape.slice(1));
  return Array.from({ length: shape[0] }, (_, i) =>
    nested({ shape: shape.slice(1), data: data.slice(i * size, (i + 1) * size) }),
  );
}
