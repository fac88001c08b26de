// Rows of numbers and texts, as a file for a spreadsheet.

import { formatValue } from "./format.js";
import { SYMBOLS } from "./words.js";

/**
 * The page holds what it only draws to 5 digits: more would be noise.
 * @param {Entry} value
 */
export const significantly = (value, digits = 6) =>
  typeof value === "number" && !Number.isInteger(value) ? +value.toPrecision(digits) : value;

/** @param {Entry} value */
function field(value) {
  if (Number.isNaN(value)) return "";
  if (Number.isFinite(value)) return `${significantly(value)}`.replace(".", SYMBOLS.decimal);
  if (typeof value !== "string") return formatValue(value);
  if (/^−[\d,.]+$/.test(value)) return value.replace("−", "-");
  // A spreadsheet would run a text that starts like a formula.
  const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[";\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * Semicolons, the language's decimal mark and a byte-order mark: what a spreadsheet opens unasked.
 * @param {Entry[][]} lines
 */
export function csvText(lines) {
  const length = lines.reduce((most, line) => Math.max(most, line.length), 0);
  /** @param {Entry[]} row */
  const line = (row) => `${Array.from({ length }, (_, i) => field(row[i] ?? "")).join(";")}\r\n`;
  return `\ufeff${lines.map(line).join("")}`;
}
