// Numbers in the page's language, written as planches/locale/numbers.py writes them.

import { SYMBOLS } from "./words.js";

/**
 * @param {number} size
 * @param {number} digits
 */
function fixed(size, digits) {
  const [whole, decimals] = size < 1e21 ? size.toFixed(digits).split(".") : [`${BigInt(size)}`];
  const fraction = digits ? SYMBOLS.decimal + (decimals ?? "0".repeat(digits)) : "";
  return whole.replace(/\B(?=(\d{3})+$)/g, SYMBOLS.group) + fraction;
}

/**
 * @param {number} size
 * @param {number} digits
 * @param {boolean} scientific
 */
function significant(size, digits, scientific) {
  if (size === 0) return "0";
  const [mantissa, exponent] = size.toExponential(digits - 1).split("e");
  const power = Number(exponent);
  if (!scientific && power >= -4 && power < 6) return fixed(size, Math.max(0, digits - 1 - power));
  const raised = `${power}`.replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+c] ?? "⁻");
  return `${mantissa.replace(".", SYMBOLS.decimal)}${SYMBOLS.times}10${raised}`;
}

/** @param {Entry} value */
export function formatValue(value, spec = "") {
  if (typeof value === "string") return value;
  if (Number.isNaN(value)) return SYMBOLS.missing;
  const [, plus, precision = 0, asked] = /^(\+?)(?:\.(\d+))?(.?)$/.exec(spec) ?? [];
  const [kind, digits] = asked || Number.isInteger(value) ? [asked, +precision] : ["g", 3];
  const size = Math.abs(value);
  let body;
  if (size === Infinity) body = "∞";
  else if (kind === "%") body = fixed(size * 100, digits) + SYMBOLS.percent;
  else if (kind === "e") body = significant(size, digits + 1, true);
  else if (kind === "g") body = significant(size, digits || 1, false);
  else body = fixed(size, digits);
  return /[1-9∞]/.test(body) ? (value < 0 ? SYMBOLS.minus : plus) + body : body;
}

/**
 * A number, a text, a list or a matrix, given as nested arrays.
 * @param {Nested} value
 * @param {string} [spec]
 * @returns {string}
 */
export function show(value, spec) {
  if (!Array.isArray(value)) return formatValue(value, spec);
  if (!Array.isArray(value[0])) return value.map((item) => show(item, spec)).join(SYMBOLS.separator);
  const cells = /** @type {Nested[][]} */ (value).map((row) => row.map((item) => show(item, spec)));
  const width = Math.max(...cells.flat().map((cell) => cell.length));
  return cells.map((row) => row.map((cell) => cell.padStart(width)).join("  ")).join("\n");
}

/**
 * A number, read back from its written form; NaN for a text.
 * @param {string} text
 */
export function readNumber(text) {
  const digits = text.replace(`${SYMBOLS.times}10`, "e").replaceAll(SYMBOLS.group, "").replace(/[\s%]/g, "");
  const plain = digits.replace(SYMBOLS.decimal, ".").replace(SYMBOLS.minus, "-");
  return Number(plain.normalize("NFKC").replaceAll("−", "-") || NaN);
}
