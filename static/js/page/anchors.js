// Links within the page.

import { elementAt, parentOf, targetOf } from "./dom.js";

// An anchor in a closed tab or fold opens it.
function revealAnchor() {
  const target = elementAt(location.hash);
  if (!target?.closest(".tab-body, .fold")) return;
  for (let box = target; box !== document.body; box = parentOf(box)) {
    if (box.matches(".fold")) box.toggleAttribute("open", true);
    const tab = box.matches(".tab-body") && box.previousElementSibling?.querySelector("input");
    if (tab) tab.checked = true;
  }
  target.scrollIntoView();
}

export function enableAnchors() {
  addEventListener("hashchange", revealAnchor);
  revealAnchor();
  // A frame given as text would look for its anchors in the page around it.
  if (location.protocol !== "about:") return;
  addEventListener("click", (event) => {
    const href = targetOf(event).closest("a")?.getAttribute("href");
    if (href?.[0] !== "#" || event.defaultPrevented) return;
    event.preventDefault();
    location.hash = href;
  });
}
