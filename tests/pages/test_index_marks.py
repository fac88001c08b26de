"""The explainer's three plates on the pupils' marks, worked as a reader would."""

import json

import numpy as np
import pytest
from browsing import at_rest, awake

from planches.french import show

PAGE = "index"


@pytest.fixture
def data(built):
    folder = built(PAGE).parent / "data"
    return lambda plate: json.loads((folder / f"{plate}.json").read_text("utf-8"))


def readout(figure, key):
    at_rest(figure)
    name = figure.get_attribute("data-plate")
    return figure.locator(f'output[data-value="{name}.{key}"]').first.text_content()


def label(figure, panel, words):
    return figure.locator(".panel").nth(panel).locator("svg text").get_by_text(words, exact=True)


def centre(mark):
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def rebuilt(table, axes):
    mean, deviation = table.mean(axis=0), table.std(axis=0)
    left, singular, right = np.linalg.svd((table - mean) / deviation, full_matrices=False)
    return mean + deviation * (left[:, :axes] * singular[:axes] @ right[:axes])


def test_the_table_transposes_and_lights_its_marks(visit, data):
    table, pupils, subjects = (data("apercu")[key] for key in ("table", "pupils", "subjects"))
    page = visit(PAGE, reduced_motion="no-preference")
    figure = awake(page, "apercu")

    page.mouse.move(*centre(label(figure, 0, pupils[2])))
    assert readout(figure, "row") == show(table[2])
    assert label(figure, 1, pupils[2]).get_attribute("fill") == "var(--pick)"
    page.mouse.move(*centre(label(figure, 0, subjects[4])))
    assert readout(figure, "row") == show(table[2])
    assert label(figure, 2, subjects[4]).get_attribute("fill") == "var(--pick)"

    first, last = (label(figure, 0, pupils[i]) for i in (0, -1))
    assert centre(last)[1] - centre(first)[1] > 200
    figure.get_by_label("Transposer").click()
    page.wait_for_selector('[data-plate="apercu"][data-moving]')
    assert readout(figure, "size") == "6 lignes × 12 colonnes"
    assert centre(last)[0] - centre(first)[0] > 200
    assert centre(last)[1] == pytest.approx(centre(first)[1], abs=10)
    page.mouse.move(*centre(last))
    assert readout(figure, "row") == show(table[-1])


def test_a_cell_a_point_or_an_arrow_picks_the_mark_to_read(visit, data):
    table, pupils, subjects = (data("apercu")[key] for key in ("table", "pupils", "subjects"))
    table = np.array(table, dtype=float)
    page = visit(PAGE)
    figure = awake(page, "biplot")
    drawing = figure.locator("svg.marks").nth(1)
    before = drawing.inner_html()

    y, x = centre(label(figure, 0, pupils[5]))[1], centre(label(figure, 0, subjects[1]))[0]
    page.mouse.click(x, y)
    assert readout(figure, "mark") == show(table[5, 1])
    assert readout(figure, "read") == show(rebuilt(table, 2)[5, 1], ".2f")
    assert drawing.inner_html() != before

    page.mouse.click(*centre(drawing.locator('path[fill="var(--individual)"]').nth(-1)))
    page.mouse.click(*centre(drawing.locator('path[fill="var(--variable)"]').nth(-1)))
    assert (readout(figure, "pupil"), readout(figure, "subject")) == (pupils[-1], subjects[-1])
    assert readout(figure, "read") == show(rebuilt(table, 2)[-1, -1], ".2f")

    slider = figure.locator('input[name="axes"]')
    slider.press("Home")
    assert readout(figure, "read_with_k") == show(rebuilt(table, 1)[-1, -1], ".2f")
    slider.press("End")
    assert readout(figure, "read_with_k") == show(table[-1, -1], ".2f")


def test_iterations_step_and_play_from_the_means(visit, data):
    truth = np.array(data("biplot")["table"], dtype=float)
    holed = np.array(data("acp-iterative")["table"], dtype=float)
    holes = np.isnan(holed)
    assert holes.sum() == 6

    def error(table):
        return show(np.abs(table - truth)[holes].mean(), ".2f")

    page = visit(PAGE)
    figure = awake(page, "acp-iterative")
    assert readout(figure, "error") == error(np.array(data("acp-iterative")["completed"]))
    filled, change, count = np.where(holes, np.nanmean(holed, axis=0), holed), np.inf, 0
    while change > 1e-3:
        refilled = np.where(holes, rebuilt(filled, 2), holed)
        filled, change, count = refilled, np.abs(refilled - filled).max(), count + 1
    assert readout(figure, "outcome") == f"dès l’itération {count}"
    assert count <= int(figure.locator('input[name="iteration"]').get_attribute("max"))
    figure.get_by_label("régularisée", exact=True).check(force=True)
    regularised = readout(figure, "error")
    figure.get_by_label("simple", exact=True).check(force=True)
    assert readout(figure, "error") != regularised

    slider = figure.locator('input[name="iteration"]')
    slider.press("Home")
    filled = np.where(holes, np.nanmean(holed, axis=0), holed)
    for _ in range(3):
        assert readout(figure, "error") == error(filled)
        written = figure.locator("svg.marks").first.locator('text[fill="var(--pick)"]')
        assert written.all_text_contents() == [show(mark, ".1f") for mark in filled[holes]]
        figure.locator('[data-step="1"]').click()
        filled = np.where(holes, rebuilt(filled, 2), holed)

    figure.locator("[data-play]").click()
    page.wait_for_function("input => input.value >= 6", arg=slider.element_handle())
    figure.locator("[data-play]").click()
    assert figure.locator("[data-play]").get_attribute("aria-pressed") == "false"
