"""The gallery builds, leaves nothing out, shows the sources that it runs, and goes live."""

import ast
import re

import numpy as np
import pytest
from browsing import LABEL_FAULTS, awake, set_state
from engine.tiny import ROOT, soup, write

import planches.plate
from planches.markup.tree import walk
from planches.plate import Control, Discrete, Panel
from planches.site.build import Site
from planches.site.linking.linker import Linker
from planches.site.sources import CONDITIONS

pytestmark = pytest.mark.slow

GALLERY = ROOT / "docs/gallery"
MODULES = sorted((GALLERY / "compute/plates").glob("*.py"))


@pytest.fixture(scope="module")
def gallery():
    with Site.at(GALLERY) as site:
        yield site


@pytest.fixture(scope="module")
def dist(gallery, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    write(folder, gallery.build())
    return folder


@pytest.fixture(scope="module")
def pages(gallery, dist):
    return [soup((dist / f"{name}.html").read_bytes()) for name in gallery.pages()]


def test_every_block_is_shown_beside_its_source(pages):
    macros = re.findall(r"macro ([a-z]\w*)\(", (ROOT / "templates/blocks.html").read_text("utf-8"))
    blocks = {*(macro.replace("_", "-") for macro in macros), "planche", "inclure", *CONDITIONS}
    typed = "\n".join(pre.text for page in pages for pre in page.select(".demo > pre"))
    assert set(re.findall(r"(?m)^/// ([\w-]+)", typed)) == blocks


def test_every_inline_construct_is_shown(gallery, dist):
    nodes = (node for name in gallery.pages() for node in walk(gallery.page(name)["nodes"]))
    shown = (inner for node in nodes if node["kind"] == "demo" for inner in walk(node["children"]))
    kinds = {slot["kind"] for node in shown for slot in node["slots"]}
    resolved = {
        name[1:]
        for name, method in vars(Linker).items()
        if name[0] == "_" and "Slot" in str(getattr(method, "__annotations__", ""))
    }
    assert kinds == resolved - {"error"}


def test_each_module_is_shown_whole_where_its_plate_is(gallery, pages):
    listings = [{pre.text for pre in page.select("pre")} for page in pages]
    for module in MODULES:
        assert any(module.read_text("utf-8").strip() in shown for shown in listings), module.name
        assert any(module.stem in gallery.plates_used(name) for name in gallery.pages())
    for page, shown in zip(pages, listings, strict=True):
        for figure in page.select("[data-plate]"):
            module = GALLERY / f"compute/plates/{figure['data-plate']}.py"
            assert module.read_text("utf-8").strip() in shown


def test_every_control_mark_and_kind_of_panel_is_used():
    called, on_panels = set(), set()
    for source in (module.read_text("utf-8") for module in MODULES):
        calls = {ast.unparse(n.func) for n in ast.walk(ast.parse(source)) if type(n) is ast.Call}
        panels = re.findall(r"(\w+) = Panel\(", source)
        on_panels |= {call.partition(".")[2] for call in calls if call.split(".")[0] in panels}
        called |= calls
    classes = {n: c for n, c in vars(planches.plate).items() if isinstance(c, type)}
    wanted = {n for n, c in classes.items() if issubclass(c, Control) or n.endswith("Panel")}
    assert wanted - called == {Control.__name__, Discrete.__name__}
    methods = {name for name in dir(Panel) if name[0] != "_" and callable(getattr(Panel, name))}
    assert methods - on_panels == set()


def test_every_plate_goes_live_on_a_phone(gallery, dist, visit):
    seen, width = 0, 360
    for name in gallery.pages():
        page = visit(dist / f"{name}.html", viewport={"width": width, "height": 900})
        for plate in gallery.outline(name).plates:
            assert awake(page, plate).evaluate(LABEL_FAULTS) == []
            seen += 1
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert seen == len(MODULES) - 1  # One has no panel.


def test_controls_give_the_right_values(dist, visit):
    page = visit(dist / "controls.html")
    slope = np.polyfit([1, 2, 4, 5], [5, 3, 2, 4], 1)[0]
    for plate, state, value in [
        ("curseur", {"f": 7}, 0.25),
        ("choix", {"subject": 1, "centred": 1}, 13),
        ("toucher", {"n": 11}, 6),
        ("vecteur", {"u-x": -1.2, "u-y": 1.6}, 2),
        ("ajustement", {"cloud-0-1": 5}, slope),
        ("matrice", {"marks-0-0": 20}, np.var([20, 10, 15]) + np.var([14, 9, 16])),
    ]:
        figure = awake(page, plate)
        set_state(figure, state)
        shown = figure.locator(".readouts output").inner_text()
        assert float(shown.replace(",", ".").replace("−", "-")) == pytest.approx(value, abs=0.005)
