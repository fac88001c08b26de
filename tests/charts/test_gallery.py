"""Altair charts of every kind, worked as a reader would."""

import gzip
import json
import xml.etree.ElementTree as ET

import pytest
from browsing import LABEL_FAULTS, awake, set_state
from charts.redrawn import spec_faults
from playwright.sync_api import expect
from reader.saved import csv_rows, save
from reader.tabs import until
from reader.test_hosting import POLICY

pytestmark = pytest.mark.slow

NAMES = "tooltips brush legend inputs facets matrix histograms series heat zoom pair driven laid"
DOTS = ".marks:visible .role-mark.mark-symbol path"


def centre(mark):
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def between(dots, first):
    """Where a brush must end to part that dot from the next."""
    (a, y), (b, _) = centre(dots.nth(first)), centre(dots.nth(first + 1))
    return (a + b) / 2, y


def assert_saved(figure):
    assert spec_faults(figure, save(figure, "vl.json")) == []


@pytest.fixture
def page(visit, gallery):
    return visit(gallery)


def test_the_page_is_light_enough_and_vega_comes_last(gallery):
    html = gallery.read_bytes()
    assert len(gzip.compress(html)) < 420_000
    before, _, after = html.partition(b"data-vega>")
    assert before.count(b'data-payload="') >= len(NAMES.split())
    assert b"<figure" not in after


@pytest.mark.parametrize(("width", "script"), [(320, True), (320, False), (1280, True)])
def test_every_chart_fits_and_can_be_read(visit, gallery, width, script):
    page = visit(gallery, viewport={"width": width, "height": 800}, java_script_enabled=script)
    for name in NAMES.split():
        figure = awake(page, name) if script else page.locator(f"#planche-{name}")
        assert figure.locator(".marks:visible path").count() >= 3
        assert figure.evaluate(LABEL_FAULTS) == [], name
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_tooltip_is_text_in_french_and_every_export_works(page):
    figure = awake(page, "tooltips")
    bars, tip = figure.locator(".marks:visible .mark-rect path"), figure.locator(".chart-tip dd")
    bars.first.hover()
    expect(tip).to_have_text(["Chêne", "1234,5"])
    bars.nth(2).hover()
    expect(tip).to_have_text(["<img src=x onerror=alert(1)>", "800"])
    page.mouse.move(0, 0)
    expect(tip.first).to_be_hidden()
    assert ["Hêtre", "-20,25"] in csv_rows(save(figure, "csv"))
    svg = save(figure, "svg")
    assert b"var(" not in svg
    assert "Hêtre" in ET.fromstring(svg).itertext()
    assert save(figure, "png").startswith(b"\x89PNG")
    assert_saved(figure)


def test_a_brush_counts_what_it_holds_under_the_content_policy(read, gallery, tmp_path):
    policy = f'<head><meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    (tmp_path / "a.html").write_text(gallery.read_text("utf-8").replace("<head>", policy), "utf-8")
    tab = read(tmp_path / "a.html")
    tab.show("brush")
    live = "#planche-brush [data-live] .role-mark"
    dots = tab.get(f"{live}.mark-symbol path", "e.getBoundingClientRect().toJSON()")
    a, b = ((dots[i]["left"] + dots[i + 1]["right"]) / 2 for i in (9, 19))
    y = dots[45]["top"]
    tab.mouse((a, y), ((a + b) / 2, y), (b, y))
    until(lambda: sorted(tab.get(f"{live}.mark-text text")), ["3", "3", "4"])
    fills = tab.get(f"{live}.mark-symbol path", "e.getAttribute('fill')")
    assert [i for i, fill in enumerate(fills) if "grey" not in fill] == list(range(10, 20))


def test_a_brush_is_saved_printed_kept_on_resizing_and_reset(page):
    figure = awake(page, "brush")
    dots, grey = figure.locator(DOTS), figure.locator(f"{DOTS}[fill='var(--grey)']")
    drag(page, between(dots, 20), between(dots, 35))
    expect(grey).to_have_count(45)
    assert_saved(figure)
    page.set_viewport_size({"width": 360, "height": 800})
    expect(figure.locator(".drawing:not(.wide)[data-live]")).to_be_visible()
    expect(grey).to_have_count(45)
    page.emulate_media(media="print")
    expect(grey).to_have_count(45)
    page.emulate_media(media="screen")
    figure.locator("[data-tool=reset]").click()
    expect(grey).to_have_count(0)


def test_a_legend_chooses(page):
    figure = awake(page, "legend")
    page.mouse.click(*centre(figure.locator(".marks:visible text", has_text="Sapin")))
    expect(figure.locator(f"{DOTS}[opacity='1']")).to_have_count(20)
    assert_saved(figure)


def test_bound_inputs_filter(page):
    figure = awake(page, "inputs")
    figure.get_by_label("Seuil").press("End")
    expect(figure.locator(DOTS)).to_have_count(10)
    expect(figure.locator(".shown")).to_have_text("5,5")
    figure.get_by_label("Versant").select_option("nord")
    expect(figure.locator(DOTS)).to_have_count(4)
    assert_saved(figure)


def test_repeated_views_share_a_selection(page):
    figure = awake(page, "matrix")
    dots = figure.locator(DOTS)
    (left, _), (right, _) = between(dots, 19), between(dots, 39)
    drag(page, (left, centre(dots.nth(50))[1]), (right, centre(dots.nth(10))[1]))
    grey = figure.locator(f"{DOTS}[fill='var(--grey)']")
    expect(grey).to_have_count(9 * 40)
    assert_saved(figure)
    figure = awake(page, "histograms")
    chosen = figure.locator(".marks:visible .mark-rect path[fill='var(--individual)']")
    expect(chosen).to_have_count(14)
    page.mouse.click(*centre(chosen.nth(0)))
    # The five thinnest trees make one bar on the left, and three on the right.
    expect(chosen).to_have_count(1 + 3)
    assert_saved(figure)


def test_dates_are_french_and_an_overview_zooms_its_detail(page):
    figure = awake(page, "series")
    detail = figure.locator(".marks:visible .role-axis-label").first
    expect(detail).to_contain_text("avr.")
    overview = figure.locator(".marks:visible .mark-area path").last
    x, y = centre(overview)
    drag(page, (x - 170, y), (x - 60, y))
    expect(detail).not_to_contain_text("avr.")
    expect(detail).to_contain_text("févr.")
    assert_saved(figure)


def test_dragging_pans_by_as_much_as_the_mouse(page):
    figure = awake(page, "zoom")
    dot = figure.locator(DOTS).nth(30)
    x, y = centre(dot)
    drag(page, (x, y - 60), (x + 100, y - 60))
    until(lambda: centre(dot)[0] == pytest.approx(x + 100, abs=1.5), True)
    assert_saved(figure)


def test_controls_drive_data_and_parameters(page):
    figure = awake(page, "driven")
    set_state(figure, {"n": 2, "repere": 0})
    figure.locator(".marks:visible .mark-rect path").last.hover()
    expect(figure.locator(".chart-tip dd")).to_have_text("64")
    expect(figure.locator(".marks:visible [stroke='var(--pick)']").first).to_have_attribute(
        "opacity", "0"
    )
    assert ["1,5", "27"] in csv_rows(save(figure, "csv"))
    assert_saved(figure)


def test_a_chart_laid_on_a_panel_keeps_its_tooltip_and_selection(page):
    figure = awake(page, "laid")
    dot = figure.locator(DOTS).nth(1)
    dot.click()
    expect(figure.locator(".chart-tip dd")).to_have_text("2,5")
    set_state(figure, {"a": 1})
    expect(dot).to_have_attribute("fill", "var(--pick)")
    assert_saved(figure)


def test_charts_that_do_not_move_are_saved_too(page):
    for name in ("facets", "heat", "pair"):
        assert_saved(figure := awake(page, name))
    rows = list(json.loads(save(figure, "vl.json"))["datasets"].values())[-1]
    assert rows[1] == {"nom": "Résineux", "part": 0.3}
    page.mouse.move(*centre(figure.locator(".mark-rect path").first))
    expect(figure.locator(".chart-tip:visible")).to_contain_text("hauteur (médiane)")
