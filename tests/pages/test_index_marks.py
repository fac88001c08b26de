"""The explainer's three plates on the pupils' marks, worked as a reader would."""

import numpy as np
import pytest
from worked_plate import WorkedPlate, centre, published

from planches.french import show

PAGE = "index"


def class_marks(page):
    data = published(page, "apercu")
    return [data[key].tolist() for key in ("table", "pupils", "subjects")]


def rebuilt(table, axes):
    mean, deviation = table.mean(axis=0), table.std(axis=0)
    left, singular, right = np.linalg.svd((table - mean) / deviation, full_matrices=False)
    return mean + deviation * (left[:, :axes] * singular[:axes] @ right[:axes])


def test_the_table_transposes_and_lights_its_marks(visit):
    page = visit(PAGE, reduced_motion="no-preference")
    plate = WorkedPlate(page, "apercu")
    table, pupils, subjects = class_marks(page)

    page.mouse.move(*centre(plate.label(0, pupils[2])))
    assert plate.reads("row") == show(table[2])
    assert plate.label(1, pupils[2]).get_attribute("fill") == "var(--pick)"
    plate.click(plate.label(0, pupils[2]))
    page.mouse.move(*centre(plate.label(0, subjects[4])))
    assert plate.reads("row") == show(table[2])
    assert plate.label(2, subjects[4]).get_attribute("fill") == "var(--pick)"

    first, last = (plate.label(0, pupils[i]) for i in (0, -1))
    assert centre(last)[1] - centre(first)[1] > 200
    plate.figure.get_by_label("Transposer").click()
    page.wait_for_selector('[data-plate="apercu"][data-moving]')
    assert plate.reads("size") == "6 lignes × 12 colonnes"
    assert centre(last)[0] - centre(first)[0] > 200
    assert centre(last)[1] == pytest.approx(centre(first)[1], abs=10)
    page.mouse.move(*centre(last))
    assert plate.reads("row") == show(table[-1])


def test_a_cell_a_point_or_an_arrow_picks_the_mark_to_read(visit):
    page = visit(PAGE)
    plate = WorkedPlate(page, "biplot")
    table, pupils, subjects = class_marks(page)
    table = np.array(table, dtype=float)
    drawing = plate.drawing(1)
    before = drawing.inner_html()

    y, x = centre(plate.label(0, pupils[5]))[1], centre(plate.label(0, subjects[1]))[0]
    page.mouse.click(x, y)
    assert plate.reads("mark") == show(table[5, 1])
    assert plate.reads("read") == show(rebuilt(table, 2)[5, 1], ".2f")
    assert drawing.inner_html() != before

    plate.click(drawing.locator('path[fill="var(--individual)"]').nth(-1))
    plate.click(drawing.locator('path[fill="var(--variable)"]').nth(-1))
    assert (plate.reads("pupil"), plate.reads("subject")) == (pupils[-1], subjects[-1])
    assert plate.reads("read") == show(rebuilt(table, 2)[-1, -1], ".2f")

    slider = plate.control("axes")
    slider.press("Home")
    assert plate.reads("read_with_k") == show(rebuilt(table, 1)[-1, -1], ".2f")
    slider.press("End")
    assert plate.reads("read_with_k") == show(table[-1, -1], ".2f")


def test_iterations_step_and_play_from_the_means(visit):
    page = visit(PAGE)
    plate = WorkedPlate(page, "acp-iterative")
    truth = published(page, "biplot")["table"]
    holed = plate.data["table"].astype(float)
    holes = np.isnan(holed)
    assert holes.sum() == 6

    def error(table):
        return show(np.abs(table - truth)[holes].mean(), ".2f")

    assert plate.reads("error") == error(plate.data["completed"])
    filled, change, count = np.where(holes, np.nanmean(holed, axis=0), holed), np.inf, 0
    while change > 1e-3:
        refilled = np.where(holes, rebuilt(filled, 2), holed)
        filled, change, count = refilled, np.abs(refilled - filled).max(), count + 1
    assert plate.reads("outcome") == f"dès l’itération {count}"
    assert count <= int(plate.control("iteration").get_attribute("max"))
    plate.figure.get_by_label("régularisée", exact=True).check(force=True)
    regularised = plate.reads("error")
    plate.figure.get_by_label("simple", exact=True).check(force=True)
    assert plate.reads("error") != regularised

    slider = plate.control("iteration")
    slider.press("Home")
    filled = np.where(holes, np.nanmean(holed, axis=0), holed)
    for _ in range(3):
        assert plate.reads("error") == error(filled)
        written = plate.drawing(0).locator('text[fill="var(--pick)"]')
        assert written.all_text_contents() == [show(mark, ".1f") for mark in filled[holes]]
        plate.step(1)
        filled = np.where(holes, rebuilt(filled, 2), holed)

    plate.figure.locator("[data-play]").click()
    page.wait_for_function("input => input.value >= 6", arg=slider.element_handle())
    plate.figure.locator("[data-play]").click()
    assert plate.figure.locator("[data-play]").get_attribute("aria-pressed") == "false"
