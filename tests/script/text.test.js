import assert from "node:assert/strict";
import { test } from "node:test";

import { csvText } from "../../static/js/text/csv.js";
import { formatValue, readNumber, show } from "../../static/js/text/format.js";
import { filled, SYMBOLS } from "../../static/js/text/words.js";

test("a number takes its format and the language's symbols", () => {
  const cases = [
    [-1234.5, ".2f", "−1_234,50"],
    [0.623, ".1%", "62,3 %"],
    [3.1e-15, ".1e", "3,1 × 10⁻¹⁵"],
    [1 / 3, "", "0,333"],
    [2, "+d", "+2"],
    [-0.001, "+.1f", "0,0"],
    [-Infinity, "", "−∞"],
    [NaN, ".2f", "—"],
  ];
  for (const [value, spec, written] of cases) assert.equal(formatValue(value, spec), written);
});

test("a list is one line, and a matrix has aligned rows", () => {
  assert.equal(show([1, "a", 0.5]), "1 ; a ; 0,500");
  assert.equal(show([[1, -20], [300, 4]]), "  1  −20\n300    4");
});

test("a written number is read back, in any language", (t) => {
  const before = { ...SYMBOLS };
  t.after(() => Object.assign(SYMBOLS, before));
  for (const symbols of [{}, { decimal: ".", group: "," }]) {
    Object.assign(SYMBOLS, symbols);
    for (const value of [0, -1234.5, 123456, 3.1e-15, -2e30]) assert.equal(readNumber(formatValue(value, ".6g")), value);
  }
  for (const text of ["", "—", "Léa"]) assert.equal(readNumber(text), NaN);
});

test("a value in a sentence stays as it is", () => {
  assert.equal(filled("{a} : {b}", { a: "{b} $&", b: 2 }), "{b} $& : 2");
});

test("a spreadsheet gets numbers as numbers, and texts that it will not run", () => {
  const rows = [["a;b"], [-1 / 3, NaN, "−1,5"], ["=1+1", 'say "x"', 1234567]];
  assert.equal(csvText(rows), `\ufeff"a;b";;\r\n-0,333333;;-1,5\r\n'=1+1;"say ""x""";1234567\r\n`);
});
