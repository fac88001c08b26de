// Dragging the rows of a grid, each shown as a point. It only ever sets the grid's native inputs.

import { all, create, one, parentOf } from "../page/dom.js";
import { Graph } from "../values/graph.js";
import { ARROWS } from "./arrows.js";
import { nearest } from "./cell.js";
/** @import { Panel } from "../drawing/panel.js" */
/** @import { Plate } from "./plate.js" */

const TRIES = 4; // at bringing a point under the pointer

/** @type {(a: number[], b: number[]) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * Every point has a grip for the pointer. One button, on the current point, takes the keys.
 * @param {Plate} plate
 * @param {Panel} panel
 * @param {HandlePlan} plan
 */
function enableRows(plate, panel, plan) {
  const box = one(`[data-grid="${plan.name}"] .cells`, plate.form);
  const rows = all("tbody tr", box);
  const button = create("button", { type: "button", class: "handle", "data-point": plan.name });
  const grips = rows.map(() => create("span", { class: "handle grip" }));
  panel.svg.after(...grips, button);
  const trial = new Graph(plate.payload.nodes);
  let current = 0;
  /** @type {((pixels: number[]) => unknown) | null} */
  let dragging = null;

  /** @type {(i: number, graph?: Graph) => number[]} */
  const placeOf = (i, graph = plate.graph) => graph.get(plan.at).data.slice(2 * i, 2 * i + 2);
  /** @param {number} i */
  const pixelsOf = (i) => panel.toPixels(placeOf(i));

  function draw() {
    const { size } = panel.plan;
    // A pointer that holds one point has no use for the other grips.
    for (const [k, handle] of [button, ...(dragging ? [] : grips)].entries()) {
      const pixels = pixelsOf(k ? k - 1 : current);
      const inside = pixels.map((pixel, axis) => Math.max(14, Math.min(size[axis] - 14, pixel || 0)));
      handle.style.translate = inside.map((pixel) => `${(100 * pixel) / size[0]}cqw`).join(" ");
      handle.style.visibility = isNaN(pixels[0] + pixels[1]) && k ? "hidden" : "";
    }
  }

  /** @param {number} i */
  function choose(i) {
    current = i;
    rows.forEach((row, k) => row.classList.toggle("current", k === i));
    button.setAttribute("aria-label", `${one("th", rows[i]).textContent}${plan.label}`);
    draw();
  }

  /** @param {number} i */
  function reveal(i) {
    choose(i);
    box.scrollTop = rows[i].offsetTop - (box.clientHeight - rows[i].offsetHeight + rows[0].offsetTop) / 2;
  }

  // Moves count from the row as it is now, so that coming back undoes them, bounds or not. The
  // picture may depend on the row in any way: `back` is only a first guess, corrected by trials.
  function mover() {
    const inputs = /** @type {HTMLInputElement[]} */ (all("input", rows[current]));
    const [start, from, i] = [plate.state, placeOf(current), current];
    const back = plate.graph.get(plan.back).data;
    /** @param {number[]} pixels */
    return (pixels) => {
      const goal = panel.toData(pixels);
      let [move, at, least] = [[0, 0], from, Infinity];
      /** @type {State} */
      let best = {};
      for (let n = 0; n < TRIES && least > 0.5; n++) {
        move = move.map((by, axis) => by + goal[axis] - at[axis]);
        /** @type {State} */
        const values = {};
        inputs.forEach((cell, j) => {
          values[cell.name] = nearest(cell, start[cell.name] + back[2 * j] * move[0] + back[2 * j + 1] * move[1]);
        });
        const input = { ...plate.state, ...values };
        trial.set({ input, eased: input });
        const miss = distance(panel.toPixels((at = placeOf(i, trial))), pixels);
        // Where the point can go no further, trials are about as good: preferring one would make it jump.
        if (!(miss < 1.2 * least)) break;
        [best, least] = [values, miss];
      }
      return plate.set(best);
    };
  }

  for (const handle of [...grips, button]) {
    handle.onpointerdown = (event) => {
      if (dragging || event.button) return;
      button.focus({ preventScroll: true });
      const at = panel.locate(event);
      // Grips overlap: the nearest point is the one meant.
      const near = grips.map((grip, i) => (grip.style.visibility ? Infinity : distance(pixelsOf(i), at)));
      reveal(near.indexOf(Math.min(...near)));
      const [held, move] = [pixelsOf(current), mover()];
      dragging = (pixels) => move(pixels.map((pixel, axis) => pixel + held[axis] - at[axis]));
      handle.setPointerCapture(event.pointerId);
    };
    handle.onpointermove = (event) => handle.hasPointerCapture(event.pointerId) && dragging?.(panel.locate(event));
    handle.onpointerup = handle.onpointercancel = (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      dragging = null;
      draw();
    };
    handle.onmousedown = (event) => event.preventDefault(); // The button keeps the focus.
  }
  // A click that no pointer made comes from Enter, Space or a screen reader.
  button.onclick = (event) => event.detail || reveal((current + 1) % rows.length);
  button.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [from, move] = [pixelsOf(current), mover()];
    // A step too small for the inputs would round to nothing, so it grows until it counts.
    for (let step = event.shiftKey ? 16 : 4; step < 100; step *= 1.5) {
      if (move(from.map((pixel, axis) => pixel + step * ARROWS[event.key][axis]))) break;
    }
  };
  rows.forEach((row, i) => row.addEventListener("focusin", () => choose(i)));
  parentOf(box).addEventListener("toggle", () => reveal(current));
  plate.addEventListener("draw", draw);
  choose(0);
}

/** @param {Plate} plate */
export function enableGrips(plate) {
  for (const panel of plate.drawings) for (const plan of panel.plan.grips ?? []) enableRows(plate, panel, plan);
}
