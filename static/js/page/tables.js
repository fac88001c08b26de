// Tables that sort, and boxes that keys can scroll.

import { readNumber } from "../text/format.js";
import { LANGUAGE } from "../text/words.js";
import { all, create, parentOf } from "./dom.js";

/** @param {Element} heading */
function sortBy(heading) {
  const previous = heading.getAttribute("aria-sort");
  const ascending = previous ? previous === "descending" : heading.classList.contains("words");
  for (const other of parentOf(heading).children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  keepSorted(/** @type {HTMLTableElement} */ (heading.closest("table")));
}

/**
 * Puts the rows in the order that the reader chose, if any. Ties stay as in `rows`.
 * @param {HTMLTableElement} table
 */
export function keepSorted(table, rows = [...table.tBodies[0].rows]) {
  /** @type {HTMLTableCellElement | null} */
  const heading = table.querySelector("[aria-sort]");
  if (!heading) return;
  const words = heading.classList.contains("words");
  const collator = new Intl.Collator(LANGUAGE, { numeric: true });
  const keyed = rows.map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, text: cell.textContent, n: words ? NaN : readNumber(cell.textContent) };
  });
  const sign = heading.getAttribute("aria-sort") === "ascending" ? 1 : -1;
  // Missing numbers go last, whichever the direction.
  keyed.sort((a, b) => (words ? sign * collator.compare(a.text, b.text) : +isNaN(a.n) - +isNaN(b.n) || sign * (a.n - b.n)));
  table.tBodies[0].append(...keyed.map(({ row }) => row));
}

// Only a box that really overflows becomes a tab stop.
const overflows = new ResizeObserver((entries) => {
  const boxes = entries.map(({ target: box }) => ({
    box,
    scrolls: box.scrollWidth > box.clientWidth || (box.matches(".sortable") && box.scrollHeight > box.clientHeight),
  }));
  for (const { box, scrolls } of boxes) {
    if (scrolls) box.setAttribute("tabindex", "0");
    else box.removeAttribute("tabindex");
  }
});

/** @param {ParentNode} within */
export function enableTables(within) {
  for (const box of all(".scroll", within)) overflows.observe(box);
  for (const heading of all(".sortable thead th:not(:has(button))", within)) {
    heading.append(create("button", { type: "button" }, ...heading.childNodes));
    heading.addEventListener("click", () => sortBy(heading));
  }
}
