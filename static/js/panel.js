// One panel. Its axes and still marks stay as the build drew them; Vega redraws those that move.

let vegaLoading;

function loadVega() {
  return (vegaLoading ??= parsed.then(async () => {
    await pause();
    document.body.append(create("script", {}, document.querySelector("[data-vega]").textContent));
    await pause();
    try {
      new Function("");
      return window.planchesVega;
    } catch {
      // The host forbids eval. Interpreting expressions is slower, so it is only used here.
      return { ...window.planchesVega, interpret: true };
    }
  }));
}

class Panel {
  constructor(element, plan, graph) {
    Object.assign(this, { element, plan, graph, drawn: new Map(), tuples: {} });
    this.svg = element.querySelector("svg");
    this.title = element.querySelector(".panel-title");
    // These are already on the page as they open.
    for (const place of [plan.title, ...Object.values(plan.pictures)]) {
      this.drawn.set(`${place}`, graph.get(place));
    }
  }

  async wake() {
    if (!this.plan.spec) return;
    const vega = (this.vega = await loadVega());
    await pause(); // One panel per task, so that scrolling never waits for a whole plate.
    const dataflow = vega.parse(this.plan.spec, null, { ast: vega.interpret });
    await pause();
    // Vega draws its own svg in here, over the whole panel, so the margins are undone.
    const holder = create("svg:g", { transform: `translate(${-this.plan.x[2]},${-this.plan.y[2]})` });
    const expr = vega.interpret ? vega.expressionInterpreter : undefined;
    const view = new vega.View(dataflow, { renderer: "svg", container: holder, expr });
    for (const [name, columns] of Object.entries(this.plan.layers)) {
      view.data(name, (this.tuples[name] = this.graph.rows(columns)));
    }
    await view.runAsync();
    for (const name of holder.getAttributeNames()) if (name !== "transform") holder.removeAttribute(name);
    for (const name of ["class", "style"]) holder.firstChild.removeAttribute(name);
    holder.ariaHidden = true; // The panel's description stands for its marks.
    const opening = all(".opening", this.svg);
    opening[0].before(holder);
    for (const layer of opening) layer.remove();
    this.view = view;
  }

  // The node's entries if they have changed since `key` last asked.
  fresh(key, place) {
    const array = this.graph.get(place);
    if (this.drawn.get(key) === array) return null;
    this.drawn.set(key, array);
    return array.data;
  }

  draw() {
    const { plan, view } = this;
    const title = this.fresh(`${plan.title}`, plan.title);
    if (title) setText(this.title, title[0]);
    for (const [layer, place] of Object.entries(plan.pictures)) {
      const addresses = this.fresh(`${place}`, place) ?? [];
      const images = all(`[data-layer="${layer}"] image`, this.svg);
      addresses.forEach((address, i) => images[i].setAttribute("href", address));
    }
    if (!view) return;
    let moved = false;
    for (const [name, columns] of Object.entries(plan.layers)) {
      let changes;
      for (const [field, place] of Object.entries(columns)) {
        const data = this.fresh(name + field, place);
        if (!data) continue;
        this.tuples[name].forEach((tuple, i) => {
          const value = data[i] ?? data[0];
          if (!Object.is(tuple[field], value)) (changes ??= this.vega.changeset()).modify(tuple, field, value);
        });
      }
      if (changes) moved = view.change(name, changes);
    }
    return moved && view.runAsync();
  }

  // Data coordinates to the panel's own pixels, and back. A scale is [from, to, start, length, log].
  toPixels(x, y) {
    return [[x, this.plan.x], [y, this.plan.y]].map(([value, [from, to, start, length, log]]) =>
      start + length * (log ? Math.log(value / from) / Math.log(to / from) : (value - from) / (to - from)),
    );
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
