// What a reader touches in an Altair chart: the pointer, tooltips and bound inputs.

import { all, create, parentOf, setText, targetOf } from "../page/dom.js";
import { formatValue } from "../text/format.js";
import { filled, LANGUAGE, SYMBOLS } from "../text/words.js";

/** @type {WeakSet<Element>} */
const charts = new WeakSet();
/** @type {SVGSVGElement | null} The chart in which a drag began. */
let held = null;
let pointer = { x: 0, y: 0 };

/**
 * Vega counts screen pixels from its svg's corner, and knows nothing of a drawing that is scaled.
 * So the events that it is about to get say where they would be, were it not.
 * @param {MouseEvent} event
 */
function unscale(event) {
  const under = event.target instanceof Element ? event.target.closest("svg") : null;
  const svg = held ?? (under && charts.has(under) ? under : null);
  if (event.type === "pointerdown") held = svg;
  if (event.type === "pointerup" || event.type === "pointercancel") held = null;
  if (!svg?.isConnected) return;
  pointer = { x: event.clientX, y: event.clientY };
  const local = new DOMPoint(pointer.x, pointer.y).matrixTransform(/** @type {SVGGElement} */ (svg.parentNode).getScreenCTM()?.inverse());
  const { left, top } = svg.getBoundingClientRect();
  Object.defineProperties(event, { clientX: { value: left + local.x }, clientY: { value: top + local.y } });
}

/** @param {SVGSVGElement} svg */
export function followPointer(svg) {
  charts.add(svg);
  const kinds = "pointerdown pointermove pointerup pointercancel pointerover mousedown mousemove mouseup mouseover click wheel";
  for (const kind of kinds.split(" ")) {
    addEventListener(kind, /** @type {EventListener} */ (unscale), { capture: true, passive: true });
  }
}

/** @param {unknown} value */
function written(value) {
  if (value instanceof Date) return value.toLocaleDateString(LANGUAGE);
  if (typeof value === "number") return `${value}`.replace(".", SYMBOLS.decimal).replace(/^-/, SYMBOLS.minus);
  if ((value ?? "null") === "null") return formatValue(NaN);
  return typeof value === "object" ? JSON.stringify(value) : `${value}`;
}

/**
 * What Vega calls to show a tooltip, or with no value to hide it. All that it holds is text.
 * @param {HTMLElement} panel
 * @param {Record<string, string>} summaries
 */
export function tooltipFor(panel, summaries) {
  const tip = panel.querySelector(".chart-tip") ?? panel.appendChild(create("dl", { class: "chart-tip", hidden: "" }));
  const hide = () => tip.toggleAttribute("hidden", true);
  addEventListener("scroll", hide, { capture: true, passive: true });
  addEventListener("keydown", (event) => event.key === "Escape" && hide());
  addEventListener("pointerdown", (event) => panel.contains(targetOf(event)) || hide());
  /** @param {string} name A box plot names its own summaries, in English. */
  const named = (name) =>
    name.replace(/^(Max|Min|Q1|Q3|Median|Mean) of (.*)/, (_, kind, field) => filled(summaries[kind.toLowerCase()], { field }));
  /**
   * @param {unknown} _
   * @param {PointerEvent | null} event
   * @param {unknown} __
   * @param {unknown} value
   */
  return (_, event, __, value) => {
    // A finger leaves the mark as it lifts: its tooltip stays until the next touch.
    if ((value ?? "") === "") return event?.pointerType === "touch" && event.type === "pointerout" ? null : hide();
    const plain = typeof value !== "object" || value instanceof Date;
    const lines = plain ? [["", value]] : Object.entries(value ?? {}).filter(([name]) => name !== "_vgsid_");
    tip.replaceChildren(...lines.flatMap(([name, v]) => [create("dt", {}, named(`${name}`)), create("dd", {}, written(v))]));
    tip.removeAttribute("hidden");
    const [{ width, height }, frame] = [tip.getBoundingClientRect(), panel.getBoundingClientRect()];
    const left = Math.max(0, Math.min(pointer.x - frame.left + 12, frame.width - width));
    const top = (pointer.y - height > 24 ? pointer.y - height - 14 : pointer.y + 22) - frame.top;
    return tip.setAttribute("style", `translate:${left}px ${top}px`);
  };
}

/**
 * Sets Vega's inputs under the title, looking and writing numbers like the plate's own.
 * @param {HTMLElement} inputs
 * @param {HTMLElement} title
 */
export function localiseInputs(inputs, title) {
  for (const name of all(".vega-bind-name", inputs)) {
    name.classList.add("label");
    parentOf(name).classList.add("control");
  }
  for (const range of /** @type {HTMLInputElement[]} */ (all("[type=range]", inputs))) {
    const shown = create("span", { class: "shown" });
    range.nextElementSibling?.remove();
    const track = create("span", { class: "track" });
    range.replaceWith(shown, track);
    track.append(range);
    parentOf(track).classList.add("slider");
    const write = () => setText(shown, written(+range.value));
    range.addEventListener("input", write);
    write();
  }
  title.after(inputs);
}
