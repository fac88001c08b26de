// Between a panel's values and its pixels.

/**
 * From a value to pixels along an axis.
 * @param {Scale} scale
 * @param {number} value
 */
export const along = ([from, to, , length, log], value) =>
  length * (log ? Math.log(value / from) / Math.log(to / from) : (value - from) / (to - from));

/**
 * From the panel's own pixels back to a value.
 * @param {Scale} scale
 * @param {number} pixel
 */
export function valueAt([from, to, start, length, log], pixel) {
  const share = (pixel - start) / length;
  return log ? from * (to / from) ** share : from + (to - from) * share;
}

/**
 * @param {number[]} point
 * @param {number[]} from
 * @param {number[]} to
 */
export function distanceToSegment([x, y], [ax, ay], [bx, by]) {
  const [dx, dy] = [bx - ax, by - ay];
  const share = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(ax + share * dx - x, ay + share * dy - y);
}
