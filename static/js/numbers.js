// « Voir les nombres ». Cells are rewritten in place, so a table keeps its sort, scroll and focus.

const SHOWN_ROWS = 500;

class NumberTable {
  constructor(box) {
    this.element = box.appendChild(create("div", { class: "scroll sortable" }));
  }

  build(headings, rows, words) {
    const cell = (text, column) =>
      text && !column ? create("th", { scope: "row" }) : create("td", text ? { class: "words" } : {});
    const top = headings.map((_, column) => create("th", { scope: "col", class: words[column] ? "words" : "" }));
    this.lines = rows.map(() => create("tr", {}, ...words.map(cell)));
    const parts = [create("thead", {}, create("tr", {}, ...top)), create("tbody", {}, ...this.lines)];
    this.table = create("table", {}, create("caption"), ...parts);
    this.element.replaceChildren(this.table);
    enableTables(this.element.parentNode);
  }

  show({ title, headings, rows }) {
    const cut = rows.splice(SHOWN_ROWS).length ? WORDS.firstRows(SHOWN_ROWS) : "";
    const words = headings.map((_, column) => typeof rows[0]?.[column] === "string");
    const shape = `${rows.length},${words}`;
    if (shape !== this.shape) this.build(headings, rows, words);
    this.shape = shape;
    setText(this.table.caption, title + cut);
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

function showNumbers(plate) {
  const box = plate.figure.querySelector(".numbers");
  if (box.hidden) return;
  if (!box.firstChild) box.append(create("p", { class: "label" }));
  setText(box.firstChild, settingsLine(plate).join(" · "));
  const tables = tablesOf(plate);
  plate.numbers ??= tables.map(() => new NumberTable(box));
  tables.forEach((table, i) => plate.numbers[i].show(table));
}
