// A plate as a file: its numbers here, its picture in sheet.js, its spec in spec.js.

import { create } from "../page/dom.js";
import { linkTo } from "../plate/address.js";
import { csvText, significantly } from "../text/csv.js";
import { WORDS } from "../text/words.js";
import { nested } from "../values/arrays.js";
import { Graph } from "../values/graph.js";
import { pngOf, svgOf } from "./sheet.js";
import { specOf } from "./spec.js";
import { summaryOf, tablesOf } from "./summary.js";
/** @import { Plate } from "../plate/plate.js" */

/** @param {Plate} plate */
function csvOf(plate) {
  const { title, page, settings, readouts } = summaryOf(plate);
  /**
   * @param {string} name
   * @param {{label: string, text: string}[]} items
   */
  const listed = (name, items) =>
    items.length ? [[], [name], ...items.map(({ label, text }) => [label, text])] : [];
  const lines = [
    [title],
    [page],
    ...(plate.payload.note ? [[plate.payload.note]] : []),
    ...listed(WORDS.settings, settings),
    ...listed(WORDS.readouts, readouts),
    ...tablesOf(plate).flatMap((table) => [[], [table.title], table.headings, ...table.rows]),
  ];
  return csvText(lines);
}

/** @param {Plate} plate */
function jsonOf(plate) {
  const { payload, graph, state } = plate;
  /** @param {Places} places */
  const read = (places, from = graph) =>
    Object.fromEntries(Object.entries(places).map(([key, place]) => [key, nested(from.get(place))]));
  /**
   * @param {Nested} value
   * @param {number} [digits]
   * @returns {Nested}
   */
  const rounded = (value, digits) =>
    Array.isArray(value) ? value.map((item) => rounded(item, digits)) : significantly(value, digits);
  const opening = new Graph(payload.nodes);
  opening.set({ input: plate.opening, eased: plate.opening });
  const data = read(payload.data, opening);
  const { pathname, search, hash } = linkTo(plate);
  let key = "screen";
  while (key in data) key = `_${key}`;
  const screen = {
    about: WORDS.aboutJson,
    note: payload.note,
    ...summaryOf(plate),
    link: pathname.split("/").pop() + search + hash,
    inputs: state,
    values: Object.fromEntries(Object.entries(read(payload.values)).map(([name, v]) => [name, rounded(v, 7)])),
    tables: tablesOf(plate).map((table) => ({ ...table, rows: rounded(table.rows) })),
  };
  return JSON.stringify({ [key]: screen, ...data });
}

/** @type {Record<string, [write: (plate: Plate) => BlobPart | Promise<BlobPart>, type: string]>} */
const FILES = {
  png: [pngOf, "image/png"],
  svg: [svgOf, "image/svg+xml"],
  csv: [csvOf, "text/csv"],
  json: [jsonOf, "application/json"],
  "vl.json": [specOf, "application/json"],
};

/**
 * @param {Plate} plate
 * @param {string} kind
 */
export async function download(plate, kind) {
  await plate.wake();
  await plate.rest();
  const [write, type] = FILES[kind];
  const href = URL.createObjectURL(new Blob([await write(plate)], { type }));
  create("a", { href, download: `${plate.name}.${kind}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
