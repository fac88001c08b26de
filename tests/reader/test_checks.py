"""In each browser: the fold of a plate's checks, and coloured letters in a formula."""

from pathlib import Path

import pytest
from browsing import awake, set_state
from engine.tiny import write
from reader.audits import PROJECTOR_FAULTS, sheets_of

from planches.site.build import Site

# The second route is wrong in one state, which the build does not try.
PLATE = """import numpy as np
from planches.plate import Axis, Check, Panel, Plate, Point

def plate():
    p = Point("p", "Point", (1, 0.5), x=(-3, 3), y=(-3, 3))
    panel = Panel("Le plan", "Un point.", Axis(-3, 3), Axis(-3, 3), equal=True)
    panel.points(p[0], p[1], "pick")
    panel.points(0, 0, "individual")
    slip = np.abs(p - [1.23, 2.17]).sum() < 1e-6
    return Plate([panel], [p], {"sum": p.sum(), "gap": Check(p.sum(), p[0] + p[1] + slip)})
"""
PAGE = r"""# Essai

Un texte.

/// planche | plan
La somme $\textcolor{pick}{x} + \textcolor{individual}{y} + z$ et un [point]{pick}.

- Somme : `= plan.sum:.2f`
- Par une addition : `= plan.gap`
///
"""
VERDICT = ".checks summary"


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    root = tmp_path_factory.mktemp("checked")
    write(root, {"content/index.md": PAGE, "compute/plates/plan.py": PLATE})
    with Site.at(root) as site:
        write(root, {"page.html": site.build()["index.html"]})
    return root / "page.html"


def test_the_fold_opens_and_letters_light_their_marks(read, checked):
    tab = read(checked)
    tab.show("plan")
    assert tab.get(".readouts output", "e.checkVisibility()") == [True, False]
    tab.click(VERDICT)
    tab.expect(".readouts output", [True, True], "e.checkVisibility()")
    x, y, z, word = tab.get("figcaption :is(mi, span[data-term])", "getComputedStyle(e).color")
    assert x == word and len({x, y, z}) == 3
    dots = ".marks [fill='var(--pick)'], .marks [fill='var(--individual)']"
    for colour, opacities in (("pick", ["1", "0.2"]), ("individual", ["0.2", "1"])):
        tab.mouse(tab.centre(f"math [data-term={colour}] mi"), down=False)
        tab.expect(dots, opacities, "getComputedStyle(e).opacity")


def test_the_line_says_when_a_check_fails_and_so_do_the_files(visit, checked):
    page = visit(checked)
    figure = awake(page, "plan")
    for x, verdict in ((1.23, "en échec pour ces réglages"), (1.24, "réussi")):
        set_state(figure, {"p-x": x, "p-y": 2.17})
        assert figure.locator(VERDICT).text_content() == f"Contrôles {verdict}"
        with page.expect_download() as saved:
            figure.locator("[data-tool=csv]").click()
        text = Path(saved.value.path()).read_text(encoding="utf-8")
        assert f"Contrôles;{verdict}" in text and "Par une addition;" in text


def test_the_fold_needs_no_script_and_prints_open(visit, checked):
    page = visit(checked, java_script_enabled=False)
    assert "Par une addition" in " ".join(sheets_of(page.pdf()))
    page.locator(VERDICT).click()
    assert page.locator(".checks output").is_visible()


def test_the_fold_opens_in_full_screen(visit, checked):
    figure = awake(visit(checked), "plan")
    figure.locator("[data-tool=project]").click()
    figure.locator(VERDICT).click()
    assert figure.locator(".checks output").is_visible()
    assert not figure.evaluate(PROJECTOR_FAULTS)
