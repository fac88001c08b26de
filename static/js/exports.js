// A plate's current figure and numbers, as tables in the page and as files.

const SHOWN_ROWS = 500;

function tablesOf({ panels, graph }) {
  return panels
    .filter(({ plan }) => plan.table.length)
    .map(({ plan, title }) => ({
      title: title.textContent,
      headings: plan.table.map(([heading]) => heading),
      rows: graph.rows(plan.table.map(([, place]) => place)).map(Object.values),
    }));
}

function showNumbers(plate) {
  const box = plate.figure.querySelector(".numbers");
  if (box.hidden) return;
  const cell = (value, column) =>
    typeof value !== "string"
      ? create("td", {}, formatValue(value, Number.isInteger(value) ? "" : ".4g"))
      : create(column ? "td" : "th", column ? { class: "words" } : { scope: "row" }, value);
  const table = ({ title, headings, rows }) => {
    const cut = rows.length > SHOWN_ROWS ? ` (${SHOWN_ROWS} premières lignes, la suite dans le CSV)` : "";
    const top = headings.map((heading, column) =>
      create("th", { scope: "col", class: typeof rows[0]?.[column] === "string" ? "words" : "" }, heading),
    );
    const body = rows.slice(0, SHOWN_ROWS).map((row) => create("tr", {}, ...row.map(cell)));
    const parts = [create("thead", {}, create("tr", {}, ...top)), create("tbody", {}, ...body)];
    const caption = create("caption", {}, title + cut);
    return create("div", { class: "scroll sortable" }, create("table", {}, caption, ...parts));
  };
  box.replaceChildren(...tablesOf(plate).map(table));
  enableTables(box);
}

// Semicolons, decimal commas and a byte-order mark: what a French spreadsheet opens unasked.
function csvOf(plate) {
  const field = (value) => {
    if (Number.isFinite(value)) return `${+value.toPrecision(6)}`.replace(".", ",");
    if (typeof value !== "string") return "";
    // A spreadsheet would run a text that starts like a formula.
    const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
    return /[";\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const tables = tablesOf(plate);
  const lines = tables.flatMap(({ title, headings, rows }, i) =>
    tables.length > 1 ? [...(i ? [[]] : []), [title], headings, ...rows] : [headings, ...rows],
  );
  const length = Math.max(...tables.map(({ headings }) => headings.length));
  const line = (row) => `${Array.from({ length }, (_, i) => field(row[i] ?? "")).join(";")}\r\n`;
  return `\ufeff${lines.map(line).join("")}`;
}

function jsonOf({ payload, graph }) {
  const entries = Object.entries(payload.data).map(([key, place]) => [key, nested(graph.get(place))]);
  return JSON.stringify(Object.fromEntries(entries));
}

// The panels side by side, in the light theme, needing nothing from the page.
function svgOf({ figure, panels }) {
  const [margin, top] = [16, 38];
  const step = panels[0].plan.size[0] + margin;
  const width = margin + step * panels.length;
  const height = top + margin + Math.max(...panels.map((p) => p.plan.size[1]));
  const sheet = create(
    "svg:svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": "Arial, sans-serif" },
    create("svg:title", {}, figure.querySelector("figcaption").textContent),
    create("svg:rect", { width, height, fill: "var(--paper)" }),
  );
  panels.forEach(({ svg, title }, i) => {
    const [copy, x] = [svg.cloneNode(true), margin + i * step];
    for (const [name, value] of Object.entries({ x, y: top })) copy.setAttribute(name, value);
    for (const text of all("text", copy)) {
      text.removeAttribute("font-family");
      text.setAttribute("paint-order", "stroke");
      text.setAttribute("stroke-linejoin", "round");
    }
    const style = { x, y: 26, "font-size": 13, "font-weight": 700, fill: "var(--ink)" };
    sheet.append(create("svg:text", style, title.textContent), copy);
  });
  const theme = getComputedStyle(document.documentElement);
  const light = (whole, name) => `="${/#\w+/.exec(theme.getPropertyValue(name))?.[0] ?? "currentColor"}`;
  return new XMLSerializer().serializeToString(sheet).replace(/="var\((--[\w-]+)\)/g, light);
}

const EXPORTS = { svg: [svgOf, "image/svg+xml"], csv: [csvOf, "text/csv"], json: [jsonOf, "application/json"] };

async function download(plate, kind) {
  await plate.wake();
  const [write, type] = EXPORTS[kind];
  const href = URL.createObjectURL(new Blob([write(plate)], { type }));
  create("a", { href, download: `${plate.name}.${kind}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
