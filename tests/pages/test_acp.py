"""The page on the basics of PCA, worked as a reader would."""

import json

import numpy as np
from browsing import at_rest, awake

from planches.french import show


def test_every_plate_follows_its_controls(visit, built):
    page = visit("acp")

    def start(name):
        data = json.loads((built("acp").parent / f"data/{name}.json").read_text("utf-8"))
        figure = awake(page, name)
        seen = {"marks": figure.locator("svg.marks").first.inner_html()}

        def shows(key, value, spec):
            """The readout is right, and the first panel has moved since the last call."""
            at_rest(figure)
            output = figure.locator(f'output[data-value="{name}.{key}"]').first
            assert output.text_content() == show(value, spec)
            before, seen["marks"] = seen["marks"], figure.locator("svg.marks").first.inner_html()
            assert seen["marks"] != before

        return figure, np.array(data["table"]), shows

    def click(mark):
        mark.scroll_into_view_if_needed()
        box = mark.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    figure, x, shows = start("meilleure-droite")
    figure.locator('input[name="angle"]').press("Home")
    shows("kept", x[:, 0].var(), ".2f")
    click(figure.locator("svg text").get_by_text("90°", exact=True))
    shows("lost", x[:, 0].var(), ".2f")

    figure, x, shows = start("meilleur-plan")
    figure.locator(".handle").hover()
    page.mouse.down()
    box = figure.locator("svg.marks").last.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] - 20, steps=3)
    page.mouse.up()
    shows("hidden", x[:, 2].var(), ".2f")  # seen from straight above
    figure.get_by_label("Aller au plan principal").click()
    squares = np.linalg.svd(x - x.mean(axis=0), compute_uv=False) ** 2
    shows("share", squares[:2].sum() / squares.sum(), ".1%")

    figure, x, shows = start("eboulis")
    values, vectors = np.linalg.eigh(np.corrcoef(x.T))
    values, vectors = values[::-1], vectors[:, ::-1]
    figure.locator('input[name="axes"]').press("ArrowRight")
    shows("error", values[3:].sum(), ".2f")
    click(figure.locator("svg text").get_by_text("7", exact=True))
    shows("share", values[:7].sum() / 10, ".1%")

    figure, x, shows = start("cercle")
    cos2 = values * vectors**2
    click(figure.locator("svg.marks").nth(2).get_by_text("61", exact=True))
    shows("quality", cos2[9, :2].sum(), ".0%")
    figure.locator('select[name="epreuve"]').select_option(label="Perche")
    figure.get_by_label("3 et 4").check(force=True)
    shows("contributions", (vectors[7, 2:4] ** 2).tolist(), ".0%")

    figure, x, shows = start("reduire-ou-non")
    figure.locator('select[name="unites"]').select_option(index=1)
    x[:, 9] /= 60
    shows("share", np.linalg.eigvalsh(np.cov(x.T))[-1] / np.trace(np.cov(x.T)), ".1%")
    figure.get_by_label("Réduire les variables").click()
    shows("share", values[0] / 10, ".1%")
