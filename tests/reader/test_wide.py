"""Text has one size from plate to plate, and a wide panel uses the room that there is."""

import re
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from browsing import LABEL_FAULTS, at_rest, awake
from reader.audits import PAGES, PROJECTOR_FAULTS

from planches.errors import UserError
from planches.site.build import Site

PLATE = """
import numpy as np
from planches.plate import Axis, Choice, Panel, Plate, Point, panel_width

def plate():
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 60)) * [[1.8], [0.9]]
    names = [f"commune {n}" for n in range(60)]
    town = Choice("ville", "Ville", names)
    point = Point("p", "Point", (1.9, 0.9), x=(-2, 2), y=(-1, 1))
    panel = Panel("Carte", "Des villes.", Axis(-2, 2), Axis(-1, 1), equal=True, wide=True)
    panel.points(x, y, "individual")
    panel.labels(x, y, names)
    panel.points(town.pick(x), town.pick(y), "pick", hollow=True, radius=6)
    panel.points(point[0], point[1], "high")
    panel.pick({town: np.arange(60)}, x, y)
    panel.drag(point)
    return Plate([panel], [town, point], {"size": 1})
"""
SIZES = """() => [...document.querySelectorAll(".marks")].filter(e => e.getClientRects().length)
  .map(e => [e.closest(".plate").dataset.plate, 12 * e.getScreenCTM().a])"""
PHONE, ON_ITS_SIDE, DESKTOP = (320, 568), (844, 390), (1280, 800)


def built(folder, source):
    page = "---\ntitle: Carte\n---\n\n/// planche | carte\nDes villes.\n///\n"
    files = {"content/index.md": page, "compute/plates/carte.py": source}
    for path, text in (files | {"content/site.toml": 'title = "Carte"\n'}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    with Site.at(folder) as site:
        (folder / "index.html").write_bytes(site.build(["index"])["index.html"])
    return folder / "index.html"


@pytest.fixture(scope="module")
def carte(tmp_path_factory):
    return built(tmp_path_factory.mktemp("wide"), PLATE)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def centre(mark):
    box = mark.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_text_has_one_size_on_every_plate_of_every_page(visit):
    sizes = {width: [] for width in (320, 360, 664, 768, 1024, 1232, 1280, 1920)}
    for name in PAGES:
        page = visit(name, java_script_enabled=False)
        for width, found in sizes.items():
            resize(page, width, 900)
            found += page.evaluate(SIZES)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (name, width)
        page.close()
    for width, found in sizes.items():
        least, most = (extreme(found, key=lambda pair: pair[1]) for extreme in (min, max))
        assert len(found) > 100 and 11 <= least[1] > most[1] - 0.02, (width, least, most)


def test_without_a_script_the_room_decides_and_more_names_are_placed(visit, carte):
    page, names = visit(carte, java_script_enabled=False), {}
    for size, width in {PHONE: "320", ON_ITS_SIDE: "320", DESKTOP: "660"}.items():
        resize(page, *size)
        shown = page.locator(".marks:visible")
        assert shown.get_attribute("width") == width
        assert not page.locator(".plate").evaluate(LABEL_FAULTS)
        names[width] = shown.get_by_text("commune").count()
    assert names["660"] > 1.5 * names["320"] > 0
    resize(page, *PHONE)
    page.emulate_media(media="print")
    assert page.locator(".marks:visible").get_attribute("width") == "660"


def test_picking_and_dragging_stay_exact_across_resizes(visit, carte):
    page = visit(carte)
    figure = awake(page, "carte")
    dots = figure.locator('.marks:visible path[fill="var(--individual)"]')
    ring = figure.locator('.marks:visible path[stroke="var(--pick)"]')
    handle, town = figure.locator(".handle:visible"), None
    for size, chosen, (x, y) in (
        (DESKTOP, 7, (-1, 0.5)),
        (PHONE, 9, (1, -0.5)),
        (DESKTOP, 2, (0, 0)),
    ):
        resize(page, *size)
        figure.locator(".marks:visible").scroll_into_view_if_needed()
        if town is not None:  # It was chosen on the other drawing.
            assert centre(ring) == pytest.approx(centre(dots.nth(town)), abs=0.5)
        page.mouse.click(*centre(dots.nth(town := chosen)))
        assert figure.locator("[name=ville]").input_value() == str(town)
        ticks = figure.locator('.marks:visible line[stroke="var(--faint)"]')
        grid = [line.bounding_box() for line in ticks.all()]
        across, down = (max(grid, key=lambda box: box[side]) for side in ("width", "height"))
        handle.hover()
        page.mouse.down()
        left = across["x"] + across["width"] * (x + 2) / 4
        page.mouse.move(left, down["y"] + down["height"] * (1 - y) / 2, steps=3)
        page.mouse.up()
        at_rest(figure)
        now = [float(figure.locator(f"[name=p-{axis}]").input_value()) for axis in "xy"]
        assert now == pytest.approx([x, y], abs=0.03)


@pytest.mark.parametrize(("size", "width"), [(PHONE, "320"), (DESKTOP, "660")])
def test_the_export_is_the_drawing_shown(visit, carte, size, width):
    page = visit(carte)
    resize(page, *size)
    with page.expect_download() as download:
        awake(page, "carte").locator("[data-tool=svg]").click()
    sheet = ET.fromstring(Path(download.value.path()).read_bytes())
    (drawing,) = sheet.findall("{*}svg")
    assert drawing.get("width") == width
    assert float(drawing.get("x")) + float(width) < float(sheet.get("width"))


def test_full_screen_is_wide_where_that_can_be_read_and_leaves_no_trace(visit, carte):
    page = visit(carte, viewport={"width": 1024, "height": 768})
    figure, before = awake(page, "carte"), page.evaluate(SIZES)
    page.evaluate("delete Element.prototype.requestFullscreen")
    figure.locator("[data-tool=project]").click()
    assert not figure.evaluate(PROJECTOR_FAULTS)
    assert figure.locator(".marks:visible").get_attribute("width") == "660"
    resize(page, 800, 600)
    figure.locator('.marks[width="320"]').wait_for()
    assert not figure.evaluate(PROJECTOR_FAULTS)
    page.keyboard.press("Escape")
    resize(page, 1024, 768)
    assert page.evaluate(SIZES) == before


def test_a_value_may_not_depend_on_the_width(tmp_path):
    with pytest.raises(UserError, match=r"carte\.py:\d+.*the value 'size' changed"):
        built(tmp_path, PLATE.replace('"size": 1', '"size": panel_width(wide=True)'))


def test_a_page_with_no_wide_panel_carries_nothing_for_them(tmp_path):
    html = built(tmp_path, PLATE.replace(", wide=True", "")).read_text("utf-8")
    assert html.count('class="marks"') == 1 and not re.search(r'\.double|"wide":', html)
