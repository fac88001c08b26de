// Full screen. Panels scale with their text, so the layout is the one that draws them largest.

import { all, create, elementAt, one, parentOf } from "../page/dom.js";
import { closePreview } from "../page/previews.js";
import { plates } from "../plate/plates.js";
import { WORDS } from "../text/words.js";
/** @import { Panel } from "../drawing/panel.js" */
/** @import { Plate } from "../plate/plate.js" */

const LEGIBLE = 428; // the width at which a panel's 12 px text passes 16 px
// From the best case to the least: the last part that must be on screen without scrolling.
const LAST_IN_VIEW = [".tools", ".readouts", ".control"];

/**
 * The plate in full screen, with what is needed to lay it out and to go back.
 * @typedef {object} Projection
 * @property {HTMLElement} figure
 * @property {Panel[]} panels
 * @property {Panel[]} wanted the same, from the last asked for
 * @property {number} count how many are shown
 * @property {HTMLElement} others the buttons of the rest
 * @property {number} scrolled
 */

/** @type {Projection | null} */
let current = null;

export const isProjecting = () => current !== null;

/**
 * The greatest width of a panel at which `parts` are all on screen; 0 if that is not legible.
 * @param {HTMLElement} figure
 * @param {Element[]} parts
 */
function widestFit(figure, parts) {
  /** @param {number} width */
  const fits = (width) => {
    figure.style.setProperty("--panel", `${width}px`);
    /** @param {Element} part */
    const inside = (part) => part.getBoundingClientRect().bottom + figure.scrollTop <= figure.clientHeight + 0.5;
    return figure.scrollWidth <= figure.clientWidth && parts.every(inside);
  };
  let [low, high] = [LEGIBLE, figure.clientWidth];
  if (!fits(low)) return 0;
  while (high - low > 4) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * @param {Projection} projection
 * @param {Panel} panel
 */
function bringForward(projection, panel) {
  projection.wanted = [panel, ...projection.wanted.filter((other) => other !== panel)];
  arrange(projection);
}

/**
 * A change that only shows in a panel set aside brings that panel back.
 * @param {Plate} plate
 */
function projectChange({ figure }) {
  const projection = current;
  if (projection?.figure !== figure) return;
  const moved = projection.panels.filter((panel) => panel.moved);
  if (moved.length && moved.every(({ element }) => element.matches(".aside-panel"))) bringForward(projection, moved[0]);
  else if (!projection.others.hidden) showPanels(projection, projection.count); // Their titles may have changed.
}

/**
 * Shows the `count` panels last asked for, and a button for each of the others.
 * @param {Projection} projection
 * @param {number} count
 */
function showPanels(projection, count) {
  const { panels, wanted, others } = projection;
  const shown = wanted.slice(0, (projection.count = count));
  const buttons = panels.flatMap((panel) => {
    if (!panel.element.classList.toggle("aside-panel", !shown.includes(panel))) return [];
    const button = create("button", { type: "button" }, panel.title.textContent);
    button.addEventListener("click", () => {
      bringForward(projection, panel);
      others.querySelector("button")?.focus({ preventScroll: true });
    });
    return button;
  });
  others.replaceChildren(create("span", { class: "label" }, WORDS.otherPanels), ...buttons);
  others.hidden = !buttons.length;
}

/**
 * Every panel if they can all be read, with the wide ones wide if possible; else two at a time, or one.
 * On a phone they stack, and scroll.
 * @param {Projection} projection
 */
function arrange(projection) {
  const { figure, panels } = projection;
  if (panels[0].plan.map) return showPanels(projection, 1); // It fills the room that its styles leave.
  /** @param {[string, number]} arrangement */
  const apply = ([layout, columns]) => {
    figure.dataset.layout = layout;
    figure.style.setProperty("--columns", `${columns}`);
  };
  const places = panels.length + all(".drawing.wide", figure).length;
  for (const count of new Set([places, panels.length, Math.min(panels.length, 2), 1])) {
    const wide = figure.toggleAttribute("data-wide", count > panels.length);
    showPanels(projection, count);
    /** @type {[string, number][]} */
    const layouts = [["under", count], ["beside", count]];
    if (count > 2) layouts.push(count === 3 && !wide ? ["corner", 2] : ["under", 2], ["beside", 2]);
    // A wide drawing is not worth pushing the readouts off the screen.
    for (const last of LAST_IN_VIEW.slice(0, wide ? -1 : undefined)) {
      const parts = all(`.panel, .control, .others, ${last}`, figure);
      const widths = layouts.map((layout) => (apply(layout), widestFit(figure, parts)));
      const best = Math.max(...widths);
      if (!best) continue;
      apply(layouts[widths.indexOf(best)]);
      return figure.style.setProperty("--panel", `${best}px`);
    }
  }
  stack(projection);
}

/** @param {Projection} projection */
function stack(projection) {
  const { figure, panels } = projection;
  showPanels(projection, panels.length);
  delete figure.dataset.layout;
  delete figure.dataset.wide;
  figure.style.removeProperty("--panel");
}

/**
 * @param {HTMLElement} figure
 * @param {boolean} on
 */
function markProjected(figure, on) {
  figure.classList.toggle("projected", on);
  one("[data-tool=project]", figure).textContent = on ? WORDS.leave : WORDS.project;
  // What is behind the plate takes no focus.
  for (let kept = figure; kept !== document.body; kept = parentOf(kept)) {
    for (const other of all(":scope > *", parentOf(kept))) {
      other.inert = on && other !== kept && !other.matches("[role=status]");
    }
  }
}

/**
 * The class does the layout, so this also works where the browser has no full screen (iPhone).
 * @param {Plate} plate
 */
export function project(plate) {
  plate.load();
  const { figure, panels } = plate;
  const others = create("p", { class: "others" });
  const projection = (current = { figure, panels, others, wanted: panels, count: 0, scrolled: scrollY });
  one(".panels", figure).after(others);
  markProjected(figure, true);
  arrange(projection);
  if (panels[0].plan.map) plate.draw();
  // The whole page goes full screen: what is outside that element is mute, announcements included.
  document.documentElement.requestFullscreen?.().catch(() => {});
}

export function stopProjecting() {
  const projection = current;
  if (!projection) return;
  const { figure, others, scrolled } = projection;
  stack(projection);
  others.remove();
  markProjected(figure, false);
  current = null;
  const back = () => scrollTo(0, scrolled);
  if (document.fullscreenElement) document.exitFullscreen().then(back);
  else back();
}

export function enableProjector() {
  for (const plate of plates) plate.addEventListener("change", () => projectChange(plate));
  const rearrange = () => {
    const projection = current;
    if (!projection) return;
    const { scrollTop } = projection.figure; // A phone resizes as its bars slide away, in mid-scroll.
    arrange(projection);
    projection.figure.scrollTop = scrollTop;
  };
  addEventListener("resize", rearrange);
  addEventListener("toggle", rearrange, true); // The fold of the checks takes room.
  addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && stopProjecting());
  // Where the browser keeps Escape for itself, the plate still fills the window once a preview is closed.
  addEventListener("fullscreenchange", () => document.fullscreenElement || closePreview() || stopProjecting());
  // A link to elsewhere in the page leads out of the plate.
  addEventListener("hashchange", () => {
    const [projection, target] = [current, elementAt(location.hash)];
    if (!projection || !target || projection.figure.contains(target)) return;
    markProjected(projection.figure, false);
    target.scrollIntoView();
    projection.scrolled = scrollY;
    stopProjecting();
  });
}
