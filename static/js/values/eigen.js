// np.linalg.eigh by Jacobi's rotations. planches/plate/linear.py states the rules and thresholds.

import { matricesOf } from "./matrices.js";

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);

/**
 * Makes `a` diagonal, in place, and returns its eigenvectors as rows.
 * @param {number[][]} a symmetric, with entries of at most 1
 * @param {number[][]} axes
 */
function diagonalise(a, axes) {
  const vectors = axes.map((axis) => [...axis]);
  for (let turned = true, sweeps = 0; turned && sweeps < 60; sweeps++) {
    turned = false;
    for (let q = 1; q < a.length; q++) {
      for (let p = 0; p < q; p++) {
        if (Math.abs(a[p][q]) < 1e-18) continue;
        turned = true;
        const angle = Math.atan((2 * a[p][q]) / (a[q][q] - a[p][p])) / 2;
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        /** @type {(u: number[], i: number, v: number[], j: number) => void} */
        const turn = (u, i, v, j) => {
          const x = u[i];
          u[i] = cos * x - sin * v[j];
          v[j] = sin * x + cos * v[j];
        };
        for (const row of a) turn(row, p, row, q);
        for (let k = 0; k < a.length; k++) {
          turn(a[p], k, a[q], k);
          turn(vectors[p], k, vectors[q], k);
        }
        a[p][q] = a[q][p] = 0;
      }
    }
  }
  return vectors;
}

/**
 * @param {number[][]} matrix
 * @param {number[][]} guides
 */
function eigh(matrix, guides) {
  const whole = matrix.map((row, i) => row.map((x, j) => (j > i ? matrix[j][i] : x)));
  const size = Math.max(...whole.flat().map(Math.abs), Number.MIN_VALUE);
  if (!isFinite(size)) return [matrix[0], ...matrix].flat().fill(NaN);
  const a = whole.map((row) => row.map((x) => x / size));
  const axes = a.map((row, i) => row.map((_, j) => +(i === j)));
  const vectors = diagonalise(a, axes);
  const largest = Math.max(...a.map((row, k) => Math.abs(row[k])));
  const pairs = vectors.map((vector, k) => ({ vector, value: Math.abs(a[k][k]) > 1e-13 * largest ? a[k][k] : 0 }));
  pairs.sort((first, second) => first.value - second.value);
  /** @type {number[][]} */
  const settled = [];
  for (let last = pairs.length - 1, first = last; last >= 0; last = --first) {
    while (first && pairs[first].value - pairs[first - 1].value <= 1e-10 * largest) first--;
    const space = pairs.slice(first, last + 1).map(({ vector }) => vector);
    for (let k = last; k >= first; k--) {
      /** @type {(v: number[], basis: number[][]) => number[]} */
      const along = (v, basis) => v.map((_, i) => basis.reduce((sum, u) => sum + u[i] * dot(u, v), 0));
      /** @type {(v: number[]) => number[]} On what is left of the eigenspace. */
      const projected = (v) => {
        const taken = along(v, settled.slice(k + 1, last + 1));
        return along(v, space).map((x, i) => x - taken[i]);
      };
      const guide = [guides.map((row) => row[k]), ...axes].find((v) => Math.hypot(...projected(v)) > 1e-4);
      const vector = projected(projected(guide ?? []));
      const length = Math.hypot(...vector);
      settled[k] = vector.map((x) => x / length);
    }
  }
  return [...pairs.map(({ value }) => value * size), ...axes.flatMap((_, i) => settled.map((vector) => vector[i]))];
}

/** @type {Record<string, Operation>} */
export const EIGEN = {
  eigh([matrices, guides]) {
    const own = matricesOf(guides);
    return matricesOf(matrices).flatMap((matrix, k) => eigh(matrix, own[k]));
  },
};
