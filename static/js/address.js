// The address keeps the settings, as ?plate.input=value. The fragment is left to section anchors.

const plates = [];
let knownSettings; // as last read from the address, or written to it

function addressWithSettings() {
  const address = new URL(location.href);
  for (const { name, state, opening } of plates) {
    for (const [input, value] of Object.entries(state)) {
      if (value === opening[input]) address.searchParams.delete(`${name}.${input}`);
      else address.searchParams.set(`${name}.${input}`, value);
    }
  }
  return address;
}

function linkTo(plate) {
  return Object.assign(addressWithSettings(), { hash: plate.figure.id });
}

// The links that are on show, to be copied by hand. Each holds the settings of every plate.
function refreshLinks() {
  for (const plate of plates) if (plate.linkField) plate.linkField.value = linkTo(plate).href;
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

// An anchor in a closed tab or fold opens it.
function revealAnchor() {
  const target = elementAt(location.hash);
  if (!target?.closest(".tab-body, .fold")) return;
  for (let box = target; box; box = box.parentElement) {
    if (box.matches(".fold")) box.open = true;
    if (box.matches(".tab-body")) box.previousElementSibling.control.checked = true;
  }
  target.scrollIntoView();
}

function enableAddress() {
  // What the reader set while the page was still loading is kept.
  if ((knownSettings = location.search)) restoreSettings();
  else for (const plate of plates) plate.changed(false);
  addEventListener("popstate", () => location.search === knownSettings || restoreSettings());
  addEventListener("hashchange", revealAnchor);
  revealAnchor();
  addEventListener("click", (event) => {
    const href = event.target.closest("a")?.getAttribute("href");
    // A link followed just after a change must carry that change.
    if (href) writeAddress();
    // A frame given as text would look for its anchors in the page around it.
    if (location.protocol === "about:" && href?.[0] === "#" && !event.defaultPrevented) {
      event.preventDefault();
      location.hash = href;
    }
  });
}
