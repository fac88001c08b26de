"""The graphical lasso's page, against numpy and scikit-learn."""

import json

import numpy as np
from browsing import at_rest, awake
from sklearn.covariance import graphical_lasso

from planches.french import show

PAGE = "lasso-graphique"
UPPER = np.triu_indices(20, 1)


def lasso(table, penalty):
    return graphical_lasso(np.corrcoef(table.T), penalty, tol=1e-8, enet_tol=1e-10, max_iter=999)[1]


def test_the_plates_follow_their_controls(visit, built):
    page = visit(PAGE)
    data = json.loads((built(PAGE).parent / "data/lasso-ou-seuil.json").read_text())
    table, true = np.array(data["table"]), np.array(data["true_links"])

    def reads(key):
        return page.locator(f'output[data-value="{key}"]').first.text_content()

    def after(figure, action):
        before = figure.locator(".drawing").first.inner_html()
        action()
        at_rest(figure)
        assert figure.locator(".drawing").first.inner_html() != before

    def tally(kept):
        return [str(np.sum(kept[UPPER] & side)) for side in (true, ~true)]

    figure = awake(page, "trop-de-variables")
    after(figure, lambda: figure.locator('[name="n"]').press("Home"))
    assert reads("trop-de-variables.rank") == str(np.linalg.matrix_rank(np.corrcoef(table[:6].T)))
    after(figure, lambda: figure.locator('[name="n"]').press("End"))
    r = np.corrcoef(table.T)
    inverse = np.linalg.inv(r)
    strong = np.abs(inverse) >= 0.2 * np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    assert reads("trop-de-variables.smallest") == show(np.linalg.eigvalsh(r)[0], ".2g")
    assert reads("trop-de-variables.tally") == "{} vrais, {} faux".format(*tally(strong))

    figure = awake(page, "chemin-du-lasso")
    paths = figure.locator("svg.marks").last
    width = paths.bounding_box()["width"]
    after(figure, lambda: paths.click(position={"x": 0.45 * width, "y": 0.5 * width}))
    penalty = data["penalties"][int(figure.locator('[name="rho"]').input_value())]
    theta = lasso(table[:16], penalty)
    assert 0.3 < penalty < 0.5
    assert [reads(f"chemin-du-lasso.{key}") for key in ("found", "false")] == tally(theta != 0)
    assert reads("chemin-du-lasso.smallest") == show(np.linalg.eigvalsh(theta)[0], ".3f")

    figure = awake(page, "lasso-ou-seuil")
    after(figure, figure.locator("form").get_by_text("400", exact=True).click)
    after(figure, lambda: figure.locator('[name="rho"]').press("ArrowRight"))
    for method, kept in enumerate([lasso(table, 0.32) != 0, np.abs(r) > 0.32]):
        assert [reads(f"lasso-ou-seuil.{k}.{method}") for k in ("found", "false")] == tally(kept)
