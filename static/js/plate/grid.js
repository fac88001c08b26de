// An editable table: its keys, pasting, copying a column, and its copy for paper and files.

import { all, announce, one, parentOf, setText } from "../page/dom.js";
import { filled } from "../text/words.js";
import { ARROWS } from "./arrows.js";
import { kept, rangeOf, typed, written } from "./cell.js";
/** @import { Plate } from "./plate.js" */

const NUDGES = 40; // from one bound to the other

/**
 * @param {Plate} plate
 * @param {HTMLElement} grid
 */
function enableGrid(plate, grid) {
  const cells = all("tbody tr", grid).map((row) => /** @type {HTMLInputElement[]} */ (all("input", row)));
  const inputs = cells.flat();
  const copy = one(`[data-copy="${grid.dataset.grid}"]`, plate.figure);
  const [headings, rows] = ["thead th", "tbody th"].map((part) => all(part, copy).map((th) => th.textContent));
  const advice = one(".advice", grid);
  /** @param {HTMLInputElement} input */
  const valueOf = (input) => plate.state[input.name];
  /** @param {[HTMLInputElement, number][]} values */
  const set = (values) => plate.set(Object.fromEntries(values.map(([input, value]) => [input.name, value])));
  /** @type {HTMLInputElement | undefined} */
  let refused;
  /** @param {HTMLInputElement} [wrong] The cell that cannot hold what it was given. */
  const advise = (wrong) => {
    refused?.removeAttribute("aria-invalid");
    (refused = wrong)?.setAttribute("aria-invalid", "true");
    const [low, high] = wrong ? rangeOf(wrong).map(written) : [];
    const words = wrong ? filled(advice.dataset.words ?? "", { low, high }) : "";
    if (setText(advice, words) && words) announce(words);
  };

  /** @type {(input: HTMLInputElement, i: number, j: number) => void} */
  const enableCell = (input, i, j) => {
    const take = () => {
      kept.set(input, valueOf(input));
      input.select();
    };
    // Written in the page, these would weigh more than the rest of the table.
    input.setAttribute("aria-label", `${rows[i]}, ${headings[j + 1]}`);
    input.onfocus = take;
    input.onblur = () => set([[input, valueOf(input)]]) || refresh();
    // A blank or a sign alone is a number on its way.
    input.oninput = () => {
      const wrong = isNaN(typed(input)) && !/^[-−+]?[.,]?$/.test(input.value);
      advise(wrong ? input : undefined);
    };
    input.onkeydown = (event) => {
      const { key, shiftKey } = event;
      const [right, down] = key === "Enter" ? [0, shiftKey ? -1 : 1] : (ARROWS[key] ?? []);
      const [low, high, step] = rangeOf(input);
      // Sideways, the caret first goes to the end of the text.
      const atEdge = right < 0 ? !input.selectionStart : input.selectionEnd === input.value.length;
      if (key === "Escape" && input.value !== written(kept.get(input) ?? NaN)) {
        set([[input, kept.get(input) ?? 0]]);
      } else if (down && shiftKey && key !== "Enter") {
        set([[input, valueOf(input) - down * Math.max(step, (high - low) / NUDGES)]]);
      } else if (down || (right && atEdge && !shiftKey)) {
        set([[input, valueOf(input)]]);
        cells[i + down]?.[j + right]?.focus();
      } else return;
      event.preventDefault();
      refresh();
      if (input.matches(":focus")) take();
    };
    // Cells from a spreadsheet land from here on, as far as the table goes: all of them, or none.
    input.onpaste = (event) => {
      const text = event.clipboardData?.getData("text").replace(/[\r\n]+$/, "") ?? "";
      if (!/[\t\n]/.test(text)) return;
      event.preventDefault();
      /** @type {[HTMLInputElement, number][]} */
      const values = [];
      text.split("\n").forEach((line, down) =>
        line.split("\t").forEach((words, right) => {
          const cell = cells[i + down]?.[j + right];
          if (cell && words.trim()) values.push([cell, typed(cell, words)]);
        }),
      );
      const wrong = values.find(([, value]) => isNaN(value));
      if (!wrong) set(values);
      advise(wrong?.[0]);
    };
  };
  cells.forEach((row, i) => row.forEach((input, j) => enableCell(input, i, j)));

  const menus = /** @type {HTMLSelectElement[]} */ (all("select", grid));
  for (const menu of menus) {
    // A column is never copied onto itself: the other menu steps aside.
    menu.onchange = () => {
      const other = menus[+(menu === menus[0])];
      if (other.selectedIndex === menu.selectedIndex) other.selectedIndex = +!menu.selectedIndex;
    };
  }
  for (const button of all("[data-share]", grid)) {
    button.onclick = () => {
      const [from, onto] = menus.map((menu) => menu.selectedIndex);
      set(
        cells.map((row) => {
          const [goal, step] = [valueOf(row[from]), rangeOf(row[onto])[2]];
          // Rounding towards the goal lets halving reach it.
          const left = ((valueOf(row[onto]) - goal) / step) * (1 - Number(button.dataset.share));
          return [row[onto], goal + step * Math.trunc(+left.toFixed(6))];
        }),
      );
    };
  }

  const copies = all("td", copy);
  const known = inputs.map(valueOf);
  function refresh() {
    inputs.forEach((input, k) => {
      const value = valueOf(input);
      if (value === known[k]) return;
      setText(copies[k], written((known[k] = value)));
      parentOf(input).classList.toggle("edited", value !== plate.opening[input.name]);
    });
    // A reset or a drag may have replaced what was wrong.
    if (refused && !isNaN(typed(refused))) advise();
  }
  plate.addEventListener("change", refresh);
  plate.tables.push(() => ({
    title: one("caption", copy).textContent,
    headings,
    rows: rows.map((name, i) => [name, ...cells[i].map(valueOf)]),
  }));
}

/** @param {Plate} plate */
export function enableGrids(plate) {
  for (const grid of all("[data-grid]", plate.form)) enableGrid(plate, grid);
}
