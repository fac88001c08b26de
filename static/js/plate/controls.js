// A plate's native inputs, read and written as numbers.

import { all, one, parentOf } from "../page/dom.js";
/** @import { Plate } from "./plate.js" */

/**
 * Further types of input, which optional parts of the script add.
 * @type {Record<string, Field | undefined>}
 */
export const FIELDS = {};

/** @param {HTMLFormElement} form */
function inputsOf(form) {
  return /** @type {HTMLInputElement[]} */ (all("input, select[name]", form));
}

/** @param {Element} menu */
const chosen = (menu) => /** @type {HTMLOptionElement} */ (one("[selected]", menu));

/**
 * What a menu offers; nothing for another input.
 * @param {Element} input
 */
const optionsOf = (input) => (input instanceof HTMLSelectElement ? [...input.options] : null);

/**
 * The current values by name or, with `opening`, those that the page came with.
 * @param {HTMLFormElement} form
 */
export function readInputs(form, opening = false) {
  /** @type {State} */
  const state = {};
  for (const input of inputsOf(form)) {
    const checked = opening ? input.defaultChecked : input.checked;
    const field = FIELDS[input.type];
    if (field) state[input.name] = field.read(input, opening);
    else if (input.type === "checkbox") state[input.name] = +checked;
    else if (input.type === "range") state[input.name] = +(opening ? input.defaultValue : input.value);
    else if (input.type === "select-one") state[input.name] = +(opening ? chosen(input) : input).value;
    else if (checked) state[input.name] = +input.value;
  }
  return state;
}

/**
 * @param {HTMLFormElement} form
 * @param {State} values
 */
export function writeInputs(form, values) {
  for (const input of inputsOf(form)) {
    if (!Object.hasOwn(values, input.name)) continue;
    const value = values[input.name];
    const field = FIELDS[input.type];
    if (field) field.write(input, value);
    else if (input.type === "checkbox") input.checked = value === 1;
    else if (input.type === "radio") input.checked = +input.value === value;
    else input.value = `${value}`;
  }
}

/**
 * Whether an input can hold exactly this value.
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {number} value
 */
export function accepts(form, name, value) {
  return inputsOf(form).some((input) => {
    if (input.name !== name) return false;
    const field = FIELDS[input.type];
    if (field) return field.accepts(input, value);
    if (input.type === "checkbox") return value === 0 || value === 1;
    if (input.type !== "range") return (optionsOf(input) ?? [input]).some((o) => +o.value === value);
    const steps = (value - +input.min) / +input.step;
    return value >= +input.min && value <= +input.max && Math.abs(steps - Math.round(steps)) < 1e-6;
  });
}

/**
 * How many positions a discrete input has.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function positionsOf(form, name) {
  const own = inputsOf(form).filter((input) => input.name === name);
  const [{ type, max }] = own;
  return type === "range" ? +max + 1 : type === "checkbox" ? 2 : (optionsOf(own[0]) ?? own).length;
}

const SLIDE = 8; // pixels that a finger moves before its direction is known

/** @type {(target: unknown) => target is HTMLInputElement} */
const isSlider = (target) => target instanceof HTMLInputElement && target.type === "range";

/**
 * Scrolling never moves a slider. Browsers move one as soon as a finger lands on its track, so
 * that is undone until the finger has slid sideways, or lifted where it landed.
 * @param {HTMLFormElement} form
 */
export function guardSliders(form) {
  /** @type {{input: HTMLInputElement, value: string, x: number, y: number, wanted?: string, scrolls?: boolean} | null} */
  let held = null;
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, action: (event: HTMLElementEventMap[K]) => void) => void} */
  const listen = (type, action) => form.addEventListener(type, action, { capture: true, passive: true });
  listen("pointerdown", ({ target, pointerType, clientX, clientY }) => {
    const guarded = isSlider(target) && pointerType !== "mouse";
    held = guarded ? { input: target, value: target.value, x: clientX, y: clientY } : null;
  });
  listen("input", (event) => {
    if (!held || event.target !== held.input) return;
    event.stopPropagation();
    [held.wanted, held.input.value] = [held.input.value, held.value];
  });
  const release = () => {
    if (!held) return;
    const { input, wanted } = held;
    held = null;
    if (wanted === undefined) return;
    input.value = wanted;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  listen("pointermove", ({ clientX, clientY }) => {
    if (!held || held.scrolls) return;
    const [dx, dy] = [Math.abs(clientX - held.x), Math.abs(clientY - held.y)];
    if (dx > SLIDE && dx > dy) release();
    else held.scrolls = dy > SLIDE;
  });
  listen("pointercancel", () => held && (held.scrolls = true));
  listen("pointerup", () => held && !held.scrolls && release());
  // The browser's own handling of the lifted finger comes after this event.
  for (const type of /** @type {const} */ (["touchend", "touchcancel"])) {
    listen(type, () => {
      const ended = held;
      setTimeout(() => held === ended && (held = null));
    });
  }
  listen("keydown", () => (held = null));
  // Firefox 128 gives the wheel to a slider that has the focus.
  listen("wheel", ({ target }) => isSlider(target) && target.blur());
}

/**
 * Play, pause and step. `data-play` is the number of seconds that each position lasts.
 * @param {Plate} plate
 */
export function enablePlayers(plate) {
  for (const button of all("[data-play]", plate.form)) {
    /** @type {HTMLInputElement} */
    const input = one("input", parentOf(button));
    /** @param {number} to */
    const move = (to) => plate.set({ [input.name]: to });
    let timer = 0;
    const stop = () => {
      clearInterval(timer);
      timer = 0;
      button.setAttribute("aria-pressed", "false");
    };
    button.addEventListener("click", () => {
      if (timer) return stop();
      button.setAttribute("aria-pressed", "true");
      move(input.value === input.max ? 0 : +input.value + 1);
      timer = setInterval(() => {
        move(+input.value + 1);
        if (input.value === input.max) stop();
      }, 1000 * Number(button.dataset.play));
    });
    for (const step of all("[data-step]", parentOf(button))) {
      step.addEventListener("click", () => {
        stop();
        move(+input.value + Number(step.dataset.step));
      });
    }
    input.addEventListener("input", stop);
    for (const type of ["reset", "pause"]) plate.form.addEventListener(type, stop);
  }
}
