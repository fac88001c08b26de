// A plate as one Vega-Lite spec. Carrying each panel's would weigh on every page, so it is read
// back from the drawing: the shortest numbers that put each mark where it is.

import { valueAt } from "../drawing/scales.js";
import { all } from "../page/dom.js";
import { inLightTheme, Sheet } from "./sheet.js";
import { settingsLine, summaryOf } from "./summary.js";
/** @import { Panel } from "../drawing/panel.js" */
/** @import { Plate } from "../plate/plate.js" */

/** @type {Record<string, string>} */
const ALIGNS = { middle: "center", end: "right" };

/** @param {Panel} panel */
function readBack({ svg, plan }) {
  /**
   * @param {Scale} scale
   * @param {number} pixel
   */
  const value = (scale, pixel) => {
    const [exact, next] = [pixel, pixel + 0.051].map((at) => valueAt(scale, scale[2] + at));
    for (let digits = 0; digits < 17; digits++) {
      const short = digits && +exact.toPrecision(digits);
      if (Math.abs(short - exact) <= Math.abs(next - exact)) return short;
    }
    return exact;
  };
  /** @param {number[]} pixels */
  const at = ([x, y, x2, y2]) => ({
    x: value(plan.x, x),
    y: value(plan.y, y),
    ...(x2 === undefined ? {} : { x2: value(plan.x, x2), y2: value(plan.y, y2) }),
  });
  /** @type {Row[]} */
  const layer = [];
  let last = "";
  for (const element of /** @type {SVGGraphicsElement[]} */ (all("path,line,text,image", svg))) {
    if (element.closest("defs,[data-axis]")) continue;
    /** @param {string} name */
    const get = (name) => element.getAttribute(name) ?? undefined;
    /** @param {string} [text] */
    const numbers = (text) => text?.match(/-?[\d.]+/g)?.map(Number) ?? [];
    const [d = "", transform = ""] = [get("d"), get("transform")];
    /** @param {string} name */
    const moves = (name) => transform.split(name).slice(1).map((rest) => numbers(rest.split(")")[0]));
    const [[angle = 0, ...pivot] = []] = moves("rotate");
    const [shift = [0, 0], after = [0, 0]] = moves("translate");
    const [fill, stroke] = ["fill", "stroke"].map((name) => get(name)?.replace("none", "") || null);
    const opacity = +(get(fill ? "fill-opacity" : "stroke-opacity") ?? get("opacity") ?? 1);
    const dash = numbers(get("stroke-dasharray"));
    /** @type {Row} */
    const mark = { fill, stroke, strokeWidth: +(get("stroke-width") ?? 1), strokeJoin: "round", opacity };
    if (dash.length) mark.strokeDash = dash;
    if (element.closest("[clip-path]")) mark.clip = true;
    const { x, y, width, height } = element.getBBox();
    const box = [x + shift[0], y + shift[1], x + shift[0] + width, y + shift[1] + height];
    /** @type {Row[]} */
    let rows = [at(box)];
    if (element.localName === "text") {
      const fontSize = parseFloat(get("font-size") ?? "12");
      const own = [+(get("x") ?? 0), +(get("y") ?? 0)];
      // A slanted text turns about a point from which it is then shifted.
      const [dx, dy] = pivot.length ? [own[0] - pivot[0], own[1] - pivot[1]] : transform ? after : [0, Math.round(0.3 * fontSize)];
      const place = pivot.length ? pivot : transform ? shift : [own[0], own[1] - dy];
      const align = ALIGNS[get("text-anchor") ?? ""] ?? "left";
      const fontWeight = +(get("font-weight") ?? 400);
      // Vega would paint a halo over its text.
      Object.assign(mark, { type: "text", stroke: null, baseline: "alphabetic", dx, dy, align, fontSize, fontWeight });
      rows = [{ ...at(place), text: element.textContent }];
    } else if (element.localName === "line") {
      mark.type = "rule";
      rows = [at(["x1", "y1", "x2", "y2"].map((name, i) => +(get(name) ?? 0) + shift[i % 2]))];
    } else if (element.localName === "image") {
      Object.assign(mark, { type: "image", aspect: false, smooth: false });
      rows[0].url = get("href");
    } else if (/a/.test(d) || (/A/.test(d) && transform)) {
      const r = numbers(d)[2];
      Object.assign(mark, { type: "point", size: +(4 * r * r).toFixed(2) });
      // A map draws all its dots as one path, each from its rightmost point.
      const dots = d.split("M").slice(1).map((dot) => numbers(dot));
      rows = dots.length > 1 ? dots.map(([u, v]) => at([u - r, v])) : [at([box[0] + width / 2, box[1] + height / 2])];
    } else if (transform || /A/.test(d)) {
      Object.assign(mark, { type: "point", shape: d, size: 4 });
      rows = [at(shift)];
    } else if (/h/i.test(d)) mark.type = "rect";
    else {
      Object.assign(mark, { type: "line", order: false }, /Z/.test(d) && /[^Z]{24}/.test(d) && { interpolate: "linear-closed" });
      rows = d.split("M").flatMap((run, n) =>
        numbers(run).flatMap((u, i, list) => (i % 2 ? [] : { ...at([u, list[i + 1]]), curve: n })),
      );
    }
    if (angle) mark.angle = (angle + 360) % 360;
    // Neighbours that look alike make one layer.
    const key = JSON.stringify(mark);
    if (key !== last) {
      const channels = Object.keys(rows[0] ?? {}).map((field) => [
        field === "curve" ? "detail" : field,
        field[1] === "2" ? { field } : field[1] ? { field, type: "nominal" } : { field, type: "quantitative", title: null },
      ]);
      layer.push({ mark, encoding: Object.fromEntries(channels), data: { values: [] } });
    }
    last = key;
    const { values } = layer[layer.length - 1].data;
    const before = values.length;
    for (const row of rows) values.push("curve" in row ? { ...row, curve: row.curve + before } : row);
  }
  /** @param {"x" | "y"} field */
  const position = (field) => {
    const [from, to, , , log] = plan[field];
    const [values, labels, grid] = plan.ticks[field];
    const labelExpr = `${JSON.stringify(labels)}[indexof(${JSON.stringify(values)},datum.value)]`;
    const look = { title: null, domain: false, ticks: false, labelPadding: 6, labelFontSize: 12, labelLimit: 0 };
    const paint = { labelColor: "var(--muted)", gridColor: "var(--faint)", gridWidth: 0.7, labelFlush: false, labelOverlap: false };
    return {
      field,
      type: "quantitative",
      scale: { domain: field === "x" ? [from, to] : [to, from], nice: false, zero: false, type: log ? "log" : "linear" },
      axis: values.length ? { values, tickCount: values.length, grid, labelExpr, ...look, ...paint } : null,
    };
  };
  layer.push({ mark: "point", data: { values: [] }, encoding: { x: position("x"), y: position("y") } });
  return { width: plan.x[3], height: plan.y[3], view: { stroke: null }, layer };
}

/** @param {Plate} plate */
export function specOf(plate) {
  const { title, caption } = summaryOf(plate);
  /** @type {Row} What only the top of a spec may hold. */
  const top = { params: [], datasets: {}, config: {} };
  const concat = plate.panels.map((panel, i) => {
    const own = panel.layers.find(({ layer }) => layer.spec)?.layer.spec?.() ?? readBack(panel);
    const view = alone(own, i ? `_${i}` : "", top);
    const text = panel.title.textContent;
    if (!text) return view;
    return view.title ? { title: text, vconcat: [view] } : { ...view, title: text };
  });
  const spec = {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    description: caption,
    title: { text: title, subtitle: settingsLine(plate), anchor: "start" },
    background: "var(--paper)",
    ...top,
    concat,
    columns: 2,
    resolve: { scale: Object.fromEntries("color fill stroke size shape opacity".split(" ").map((c) => [c, "independent"])) },
  };
  const sheet = new Sheet();
  const { figure } = plate;
  /** @type {Record<string, string>} */
  const colours = {};
  /** @param {string} name */
  const real = (name) => {
    figure.style.outlineColor = name;
    return sheet.colour(figure, "outline-color");
  };
  const text = inLightTheme(() => JSON.stringify(spec).replace(/var\(--[\w-]+\)/g, (name) => (colours[name] ??= real(name))));
  figure.style.outlineColor = "";
  return text;
}

/**
 * A panel's spec as one view among others: its data, parameters and settings go to the `top`, under names of its own.
 * @param {Row} spec
 * @param {string} suffix
 * @param {Row} top
 */
function alone({ params = [], datasets = {}, config, ...view }, suffix, top) {
  for (const key of ["$schema", "padding", "autosize", "background", "usermeta"]) delete view[key];
  for (const name in datasets) top.datasets[name + suffix] = datasets[name];
  // A selection at the top would apply to every panel, unless it names its views.
  /** @param {Row} param */
  const stays = (param) => param.select && !param.views && view.mark;
  if (params.some(stays)) view.params = params.filter(stays);
  top.params.push(...params.filter((/** @type {Row} */ p) => !stays(p) && !top.params.some((/** @type {Row} */ q) => q.name === p.name)));
  top.config = { ...config, ...top.config };
  return JSON.parse(JSON.stringify(view), (key, data) => (key === "data" && data?.name in datasets ? { ...data, name: data.name + suffix } : data));
}
