// Choosing a mark with the pointer. A click sets the plate's native inputs, which keys can set
// too; hovering only previews.

import { distanceToSegment } from "../drawing/scales.js";
import { all, create } from "../page/dom.js";
import { Graph } from "../values/graph.js";
import { positionsOf } from "./controls.js";
/** @import { Panel } from "../drawing/panel.js" */
/** @import { Plate } from "./plate.js" */

const ON_MARK = 4; // pixels from the centre of a dot
const NUMBER_REACH = 70; // pixels from its mark, past which a number is not taken for its name

/** @typedef {[input: string, position: number, name?: string]} Setting */
/** @typedef {[input: string, position: number, name: string]} Named */
/** @typedef {{sets: Setting[], hover?: boolean}} Aim */

/** @type {WeakMap<Plate, Named[]>} */
const names = new WeakMap();

/**
 * A panel's targets, nearest first, each with the [input, position] pairs that it sets.
 * @param {Panel} panel
 * @param {number[]} at
 */
function targetsAround(panel, at) {
  const targets = panel.plan.targets.flatMap(({ columns, reach, hover }) =>
    panel.graph.rows(columns).map((row) => {
      const [from, to] = [panel.toPixels([row.x, row.y]), panel.toPixels([row.x2 ?? row.x, row.y2 ?? row.y])];
      // Where a point lies on a line, the point is what was meant.
      const distance = distanceToSegment(at, from, to) + ("x2" in row ? 4 : 0);
      /** @type {Setting[]} */
      const sets = Object.entries(row).flatMap(([key, n]) => (key[0] === "=" ? [[key.slice(1), n]] : []));
      return { distance, reach, hover, sets };
    }),
  );
  return targets.filter(({ distance }) => distance >= 0).sort((a, b) => a.distance - b.distance);
}

/**
 * The inputs that some panel picks.
 * @param {Plate} plate
 */
const pickedInputs = ({ drawings }) =>
  new Set(drawings.flatMap(({ plan }) => plan.targets.flatMap(({ columns }) => Object.keys(columns))));

/**
 * Each position of those inputs, as [input, position, its name].
 * @param {Plate} plate
 */
function namedPositions(plate) {
  const graph = new Graph(plate.payload.nodes);
  const inputs = [...pickedInputs(plate)].filter((key) => key[0] === "=").map((key) => key.slice(1));
  return inputs.flatMap((input) =>
    Array.from({ length: positionsOf(plate.form, input) }, (_, position) => {
      const state = { ...plate.opening, [input]: position };
      graph.set({ input: state, eased: state });
      return /** @type {Named} */ ([input, position, graph.get(plate.payload.shown[input]).data[0]]);
    }),
  );
}

/**
 * A number is more often a tick, or the value of a cell, than a name.
 * @param {string} text
 */
const isName = (text) => /\p{L}/u.test(text);

/**
 * A long name is written with "…" for its middle or its end.
 * @param {string} name
 * @param {string} written
 */
function isWrittenAs(name, written) {
  const [head, tail] = written.split("…");
  return name === written || (tail !== undefined && name.startsWith(head) && name.endsWith(tail));
}

/**
 * What a pointer means: the mark whose name it is on, else the nearest within reach, since a
 * finger need not be exact.
 * @param {Plate} plate
 * @param {Panel} panel
 * @param {MouseEvent} event
 * @returns {Aim | undefined}
 */
function aimedAt(plate, panel, event) {
  const targets = targetsAround(panel, panel.locate(event));
  const nearest = targets.find(({ distance, reach }) => distance <= reach);
  const under = document.elementsFromPoint(event.clientX, event.clientY);
  const written = under.find((element) => element.localName === "text")?.textContent;
  if (!written) return nearest;
  const isWord = isName(written);
  if (!isWord && nearest && nearest.sets.length > 1) return nearest;
  const positions = names.get(plate) ?? namedPositions(plate);
  names.set(plate, positions);
  const named = positions.filter(([, , name]) => isWrittenAs(name, written));
  // Where two marks have one name, it is that of the nearer.
  for (const target of targets) {
    const sets = target.sets.filter(([input, n]) => named.some((own) => own[0] === input && own[1] === n));
    if (sets.length && (isWord || target.distance < NUMBER_REACH)) return { ...target, sets };
  }
  if (!isWord) return nearest;
  if (named.length) return { sets: [named[0]] };
  // Among marks that have their names written, another word names something else.
  const words = new Set(all("text", panel.svg).map((text) => text.textContent));
  /** @param {Setting} setting */
  const isNamed = ([input]) => positions.some((own) => own[0] === input && isName(own[2]) && words.has(own[2]));
  return nearest && nearest.distance > ON_MARK && nearest.sets.some(isNamed) ? undefined : nearest;
}

/**
 * A finger on a panel scrolls the page, but on a knob it goes from target to target. Keys have
 * the controls themselves.
 * @param {Plate} plate
 * @param {Panel} panel
 * @param {Places} places
 */
function enableKnobs(plate, panel, places) {
  const knobs = panel.graph.rows(places).map(() => create("div", { class: "handle" }));
  for (const knob of knobs) {
    knob.addEventListener("pointerdown", (event) => knob.setPointerCapture(event.pointerId));
    knob.addEventListener("pointermove", (event) => {
      const nearest = knob.hasPointerCapture(event.pointerId) && targetsAround(panel, panel.locate(event))[0];
      if (nearest) plate.set(Object.fromEntries(nearest.sets));
    });
  }
  const draw = () => panel.graph.rows(places).forEach(({ x, y }, i) => panel.place(knobs[i], [x, y]));
  plate.addEventListener("draw", draw);
  draw();
  panel.svg.after(...knobs);
}

/**
 * @param {Plate} plate
 * @param {Panel} panel
 */
export function enablePicking(plate, panel) {
  if (!pickedInputs(plate).size) return;
  if (panel.plan.knobs) enableKnobs(plate, panel, panel.plan.knobs);
  const { svg } = panel;
  /** @param {Aim | undefined} target */
  const choose = (target) => target && plate.set(Object.fromEntries(target.sets));
  let pressed = false; // A press that began elsewhere, to select text, chooses nothing on its way.
  svg.addEventListener("pointerdown", (event) => (pressed = event.pointerType === "mouse" && !event.button));
  svg.addEventListener("click", (event) => choose(aimedAt(plate, panel, event)));
  svg.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    const target = aimedAt(plate, panel, event);
    svg.style.cursor = target ? "pointer" : "";
    if ((pressed &&= event.buttons === 1)) choose(target);
    else plate.preview(target?.hover ? Object.fromEntries(target.sets) : null);
  });
  svg.addEventListener("pointerleave", () => {
    pressed = false;
    plate.preview(null);
  });
}
