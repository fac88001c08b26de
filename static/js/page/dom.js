// Small helpers shared by the other files.

/**
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export const all = (selector, within = document) => /** @type {E[]} */ ([...within.querySelectorAll(selector)]);

/**
 * An element that the templates always write.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export const one = (selector, within = document) => /** @type {E} */ (within.querySelector(selector));

/** @param {Element} element */
export const parentOf = (element) => /** @type {HTMLElement} */ (element.parentNode);

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

export const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const SVG = "http://www.w3.org/2000/svg";

/**
 * Children that are strings stay text.
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function create(tag, attributes = {}, ...children) {
  const element = tag.startsWith("svg:")
    ? document.createElementNS(SVG, tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return /** @type {Created<Tag>} */ (element);
}

/**
 * The element that "#anchor" names, if any. Unlike decodeURIComponent, this takes a stray "%".
 * @param {string} hash
 */
export const elementAt = (hash) => document.getElementById(new URLSearchParams(`id=${hash.slice(1)}`).get("id") ?? "");

/**
 * For an element that only holds text. Says whether it has changed.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent === text) return false;
  // Keeping the node spares the browser a pass over styles.
  if (element.firstChild) element.firstChild.nodeValue = text;
  else element.append(text);
  return true;
}

/**
 * Calls `action` once calls have stopped for a while.
 * @param {() => unknown} action
 * @param {number} milliseconds
 */
export function settled(action, milliseconds) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function announce(text) {
  one("body > [role=status]").textContent = text;
}

export const parsed = new Promise((resolve) =>
  document.readyState === "loading" ? addEventListener("DOMContentLoaded", resolve) : resolve(null),
);
