// What helps the reading of any page: contents, coloured terms, predictions and paper.

import { all, announce, create, elementAt, one, targetOf } from "./dom.js";

export function enableContents() {
  /** @type {HTMLAnchorElement[]} */
  const links = all(".contents a");
  const headings = links.map((link) => elementAt(link.hash));
  const rail = links[0]?.closest("nav");
  if (!rail) return;
  let marked = -1;
  const mark = () => {
    // A section is being read once it passes the upper third of the screen. The last ones never
    // get that far, so the line comes down to meet them as the page runs out.
    const left = document.documentElement.scrollHeight - innerHeight - scrollY;
    const line = Math.max(innerHeight / 3, innerHeight - Math.max(left, innerHeight - scrollY, 0));
    const current = headings.findLastIndex((at) => at?.offsetParent && at.getBoundingClientRect().top < line);
    if (current === marked) return;
    links[marked]?.removeAttribute("aria-current");
    links[(marked = current)]?.setAttribute("aria-current", "location");
    // A rail taller than the window scrolls to keep up.
    rail.scrollTop = links[current]?.offsetTop - rail.clientHeight / 2;
  };
  for (const type of ["scroll", "resize", "pageshow"]) addEventListener(type, mark, { passive: true });
}

// Pointing at a coloured term dims every mark of another colour, in the panels that use its own.
// The axes' labels stay.
export function enableTerms() {
  const rule = create("style");
  document.head.append(rule);
  /** @type {string | null | undefined} */
  let lit;
  /** @param {Event} event */
  const light = (event) => {
    const colour = targetOf(event).closest("[data-term]")?.getAttribute("data-term");
    if (colour === lit) return;
    const own = `[fill="var(--${colour})"], [stroke="var(--${colour})"]`;
    const others = `.marks:has(${own}) :is(path, line, text):not(${own}, text[fill="var(--muted)"])`;
    lit = colour;
    rule.textContent = colour ? `${others} { opacity: 0.2 }` : "";
  };
  for (const type of ["pointerover", "focusin"]) addEventListener(type, light);
  // Keys reach the terms of a caption, which has its figure beside it.
  for (const term of all("figcaption [data-term]")) term.tabIndex = 0;
}

export function enablePredictions() {
  for (const choice of all(".choice")) {
    choice.addEventListener("change", () => announce(one(".feedback", choice).textContent));
  }
}

// Paper gets every fold open: not all browsers let a style open one.
export function enablePrinting() {
  /** @type {HTMLDetailsElement[]} */
  const closed = [];
  addEventListener("beforeprint", () => {
    closed.push(.../** @type {HTMLDetailsElement[]} */ (all(".fold:not([open])")));
    for (const fold of closed) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of closed.splice(0)) fold.open = false;
  });
}
