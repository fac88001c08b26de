"""The audit of a page's formulas, in a tab of any browser."""

UNFOLD = """async () => {
  for (const fold of document.querySelectorAll(".fold")) fold.open = true;
  for (const e of document.querySelectorAll(".tab-body, .feedback")) e.style.display = "block";
  document.body.offsetWidth;
  await document.fonts.ready;
}"""
# A formula may scroll only by as much as its own signs are wider than its box.
FORMULA_FAULTS = """() => [...document.querySelectorAll("main math")].flatMap(math => {
  const signs = [...math.querySelectorAll("mi, mn, mo, mtext")]
    .map(e => e.getBoundingClientRect()).filter(box => box.width && box.height);
  if (!math.getClientRects().length) return [];
  const [left, top] = ["left", "top"].map(side => Math.min(...signs.map(box => box[side])));
  const [right, bottom] = ["right", "bottom"].map(side => Math.max(...signs.map(b => b[side])));
  const holder = math.closest(".scroll") ?? document.body, box = holder.getBoundingClientRect();
  const own = holder === math.parentNode, [width, room] = [right - left, holder.scrollWidth];
  const off = Math.abs(left + right - box.left - box.right) / 2;
  const faults = {
    "draws nothing": !signs.length,
    "is cut": left < box.left - 1 || right > box.left + room + 1
      || top < box.top - 1 || bottom > box.bottom + 1,
    "scrolls for nothing": own && room > Math.max(holder.clientWidth + 2, width + 40),
    "is off centre": holder.matches(".formula") && !math.querySelector("mtable[style]")
      && width < box.width - 24 && off > 12,
  };
  return Object.keys(faults).filter(f => faults[f]).map(f => `${math.textContent} ${f}`);
})"""


def formula_faults(tab):
    tab.js(UNFOLD)
    wide = tab.js(FORMULA_FAULTS)
    tab.resize(340, 700)
    return wide + [f"on a phone, {fault}" for fault in tab.js(FORMULA_FAULTS)]
