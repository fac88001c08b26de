// Keeps the author's place across a reload. The preview server puts this before client.js.

const PLACE = `planches-preview ${location.pathname}`;
const BLOCKS = "h1, h2, h3, h4, h5, h6, p, li, dt, dd, tr, pre, summary, figure, img, math[display=block]";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const frame = () => new Promise(requestAnimationFrame);

// An element's words, less the live values, which change with the settings.
function words(element) {
  const copy = element.cloneNode(true);
  for (const value of all("output", copy)) value.remove();
  return (copy.alt ?? copy.textContent).trim().slice(0, 200);
}

// Elements by a name that outlives edits elsewhere: their words, and which time these occur.
function named(selector, name) {
  const counts = new Map();
  return new Map(
    all(selector).map((element) => {
      const text = name(element);
      counts.set(text, (counts.get(text) ?? 0) + 1);
      return [`${counts.get(text)} ${text}`, element];
    }),
  );
}

const blocks = () => named(`main :is(${BLOCKS}):not(figure *)`, (block) => block.id || words(block));
const folds = () => named("main details", (fold) => words(fold.querySelector("summary") ?? fold));
const choices = () => named("main input[type=radio]:not(form *)", (input) => words(input.labels[0] ?? input));

// Whether an element is shown, and moves with the page: the table of contents does not.
function scrolls(element) {
  if (!element?.getClientRects().length || element.closest("details:not([open]) > :not(summary)")) return false;
  for (let box = element; box; box = box.parentElement) {
    if (["sticky", "fixed"].includes(getComputedStyle(box).position)) return false;
  }
  return true;
}

// What is on screen, then what is above, then the rest: the first that an edit spares is kept still.
function anchors() {
  const shown = [...blocks()].filter(([, block]) => scrolls(block));
  const tops = shown.map(([name, block]) => [name, block.getBoundingClientRect().top]);
  const above = tops.filter(([, top]) => top < 0).reverse();
  return [...tops.filter(([, top]) => top >= 0 && top < innerHeight), ...above, ...tops];
}

let carried = []; // the settings from before the last reload
let restoring = false;

function untouched(input) {
  if (input.type === "range") return input.value === input.defaultValue;
  return input.options ? input.selectedOptions[0].defaultSelected : input.defaultChecked;
}

// The address holds positions, which an edit of a control's values shifts. This is what they show.
// An untouched control follows its plate's opening value, unless the author had chosen that one.
function settings() {
  const chosen = new Set(carried.map((setting) => JSON.stringify(setting)));
  return all("figure[data-plate] form :is(input[aria-valuetext], input[type=radio]:checked, select)").flatMap((input) => {
    const setting = {
      plate: input.closest("figure").dataset.plate,
      name: input.name,
      text: input.getAttribute("aria-valuetext") ?? words(input.selectedOptions?.[0] ?? input.labels[0]),
    };
    return untouched(input) && !chosen.has(JSON.stringify(setting)) ? [] : [setting];
  });
}

// The number that a slider shows, written as −1,25 or 3 × 10⁻⁴.
function numberIn(text) {
  const plain = text.replace(/\s/g, "").replace(/(×)?10(?=[⁻⁰¹²³⁴-⁹])/, (_, times) => (times ? "e" : "1e"));
  return parseFloat(plain.normalize("NFKC").replaceAll("−", "-").replace(",", "."));
}

async function restoreSetting({ plate, name, text }) {
  const figure = document.querySelector(`figure[data-plate="${CSS.escape(plate)}"]`);
  const inputs = figure ? all(`form [name="${CSS.escape(name)}"]`, figure) : [];
  const [first] = inputs;
  if (!first) return;
  const choose = (input, change) => Object.assign(input, change).dispatchEvent(new Event("input", { bubbles: true }));
  if (first.type === "radio") {
    const same = inputs.find((input) => words(input.labels[0]) === text);
    return same && choose(same, { checked: true });
  }
  if (first.options) {
    const same = [...first.options].find((option) => words(option) === text);
    return same && choose(first, { value: same.value });
  }
  if (!first.hasAttribute("aria-valuetext")) return;

  // Only the plate knows what a slider's positions show, so they are tried, the nearest first.
  const start = +first.value;
  const positions = Array.from({ length: +first.max + 1 }, (_, i) => i);
  let best = { position: start, gap: Infinity };
  for (const position of positions.sort((a, b) => Math.abs(a - start) - Math.abs(b - start))) {
    choose(first, { value: position });
    const asleep = () => !figure.hasAttribute("data-ready") && first.value !== first.defaultValue;
    do await frame();
    while (asleep());
    const shown = first.getAttribute("aria-valuetext");
    const gap = shown === text ? 0 : Math.abs(numberIn(shown) - numberIn(text)) + Number.MIN_VALUE;
    if (gap < best.gap) best = { position, gap };
    if (gap === 0) return;
  }
  choose(first, { value: best.position });
}

// Open folds, tabs and answers decide the page's height, so they are kept with the scroll.
function savePlace() {
  const place = {
    anchors: scrollY ? anchors() : [],
    top: scrollY,
    open: [...folds()].map(([name, fold]) => [name, fold.open]),
    chosen: [...choices()].filter(([, choice]) => choice.checked).map(([name]) => name),
    settings: restoring ? carried : settings(),
  };
  sessionStorage.setItem(PLACE, JSON.stringify(place));
  history.scrollRestoration = "manual";
}

async function restorePlace() {
  const place = JSON.parse(sessionStorage.getItem(PLACE));
  if (!place) return;
  sessionStorage.removeItem(PLACE);
  [carried, restoring] = [place.settings, true];
  document.documentElement.dataset.restoring = "";
  const [fold, choice, block] = [folds(), choices(), blocks()];
  for (const [name, open] of place.open) fold.get(name)?.toggleAttribute("open", open);
  for (const name of place.chosen) choice.get(name)?.click();
  const [name, top] = place.anchors.find(([name]) => scrolls(block.get(name))) ?? [];
  const scroll = () => {
    const to = name ? scrollY + block.get(name).getBoundingClientRect().top - top : place.top;
    scrollTo({ top: Math.round(to), behavior: "instant" });
  };
  scroll();
  // Again once images have their size, and the browser has gone to the address's anchor.
  await new Promise((resolve) => addEventListener("load", resolve));
  scroll();
  // Any sooner, the browser would go back to the old offset.
  addEventListener("beforeunload", () => sessionStorage.getItem(PLACE) || (history.scrollRestoration = "auto"));
  await Promise.all(place.settings.map(restoreSetting));
  restoring = false;
  delete document.documentElement.dataset.restoring;
}
