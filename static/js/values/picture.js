// Levels from 0 to 1, read along evenly spaced RGBA stops, as a PNG address.

/** @type {CanvasRenderingContext2D} */
let context;

/**
 * @param {number[]} levels
 * @param {number} width
 * @param {number} height
 * @param {number[][]} palette
 */
export function pictureAddress(levels, width, height, palette) {
  // Kept off the graphics card, which is slow to read back from.
  context ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  const image = new ImageData(width, height);
  const last = palette.length - 1;
  levels.forEach((level, pixel) => {
    const at = Math.min(Math.max(level || 0, 0), 1) * last;
    const stop = Math.min(Math.floor(at), last - 1);
    const [from, to] = [palette[stop], palette[stop + 1]];
    for (let c = 0; c < 4; c++) image.data[4 * pixel + c] = from[c] + (to[c] - from[c]) * (at - stop);
  });
  Object.assign(context.canvas, { width, height });
  context.putImageData(image, 0, 0);
  return context.canvas.toDataURL();
}
