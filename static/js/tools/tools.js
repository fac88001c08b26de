// The row of tools under each plate.

import { all, announce, create, one, parentOf, pause } from "../page/dom.js";
import { linkTo } from "../plate/address.js";
import { WORDS } from "../text/words.js";
import { download } from "./exports.js";
import { numbersIn } from "./numbers.js";
import { isProjecting, project, stopProjecting } from "./projector.js";
/** @import { Plate } from "../plate/plate.js" */

/** @type {Map<Plate, HTMLInputElement>} The links that are on show, to be copied by hand. */
const linkFields = new Map();

// Each holds the settings of every plate.
function refreshLinks() {
  for (const [plate, field] of linkFields) field.value = linkTo(plate).href;
}

/**
 * @param {Plate} plate
 * @param {HTMLElement} button
 */
async function copyLink(plate, button) {
  plate.rest();
  const { href } = linkTo(plate);
  try {
    await navigator.clipboard.writeText(href);
    announce(WORDS.copied);
    const label = (button.dataset.label ??= button.textContent);
    button.style.width = `${button.offsetWidth + 1}px`;
    button.textContent = WORDS.copied;
    await pause(1500);
    button.textContent = label;
    button.style.width = "";
  } catch {
    // The clipboard is closed to this page: show the link, selected, to copy by hand.
    const field = linkFields.get(plate) ?? create("input", { class: "link", readonly: "", "aria-label": WORDS.toCopy });
    linkFields.set(plate, parentOf(button).appendChild(field));
    refreshLinks();
    field.select();
  }
}

/** @param {Plate} plate */
export function enableTools(plate) {
  const box = one(".numbers", plate.figure);
  const showNumbers = numbersIn(box, plate);
  plate.addEventListener("draw", () => plate.previewed || showNumbers());
  plate.addEventListener("change", refreshLinks);
  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const actions = {
    reset: () => plate.reset(),
    link: (button) => copyLink(plate, button),
    project: () => (isProjecting() ? stopProjecting() : project(plate)),
    numbers(button) {
      box.hidden = !box.hidden;
      button.setAttribute("aria-expanded", `${!box.hidden}`);
      plate.load();
      showNumbers();
      if (isProjecting() && !box.hidden) box.scrollIntoView({ block: "nearest" });
    },
  };
  for (const button of all("[data-tool]", plate.figure)) {
    const { tool = "" } = button.dataset;
    button.addEventListener("click", () => (tool in actions ? actions[tool](button) : download(plate, tool)));
  }
  // The page carries the data, so this link also works when the page travels alone.
  for (const link of all("a").filter((a) => a.getAttribute("href")?.replace(/^(\.\.\/)+/, "") === `data/${plate.name}.json`)) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      download(plate, "json");
    });
  }
}
