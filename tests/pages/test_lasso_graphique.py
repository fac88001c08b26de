"""The graphical lasso's page, against numpy and scikit-learn."""

import numpy as np
from sklearn.covariance import graphical_lasso
from worked_plate import WorkedPlate, published

from planches.french import show

PAGE = "lasso-graphique"
UPPER = np.triu_indices(20, 1)


def lasso(table, penalty):
    return graphical_lasso(np.corrcoef(table.T), penalty, tol=1e-8, enet_tol=1e-10, max_iter=999)[1]


def test_the_plates_follow_their_controls(visit):
    page = visit(PAGE)
    data = published(page, "lasso-ou-seuil")
    table, true = data["table"], data["true_links"]

    def tally(kept):
        return [str(np.sum(kept[UPPER] & side)) for side in (true, ~true)]

    plate = WorkedPlate(page, "trop-de-variables")
    with plate.redrawing(0):
        plate.press("n", "Home")
    assert plate.reads("rank") == str(np.linalg.matrix_rank(np.corrcoef(table[:6].T)))
    with plate.redrawing(0):
        plate.press("n", "End")
    r = np.corrcoef(table.T)
    inverse = np.linalg.inv(r)
    strong = np.abs(inverse) >= 0.2 * np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    assert plate.reads("smallest") == show(np.linalg.eigvalsh(r)[0], ".2g")
    assert plate.reads("tally") == "{} vrais, {} faux".format(*tally(strong))

    plate = WorkedPlate(page, "chemin-du-lasso")
    with plate.redrawing(0):
        plate.tap(-1, 280, 160)
    penalty = data["penalties"][int(plate.setting("rho"))]
    theta = lasso(table[:16], penalty)
    assert 0.3 < penalty < 0.5
    assert [plate.reads(key) for key in ("found", "false")] == tally(theta != 0)
    assert plate.reads("smallest") == show(np.linalg.eigvalsh(theta)[0], ".3f")

    plate = WorkedPlate(page, "lasso-ou-seuil")
    with plate.redrawing(0):
        plate.choose("400")
    with plate.redrawing(0):
        plate.press("rho", "ArrowRight")
    for method, kept in enumerate([lasso(table, 0.32) != 0, np.abs(r) > 0.32]):
        assert [plate.reads(f"{k}.{method}") for k in ("found", "false")] == tally(kept)
