// French numbers, written as planches/french.py writes them.

const THIN = "\u202f";

function fixed(size, digits) {
  const [whole, decimals] = size < 1e21 ? size.toFixed(digits).split(".") : [`${BigInt(size)}`];
  return whole.replace(/\B(?=(\d{3})+$)/g, THIN) + (digits ? `,${decimals ?? "0".repeat(digits)}` : "");
}

function significant(size, digits, scientific) {
  if (size === 0) return "0";
  const [mantissa, exponent] = size.toExponential(digits - 1).split("e");
  const power = Number(exponent);
  if (!scientific && power >= -4 && power < 6) return fixed(size, Math.max(0, digits - 1 - power));
  const raised = `${power}`.replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻");
  return `${mantissa.replace(".", ",")}\u00a0×\u00a010${raised}`;
}

function formatValue(value, spec = "") {
  if (typeof value === "string") return value;
  if (Number.isNaN(value)) return "—";
  let [, plus, digits = 0, kind] = /^(\+?)(?:\.(\d+))?(.?)$/.exec(spec);
  if (!kind && !Number.isInteger(value)) [kind, digits] = ["g", 3];
  const size = Math.abs(value);
  let body;
  if (size === Infinity) body = "∞";
  else if (kind === "%") body = `${fixed(size * 100, +digits)}${THIN}%`;
  else if (kind === "e") body = significant(size, +digits + 1, true);
  else if (kind === "g") body = significant(size, +digits || 1, false);
  else body = fixed(size, +digits);
  return /[1-9∞]/.test(body) ? (value < 0 ? "−" : plus) + body : body;
}

// A number, a text, a list or a matrix, given as nested arrays.
function show(value, spec) {
  if (!Array.isArray(value)) return formatValue(value, spec);
  if (!Array.isArray(value[0])) return value.map((item) => show(item, spec)).join(`${THIN}; `);
  const cells = value.map((row) => row.map((item) => show(item, spec)));
  const width = Math.max(...cells.flat().map((cell) => cell.length));
  return cells.map((row) => row.map((cell) => cell.padStart(width)).join("  ")).join("\n");
}
