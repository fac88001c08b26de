// tests/plate/test_numpy.py holds each operation to numpy's results.

import assert from "node:assert/strict";
import { test } from "node:test";

import { broadcast, nested } from "../../static/js/values/arrays.js";
import { Graph } from "../../static/js/values/graph.js";

const NODES = [
  ["input", [], [], "k"],
  ["input", [], [], "other"],
  [[3], [1, 2, 3]],
  ["multiply", [3], [0, 2]],
  [[3], [null, [1], [-1]]],
];

test("rows and columns are broadcast", () => {
  assert.deepEqual(broadcast({ shape: [2, 1], data: [1, 2] }, [2, 3]), [1, 1, 1, 2, 2, 2]);
  assert.deepEqual(broadcast({ shape: [3], data: [1, 2, 3] }, [2, 3]), [1, 2, 3, 1, 2, 3]);
});

test("an array is nested by its shape", () => {
  assert.deepEqual(nested({ shape: [2, 2], data: [1, 2, 3, 4] }), [[1, 2], [3, 4]]);
  assert.equal(nested({ shape: [], data: [7] }), 7);
});

test("a node is computed again only when its own inputs change", () => {
  const graph = new Graph(NODES);
  graph.set({ input: { k: 2, other: 0 } });
  const first = graph.get(3);
  assert.deepEqual(first.data, [2, 4, 6]);
  graph.set({ input: { k: 2, other: 1 } });
  assert.equal(graph.get(3), first);
  graph.set({ input: { k: 3, other: 1 } });
  assert.deepEqual(graph.get(3).data, [3, 6, 9]);
});

test("what JSON cannot write comes back", () => {
  assert.deepEqual(new Graph(NODES).get(4).data, [NaN, Infinity, -Infinity]);
});

test("a single value goes in every row", () => {
  const graph = new Graph(NODES);
  graph.set({ input: { k: 2 } });
  assert.deepEqual(graph.rows({ x: 0, y: 3 }, { fill: "ink" }), [2, 4, 6].map((y) => ({ fill: "ink", x: 2, y })));
});
