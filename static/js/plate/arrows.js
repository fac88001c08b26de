/**
 * Each arrow key's direction on the screen.
 * @type {Record<string, number[]>}
 */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
