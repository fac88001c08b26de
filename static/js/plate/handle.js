// Dragging a point. It only ever sets the plate's native inputs, which keys can set too.

import { create } from "../page/dom.js";
import { filled, WORDS } from "../text/words.js";
import { ARROWS } from "./arrows.js";
/** @import { Panel } from "../drawing/panel.js" */
/** @import { Plate } from "./plate.js" */

// A button over a draggable point. Only it refuses to scroll, so a swipe elsewhere moves the page.
class Handle {
  /**
   * @param {Plate} plate
   * @param {Panel} panel
   * @param {HandlePlan} plan
   */
  constructor(plate, panel, plan) {
    this.plate = plate;
    this.panel = panel;
    this.plan = plan;
    const label = filled(WORDS.moveWithArrows, { point: plan.label });
    const button = create("button", { type: "button", class: "handle", "aria-label": label });
    button.dataset.point = plan.name;
    this.button = button;
    panel.svg.after(button);

    let grip = [0, 0]; // from the pointer to the point, so that grabbing it does not make it jump
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      const at = panel.locate(event);
      grip = this.pixels().map((pixel, axis) => pixel - at[axis]);
    });
    button.addEventListener("pointermove", (event) => {
      if (!button.hasPointerCapture(event.pointerId)) return;
      this.moveTo(panel.locate(event).map((pixel, axis) => pixel + grip[axis]));
    });
    button.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      // A step too small for the inputs would round to nothing, so it grows until it counts.
      for (let step = event.shiftKey ? 16 : 4; step < 100; step *= 1.5) {
        if (this.moveTo(this.pixels().map((pixel, axis) => pixel + step * ARROWS[event.key][axis]))) break;
      }
    });
    if (panel.plan.handles.length === 1 && !panel.plan.targets.length) {
      panel.svg.addEventListener("click", (event) => this.moveTo(panel.locate(event)));
    }
  }

  pixels() {
    return this.panel.toPixels(this.panel.graph.get(this.plan.at).data);
  }

  /** @param {number[]} pixels */
  moveTo(pixels) {
    const { graph } = this.panel;
    const at = graph.get(this.plan.at).data;
    const [dx, dy] = this.panel.toData(pixels).map((value, axis) => value - at[axis]);
    const [a, b, c, d] = graph.get(this.plan.back).data;
    const [x, y] = [`${this.plan.name}-x`, `${this.plan.name}-y`];
    const now = graph.state.input;
    return this.plate.set({ [x]: now[x] + a * dx + b * dy, [y]: now[y] + c * dx + d * dy });
  }

  draw() {
    this.panel.place(this.button, this.panel.graph.get(this.plan.at).data);
  }
}

/** @param {Plate} plate */
export function enableHandles(plate) {
  for (const panel of plate.drawings) {
    for (const plan of panel.plan.handles) {
      const handle = new Handle(plate, panel, plan);
      plate.addEventListener("draw", () => handle.draw());
      handle.draw();
    }
  }
}
