// Writes what the reader has done to a chart into its spec, which then opens in that state.

/**
 * Every object in a spec.
 * @param {any} spec
 * @returns {Row[]}
 */
export const partsOf = (spec) => (spec && typeof spec === "object" ? [spec, ...Object.values(spec).flatMap(partsOf)] : []);

/**
 * @param {any} value
 * @returns {any}
 */
const plain = (value) => (Array.isArray(value) ? value.map(plain) : value instanceof Date ? +value : value);

/**
 * One entry of a selection, as each field with its value or range.
 * @param {Row} entry
 * @returns {[field: Row, value: any][]}
 */
const pairsOf = ({ fields, values, _vgsid_ }) =>
  fields?.map((/** @type {Row} */ field, /** @type {number} */ i) => [field, plain(values[i])]) ?? [[{ field: "_vgsid_" }, _vgsid_]];

/** @param {[field: Row, value: any]} pair */
function testOf([{ field, type }, value]) {
  const cell = `datum[${JSON.stringify(field)}]`;
  if (type === "E") return `indexof(${JSON.stringify([value].flat())},${cell})>=0`;
  return `inrange(+${cell},${JSON.stringify(value)},true,${type !== "R-RE"})`;
}

/**
 * @param {Row} spec
 * @param {VegaView} view
 */
export function withState(spec, view) {
  const parts = partsOf(spec);
  for (const param of parts.flatMap((part) => (Array.isArray(part.params) ? part.params : []))) {
    if (!param.select) {
      if (param.bind) param.value = view.signal(param.name);
      continue;
    }
    const entries = view.data(`${param.name}_store`);
    const chosen = entries.map(pairsOf);
    const interval = (param.select.type ?? param.select) === "interval";
    delete param.value;
    if (!chosen.length) continue;
    if (param.bind === "scales") {
      for (const [{ field }, domain] of chosen.flat()) {
        for (const axis of parts.flatMap(({ encoding }) => [encoding?.x, encoding?.y])) {
          if (axis?.field === field) axis.scale = { ...axis.scale, domain, nice: false, zero: false };
        }
      }
    } else if (interval ? entries[0].unit.includes("child") : chosen.flat().some(([, v]) => Array.isArray(v))) {
      // No opening value can name one cell of a grid, or a bin: what the selection decides is settled instead.
      const test = chosen.map((pairs) => pairs.map(testOf).join("&&")).join(param.select.resolve === "intersect" ? "&&" : "||");
      for (const part of parts.filter((other) => other.param === param.name)) {
        const filter = parts.find((other) => other.filter === part);
        if (filter) filter.filter = test;
        else if (parts.some(({ condition }) => [condition].flat().includes(part))) {
          for (const key of ["param", "empty"]) delete part[key];
          part.test = test;
        }
      }
    } else {
      const values = chosen.map((pairs) => Object.fromEntries(pairs.map(([f, v]) => [interval ? f.channel : f.field, v])));
      param.value = interval ? values[0] : values;
    }
  }
}
