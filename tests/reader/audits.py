"""What every page owes its readers. Each audit returns its faults, as sentences."""

import shutil
import subprocess
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import LABEL_FAULTS, awake

from planches.site.build import Site

ROOT = Path(__file__).parents[2]
PAGES = Site.at(ROOT).pages()
PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True}
_PRINTED_WIDTH = 703  # A4 less its margins, in CSS pixels

_UNFOLD = """() => {
  for (const fold of document.querySelectorAll(".fold")) fold.open = true;
  for (const e of document.querySelectorAll(".tab-body, .feedback")) e.style.display = "block";
  return [...document.querySelectorAll("figure[data-plate]")].map(figure => figure.dataset.plate);
}"""

_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter(e => e.checkVisibility() && !e.matches(".skip"))
  .filter(e => getComputedStyle(e).display !== "inline")
  // A click on a label is one on its input.
  .map(e => [e.name || e.textContent, e.closest(".toggle, .choice label") ?? e])
  .map(([name, e]) => [name, e.getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.9)
  .map(([name, box]) => `the target "${name}" is ${box.width} by ${box.height} px`)"""

# A crowded plate may scroll down to its readouts, but not to its panels or controls.
PROJECTOR_FAULTS = """figure => {
  const shown = s => [...figure.querySelectorAll(s)].filter(e => e.getClientRects().length);
  const size = e => parseFloat(getComputedStyle(e).fontSize)
    * (e.ownerSVGElement ? e.ownerSVGElement.getScreenCTM().a : 1);
  const small = shown("text, figcaption, .label, .panel-title, output, select, button, th, td")
    .filter(e => size(e) < 16);
  const off = shown(".marks, .control, .others").filter(e => {
    const box = e.getBoundingClientRect();
    return box.top < 0 || box.bottom > innerHeight + 1 || box.right > innerWidth;
  });
  const reached = shown(".marks, .others button").length === +figure.dataset.panels;
  return [
    ...small.slice(0, 1).map(e => `projected, "${e.textContent}" is ${size(e)} px`),
    ...off.map(e => `projected, a ${e.getAttribute("class")} is off the screen`),
    ...reached ? [] : ["projected, a panel cannot be reached"],
  ];
}"""

# Each drawing in turn is scrolled to the foot of the screen: the controls must sit above it.
_CONTROLS_IN_SIGHT = """figure => [...figure.querySelectorAll(".marks")].flatMap((svg, n) => {
  if (!figure.querySelector(".control") || !svg.getClientRects().length) return [];
  scrollBy(0, svg.getBoundingClientRect().bottom - innerHeight);
  const box = figure.querySelector(".controls").getBoundingClientRect();
  const excess = Math.max(-box.top, box.bottom - svg.getBoundingClientRect().top);
  return excess > 1 ? [`with the controls, panel ${n + 1} is ${excess | 0} px too tall`] : [];
})"""

_PAST_THE_EDGE = """([selector, width]) => [...document.querySelectorAll(selector)]
  .filter(e => e.getBoundingClientRect().right > width + 1)
  .map(e => `"${e.textContent.trim().slice(0, 40)}" goes past the edge`)"""

_WITHOUT_SCRIPT = """() => {
  const all = selector => [...document.querySelectorAll(selector)];
  const shown = e => e.checkVisibility() && e.getBoundingClientRect().width > 0;
  const filled = e => e.textContent.trim() || e.querySelector("path, image, line");
  // An instruction is for working a plate, so it goes with the controls.
  // Of a wide panel's two drawings, one is enough.
  const spare = e => e.matches(".double .marks") && !shown(e)
    && [...e.closest(".double").querySelectorAll(".marks")].some(shown);
  const missing = all(".marks, math, output").filter(e => !spare(e))
    .filter(e => !e.closest(".instruction") && !(shown(e) && filled(e)));
  // A prediction answers through CSS alone.
  const dead = all("button, select, input:not(.choice input), .instruction").filter(shown);
  return [...missing.map(e => `not shown: ${e.outerHTML.slice(0, 120)}`),
          ...dead.map(e => `looks operable: ${e.outerHTML.slice(0, 120)}`)];
}"""


def unfold(page):
    """Show every fold, tab and answer at once, and return the names of the page's plates."""
    return page.evaluate(_UNFOLD)


def phone_faults(page):
    faults = []
    for name in unfold(page):
        figure = awake(page, name)
        found = figure.evaluate(_CONTROLS_IN_SIGHT) + figure.evaluate(LABEL_FAULTS)
        faults += [f"{name}: {fault}" for fault in found]
    widths = page.locator(":root, .prose").evaluate_all("all => all.map(e => e.scrollWidth)")
    if (width := max(widths)) > 320:
        faults.append(f"the page is {width} px wide")
    parts = ".scroll, output:not(.scroll *), math:not(.scroll *), .control, .shown"
    return faults + page.evaluate(_PAST_THE_EDGE, [parts, 320]) + page.evaluate(_SMALL_TARGETS)


def axe_faults(page):
    """WCAG 2.2 AA in the light theme, then its rules on colour in the dark one."""
    for name in unfold(page):
        awake(page, name)
    page.evaluate("scrollTo(0, 0)")
    rules = {
        "light": {"type": "tag", "values": "wcag2a wcag2aa wcag21a wcag21aa wcag22aa".split()},
        "dark": {"type": "rule", "values": ["color-contrast", "link-in-text-block"]},
    }
    faults = []
    for theme, only in rules.items():
        page.emulate_media(color_scheme=theme)
        results = Axe().run(page, options={"runOnly": only, "resultTypes": ["violations"]})
        for rule in results.response["violations"]:
            faults += [f"{theme}, {rule['id']}: {node['html'][:160]}" for node in rule["nodes"]]
    return faults


def faults_without_script(page):
    # Tabs are left alone: they must show by themselves.
    page.locator(".fold").evaluate_all("all => all.forEach(fold => fold.open = true)")
    page.locator(".feedback").evaluate_all("all => all.forEach(e => e.style.display = 'block')")
    return page.evaluate(_WITHOUT_SCRIPT)


def sheets_of(pdf):
    """The text of each sheet."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    text = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=pdf)
    return text.decode().split("\f")[:-1]


def printed(page):
    """The text of each A4 sheet, where a plate's top and bottom edges each read `@@NAME@@`."""
    page.add_style_tag(
        content=""".plate::before, .plate::after { content: "@@" attr(data-plate) "@@";
          display: block; clear: both; font: 2px / 1 sans-serif }"""
    )
    return sheets_of(page.pdf(prefer_css_page_size=True))


def print_faults(page, sheets):
    faults = [f"sheet {n} is blank" for n, text in enumerate(sheets, 1) if len(text.split()) < 2]
    page.emulate_media(media="print")
    page.set_viewport_size({"width": _PRINTED_WIDTH, "height": 1000})
    for name in unfold(page):
        if not any(text.count(f"@@{name}@@") == 2 for text in sheets):
            faults.append(f"{name} is split or missing")
    if page.locator("button:not(th *):visible, input:visible, select:visible").count():
        faults.append("a control is printed")
    return faults + page.evaluate(_PAST_THE_EDGE, [".marks, math, table, pre", _PRINTED_WIDTH])
