// np.linalg.inv, solve and det by Gauss's elimination. planches/plate/linear.py states the rules.

import { matricesOf } from "./matrices.js";

/** @param {number[]} entries */
const largest = (entries) => Math.max(...entries.map(Math.abs));

/** @param {number[][]} a */
const identity = (a) => a.map((row, i) => row.map((_, j) => +(i === j)));

/**
 * The solution of a·x = b, and the determinant of a.
 * @param {number[][]} a
 * @param {number[][]} b
 */
function eliminate(a, b) {
  const n = a.length;
  const rows = a.map((row, i) => [...row, ...b[i]]);
  /** @type {(i: number, k: number, factor: number) => void} */
  const subtract = (i, k, factor) => rows[k].forEach((x, j) => (rows[i][j] -= factor * x));
  let det = 1;
  for (let k = 0; k < n; k++) {
    const best = rows.reduce((at, row, i) => (i > k && Math.abs(row[k]) > Math.abs(rows[at][k]) ? i : at), k);
    const pivot = rows[best][k];
    det *= best === k ? pivot : -pivot;
    [rows[best], rows[k]] = [rows[k], rows[best].map((x) => x / pivot)];
    for (let i = k + 1; i < n; i++) subtract(i, k, rows[i][k]);
  }
  for (let k = n; k--; ) for (let i = 0; i < k; i++) subtract(i, k, rows[i][k]);
  return { x: rows.map((row) => row.slice(n)), det };
}

/** @param {number[][]} a */
function isRegular(a) {
  const rows = a.map((row) => row.map((x) => x / largest(row)));
  const sizes = a.map((_, j) => largest(rows.map((row) => row[j])));
  const scaled = rows.map((row) => row.map((x, j) => x / sizes[j]));
  return largest(eliminate(scaled, identity(a)).x.flat()) < 1e12;
}

/**
 * @param {number[][]} a
 * @param {number[][]} b
 */
function solve(a, b) {
  const regular = isRegular(a);
  return eliminate(a, b).x.flatMap((row) => row.map((x, j) => (regular && b.every((r) => isFinite(r[j])) ? x : NaN)));
}

/** @type {Record<string, Operation>} */
export const ELIMINATION = {
  inv: ([a]) => matricesOf(a).flatMap((matrix) => solve(matrix, identity(matrix))),
  solve([a, b]) {
    const sides = matricesOf(b);
    return matricesOf(a).flatMap((matrix, k) => solve(matrix, sides[k]));
  },
  det: ([a]) => matricesOf(a).map((m) => (isRegular(m) ? eliminate(m, m).det : 0 * largest(m.flat()))),
};
