// node tests/compat/check.js PAGE.html...
// Prints what built pages use that a supported browser lacks: in their markup, styles and scripts.
import { readFileSync } from "node:fs";

import { Linter } from "eslint";
import { parse } from "parse5";

import { compatibility } from "../../eslint.config.js";
import { tooNewRule } from "./scripts.js";
import { styleFaults } from "./styles.js";
import { tooNew } from "./support.js";

const linter = new Linter();
// This rule needs a whole script, to tell its own methods from the browser's.
const whole = { plugins: { page: { rules: { "too-new": tooNewRule } } }, rules: { "page/too-new": "error" } };
const seen = new Set();
// Pages share most of what they hold.
const isNew = (text) => !seen.has(text) && seen.add(text);

function scriptFaults(code) {
  const lines = code.split("\n");
  return linter.verify(code, [compatibility, whole]).map(({ message, line, column }) => {
    return `${message}, at: ${lines[line - 1].slice(Math.max(0, column - 20), column + 50)}`;
  });
}

function* faults(node) {
  if (node.tagName) {
    const language = { svg: "svg", MathML: "mathml" }[node.namespaceURI.split("/").at(-1)] ?? "html";
    const element = `${language}.elements.${node.tagName}`;
    const text = node.childNodes[0]?.value ?? "";
    if (isNew(element)) yield* tooNew([element]);
    for (const { name, value, prefix } of node.attrs) {
      if (prefix || !isNew(`${element} ${name} ${value}`)) continue;
      yield* tooNew([`${element}.${name}`, `${language}.global_attributes.${name}`]);
      if (name === "type") yield* tooNew([`${element}.type_${value}`]);
      if (name === "style") yield* styleFaults(value, "declarationList");
      if (name === "fill" || name === "stroke") yield* styleFaults(`${name}:${value}`, "declarationList");
      if (name.startsWith("on")) yield* scriptFaults(`() => {${value}}`);
    }
    // The page runs Vega's bundle, although its type is plain text.
    const isData = node.attrs.some(({ name, value }) => name === "type" && value.endsWith("json"));
    if (node.tagName === "script" && !isData && isNew(text)) yield* scriptFaults(text);
    if (node.tagName === "style" && isNew(text)) yield* styleFaults(text);
  }
  for (const child of (node.content ?? node).childNodes ?? []) yield* faults(child);
}

for (const file of process.argv.slice(2)) {
  for (const fault of faults(parse(readFileSync(file, "utf8")))) {
    if (!isNew(fault)) continue;
    console.log(`${file}: ${fault}`);
    process.exitCode = 1;
  }
}
