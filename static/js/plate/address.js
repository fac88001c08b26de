// The address keeps the settings, as ?plate.input=value. The fragment is left to section anchors.

import { parsed, settled, targetOf } from "../page/dom.js";
import { accepts } from "./controls.js";
import { plates } from "./plates.js";
/** @import { Plate } from "./plate.js" */

let knownSettings = ""; // as last read from the address, or written to it

function addressWithSettings() {
  const address = new URL(location.href);
  for (const { name, state, opening } of plates) {
    for (const [input, value] of Object.entries(state)) {
      if (value === opening[input]) address.searchParams.delete(`${name}.${input}`);
      else address.searchParams.set(`${name}.${input}`, `${value}`);
    }
  }
  return address;
}

/** @param {Plate} plate */
export function linkTo(plate) {
  return Object.assign(addressWithSettings(), { hash: plate.figure.id });
}

function writeAddress() {
  try {
    const { href } = addressWithSettings();
    if (href !== location.href) history.replaceState(history.state, "", href);
    knownSettings = location.search;
  } catch {
    // A sandboxed frame may not change its address; the plates work all the same.
  }
}

// Browsers limit how often a page may rewrite its address.
const rememberSettings = settled(() => parsed.then(writeAddress), 200);

// An unknown or out-of-range value leaves its input as it opens.
function restoreSettings() {
  const given = new URLSearchParams((knownSettings = location.search));
  for (const plate of plates) {
    const values = { ...plate.opening };
    for (const input of Object.keys(values)) {
      const value = Number(given.get(`${plate.name}.${input}`)?.trim() || NaN);
      if (accepts(plate.form, input, value)) values[input] = value;
    }
    plate.set(values, false);
  }
}

export function enableAddress() {
  for (const plate of plates) plate.addEventListener("change", rememberSettings);
  // What the reader set while the page was still loading is kept.
  if ((knownSettings = location.search)) {
    restoreSettings();
  } else {
    for (const plate of plates) plate.changed(false);
    if (addressWithSettings().search) rememberSettings();
  }
  addEventListener("popstate", () => location.search === knownSettings || restoreSettings());
  // A link followed just after a change must carry that change.
  addEventListener("click", (event) => targetOf(event).closest("a[href]") && writeAddress());
}
