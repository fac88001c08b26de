// The points of a map that are in view, and the names that there is room for.

import { arrows, dots, ellipse, ink, stroke, tidy, widthOf, words } from "./pen.js";
import { LINE, Room } from "./room.js";
/** @import { Box, View } from "./view.js" */

/**
 * @typedef {object} Scene
 * @property {Record<keyof MapPlan["points"], any[]>} points `kept` is empty if there is no filter
 * @property {Look[]} looks
 * @property {Row[]} centres
 * @property {Row[]} ellipses
 * @property {boolean} circle
 * @property {number} picked
 */

const MOST_SHAPES = 2000; // Past this, points that are close together are drawn as one.
const MOST_MOVING = 400;
const MOST_ARROWS = 40; // Past this, the others are only tips.
const ARROWS_IN_A_CROWD = 12;
const MOST_TRIED = 600; // names
const FEW = 60;
const SHADES = [0.4, 0.6, 0.8, 1];

/**
 * A name as `_cut_code`, in compute/charts/explorer/carried.py, says to write it.
 * @param {string} name
 * @param {string} cut
 */
function shortened(name, cut) {
  if (!cut) return name;
  const letters = [...name];
  const [head, tail] = [0, 1].map((k) => cut.charCodeAt(k) - 48);
  return [...letters.slice(0, head), cut.slice(2), ...letters.slice(letters.length - tail)].join("");
}

/**
 * Many points, as one dot for each square of the box: the more it holds, the stronger it is.
 * @param {number[]} places
 * @param {Scene["points"]} points
 * @param {View} view
 * @param {number} cell the side of a square
 * @param {(place: number) => string} colourOf
 */
function dust(places, { x, y }, { box, origin, scale }, cell, colourOf, strength = 1) {
  const columns = Math.ceil(box.width / cell) + 1;
  const counts = new Uint32Array(columns * (Math.ceil(box.height / cell) + 1));
  const shown = new Uint32Array(counts.length);
  let most = 2;
  for (const i of places) {
    const row = Math.floor((origin[1] - y[i] * scale - box.top) / cell);
    const at = row * columns + Math.floor((origin[0] + x[i] * scale - box.left) / cell);
    // Each point of a square is as likely to stand for it, whatever the order of the groups.
    if (((Math.imul(i + 1, 0x9e3779b1) >>> 0) / 2 ** 32) * ++counts[at] < 1) shown[at] = i;
    if (counts[at] > most) most = counts[at];
  }
  /** @type {Record<string, string[]>} */
  const paths = {};
  counts.forEach((count, at) => {
    if (!count) return;
    const i = shown[at];
    const shade = Math.round(((SHADES.length - 1) * Math.log(count)) / Math.log(most));
    (paths[colourOf(i)] ??= SHADES.map(() => ""))[shade] += `M${tidy(origin[0] + x[i] * scale)},${tidy(origin[1] - y[i] * scale)}h0`;
  });
  return Object.entries(paths).flatMap(([colour, shades]) =>
    shades.map((d, k) => stroke(d, colour, cell + 0.5, { "stroke-linecap": "round", "stroke-opacity": strength * SHADES[k] })),
  );
}

/**
 * The `count` farthest from the origin, farthest first.
 * @param {number[]} places
 * @param {Scene["points"]} points
 * @param {number} count
 */
function outermost(places, { x, y }, count) {
  /** @param {number} i */
  const far = (i) => x[i] * x[i] + y[i] * y[i];
  // A sample gives a distance under which it is no use sorting.
  const stride = Math.ceil(places.length / 4000);
  const sample = places.filter((_, k) => k % stride === 0).map(far).sort((a, b) => b - a);
  const least = sample[Math.ceil((2 * count) / stride) + 8] ?? 0;
  return places.filter((i) => far(i) >= least).sort((a, b) => far(b) - far(a)).slice(0, count);
}

/**
 * @param {Scene} scene
 * @param {View} view
 * @param {boolean} moving whether a gesture is under way: speed then comes before detail
 */
export function drawScene(scene, view, moving) {
  const { points, looks, picked } = scene;
  const { x, y, look, kept } = points;
  const { origin, scale, box } = view;
  /** @param {number} i */
  const at = (i) => view.toPixels(x[i], y[i]);
  /** @type {number[][]} */
  const [crowd, apart, dimmed] = [[], [], []];
  for (let i = 0; i < x.length; i++) {
    if (!view.holds(origin[0] + x[i] * scale, origin[1] - y[i] * scale)) continue;
    (kept.length && !kept[i] ? dimmed : looks[look[i]].hollow ? apart : crowd).push(i);
  }
  const most = moving ? MOST_MOVING : MOST_SHAPES;
  const seen = crowd.concat(apart);
  const cell = (box.width > 600 ? 3.5 : 3) * (moving && seen.length > MOST_SHAPES ? 2 : 1);
  const radius = seen.length <= 150 ? 3.5 : 2.4;
  const marks = dust(dimmed, points, view, cell, () => "grey", x.length > MOST_SHAPES ? 0.45 : 1.4);
  if (scene.circle) marks.push(stroke(ellipse(origin, scale, scale, 0), "grey", 1));
  const ring = { colour: "grey", shape: "circle", hollow: true };
  const circled = seen.filter((i) => points.circled[i]);
  if (circled.length && circled.length <= most) marks.push(dots(circled.map(at), ring, radius + 2.5));

  // An arrow may cross the box with its tip outside.
  const all = x.length <= MOST_ARROWS ? x.map((_, i) => i).filter((i) => !kept.length || kept[i]) : seen;
  const tips = looks.some(({ arrow }) => arrow) ? all.filter((i) => looks[look[i]].arrow) : [];
  const long = new Set(tips.length > MOST_ARROWS ? outermost(tips, points, ARROWS_IN_A_CROWD) : tips);
  for (const places of [crowd, apart]) {
    const plain = long.size ? places.filter((i) => !long.has(i)) : places;
    if (plain.length > most) marks.push(...dust(plain, points, view, cell, (i) => looks[look[i]].colour));
    else {
      looks.forEach((own, k) => {
        const some = plain.filter((i) => look[i] === k);
        if (some.length) marks.push(dots(some.map(at), own, own.hollow ? 3.5 : radius, radius < 3 ? 0.75 : 1));
      });
    }
  }
  looks.forEach((own, k) => {
    const some = [...long].filter((i) => look[i] === k);
    if (some.length) marks.push(...arrows(origin, some.map(at), own));
  });

  for (const row of scene.ellipses.filter((own) => own.long > 0)) {
    marks.push(stroke(ellipse(view.toPixels(row.x, row.y), row.long * scale, row.short * scale, row.angle), looks[row.look].colour, 1.6));
  }
  const centres = scene.centres.map((row) => ({ row, spot: view.toPixels(row.x, row.y) })).filter(({ spot }) => view.holds(spot[0], spot[1]));
  for (const { row, spot } of centres) {
    const sign = dots([spot], { ...looks[row.look], hollow: true }, 7);
    const under = dots([spot], { ...looks[row.look], colour: "paper", hollow: false }, 9, seen.length > FEW ? 0.85 : 0);
    marks.push(under, sign);
  }
  if (looks[look[picked]].arrow) marks.push(...arrows(origin, [at(picked)], { ...looks[look[picked]], colour: "pick" }, 2.6));
  else marks.push(dots([at(picked)], { ...looks[look[picked]], colour: "pick" }, 3.5));
  marks.push(dots([at(picked)], { ...ring, colour: "pick" }, 8));

  const room = new Room(box);
  if (!moving || seen.length <= most) for (const i of seen) room.mark(origin[0] + x[i] * scale, origin[1] - y[i] * scale);
  for (const { spot } of centres) room.isFree({ left: spot[0] - 6, top: spot[1] - 6, width: 12, height: 12 }, 0, true);
  for (const i of long) {
    const [u, v] = at(i);
    for (let t = 0; t < 1; t += 0.01) {
      const [a, b] = [u + t * (origin[0] - u), v + t * (origin[1] - v)];
      if (view.holds(a, b)) room.mark(a, b);
    }
  }
  /** @type {(Box & {place: number})[]} */
  const labels = [];
  /** @type {Element[]} */
  const names = [];
  /** @type {(text: string, spot: number[], colour: string, bold: boolean, options: Parameters<Room["place"]>[3], place?: number) => void} */
  const write = (text, [u, v], colour, bold, options, place = -1) => {
    const spot = view.holds(u, v) && room.place(u, v, widthOf(text, bold) + 2, options);
    if (!spot) return;
    const { left, top, width, far } = spot;
    const end = [Math.max(left, Math.min(u, left + width)), Math.max(top, Math.min(v, top + LINE))];
    if (far) marks.push(stroke(`M${tidy(u)},${tidy(v)}L${end.map(tidy)}`, colour, 0.7));
    const halo = { stroke: ink("paper"), "stroke-width": 3, "font-weight": bold ? 700 : 400 };
    names.push(words(text, left + 1, top + LINE / 2, colour, halo));
    if (place >= 0) labels.push({ ...spot, place });
  };
  /** @type {(i: number, colour: string, gaps: number[], covers: boolean) => void} */
  const name = (i, colour, gaps, covers) => {
    const away = looks[look[i]].arrow ? [x[i], -y[i]] : undefined;
    write(shortened(points.name[i], points.cut[i]), at(i), colour, i === picked, { gaps, covers, away, margin: covers || seen.length <= FEW ? 0 : 3 }, i);
  };
  name(picked, "pick", [12], true);
  for (const { row, spot } of centres) write(row.name, spot, looks[row.look].colour, true, { gaps: [11, 24], covers: true });
  if (!moving || seen.length <= most) {
    const tried = seen.length > MOST_SHAPES ? FEW : MOST_TRIED;
    for (const i of new Set([...long, ...outermost(apart, points, FEW), ...outermost(seen, points, tried)])) {
      const few = seen.length <= FEW || long.has(i);
      if (i !== picked) name(i, looks[look[i]].colour, few ? [7, 16, 28] : [7], long.has(i));
    }
  }
  return { marks: [...marks, ...names], labels, seen, dimmed };
}
