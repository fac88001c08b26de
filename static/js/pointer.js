// Pointing at a panel. It only ever sets the plate's native inputs, which keys can set too.

function distanceToSegment([x, y], [ax, ay], [bx, by]) {
  const [dx, dy] = [bx - ax, by - ay];
  const along = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(ax + along * dx - x, ay + along * dy - y);
}

// The nearest target within reach, as the inputs that it sets: a finger need not be exact.
function nearestTarget(panel, event) {
  const at = panel.locate(event);
  let best;
  for (const { columns, reach, hover } of panel.plan.targets) {
    for (const row of panel.graph.rows(columns)) {
      const ends = [panel.toPixels(row.x, row.y), panel.toPixels(row.x2 ?? row.x, row.y2 ?? row.y)];
      // Where a point lies on a line, the point is what was meant.
      const distance = distanceToSegment(at, ...ends) + ("x2" in row ? 4 : 0);
      if (distance <= reach && !(best?.distance <= distance)) best = { row, distance, hover };
    }
  }
  if (!best) return null;
  const sets = Object.entries(best.row).filter(([key]) => key.startsWith("="));
  return { hover: best.hover, values: Object.fromEntries(sets.map(([key, n]) => [key.slice(1), n])) };
}

function enablePicking(plate, panel) {
  if (!panel.plan.targets.length) return;
  panel.svg.addEventListener("click", (event) => plate.set(nearestTarget(panel, event)?.values ?? {}));
  panel.svg.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    const target = nearestTarget(panel, event);
    panel.svg.style.cursor = target ? "pointer" : "";
    if (target && (target.hover || event.buttons)) plate.set(target.values);
  });
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A button over a draggable point. Only it refuses to scroll, so a swipe elsewhere moves the page.
class Handle {
  constructor(plate, panel, plan) {
    Object.assign(this, { plate, panel, plan });
    const label = `${plan.label}\u00a0: déplacer avec les flèches`;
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
