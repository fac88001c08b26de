// One panel. It stays as the build drew it, but for the layers whose values change.

// From a value to pixels along an axis. A scale is [from, to, start, length, log].
const along = ([from, to, , length, log], value) =>
  length * (log ? Math.log(value / from) / Math.log(to / from) : (value - from) / (to - from));

class Panel {
  constructor(element, plan, graph) {
    Object.assign(this, { element, plan, graph, drawn: new Map() });
    this.svg = element.querySelector("svg");
    this.title = element.querySelector(".panel-title");
    this.layers = Object.entries(plan.layers).map(([number, layer]) => {
      const Kind = layer.spec ? Chart : layer.mark === "image" ? Pictures : Marks;
      return [new Kind(all(`[data-layer="${number}"]`, this.svg), layer, this), layer.columns];
    });
    this.draw(); // Only takes note of the opening state, which is on the page already.
  }

  async wake() {
    for (const [layer] of this.layers) await layer.wake?.();
  }

  // Whether any of these nodes has changed since `key` last asked. The first time, none has.
  changed(key, places) {
    const [before, now] = [this.drawn.get(key), places.map((place) => this.graph.get(place))];
    this.drawn.set(key, now);
    return before && now.some((array, i) => array !== before[i]);
  }

  draw() {
    const { graph, plan, title } = this;
    if (this.changed(title, [plan.title])) setText(title, graph.get(plan.title).data[0]);
    const moved = this.layers.filter(([layer, columns]) => this.changed(layer, Object.values(columns)));
    this.moved = moved.length > 0;
    for (const [layer, columns] of moved) layer.draw(graph.rows(columns, layer.style));
    return Promise.all(this.layers.map(([layer]) => layer.running));
  }

  // Data coordinates to the panel's own pixels, and back.
  toPixels(x, y) {
    return [[x, this.plan.x], [y, this.plan.y]].map(([value, scale]) => scale[2] + along(scale, value));
  }

  toData(x, y) {
    return [[x, this.plan.x], [y, this.plan.y]].map(([pixel, [from, to, start, length, log]]) => {
      const share = (pixel - start) / length;
      return log ? from * (to / from) ** share : from + (to - from) * share;
    });
  }

  locate({ clientX, clientY }) {
    const box = this.svg.getBoundingClientRect();
    const scale = this.plan.size[0] / box.width;
    return [(clientX - box.left) * scale, (clientY - box.top) * scale];
  }
}
