"""The plates on the singular value decomposition, worked as a reader would."""

import numpy as np
from worked_plate import WorkedPlate, standardised

from planches.french import show


def work_moves(plate):
    with plate.redrawing(1):
        plate.press("matrice", "ArrowDown")
    sigma = np.linalg.svd(plate.data["matrices"][1], compute_uv=False)
    assert plate.reads("sigma") == show(sigma.tolist(), ".3f")
    with plate.redrawing(1):
        plate.press("etape", "Home")
    assert plate.figure.locator(".panel-title").last.text_content() == "Au départ"


def work_layers(plate):
    def pictures():
        return plate.figure.locator("image").evaluate_all("all => all.map(i => i.href.baseVal)")

    before = pictures()
    with plate.redrawing(3):
        plate.press("k", "End")
    assert [a == b for a, b in zip(before, pictures(), strict=True)] == [True, False, False]
    sigma = np.linalg.svd(plate.data["image"], compute_uv=False)
    assert plate.reads("measured") == show(np.linalg.norm(sigma[24:]), ".1f")


def work_clouds(plate):
    cell = standardised(plate.data["table"])[2, 1]
    plate.click(plate.label(0, show(cell, ".2f")))
    assert plate.setting("cafe") == 2
    v, sigma, u = (plate.data[key].round(3) for key in ("left", "values", "right"))
    terms = (v[2] * sigma * u[1]).round(3)
    plate.assert_reads(terms=terms, total=terms.sum(), cell=cell)


def work_digits(plate):
    assert plate.reads("by_trick") != plate.reads("truth")
    for key in ("Home", "ArrowRight"):
        with plate.redrawing(0, 1):
            plate.press("kappa", key)
    assert plate.reads("by_trick") == show(0.1, ".4e")


def test_the_plates_follow_their_controls(visit):
    page = visit("svd")
    work_moves(WorkedPlate(page, "trois-mouvements"))
    work_layers(WorkedPlate(page, "rang-k"))
    work_clouds(WorkedPlate(page, "svd-nuages"))
    work_digits(WorkedPlate(page, "chiffres-perdus"))
