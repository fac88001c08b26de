// What a plate shows now, in words and numbers. Every file and table is made from this.

import { all, one } from "../page/dom.js";
import { wordingOf } from "../text/wording.js";
import { filled, WORDS } from "../text/words.js";
/** @import { Panel } from "../drawing/panel.js" */
/** @import { Plate } from "../plate/plate.js" */

/** @param {Plate} plate */
function settingsOf({ figure }) {
  return all(".settings [data-shown]", figure).map((shown) => ({
    name: shown.dataset.shown,
    label: (shown.previousSibling?.nodeValue ?? "").replace(/\s?:\s$/, ""),
    text: shown.textContent,
  }));
}

/** @param {Plate} plate */
export const settingsLine = (plate) =>
  settingsOf(plate).map(({ label, text }) => filled(WORDS.labelled, { label, value: text }));

/** @param {Plate} plate */
function readoutsOf({ figure }) {
  return all(".readouts :is(li, p:not(li *), tr, summary)", figure).map((sentence) => {
    const label = sentence.querySelector(":scope > .label");
    const rest = [...sentence.childNodes].filter((node) => node !== label);
    return { label: label ? wordingOf(label) : "", text: wordingOf(...(label ? rest : [sentence])) };
  });
}

/**
 * A panel's table: the last of its variants whose condition holds, else its own.
 * @param {Panel} panel
 */
function tableOf({ plan, graph, title }) {
  const columns = plan.variants?.findLast(([when]) => graph.get(when).data[0])?.[1] ?? plan.table;
  return {
    title: title.textContent,
    headings: columns.map(([heading]) => (typeof heading === "string" ? heading : graph.get(heading).data[0])),
    rows: graph.rows(columns.map(([, place]) => place)).map((row) => Object.values(row)),
  };
}

/** @param {Plate} plate */
export const tablesOf = ({ panels, tables }) => [
  ...panels.filter(({ plan }) => plan.table.length).map(tableOf),
  ...tables.map((table) => table()),
];

/** @param {Node} node */
const isKicker = (node) => node instanceof Element && node.matches(".kicker");

/** @param {Plate} plate */
export function summaryOf(plate) {
  const { figure } = plate;
  const [number, ...caption] = one("figcaption", figure).childNodes;
  /** @param {Element} heading */
  const before = (heading) => heading.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_FOLLOWING;
  const heading = all("h1, h2, h3").findLast(before)?.childNodes ?? [];
  return {
    title: `${wordingOf(number)} ${wordingOf(...[...heading].filter((node) => !isKicker(node)))}`,
    page: document.title,
    caption: wordingOf(...caption),
    settings: settingsOf(plate),
    readouts: readoutsOf(plate),
  };
}
