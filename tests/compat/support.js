// What MDN's compatibility data says of the oldest browsers in the list of package.json.
import { createRequire } from "node:module";

import browserslist from "browserslist";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");

const MDN_NAMES = {
  chrome: ["chrome", "chrome_android"],
  firefox: ["firefox", "firefox_android"],
  safari: ["safari"],
  ios_saf: ["safari_ios"],
  samsung: ["samsunginternet_android"],
};

// Features that a page may use all the same, each with what a browser without it does.
const DISPENSABLE = {
  "api.Document.exitFullscreen": "it never entered full screen",
  "api.Document.fullscreenElement": "a projected plate fills the window instead",
  "api.TouchEvent": "it has no touch screen",
  "javascript.builtins.Error.captureStackTrace": "fflate checks for it, and only shortens a trace with it",
  "css.at-rules.page": "it prints with its own margins, and no sheet numbers",
  "css.properties.break-after.avoid": "a title may end a sheet",
  "css.properties.break-before.avoid": "the footer may have a sheet of its own",
  "css.properties.content-visibility": "it only serves details-content",
  "css.properties.cursor": "it has no mouse",
  "css.properties.font-family.math": "the page carries its own font",
  "css.properties.forced-color-adjust": "it forces no colours",
  "css.properties.text-wrap": "a title's lines are less even",
  "css.selectors.details-content": "the script opens folds for printing",
  "mathml.elements.menclose": "formulas.css draws it",
  "mathml.global_attributes.scriptlevel": "a matrix in an exponent is smaller",
};

const OLDEST = new Map();
for (const entry of browserslist(require("../../package.json").browserslist)) {
  const [browser, version] = entry.split(" ");
  for (const name of MDN_NAMES[browser]) {
    OLDEST.set(name, Math.min(parseFloat(version), OLDEST.get(name) ?? Infinity));
  }
}

const feature = (path) =>
  path.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);

export const children = (path) => Object.keys(feature(path) ?? {}).filter((key) => key !== "__compat");

const release = (version) => (version ? parseFloat(version.replace("≤", "")) || Infinity : Infinity);

// The oldest browsers that lack a feature, even under one of `prefixes`. None if MDN ignores it.
function lacking(path, prefixes = []) {
  const support = feature(path)?.__compat?.support;
  if (!support || Object.keys(DISPENSABLE).some((key) => `${path}.`.startsWith(`${key}.`))) return [];
  const has = (version) => (way) =>
    !way.flags &&
    !way.alternative_name &&
    (!way.prefix || prefixes.includes(way.prefix)) &&
    release(way.version_added) <= version &&
    version < release(way.version_removed);
  return [...OLDEST]
    .filter(([name, version]) => support[name] && ![support[name]].flat().some(has(version)))
    .map(([name, version]) => `${name} ${version}`);
}

// A sentence if every feature that a name could stand for is too new, else nothing.
export function tooNew(paths, prefixes) {
  const known = paths.filter((path) => feature(path)?.__compat);
  if (!known.length || known.some((path) => !lacking(path, prefixes).length)) return [];
  return [`${known[0]} is not in ${lacking(known[0], prefixes).join(", ")}`];
}

// For each name one level under any of `parents`, all the paths that end in it.
export function byName(parents) {
  const paths = new Map();
  for (const parent of parents) {
    for (const name of children(parent)) paths.set(name, [...(paths.get(name) ?? []), `${parent}.${name}`]);
  }
  return paths;
}

export const under = (path) => children(path).map((name) => `${path}.${name}`);
