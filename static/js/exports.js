// A plate as a file: its numbers here, its picture in sheet.js.

// The page holds what it only draws to 5 digits: more would be noise.
const significantly = (value, digits = 6) =>
  typeof value === "number" && !Number.isInteger(value) ? +value.toPrecision(digits) : value;

// Semicolons, decimal commas and a byte-order mark: what a French spreadsheet opens unasked.
function csvOf(plate) {
  const field = (value) => {
    if (Number.isNaN(value)) return "";
    if (Number.isFinite(value)) return `${significantly(value)}`.replace(".", ",");
    if (typeof value !== "string") return formatValue(value);
    if (/^−[\d,]+$/.test(value)) return value.replace("−", "-");
    // A spreadsheet would run a text that starts like a formula.
    const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
    return /[";\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const { title, page, settings, readouts } = summaryOf(plate);
  const listed = (name, items) => (items.length ? [[], [name], ...items.map(({ label, text }) => [label, text])] : []);
  const lines = [
    [title],
    [page],
    ...listed(WORDS.settings, settings),
    ...listed(WORDS.readouts, readouts),
    ...tablesOf(plate).flatMap((table) => [[], [table.title], table.headings, ...table.rows]),
  ];
  const length = lines.reduce((most, line) => Math.max(most, line.length), 0);
  const line = (row) => `${Array.from({ length }, (_, i) => field(row[i] ?? "")).join(";")}\r\n`;
  return `\ufeff${lines.map(line).join("")}`;
}

function jsonOf(plate) {
  const { payload, graph, state } = plate;
  const read = (places) =>
    Object.fromEntries(Object.entries(places).map(([key, place]) => [key, nested(graph.get(place))]));
  const rounded = (value, digits) =>
    Array.isArray(value) ? value.map((item) => rounded(item, digits)) : significantly(value, digits);
  const data = read(payload.data);
  const { pathname, search, hash } = linkTo(plate);
  let key = "screen";
  while (key in data) key = `_${key}`;
  const screen = {
    about: WORDS.aboutJson,
    ...summaryOf(plate),
    link: pathname.split("/").pop() + search + hash,
    inputs: state,
    values: Object.fromEntries(Object.entries(read(payload.values)).map(([name, v]) => [name, rounded(v, 7)])),
    tables: tablesOf(plate).map((table) => ({ ...table, rows: rounded(table.rows) })),
  };
  return JSON.stringify({ [key]: screen, ...data });
}

async function download(plate, kind) {
  await plate.wake();
  await plate.rest();
  const [write, type] = {
    png: [pngOf, "image/png"],
    svg: [svgOf, "image/svg+xml"],
    csv: [csvOf, "text/csv"],
    json: [jsonOf, "application/json"],
  }[kind];
  const href = URL.createObjectURL(new Blob([await write(plate)], { type }));
  create("a", { href, download: `${plate.name}.${kind}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
