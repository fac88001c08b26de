"""Editable tables and several draggable points, on a site of their own and in each engine."""

import json

import numpy as np
import pytest
from browsing import awake
from reader.audits import PHONE, axe_faults, phone_faults
from reader.saved import csv_rows, save
from reader.tabs import until

from planches.french import show
from planches.site.build import Site

START = np.array([[-2.0, -1], [2, -1], [0, 2]])
PLATE = f"""
import numpy as np
from planches.plate import Axis, Panel, Plate, Points

def plate():
    corners = Points("c", "Sommets", {START.tolist()}, x=(-4, 4), y=(-3, 3), step=0.1,
                     names=["A", "<b>B", "C"])
    panel = Panel("Triangle", "Trois points.", Axis(-4, 4), Axis(-3, 3), equal=True)
    panel.points(corners[:, 0], corners[:, 1])
    panel.drag(corners)
    rows = np.column_stack([corners, np.ones(3)])
    values = {{"area": np.linalg.det(rows) / 2, "weights": np.linalg.solve(rows.T, [1, 0, 1])}}
    return Plate([panel], [corners], values)
"""
PAGE = """---
title: Triangle
description: Trois points.
---

/// planche | trio
Un triangle.

- Aire : `= trio.area:.3f`
- Poids : `= trio.weights:.3f`
///
"""


@pytest.fixture(scope="module")
def trio(tmp_path_factory):
    root = tmp_path_factory.mktemp("trio")
    for path, text in {"compute/plates/trio.py": PLATE, "content/index.md": PAGE}.items():
        (root / path).parent.mkdir(parents=True)
        (root / path).write_text(text, "utf-8")
    with Site.at(root) as site:
        (root / "index.html").write_bytes(site.build()["index.html"])
    return root / "index.html"


def cell(i, j):
    return f"[name=c-{i}-{j}]"


def holds(tab, corners):
    rows = np.column_stack([corners, np.ones(3)])
    area = np.linalg.det(rows) / 2
    weights = np.linalg.solve(rows.T, [1, 0, 1]) if abs(area) > 1e-9 else np.full(3, np.nan)
    tab.expect(".readouts output", [show(area, ".3f"), show(weights.tolist(), ".3f")])
    typed = [f"{x:g}".replace(".", ",").replace("-", "−") for x in np.ravel(corners)]
    tab.expect(".cells input", typed, "e.value")


def test_points_follow_the_mouse_the_keys_and_the_address(read, trio):
    tab = read(trio)
    tab.show("trio")
    tab.mouse(*(tab.place("trio", 0, *at) for at in [(2, -1), (2.5, 0), (3, 1)]))
    holds(tab, [START[0], [3, 1], START[2]])
    # Past a bound it stays there; the keys then go on from the point that the mouse held.
    tab.mouse(*(tab.place("trio", 0, *at) for at in [(0, 2), (0, 2.5), (1, 3.4)]))
    for key in ("ArrowLeft", "Enter", "ArrowDown"):
        tab.press(key)
    moved = [[-2, -1.1], [3, 1], [0.9, 3]]
    holds(tab, moved)
    query = "?trio.c-0-1=-1.1&trio.c-1-0=3&trio.c-1-1=1&trio.c-2-0=0.9&trio.c-2-1=3"
    until(lambda: tab.js("() => location.search"), query)
    tab.goto(trio.as_uri() + query + "&trio.c-0-0=99&trio.c-7-0=1")
    tab.show("trio")
    holds(tab, moved)
    tab.click("[data-tool=reset]")
    holds(tab, START)


def test_cells_take_what_people_type(read, trio):
    tab = read(trio)
    tab.show("trio")
    tab.click(".grid summary")
    tab.type(cell(0, 0), *"-1,5", "ArrowRight", *".26", "Enter", *"+2,", "ArrowLeft")
    tab.type(cell(1, 0), *"3", "ArrowDown")
    now = [[-1.5, 0.3], [3, 2], [0, 2]]
    holds(tab, now)
    for wrong, leave in [("1x", "Tab"), ("35", "Enter"), ("1,2,3", "Escape")]:
        tab.type(cell(1, 0), *wrong)
        tab.expect(".advice", ["Il faut un nombre de −4 à 4."])
        tab.expect("[aria-invalid=true]", ["<b>B, abscisse"], "e.getAttribute('aria-label')")
        tab.press(leave)
        holds(tab, now)
        tab.expect(".advice, [aria-invalid]", [""])
    tab.type(cell(1, 0), *"1", "Escape")
    holds(tab, now)
    tab.type(cell(0, 1), *"2", "Enter")  # All three in line: there are no weights.
    holds(tab, [[-1.5, 2], *now[1:]])


def test_a_paste_lands_whole_or_not_at_all_and_reaches_files_and_paper(visit, trio):
    page = visit(trio, permissions=["clipboard-read", "clipboard-write"])
    figure = awake(page, "trio")
    page.click(".grid summary")
    for text in ("1,5\t-2\t9\r\n\t0.5\r\n", "0\t0\n0\tabs"):
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        page.press(cell(1, 0), "Control+V")
    assert page.text_content(".advice") == "Il faut un nombre de −3 à 3."
    page.press(cell(0, 0), "Shift+ArrowUp")
    wanted = [["A", -1.8, -1], ["<b>B", 1.5, -2], ["C", 0, 0.5]]
    assert json.loads(save(figure, "json"))["screen"]["tables"][-1]["rows"] == wanted
    assert csv_rows(save(figure, "csv"))[-1] == ["C", "0", "0,5"]
    assert "C, ordonnée = 0,5" in save(figure, "svg").decode().replace("\u00a0", " ")
    assert not page.is_visible("[data-copy]")
    page.emulate_media(media="print")
    assert page.inner_text("[data-copy] tbody").split() == "A −1,8 −1 <b>B 1,5 −2 C 0 0,5".split()


def test_it_suits_a_phone_a_screen_reader_and_no_script(visit, trio):
    page = visit(trio, **PHONE)
    awake(page, "trio")
    page.tap(".grid summary")
    assert phone_faults(page) + axe_faults(page) == []
    plain = visit(trio, java_script_enabled=False)
    assert plain.inner_text("[data-copy] tbody").split() == "A −2 −1 <b>B 2 −1 C 0 2".split()
    assert not plain.is_visible(".cells")


def test_other_pages_carry_none_of_this(trio, sample):
    for sign in (".copier", "clipboardData", "handle grip", "1e12"):
        assert [sign in page.read_text("utf-8") for page in (trio, sample)] == [True, False]
    assert "1e-18" not in trio.read_text("utf-8")  # Nor does an inverse bring eigenvectors.
