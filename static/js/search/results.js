// The search page: its field, its results, and the keys that move between them.

import { all, announce, create, one, settled, targetOf } from "../page/dom.js";
import { excerptOf, hitsIn, searcher, termsOf } from "./matching.js";

const BATCH = 30; // results added at a time

/** @returns {import("./matching.js").Passage[]} */
function readPassages() {
  /** @type {[string, string[][]][]} */
  const pages = JSON.parse(one("[data-passages]").textContent ?? "");
  return pages.flatMap(([file, passages]) =>
    passages.map(([anchor, kind, title, text]) => ({
      address: anchor ? `${file}#${encodeURIComponent(anchor)}` : file,
      page: anchor ? passages[0][2] : "",
      kind,
      title,
      text,
    })),
  );
}

/**
 * @param {string} text
 * @param {import("./matching.js").Term[]} terms
 */
function marked(text, terms) {
  let at = 0;
  const pieces = hitsIn(text, terms).flatMap(({ start, end }) => {
    const before = text.slice(at, start);
    at = end;
    return [before, create("mark", {}, text.slice(start, end))];
  });
  return [...pieces, text.slice(at)];
}

/**
 * @param {import("./matching.js").Passage} passage
 * @param {import("./matching.js").Term[]} terms
 */
function result({ address, page, kind, title, text }, terms) {
  const place = [title && kind, page].filter(Boolean).join(" · ");
  return create(
    "li",
    {},
    create("span", { class: "kicker" }, place),
    create("a", { href: address }, ...marked(title || kind || page, terms)),
    create("p", {}, ...marked(excerptOf(text, terms), terms)),
  );
}

export function enableSearch() {
  const form = one(".search");
  /** @type {HTMLInputElement} */
  const field = one("input", form);
  const [list, count, more] = [one(".results"), one(".found"), one(".more-results")];
  const words = JSON.parse(form.dataset.words ?? "");
  const search = searcher(readPassages());
  let addBatch = () => {};

  // Safari refuses an address that changes at every key.
  const remember = () => history.replaceState(null, "", `#${new URLSearchParams({ q: field.value })}`);
  const afterTyping = settled(() => {
    announce(count.textContent ?? "");
    remember();
  }, 400);

  function show() {
    const terms = termsOf(field.value, words);
    const found = search(terms, field.value);
    const said = ([words.nothing, words.single][found.length] ?? words.several).replace("{count}", found.length);
    count.textContent = terms.length ? said : "";
    one(".all-pages").hidden = found.length > 0;
    list.replaceChildren();
    addBatch = () => {
      list.append(...found.splice(0, BATCH).map((passage) => result(passage, terms)));
      more.hidden = !found.length;
    };
    addBatch();
  }

  function restore() {
    field.value = new URLSearchParams(location.hash.slice(1) || location.search).get("q") ?? field.value;
    show();
  }

  field.addEventListener("input", () => {
    show();
    afterTyping();
  });
  // Enter leaves the field, which puts a phone's keyboard away.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.focus();
  });
  list.addEventListener("click", remember);
  more.addEventListener("click", () => {
    const shown = list.children.length;
    addBatch();
    all("a", list)[shown].focus();
  });
  one("main").addEventListener("keydown", (event) => {
    const stops = [field, ...all("a", list)];
    const at = stops.indexOf(targetOf(event));
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Escape: at ? 0 : -1 }[event.key];
    if (at < 0 || next === undefined || !stops[next]) return;
    event.preventDefault();
    stops[next].focus();
  });
  addEventListener("hashchange", restore);
  restore();
}
