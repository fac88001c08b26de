// The features of a style sheet that an old browser lacks, and that have no fallback.
import { generate, parse, walk } from "css-tree";

import { byName, children, tooNew, under } from "./support.js";

const FUNCTIONS = byName(["css.types", ...under("css.types")]);
const PREFIXED = /^-\w+-/;

export function styleFaults(css, context = "stylesheet") {
  const faults = [];
  const tree = parse(css, {
    context,
    parseCustomProperty: true,
    onParseError({ message, offset }) {
      // The parser reports its own second thoughts on nested conditions.
      if (/@supports[^{]*$/.test(css.slice(0, offset))) return;
      faults.push(`${message}, at: ${css.slice(offset, offset + 50)}`);
    },
  });
  walk(tree, function (node) {
    if (node.type === "Atrule" && node.name === "supports") {
      // What it guards is only for the browsers that have it. What `not` guards is for the others.
      if (!/^not\b/.test(generate(node.prelude))) return walk.skip;
    } else if (this.atrule?.name === "supports" && this.atrulePrelude) {
      return walk.skip;
    } else if (node.type === "Declaration") {
      faults.push(...declarationFaults(node, (this.block ?? tree).children.toArray(), this.atrule));
      return walk.skip;
    } else {
      faults.push(...tooNew(structure(node, this)));
    }
  });
  return faults;
}

function structure(node, within) {
  switch (node.type) {
    case "Atrule":
      return within.atrule?.name === "page" ? [`css.at-rules.page.at_${node.name}`] : [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.${node.kind}.${node.name}`];
    case "FeatureRange":
      return [`css.at-rules.${node.kind}.range_syntax`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return PREFIXED.test(node.name) ? [] : [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Rule":
      return within.rule ? ["css.selectors.nesting"] : [];
    default:
      return [];
  }
}

function declarationFaults(node, siblings, atrule) {
  const { property } = node;
  if (PREFIXED.test(property)) return [];
  const others = siblings.filter((other) => other.type === "Declaration");
  const prefixes = others.flatMap((other) => other.property.match(`^(-\\w+-)${property}$`)?.[1] ?? []);
  const describes = ["font-face", "page"].includes(atrule?.name);
  const path = describes ? `css.at-rules.${atrule.name}.${property}` : `css.properties.${property}`;
  const unknown = tooNew([path], prefixes);
  if (unknown.length || prefixes.length) return unknown;
  // A browser drops a value that it cannot read and keeps the rule's other one, unless variables
  // put off the reading.
  const values = /^--|var\(/.test(generate(node)) ? [node] : others.filter((o) => o.property === property);
  const faults = values.map(({ value }) => {
    const found = [];
    walk(value, function (part) {
      found.push(...tooNew(valueFeatures(part, path, this.function)));
    });
    return found;
  });
  return faults.every((found) => found.length) ? faults.flat() : [];
}

function valueFeatures(part, path, within) {
  const thickness = path.endsWith(".text-decoration") && part.type === "Dimension";
  if (thickness) return [`${path}.includes_thickness`];
  switch (part.type) {
    case "Function":
      return FUNCTIONS.get(part.name) ?? [`${path}.${part.name}`];
    case "Dimension":
      return [`css.types.length.${part.unit}`];
    case "Operator":
      return part.value === "/" && path.endsWith(".content") ? [`${path}.alt_text`] : [];
    case "Identifier":
      if (part.name === "from" && within) return [`css.types.color.${within.name}.relative_syntax`];
      return children(path).includes(part.name) ? [`${path}.${part.name}`] : [];
    default:
      return [];
  }
}
