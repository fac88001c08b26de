// Where names can go on a map: clear of each other, of the edges and, if possible, of the marks.

/** @import { Box } from "./view.js" */

const CELL = 3; // pixels
const [MARK, NAME] = [1, 2];
export const LINE = 14;
// Right, left, above, below, then the corners.
const SIDES = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];

export class Room {
  /** @param {Box} box */
  constructor(box) {
    this.box = box;
    this.columns = Math.ceil(box.width / CELL) + 1;
    this.cells = new Uint8Array(this.columns * (Math.ceil(box.height / CELL) + 1));
  }

  /**
   * Notes a mark, which must be in the box.
   * @type {(x: number, y: number) => void}
   */
  mark(x, y) {
    this.cells[Math.floor((y - this.box.top) / CELL) * this.columns + Math.floor((x - this.box.left) / CELL)] ||= MARK;
  }

  /**
   * Whether no cell of a rectangle holds more than `most`. If so, with `take`, a name now does.
   * @param {Box} spot
   * @param {number} most
   */
  isFree({ left, top, width, height }, most, take = false) {
    const [x, y] = [left - this.box.left, top - this.box.top];
    if (x < 0 || y < 0 || x + width > this.box.width || y + height > this.box.height) return false;
    const [first, last] = [Math.floor(x / CELL), Math.floor((x + width) / CELL)];
    for (let row = Math.floor(y / CELL); row <= (y + height) / CELL; row++) {
      const start = row * this.columns;
      if (take) this.cells.fill(NAME, start + first, start + last + 1);
      else for (let i = start + first; i <= start + last; i++) if (this.cells[i] > most) return false;
    }
    return true;
  }

  /**
   * Takes room for a name beside (x, y), if there is any.
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {{gaps: number[], covers?: boolean, away?: number[], margin?: number}} options how far
   *   from the point it may be, whether it may hide marks as a last resort, the direction that it
   *   prefers, and the room to leave around it
   */
  place(x, y, width, { gaps, covers, away, margin = 0 }) {
    /** @param {number[]} side */
    const along = ([u, v]) => (away ? (u * away[0] + v * away[1]) / Math.hypot(u, v) : 0);
    const sides = away ? [...SIDES].sort((a, b) => along(b) - along(a)) : SIDES;
    const { box } = this;
    for (const most of covers ? [0, MARK] : [0]) {
      for (const gap of gaps) {
        for (const [u, v] of sides) {
          const reach = u && v ? 0.7 * gap : gap;
          let left = x + u * reach + ((u - 1) * width) / 2;
          if (!u) left = Math.max(box.left, Math.min(left, box.left + box.width - width));
          const spot = { left, top: y + v * reach + ((v - 1) * LINE) / 2, width, height: LINE };
          // Hard by another point, a name could be taken for its own.
          const around = { left: left - margin, top: spot.top - margin, width: width + 2 * margin, height: LINE + 2 * margin };
          if (this.isFree(around, most) && this.isFree(spot, most, true)) return { ...spot, far: gap > gaps[0] };
        }
      }
    }
    return null;
  }
}
