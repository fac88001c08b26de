"""Colours in a browser that knows neither `light-dark()` nor `color-mix()`.

Under other names, the two are as unknown to today's browser as they are to that one.
"""

import re

import numpy as np
import pytest

from planches.loader import BUNDLED
from planches.site.assets.styles import with_fallbacks
from planches.site.build import Site

OWN = """/* A site's own. */ @layer base;
:root { --mer: light-dark(#008, rgb(120 200 255)); --ciel: hsl(200 50% 50%); --pick: #d0d; }
:root[data-theme="dark"] { --ciel: white; }
@media screen { h1 { border: 3px solid LIGHT-DARK(var(--mer), red); border-top-color: green; } }
p { background: color-mix(in srgb, 30% var(--mer), transparent); }
em { color: color-mix(in srgb, color-mix(in srgb, var(--mer), red), var(--low) 10%); }
"""
# Each colour of each element, as four levels.
COLOURS = """() => {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const known = {};
  const levels = colour => {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = "#0000";
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b, a] = pen.getImageData(0, 0, 1, 1).data;
    return [...[r, g, b].map(level => level * a / 255), a];
  };
  return [...document.querySelectorAll(":root, main *:not(script)")].map(e => {
    const s = getComputedStyle(e);
    return [s.color, s.backgroundColor, s.fill, s.stroke, s.borderTopColor, s.borderLeftColor]
      .flatMap(colour => known[colour] ??= levels(colour));
  });
}"""


def aged(page, folder):
    old = folder / "old.html"
    html = re.sub(r"(?i)(light-dark|color-mix)\(", r"no-\1(", page.read_text("utf-8"))
    old.write_text(html, "utf-8")
    return old


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A page of a site that adds colours and rules to the bundled ones."""
    root = tmp_path_factory.mktemp("own")
    files = {
        "static/css/colours.css": (BUNDLED / "static/css/colours.css").read_text("utf-8") + OWN,
        "content/index.md": "# Titre\n\n[la mer]{mer}, *le ciel*, [un choix]{pick}, [haut]{high}",
    }
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True)
        (root / path).write_text(text)
    with Site.at(root) as site:
        (root / "index.html").write_bytes(site.build()["index.html"])
    return root / "index.html"


@pytest.mark.parametrize("system", ["light", "dark"])
@pytest.mark.parametrize("which", ["sample", "own"])
def test_colours_are_the_same_in_both_themes_and_on_paper(request, visit, tmp_path, which, system):
    path, seen = request.getfixturevalue(which), []
    for page in (visit(p, color_scheme=system) for p in (path, aged(path, tmp_path))):
        first = page.evaluate(COLOURS)
        page.evaluate("document.querySelector('.theme').click()")
        switched = page.evaluate(COLOURS)
        page.emulate_media(media="print")
        seen.append(np.array([first, switched, page.evaluate(COLOURS)]))
    new, old = seen
    papers = [[253, 252, 249], [22, 24, 28]][:: 1 if system == "light" else -1]
    assert old[:, 0, 4:7].tolist() == [*papers, [255, 255, 255]]
    assert np.abs(new - old).max() <= 2


def test_every_engine_reads_the_fallbacks(read, sample, tmp_path):
    tab, dot = read(aged(sample, tmp_path)), "#planche-drag path[fill='var(--pick)']"
    assert tab.get(dot, "getComputedStyle(e).fill") == ["rgb(226, 109, 0)"]
    tab.click(".theme")
    assert tab.get(dot, "getComputedStyle(e).fill") == ["rgb(255, 163, 71)"]


def test_a_mix_that_only_the_page_knows_takes_its_larger_share():
    css = with_fallbacks("a{color:color-mix(in srgb,currentColor 80%,red)}")
    assert "{a{color:currentColor}}" in css


@pytest.mark.parametrize(
    "broken",
    [
        ":root{--a:var(--b);--b:var(--a)}a{color:color-mix(in srgb,var(--a),var())}",
        "a{color:color-mix()}b{color:light-dark(red)}",
        "a{color:color-mix(in srgb,red 0%,lab(1 2 3) 0%)}}]",
        "a{color:light-dark(red,blue);content:'",
    ],
)
def test_a_broken_rule_spares_the_others(broken):
    assert with_fallbacks(f"q{{top:0}}{broken}").startswith("q{top:0}")
