// Hands what the reader has done from one layout of a chart to the other, before Vega starts it.

import { partsOf } from "./chart-state.js";

/**
 * @param {Row} compiled the Vega spec of the layout to come
 * @param {Row} spec its Vega-Lite spec
 * @param {VegaView} view the layout that is leaving
 */
export function carry(compiled, spec, view) {
  for (const signal of compiled.signals ?? []) {
    if (!signal.bind) continue;
    delete signal.init;
    signal.value = view.signal(signal.name);
  }
  const groups = partsOf(compiled).filter((part) => Array.isArray(part.signals));
  for (const { name, select, bind } of partsOf(spec)) {
    if (!select || bind === "scales") continue;
    const entries = view.data(`${name}_store`).map((entry) => ({ ...entry }));
    for (const data of compiled.data) if (data.name === `${name}_store`) data.values = entries;
    // A brush is drawn from pixels, which the new scales must give.
    for (const group of groups) {
      const entry = entries.find(({ unit }) => group === compiled || group.name === `${unit}_group`);
      for (const channel of ["x", "y"]) {
        const pixels = group.signals.find((/** @type {Row} */ signal) => signal.name === `${name}_${channel}`);
        const scale = new RegExp(`invert\\(("[^"]+"), ${name}_${channel}\\)`).exec(JSON.stringify(group.signals).replaceAll('\\"', '"'));
        if (!pixels || !scale) continue;
        const ends = entry?.values?.[entry.fields.findIndex((/** @type {Row} */ field) => field.channel === channel)] ?? [];
        const places = [ends[0], ends.at(-1)].map((end) => `scale(${scale[1]},${JSON.stringify(end instanceof Date ? +end : end)})`);
        delete pixels.value;
        pixels.init = ends.length ? `[${places}]` : "[]";
      }
    }
  }
}
