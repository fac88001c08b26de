// Keeps what has the keys' focus in view, with what it changes.

import { all, parentOf, targetOf } from "../page/dom.js";
/** @import { Plate } from "./plate.js" */

let pointing = false; // Nothing may scroll from under a mouse or a finger.

/**
 * Scrolls as little as shows `top` to `bottom` or, if that is too tall, fills the screen with it.
 * @param {Element} figure
 * @param {number} top
 * @param {number} bottom
 */
function scrollToSpan(figure, top, bottom) {
  const [above, below] = [top, bottom + 8 - innerHeight];
  const by = above > 0 && below > 0 ? Math.min(above, below) : above < 0 && below < 0 ? Math.max(above, below) : 0;
  (figure.closest(".projected") ?? window).scrollBy(0, by);
}

/**
 * @param {Plate} plate
 * @param {Element} element
 */
function bringIntoView({ figure, form }, element) {
  const [controls, own] = [form, element].map((e) => e.getBoundingClientRect());
  if (form.contains(element)) {
    const panels = all(".panel:not(.aside-panel)", figure).map((panel) => panel.getBoundingClientRect());
    const [first] = panels;
    // Controls that are stuck over the panels have left their place, just above these.
    const stacked = controls.left < first.right && getComputedStyle(form).position === "sticky";
    const top = stacked ? first.top - controls.height - 14 : Math.min(first.top, controls.top);
    const bottom = Math.max(controls.bottom, ...panels.map((panel) => panel.bottom));
    const further = Math.max(bottom, figure.querySelector(".readouts")?.getBoundingClientRect().bottom ?? bottom);
    scrollToSpan(figure, top, further - top < innerHeight ? further : bottom);
  } else if (element.matches(".handle")) {
    const drawing = parentOf(element).getBoundingClientRect();
    const top = drawing.top - (controls.left < drawing.right ? controls.height : 0);
    // A drawing taller than the room left must not push the point itself out.
    const fits = drawing.bottom - top < innerHeight;
    scrollToSpan(figure, fits ? top : top + own.top - drawing.top, fits ? drawing.bottom : own.bottom);
  } else if (own.top < controls.bottom && own.bottom > controls.top && own.right > controls.left) {
    if (getComputedStyle(element).position === "fixed") return;
    scrollToSpan(figure, own.top - controls.bottom - 8, -Infinity);
  }
}

/** @param {Plate} plate */
export function enableFocus(plate) {
  addEventListener("pointerdown", () => (pointing = true), true);
  addEventListener("keydown", () => (pointing = false), true);
  /**
   * After the browser's own scroll, which only minds the element.
   * @param {Event} event
   */
  const follow = (event) => {
    const target = targetOf(event);
    if (!pointing) requestAnimationFrame(() => target === document.activeElement && bringIntoView(plate, target));
  };
  plate.figure.addEventListener("focusin", follow);
  plate.form.addEventListener("input", follow);
}
