// What part of a plane a box shows. Both axes have one scale.

// As the inputs of `View`, in planches/plate/exploring.py.
const CLOSEST = 1000;
const ACROSS = 1e6;
export const DOUBLE = 100;

/** @typedef {[zoom: number, x: number, y: number]} Sight The values of those inputs. */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** @type {(value: number, low: number, high: number) => number} */
const within = (value, low, high) => Math.max(low, Math.min(high, Math.round(value))) || 0;

export class View {
  /**
   * @param {number[]} bounds the lowest x and y of the cloud, then the highest
   * @param {Box} box
   * @param {Sight} sight
   */
  constructor([x0, y0, x1, y1], box, sight) {
    const least = Math.max(x1 - x0, y1 - y0) / 1000 || 1;
    this.box = box;
    this.sight = sight;
    this.middle = [(x0 + x1) / 2, (y0 + y1) / 2];
    this.halves = [x1 - x0, y1 - y0].map((length) => Math.max(length, least) / 2);
    this.whole = Math.min((0.44 * box.width) / this.halves[0], (0.44 * box.height) / this.halves[1]);
    /** Pixels for one unit. */
    this.scale = this.whole * 2 ** (sight[0] / DOUBLE);
    const [x, y] = this.middle.map((middle, k) => middle + (this.halves[k] * sight[k + 1]) / ACROSS);
    this.centre = [box.left + box.width / 2, box.top + box.height / 2];
    /** Where (0, 0) is. */
    this.origin = [this.centre[0] - x * this.scale, this.centre[1] + y * this.scale];
  }

  /** @type {(x: number, y: number) => number[]} */
  toPixels(x, y) {
    return [this.origin[0] + x * this.scale, this.origin[1] - y * this.scale];
  }

  /** @param {number[]} pixels */
  toData([x, y]) {
    return [(x - this.origin[0]) / this.scale, (this.origin[1] - y) / this.scale];
  }

  /** @type {(x: number, y: number, margin?: number) => boolean} */
  holds(x, y, margin = 0) {
    const { left, top, width, height } = this.box;
    return x >= left + margin && x <= left + width - margin && y >= top + margin && y <= top + height - margin;
  }

  /**
   * The sight that is `closer` than this one, and shows the data `point` at `pixels`.
   * @param {number[]} point
   * @param {number[]} pixels
   * @returns {Sight}
   */
  placing(point, pixels, closer = 0) {
    const zoom = within(this.sight[0] + closer, 0, CLOSEST);
    const scale = this.whole * 2 ** (zoom / DOUBLE);
    if (!zoom) return [0, 0, 0]; // All is in view: there is nowhere to go.
    const gaps = [this.centre[0] - pixels[0], pixels[1] - this.centre[1]];
    const [x, y] = gaps.map((gap, k) => (point[k] + gap / scale - this.middle[k]) / this.halves[k]);
    return [zoom, within(x * ACROSS, -ACROSS, ACROSS), within(y * ACROSS, -ACROSS, ACROSS)];
  }
}

/**
 * Round values from `low` to `high`, about `count` of them.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
export function ticks(low, high, count) {
  const rough = (high - low) / count;
  const power = Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((m) => m * 10 ** power >= rough) ?? 10) * 10 ** power;
  const first = Math.ceil(low / step);
  const values = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const size = Math.floor(Math.log10(Math.max(-low, high)));
  const digits = Math.max(1, size - Math.floor(Math.log10(step) + 1e-9) + 1);
  return { values, format: size > 5 || size < -4 ? `.${digits}g` : `.${decimals}f` };
}
