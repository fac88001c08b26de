import json

import numpy as np
from browsing import at_rest, awake

from planches.french import show


def readout(page, key):
    return page.locator(f'output[data-value="{key}"]').first.text_content()


def press(figure, name, key):
    """Press a key on an input, and check that the drawing follows."""
    before = figure.locator(".panels").inner_html()
    figure.locator(f'[name="{name}"]').press(key)
    at_rest(figure)
    assert figure.locator(".panels").inner_html() != before


def test_the_plates_follow_their_controls(visit, built):
    page = visit("svd")

    def data(plate):
        return json.loads((built("svd").parent / f"data/{plate}.json").read_text())

    figure = awake(page, "trois-mouvements")
    press(figure, "matrice", "ArrowDown")
    sigma = np.linalg.svd(data("trois-mouvements")["matrices"][1], compute_uv=False)
    assert readout(page, "trois-mouvements.sigma") == show(sigma.tolist(), ".3f")
    press(figure, "etape", "Home")
    assert figure.locator(".panel-title").last.text_content() == "Au départ"

    figure = awake(page, "rang-k")
    pictures = figure.locator("image").evaluate_all("all => all.map(i => i.href.baseVal)")
    press(figure, "k", "End")
    after = figure.locator("image").evaluate_all("all => all.map(i => i.href.baseVal)")
    assert [a == b for a, b in zip(pictures, after, strict=True)] == [True, False, False]
    sigma = np.linalg.svd(data("rang-k")["image"], compute_uv=False)
    assert readout(page, "rang-k.measured") == show(np.linalg.norm(sigma[24:]), ".1f")

    figure = awake(page, "svd-nuages")
    table = np.array(data("svd-nuages")["table"])
    z = (table - table.mean(axis=0)) / table.std(axis=0)
    cell = figure.locator(".panel").first.get_by_text(show(z[2, 1], ".2f"), exact=True)
    cell.click(force=True)
    at_rest(figure)
    assert figure.locator('[name="cafe"]').input_value() == "2"
    assert readout(page, "svd-nuages.total") == show(z[2, 1], ".2f")

    figure = awake(page, "chiffres-perdus")
    assert readout(page, "chiffres-perdus.by_trick") != readout(page, "chiffres-perdus.truth")
    press(figure, "kappa", "Home")
    press(figure, "kappa", "ArrowRight")
    assert readout(page, "chiffres-perdus.by_trick") == show(0.1, ".4e")
