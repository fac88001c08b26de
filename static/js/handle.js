// Dragging a point. It only ever sets the plate's native inputs, which keys can set too.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A button over a draggable point. Only it refuses to scroll, so a swipe elsewhere moves the page.
class Handle {
  constructor(plate, panel, plan) {
    Object.assign(this, { plate, panel, plan });
    const label = WORDS.moveWithArrows(plan.label);
    const button = create("button", { type: "button", class: "handle", "aria-label": label });
    button.dataset.point = plan.name;
    panel.svg.after((this.button = button));

    let grip; // from the pointer to the point, so that grabbing it does not make it jump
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
    return this.panel.toPixels(...this.panel.graph.get(this.plan.at).data);
  }

  moveTo(pixels) {
    const { graph } = this.panel;
    const at = graph.get(this.plan.at).data;
    const [dx, dy] = this.panel.toData(...pixels).map((value, axis) => value - at[axis]);
    const [a, b, c, d] = graph.get(this.plan.back).data;
    const [x, y] = [`${this.plan.name}-x`, `${this.plan.name}-y`];
    const now = graph.state.input;
    return this.plate.set({ [x]: now[x] + a * dx + b * dy, [y]: now[y] + c * dx + d * dy });
  }

  draw() {
    const { size } = this.panel.plan;
    const inside = this.pixels().map((pixel, axis) => Math.max(14, Math.min(size[axis] - 14, pixel)));
    this.button.style.translate = inside.map((pixel) => `${(100 * pixel) / size[0]}cqw`).join(" ");
  }
}
