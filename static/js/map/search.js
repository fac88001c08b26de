// Finding a point by its name: a field, and the list of the names that match.

import { announce, create, one, setText, targetOf } from "../page/dom.js";
import { folded } from "../text/folding.js";
import { formatValue } from "../text/format.js";
import { filled, WORDS } from "../text/words.js";
/** @import { Explorer } from "./map.js" */

const LISTED = 50;

/**
 * The names that hold every word of the query: the very name first, then those that start with it.
 * @param {string[]} names
 * @param {string[]} index the same, folded
 * @param {string} query
 */
export function matches(names, index, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const whole = words.join(" ");
  /** @type {number[][]} */
  const ranks = [[], [], [], [], []];
  index.forEach((name, i) => {
    if (!words.every((word) => name.includes(word))) return;
    const signs = [names[i] === query, name === whole, ` ${name} `.includes(` ${whole} `), name.startsWith(whole), true];
    ranks[signs.indexOf(true)].push(i);
  });
  return ranks.flat();
}

/** @param {Explorer} map */
export function enableSearch(map) {
  const { form } = map.plate;
  /** @type {HTMLInputElement} */
  const field = one(".finder [type=search]", form);
  const [box, list, note] = [".found", ".found ul", ".found p"].map((selector) => one(selector, form));
  /** @type {string[] | undefined} */
  let index;
  /** @type {number[]} */
  let found = [];
  let [active, limit] = [0, LISTED];

  /** @param {boolean} open */
  const show = (open) => {
    box.hidden = !open;
    field.setAttribute("aria-expanded", `${open}`);
    if (!open) field.removeAttribute("aria-activedescendant");
  };
  /** @param {number} to */
  const activate = (to) => {
    list.children[active]?.setAttribute("aria-selected", "false");
    const option = /** @type {HTMLElement | undefined} */ (list.children[(active = to)]);
    if (!option) return field.removeAttribute("aria-activedescendant");
    option.setAttribute("aria-selected", "true");
    field.setAttribute("aria-activedescendant", option.id);
    const below = option.offsetTop + option.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(option.offsetTop, Math.max(list.scrollTop, below));
  };
  // Names may repeat, so the list goes on for as long as the reader does.
  const extend = () => {
    const names = map.get(map.plan.points.name);
    for (let k = list.children.length; k < Math.min(limit, found.length); k++) {
      list.append(create("li", { id: `${list.id}-${k}`, role: "option", "aria-selected": "false" }, names[found[k]]));
    }
    const counts = { shown: formatValue(limit), count: formatValue(found.length) };
    setText(note, !found.length ? WORDS.noName : found.length > limit ? filled(WORDS.moreNames, counts) : "");
  };
  const search = () => {
    const names = map.get(map.plan.points.name);
    index ??= names.map(folded);
    [found, limit] = [matches(names, index, field.value), LISTED];
    list.replaceChildren();
    extend();
    show(true);
    activate(0);
    if (!found.length) announce(WORDS.noName);
  };
  /** @param {number} k */
  const choose = (k) => {
    if (k < 0 || k >= found.length) return;
    field.value = "";
    show(false);
    map.reveal(found[k]);
    if (matchMedia("(pointer: coarse)").matches) field.blur(); // Its keyboard hides the map.
  };

  for (const type of ["input", "click"]) field.addEventListener(type, search);
  field.addEventListener("blur", () => show(false));
  field.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || (!box.hidden && ["Enter", "Escape"].includes(event.key)))) return;
    event.preventDefault();
    if (box.hidden) search();
    else if (step) activate(Math.max(0, Math.min(active + step, list.children.length - 1)));
    else if (event.key === "Enter") choose(active);
    else show(false);
  });
  list.addEventListener("scroll", () => {
    if (list.scrollTop + 2 * list.clientHeight < list.scrollHeight || limit >= found.length) return;
    limit += LISTED;
    extend();
  });
  box.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.
  list.addEventListener("click", (event) => choose([...list.children].indexOf(targetOf(event))));
  if (document.activeElement === field && field.value) search();
}
