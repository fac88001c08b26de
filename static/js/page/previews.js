// A cross-reference, citation, note or glossary term shows its target in place.

import { WORDS } from "../text/words.js";
import { all, create, elementAt, one, targetOf } from "./dom.js";

const PREVIEW_DELAY = 200; // milliseconds, so that a pointer on its way elsewhere opens nothing

/** @type {{link: Element, box: HTMLElement} | null} */
let previewed = null;
let previewTimer = 0;

/** @param {Element} source */
function copyForPreview(source) {
  const copy = /** @type {Element} */ (source.cloneNode(true));
  for (const element of all("[id]", copy)) element.removeAttribute("id");
  for (const element of all(".return", copy)) element.remove();
  return copy.localName === "svg" ? copy : create("div", {}, ...copy.childNodes);
}

/** @param {Element} link */
function previewOf(link) {
  if (!link.closest("main") || link.closest(".contents, .preview, .endmatter")) return null;
  const href = link.getAttribute("href") ?? "";
  /** @type {HTMLTemplateElement[]} */
  const templates = all("template[data-preview]");
  const template = templates.find((t) => t.dataset.preview === href);
  if (template) {
    const piece = create("div", {}, template.content.cloneNode(true));
    // Its anchors are those of the page that it comes from.
    for (const inner of all("a[href^='#']", piece)) {
      inner.setAttribute("href", href.split("#")[0] + inner.getAttribute("href"));
    }
    return [piece];
  }
  const target = href.startsWith("#") && elementAt(href);
  if (!target) return null;
  if (target.matches(".plate")) {
    const shown = all(".drawing", target).filter((drawing) => getComputedStyle(drawing).display !== "none");
    const drawings = shown.map((drawing) => copyForPreview(one("svg", drawing)));
    return [copyForPreview(one("figcaption", target)), create("div", { class: "drawings" }, ...drawings)];
  }
  const lead = target.matches("h2, h3, h4") ? all(`#${CSS.escape(target.id)} + :is(p, .question)`) : [];
  return [target, ...lead].map(copyForPreview);
}

/**
 * Under the link if it fits there; else on the roomier side, and no taller than that room.
 * @param {HTMLElement} box
 * @param {Element} link
 */
function placePreview(box, link) {
  const { clientWidth, clientHeight } = document.documentElement;
  const at = link.getBoundingClientRect();
  const [above, under] = [at.top - 14, Math.min(clientHeight, innerHeight) - at.bottom - 14];
  const below = box.offsetHeight <= under || under >= above;
  box.style.setProperty("max-height", `${below ? under : above}px`);
  const origin = box.getBoundingClientRect();
  const left = Math.max(8, Math.min(at.left - 24, clientWidth - origin.width - 8));
  const top = below ? at.bottom + 6 : at.top - origin.height - 6;
  box.style.translate = `${left - origin.left}px ${top - origin.top}px`;
}

// Says whether one was open.
export function closePreview() {
  clearTimeout(previewTimer);
  if (!previewed) return false;
  previewed.box.remove();
  previewed.link.removeAttribute("aria-describedby");
  previewed = null;
  return true;
}

/**
 * Says whether this has opened one.
 * @param {Element | null} link
 */
function openPreview(link, touched = false) {
  if (link === previewed?.link) return false;
  closePreview();
  const pieces = link && previewOf(link);
  if (!link || !pieces) return false;
  const box = create("div", { class: "preview", id: "planches-preview", role: "tooltip" }, ...pieces);
  if (touched) box.append(create("a", { href: link.getAttribute("href") ?? "" }, WORDS.follow));
  (link.closest(".projected") ?? one("main")).append(box);
  link.setAttribute("aria-describedby", box.id);
  placePreview(box, link);
  previewed = { link, box };
  // Asks for Escape, which the browser would otherwise take to leave full screen.
  if (document.fullscreenElement) navigator.keyboard?.lock?.(["Escape"]).catch(() => {});
  return true;
}

export function enablePreviews() {
  let touched = false;
  /** @param {Element} element */
  const inside = (element) => previewed?.box.contains(element);
  addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"), true);
  addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    const target = targetOf(event);
    clearTimeout(previewTimer);
    if (!inside(target)) previewTimer = setTimeout(() => openPreview(target.closest("a")), PREVIEW_DELAY);
  });
  addEventListener("focusin", (event) => {
    const target = targetOf(event);
    if (target.matches(":focus-visible") && !inside(target)) openPreview(target.closest("a"));
  });
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    touched = false;
    if (event.key === "Escape" && closePreview()) event.preventDefault();
  };
  addEventListener("keydown", onKey, true);
  // A finger cannot hover: its first tap previews, and its second follows the link.
  addEventListener("click", (event) => {
    const link = targetOf(event).closest("a");
    if (touched && link && !inside(link) && openPreview(link, true)) event.preventDefault();
    else if (link || !inside(targetOf(event))) setTimeout(closePreview);
  });
}
