"""The page on the basics of PCA, worked as a reader would."""

import numpy as np
from worked_plate import WorkedPlate, centre

from planches.french import show


def spectrum(table):
    values, vectors = np.linalg.eigh(np.corrcoef(table.T))
    return values[::-1], vectors[:, ::-1]


def work_line(plate):
    x = plate.data["table"]
    with plate.redrawing(0):
        plate.press("angle", "Home")
    assert plate.reads("kept") == show(x[:, 0].var(), ".2f")
    with plate.redrawing(0):
        plate.click(plate.label(1, "90°"))
    assert plate.reads("lost") == show(x[:, 0].var(), ".2f")


def work_plane(plate):
    x, views = plate.data["table"], plate.drawing(1)
    above = centre(views) - [0, views.bounding_box()["height"] / 2 + 20]
    with plate.redrawing(0):
        plate.drag(above - centre(plate.handle()))
    assert plate.reads("hidden") == show(x[:, 2].var(), ".2f")  # seen from straight above
    with plate.redrawing(0):
        plate.choose("Aller au plan principal")
    squares = np.linalg.svd(x - x.mean(axis=0), compute_uv=False) ** 2
    assert plate.reads("share") == show(squares[:2].sum() / squares.sum(), ".1%")
    assert plate.reads("own_share") == show(1 - x[:, 2].var() / x.var(axis=0).sum(), ".1%")
    with plate.redrawing(0):  # The point of view still turns its own picture.
        plate.press("vue-y", "Home")
    assert plate.label(0, "votre point de vue").is_visible()
    assert plate.reads("share") == show(squares[:2].sum() / squares.sum(), ".1%")


def work_scree(plate):
    values, _ = spectrum(plate.data["table"])
    with plate.redrawing(0):
        plate.press("axes", "ArrowRight")
    assert plate.reads("error") == show(values[3:].sum(), ".2f")
    with plate.redrawing(0):
        plate.click(plate.label(0, "7"))
    assert plate.reads("share") == show(values[:7].sum() / 10, ".1%")
    with plate.redrawing(1):
        plate.press("axes", "End")
    assert plate.reads("strongest_left") == "0,00"
    assert plate.label(1, "il ne reste rien à expliquer.").is_visible()


def work_circle(plate):
    values, vectors = spectrum(plate.data["table"])
    cos2 = values * vectors**2
    with plate.redrawing(0):
        plate.click(plate.label(2, "61"))
    assert plate.reads("quality") == show(cos2[9, :2].sum(), ".0%")
    with plate.redrawing(0):
        plate.control("epreuve").select_option(label="Perche")
        plate.choose("3 et 4")
    assert plate.reads("contributions") == show((vectors[7, 2:4] ** 2).tolist(), ".0%")


def work_units(plate):
    x = plate.data["table"]
    values, _ = spectrum(x)
    with plate.redrawing(0):
        plate.control("unites").select_option(index=1)
    x[:, 9] /= 60
    sigma = np.cov(x.T)
    assert plate.reads("share") == show(np.linalg.eigvalsh(sigma)[-1] / np.trace(sigma), ".1%")
    with plate.redrawing(0):
        plate.choose("Réduire les variables")
    assert plate.reads("share") == show(values[0] / 10, ".1%")


def test_every_plate_follows_its_controls(visit):
    page = visit("acp")
    prose = " ".join(page.locator("main").text_content().split())
    assert "la troisième 1 seulement" in prose
    assert "manque le seuil de justesse : environ 6 %" in prose
    work_line(WorkedPlate(page, "meilleure-droite"))
    work_plane(WorkedPlate(page, "meilleur-plan"))
    work_scree(WorkedPlate(page, "eboulis"))
    work_circle(WorkedPlate(page, "cercle"))
    work_units(WorkedPlate(page, "reduire-ou-non"))


def test_the_decathlon_counts_performances_and_athletes(visit):
    prose = " ".join(visit("exemple-decathlon").locator("main").text_content().split())
    assert "41 performances, réalisées par 32 décathloniens" in prose
    assert "9 athlètes figurent deux fois" in prose
    assert "reproduisent 99,99 % de la variance" in prose
