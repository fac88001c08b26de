// Tables that sort, and boxes that keys can scroll.

// A cell's number, read back from its French form; NaN for a text.
function cellNumber({ textContent }) {
  const plain = textContent.replace(/[\s%]/g, "").replace(",", ".").replace("×10", "e");
  return Number(plain.normalize("NFKC").replaceAll("−", "-") || NaN);
}

function sortBy(heading) {
  const previous = heading.getAttribute("aria-sort");
  const ascending = previous ? previous === "descending" : heading.classList.contains("words");
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  keepSorted(heading.closest("table"));
}

// Puts the rows in the order that the reader chose, if any. Ties stay as in `rows`.
function keepSorted(table, rows = [...table.tBodies[0].rows]) {
  const heading = table.querySelector("[aria-sort]");
  if (!heading) return;
  const words = heading.classList.contains("words");
  const collator = new Intl.Collator("fr", { numeric: true });
  const keyed = rows.map((row) => {
    const cell = row.cells[heading.cellIndex];
    return [words ? cell.textContent : cellNumber(cell), row];
  });
  const sign = heading.getAttribute("aria-sort") === "ascending" ? 1 : -1;
  // Missing numbers go last, whichever the direction.
  keyed.sort(([a], [b]) => (words ? sign * collator.compare(a, b) : isNaN(a) - isNaN(b) || sign * (a - b)));
  table.tBodies[0].append(...keyed.map(([, row]) => row));
}

// Only a box that really overflows becomes a tab stop.
const overflows = new ResizeObserver((entries) => {
  const boxes = entries.map(({ target: box }) => [
    box,
    box.scrollWidth > box.clientWidth || (box.matches(".sortable") && box.scrollHeight > box.clientHeight),
  ]);
  for (const [box, scrolls] of boxes) {
    if (scrolls) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
});

function enableTables(within) {
  for (const box of all(".scroll", within)) overflows.observe(box);
  for (const heading of all(".sortable thead th:not(:has(button))", within)) {
    heading.append(create("button", { type: "button" }, ...heading.childNodes));
    heading.addEventListener("click", () => sortBy(heading));
  }
}
