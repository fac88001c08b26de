// A cross-reference, citation, note or glossary term shows its target in place.

const PREVIEW_DELAY = 200; // milliseconds, so that a pointer on its way elsewhere opens nothing

function previewOf(link) {
  if (!link?.closest("main") || link.closest(".contents, .preview, .endmatter")) return null;
  const href = link.getAttribute("href") ?? "";
  const template = all("template[data-preview]").find((t) => t.dataset.preview === href);
  if (template) return [template.content.cloneNode(true)];
  const target = href.startsWith("#") && elementAt(href);
  if (!target) return null;
  const sources = target.matches(".plate")
    ? [target.querySelector("figcaption"), target.querySelector("svg")]
    : target.matches("h2, h3, h4")
      ? [target, ...all(`#${CSS.escape(target.id)} + :is(p, .question)`)]
      : [target];
  return sources.map((source) => {
    const copy = source.cloneNode(true);
    const piece = copy.tagName === "svg" ? copy : create("div", {}, ...copy.childNodes);
    for (const element of all("[id]", piece)) element.removeAttribute("id");
    for (const element of all(".return", piece)) element.remove();
    return piece;
  });
}

function enablePreviews() {
  let shown, box, timer, touched;
  const close = () => {
    clearTimeout(timer);
    box?.remove();
    shown?.removeAttribute("aria-describedby");
    shown = box = null;
  };
  const open = (link) => {
    if (link === shown) return false;
    close();
    const pieces = previewOf(link);
    if (!pieces) return false;
    box = create("div", { class: "preview", id: "planches-preview", role: "tooltip" }, ...pieces);
    if (touched) box.append(create("a", { href: link.getAttribute("href") }, "Suivre le lien"));
    const host = link.closest(".projected") ?? document.querySelector("main");
    host.append(box);
    (shown = link).setAttribute("aria-describedby", box.id);
    const [at, origin] = [link.getBoundingClientRect(), box.getBoundingClientRect()];
    const left = Math.max(8, Math.min(at.left - 24, document.documentElement.clientWidth - origin.width - 8));
    const below = at.bottom + origin.height + 8 < innerHeight || 2 * at.top < innerHeight;
    const top = below ? at.bottom + 6 : at.top - origin.height - 6;
    box.style.translate = `${left - origin.left}px ${top - origin.top}px`;
    return true;
  };

  addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"), true);
  addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    clearTimeout(timer);
    if (!box?.contains(target)) timer = setTimeout(() => open(target.closest("a")), PREVIEW_DELAY);
  });
  addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible") && !box?.contains(target)) open(target.closest("a"));
  });
  addEventListener("keydown", (event) => {
    touched = false;
    if (event.key === "Escape") close();
  });
  // A finger cannot hover: its first tap previews, and its second follows the link.
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (touched && link && !box?.contains(link) && open(link)) event.preventDefault();
    else if (link || !box?.contains(event.target)) setTimeout(close);
  });
}
