// A peer's plates: vega-embed on every chart at load, then new rows for Vega at each input.

import { show } from "../../static/js/text/format.js";
import "../../static/js/parts/eigen.js";
import "../../static/js/parts/elimination.js";
import { nested } from "../../static/js/values/arrays.js";
import { Graph } from "../../static/js/values/graph.js";

let embedding = Promise.resolve();

function embedPlate() {
  const figure = document.currentScript.closest("figure");
  const plan = JSON.parse(document.currentScript.previousElementSibling.textContent);
  const form = figure.querySelector("form");
  const titles = figure.querySelectorAll(".title");
  const graph = new Graph(plan.nodes);
  const views = [];
  const drawn = new Map();

  function read() {
    const state = Object.fromEntries([...form.elements].map((input) => [input.name, +input.value]));
    graph.set({ input: state, eased: state });
    plan.panels.forEach((panel, i) => (titles[i].textContent = graph.get(panel.title).data[0]));
  }

  // Only the data sets that have changed are replaced.
  function redraw(view, i) {
    const changed = Object.entries(plan.panels[i].layers).filter(([, columns]) => {
      const [before, now] = [drawn.get(columns), Object.values(columns).map((place) => graph.get(place))];
      drawn.set(columns, now);
      return now.some((array, n) => array !== before?.[n]);
    });
    for (const [name, columns] of changed) view.data(name, graph.rows(columns));
    if (changed.length) view.runAsync();
  }

  function update() {
    read();
    views.forEach(redraw);
    for (const output of document.querySelectorAll(`[data-value^="${figure.dataset.plate}."]`)) {
      const [, key, ...path] = output.dataset.value.split(".");
      const value = path.reduce((list, i) => list[i], nested(graph.get(plan.values[key])));
      output.textContent = show(value, output.dataset.format);
    }
  }

  embedding = embedding.then(async () => {
    read();
    for (const [i, chart] of figure.querySelectorAll(".chart").entries()) {
      // One task for each chart, so that the first is painted without waiting for the others.
      await new Promise((next) => setTimeout(next));
      views.push((await vegaEmbed(chart, plan.panels[i].spec, { renderer: "svg", actions: false })).view);
    }
    form.addEventListener("input", update);
    figure.dataset.ready = "";
  });
}

window.embedPlate = embedPlate;
