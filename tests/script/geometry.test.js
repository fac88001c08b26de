import assert from "node:assert/strict";
import { test } from "node:test";

import { along, distanceToSegment, valueAt } from "../../static/js/drawing/scales.js";

test("a scale goes from values to pixels, and back", () => {
  const cases = [
    [[0, 10, 30, 200, false], 2.5, 50],
    [[10, 0, 30, 200, false], 2.5, 150],
    [[1, 100, 30, 200, true], 10, 100],
  ];
  for (const [scale, value, pixels] of cases) {
    assert.ok(Math.abs(along(scale, value) - pixels) < 1e-9);
    assert.ok(Math.abs(valueAt(scale, 30 + pixels) - value) < 1e-9);
  }
});

test("the distance to a segment is to its nearest point", () => {
  assert.equal(distanceToSegment([5, 3], [0, 0], [10, 0]), 3);
  assert.equal(distanceToSegment([13, 4], [0, 0], [10, 0]), 5);
  assert.equal(distanceToSegment([3, 4], [0, 0], [0, 0]), 5);
});
