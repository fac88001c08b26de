// Moving a map and choosing on it: buttons, keys, mouse and fingers. Scrolling the page never
// moves it: the wheel needs Ctrl, and a lone finger must start sideways.

import { all, settled } from "../page/dom.js";
import { WORDS } from "../text/words.js";
import { DOUBLE } from "./view.js";
/** @import { Explorer } from "./map.js" */
/** @import { Sight, View } from "./view.js" */

const SLIP = { mouse: 4, finger: 8 }; // pixels that a press may move and still be a click
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, string>} */
const KEYS = { "+": "in", "=": "in", "-": "out", 0: "whole" };

/**
 * Zooms on the point chosen if it is in view, and brings it towards the middle.
 * @param {Explorer} map
 * @param {string} how
 */
function zoom(map, how) {
  const { view, plan } = map;
  if (how === "whole") return map.look([0, 0, 0]);
  const { pick } = plan.inputs;
  const point = [plan.points.x, plan.points.y].map((column) => map.get(column)[map.input("pick")]);
  const [u, v] = view.toPixels(point[0], point[1]);
  const follows = how === "in" && view.holds(u, v) && map.plate.state[pick] !== map.plate.opening[pick];
  map.look(view.placing(follows ? point : view.toData(view.centre), view.centre, how === "in" ? DOUBLE : -DOUBLE));
}

/** @param {Explorer} map */
function enableKeys(map) {
  const { element } = map;
  element.tabIndex = 0;
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", WORDS.mapKeys);
  element.addEventListener("keydown", (event) => {
    const { view } = map;
    const way = view.sight[0] ? ARROWS[event.key] : undefined;
    if (event.ctrlKey || event.metaKey || event.altKey || !(way || KEYS[event.key])) return;
    event.preventDefault();
    if (!way) return zoom(map, KEYS[event.key]);
    map.look(view.placing(view.toData(view.centre), view.centre.map((at, k) => at + way[k] * (event.shiftKey ? 200 : 50))));
  });
}

/** @param {Explorer} map */
export function enableGestures(map) {
  const { element, panel } = map;
  for (const button of all("[data-zoom]", panel.element)) {
    button.addEventListener("click", () => zoom(map, button.dataset.zoom ?? ""));
  }
  enableKeys(map);

  let frame = 0;
  /** @param {Sight} sight */
  const move = (sight) => {
    map.moving = sight;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => map.draw());
  };
  const stop = () => map.moving && map.look(map.moving);
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  /** @type {{view: View, middle: number[], span: number} | null} As the pointers now down began. */
  let start = null;
  let dragged = false;
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };
  const regrip = () => {
    map.draw();
    start = pointers.size ? { view: map.view, ...grip() } : null;
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, panel.locate(event));
    dragged = pointers.size > 1;
    // A finger's events go to the mark that it landed on, which the next drawing removes.
    element.setPointerCapture(event.pointerId);
    regrip();
  });
  element.addEventListener("pointermove", (event) => {
    if (!start || !pointers.has(event.pointerId)) {
      element.toggleAttribute("data-aimed", map.pointAt(panel.locate(event)) >= 0);
      return;
    }
    pointers.set(event.pointerId, panel.locate(event));
    const [{ view, middle, span }, now] = [start, grip()];
    const [dx, dy] = middle.map((at, k) => Math.abs(now.middle[k] - at));
    dragged ||= event.pointerType === "mouse" ? Math.hypot(dx, dy) > SLIP.mouse : dx > SLIP.finger && dx > dy;
    const closer = span && now.span ? DOUBLE * Math.log2(now.span / span) : 0;
    if (dragged) move(view.placing(view.toData(middle), now.middle, closer));
  });
  element.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (!pointers.size) stop();
    regrip();
  });
  // The browser has taken the gesture, to scroll.
  element.addEventListener("pointercancel", () => {
    pointers.clear();
    map.moving = null;
    regrip();
  });
  element.addEventListener("touchmove", (event) => dragged && event.cancelable && event.preventDefault(), { passive: false });
  element.addEventListener("click", (event) => {
    const place = dragged ? -1 : map.pointAt(panel.locate(event));
    if (place >= 0) map.look(map.view.sight, place);
  });
  /** @type {(event: MouseEvent, closer: number) => Sight} */
  const around = (event, closer) => {
    map.draw();
    const at = panel.locate(event);
    return map.view.placing(map.view.toData(at), at, closer);
  };
  element.addEventListener("dblclick", (event) => map.look(around(event, DOUBLE)));
  const rest = settled(stop, 150);
  // A pinch on a trackpad comes as the wheel with Ctrl.
  element.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    move(around(event, -Math.sign(event.deltaY) * Math.min(50, Math.ceil(1.5 * Math.abs(event.deltaY)))));
    rest();
  }, { passive: false });
}
