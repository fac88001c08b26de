// Writes static/built/ from static/js/; with --check, only says what is stale.
//
// Each file of static/js/parts/ is an entry, and what several of them import goes in built/shared/. An inline script
// cannot import another, so each result is a function's body: planches/site/assets/bundles.py links those of a page.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";

import { parse } from "acorn";
import browserslist from "browserslist";
import { build } from "esbuild";

const ROOT = dirname(fileURLToPath(import.meta.url));
const BUILT = join(ROOT, "static/built");
const OPERATIONS = "static/js/values/operations.js";
const NOTICE =
  "/*! Vega and vega-interpreter: copyright University of Washington Interactive Data Lab, BSD-3-Clause. " +
  "D3 and TopoJSON: copyright Mike Bostock, ISC. */";
// Samsung Internet, which esbuild does not know, is no older than the oldest Chrome.
const ENGINES = { chrome: "chrome", firefox: "firefox", safari: "safari", ios_saf: "ios" };

const target = browserslist(undefined, { path: ROOT })
  .map((browser) => browser.split(/[ -]/))
  .filter(([name, version]) => name in ENGINES && version !== "TP")
  .map(([name, version]) => ENGINES[name] + version);

function* nodesOf(node) {
  if (node?.type) yield node;
  if (node && typeof node === "object") for (const child of Object.values(node)) yield* nodesOf(child);
}

// Imports become calls of `require`, and exports what is returned. ESLint refuses an export that could change.
// CommonJS would do the same, at a kilobyte more in each page.
function asFunctionBody(code, nameOf) {
  const statements = parse(code, { ecmaVersion: "latest", sourceType: "module" }).body.map((node) => {
    const pairs = (outer) => node.specifiers.map((names) => `${names[outer].name}:${names.local.name}`);
    if (node.type === "ExportNamedDeclaration") return `return{${pairs("exported")}};`;
    if (node.type !== "ImportDeclaration") return code.slice(node.start, node.end);
    const call = `require("${nameOf(node.source.value)}");`;
    return node.specifiers.length ? `const{${pairs("imported")}}=${call}` : call;
  });
  const notices = code.match(/\/\*![^]*?\*\//g) ?? []; // of the libraries bundled
  return `${[...statements, ...notices].join("")}\n`;
}

// Puts each entry of the table of operations between /*<name*/ and /*>*/, so that Python can leave it out.
function withMarkedOperations(code) {
  const isTable = ({ type, properties }) =>
    type === "ObjectExpression" && properties.some(({ key }) => key?.name === "matmul");
  const table = [...nodesOf(parse(code, { ecmaVersion: "latest", allowReturnOutsideFunction: true }))].find(isTable);
  const entries = table.properties.map(({ key, start, end }) => `/*<${key.name}*/${code.slice(start, end)},/*>*/`);
  return `${code.slice(0, table.start)}{${entries.join("")}}${code.slice(table.end)}`;
}

// Each file's text, by its path in static/built/.
async function bundled() {
  const { outputFiles, metafile } = await build({
    target,
    minify: true,
    charset: "utf8",
    absWorkingDir: ROOT,
    entryPoints: ["static/js/parts/*.js"],
    outdir: "built",
    format: "esm",
    bundle: true,
    splitting: true,
    write: false,
    metafile: true,
  });
  // A shared file is named after a module in it, not by a digest: an edit then changes that file alone.
  const nameOf = (path) => {
    const { entryPoint, inputs } = metafile.outputs[path];
    return entryPoint ? posix.basename(path) : `shared/${Object.keys(inputs).at(-1).split("/").slice(2).join("-")}`;
  };
  const files = new Map();
  for (const [path, { inputs }] of Object.entries(metafile.outputs)) {
    const { text } = outputFiles.find((file) => file.path === join(ROOT, path));
    const code = asFunctionBody(text, (source) => nameOf(posix.join("built", source)));
    files.set(nameOf(path), OPERATIONS in inputs ? withMarkedOperations(code) : code);
  }
  return files;
}

// A script of its own, which only the pages with a live Altair chart carry.
async function vega() {
  const { outputFiles } = await build({
    target,
    minify: true,
    absWorkingDir: ROOT,
    entryPoints: ["static/js/libraries/vega.js"],
    bundle: true,
    write: false,
  });
  const own = readFileSync(join(ROOT, "node_modules/vega/build/vega.min.js"), "utf8");
  return `${NOTICE}${own.replace(/\/\/# sourceMappingURL.*\n?/, "")};${outputFiles[0].text}`;
}

const files = (await bundled()).set("vega.js", await vega());
if (process.argv.includes("--check")) {
  const kept = readdirSync(BUILT, { recursive: true }).map((name) => name.replaceAll("\\", "/"));
  for (const name of new Set([...files.keys(), ...kept.filter((file) => file.endsWith(".js"))])) {
    const path = join(BUILT, name);
    if (existsSync(path) && readFileSync(path, "utf8") === files.get(name)) continue;
    console.error(`static/built/${name} is stale: run make script`);
    process.exitCode = 1;
  }
} else {
  rmSync(BUILT, { recursive: true, force: true });
  mkdirSync(join(BUILT, "shared"), { recursive: true });
  for (const [name, code] of files) writeFileSync(join(BUILT, name), code);
}
