// « Voir les nombres ». Cells are rewritten in place, so a table keeps its sort, scroll and focus.

import { all, create, one, parentOf, setText } from "../page/dom.js";
import { enableTables, keepSorted } from "../page/tables.js";
import { formatValue } from "../text/format.js";
import { filled, WORDS } from "../text/words.js";
import { settingsLine, tablesOf } from "./summary.js";
/** @import { Plate } from "../plate/plate.js" */

const SHOWN_ROWS = 500;

class NumberTable {
  /** @param {Element} box */
  constructor(box) {
    this.element = box.appendChild(create("div", { class: "scroll sortable" }));
    this.table = create("table");
    /** @type {HTMLTableRowElement[]} */
    this.lines = [];
    this.shape = "";
  }

  /**
   * @param {string[]} headings
   * @param {Entry[][]} rows
   * @param {boolean[]} words
   */
  build(headings, rows, words) {
    /**
     * @param {boolean} text
     * @param {number} column
     */
    const cell = (text, column) =>
      text && !column ? create("th", { scope: "row" }) : create("td", text ? { class: "words" } : {});
    const top = headings.map((_, column) => create("th", { scope: "col", class: words[column] ? "words" : "" }));
    this.lines = rows.map(() => create("tr", {}, ...words.map(cell)));
    const parts = [create("thead", {}, create("tr", {}, ...top)), create("tbody", {}, ...this.lines)];
    this.table = create("table", {}, create("caption"), ...parts);
    this.element.replaceChildren(this.table);
    enableTables(parentOf(this.element));
  }

  /** @param {ReturnType<typeof tablesOf>[number]} table */
  show({ title, headings, rows }) {
    const cut = rows.splice(SHOWN_ROWS).length ? filled(WORDS.firstRows, { count: SHOWN_ROWS }) : "";
    const words = headings.map((_, column) => typeof rows[0]?.[column] === "string");
    const shape = `${rows.length},${words}`;
    if (shape !== this.shape) this.build(headings, rows, words);
    this.shape = shape;
    setText(one("caption", this.table), title + cut);
    all("thead button", this.table).forEach((button, column) => setText(button, headings[column]));
    let changed = false;
    rows.forEach((row, i) =>
      row.forEach((value, column) => {
        const text = formatValue(value, Number.isInteger(value) ? "" : ".4g");
        if (setText(this.lines[i].cells[column], text)) changed = true;
      }),
    );
    if (changed) keepSorted(this.table, this.lines);
  }
}

/**
 * Returns what fills the box with the plate's numbers, unless it is hidden.
 * @param {HTMLElement} box
 * @param {Plate} plate
 */
export function numbersIn(box, plate) {
  const settings = create("p", { class: "label" });
  /** @type {NumberTable[]} */
  const shown = [];
  return () => {
    if (box.hidden) return;
    if (!box.firstChild) box.append(settings);
    setText(settings, settingsLine(plate).join(" · "));
    tablesOf(plate).forEach((table, i) => (shown[i] ??= new NumberTable(box)).show(table));
  };
}
