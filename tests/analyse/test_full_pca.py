"""What a PCA's report says with weights, without scaling, and of its groups and clusters."""

import numpy as np
import pandas as pd
import pytest
from browsing import LABEL_FAULTS, awake, set_state
from scipy.cluster.hierarchy import fcluster, linkage

from planches.analyse import analyse, save
from planches.analyse.door import report
from planches.draw.bake import bake
from planches.french import show

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
NAMES = ["Prix", "Masse", "Taille", "Note"]


def frame(holes=False):
    random, kinds = np.random.default_rng(1), np.arange(36) % 3
    table = random.normal(size=(36, 4)) + 6 * np.eye(3, 4)[kinds]
    found = pd.DataFrame(table * [1000, 1, 1, 0.1], [f"e{i}x" for i in range(36)], NAMES)
    if holes:
        found.iloc[[0, 5, 9], 1] = np.nan
    return found.assign(Lot=kinds + 1, Poids=random.integers(1, 30, 36))


def plain(text):
    return " ".join(text.split())


def values(name, results):
    return report.plate(f"rapport-{name}", results.study).values


@pytest.mark.parametrize("holes", [False, True])
@pytest.mark.parametrize(("scale", "weights"), [(False, None), (True, "Poids"), (False, "Poids")])
def test_every_check_passes_with_every_option(holes, scale, weights):
    options = {"qualitative": ["Lot"], "supplementary_rows": ["e0x"], "clusters": 3}
    study = analyse(frame(holes), scale=scale, weights=weights, **options).study
    for name in ("eboulis", "liens", "vif", "atypiques", "classes"):
        gap = report.plate(f"rapport-{name}", study).values["gap"]
        assert np.abs(np.subtract(gap.first, gap.second)).max() < 1e-9, name


def test_unscaled_and_weighted_axes_are_described_by_true_correlations():
    table = frame()
    found = analyse(table, scale=False, weights="Poids", ignore=["Lot"])
    both = np.cov(table[NAMES].T, found["pca"]["ind_coord"].T, aweights=table["Poids"], ddof=0)
    r = both[:4, 5] / np.sqrt(both.diagonal()[:4] * both[5, 5])
    said = values("axes", found)["variables"]
    assert "la variable Prix en fournit plus de 99" in plain(said[0])
    assert plain(f"Masse ({show(r[1], '.2f')})") in plain(said[1])
    assert values("eboulis", found)["inertia"] == show(both.diagonal()[:4].sum(), ".4g")
    links = bake("liens", report.plate("rapport-liens", found.study))["values"]["table"]["now"]
    first, second, plain_r = (links["columns"][k][0] for k in (0, 1, -2))
    i, j = NAMES.index(first), NAMES.index(second)
    assert plain_r == pytest.approx(both[i, j] / np.sqrt(both[i, i] * both[j, j]))


def test_a_heavy_row_cannot_hide_by_drawing_the_centre_to_itself():
    table = frame()
    table.loc["e7x", ["Note", "Poids"]] = 2, 5000
    assert "e7x" in values("atypiques", analyse(table, weights="Poids"))["verdict"]


def test_the_report_of_groups_and_clusters(visit, tmp_path):
    table = frame(holes=True)
    options = {"qualitative": ["Lot"], "supplementary_rows": ["e0x"], "clusters": "auto"}
    found = analyse(table, weights="Poids", **options)
    save(found, tmp_path / "r.html")
    page, rows = visit(tmp_path / "r.html"), table.iloc[1:]
    text = plain(page.locator("main").text_content())
    assert page.locator(".callout", has_text="En bref").locator("p:not(.kicker)").count() == 5
    for words in ("Ce remplissage ignore les poids", "(1 en tout) ne sont pas estimées"):
        assert words in text
    assert "coupe ici en trois classes" in text

    means = rows.groupby("Lot").apply(lambda g: np.average(g["Prix"], weights=g["Poids"]))
    mean = np.average(rows["Prix"], weights=rows["Poids"])
    total = np.average((rows["Prix"] - mean) ** 2, weights=rows["Poids"])
    ratio = np.average((means[rows["Lot"]] - mean) ** 2, weights=rows["Poids"]) / total
    assert plain(f"Prix ({show(ratio, '.0%')})") in text
    assert plain(f"Prix ({show(means[1], '.4g')} contre {show(mean, '.4g')})") in text

    labels, points = found["clusters"]["labels"], found["pca"]["ind_coord"]
    assert len(set(zip(labels, fcluster(linkage(points, "ward"), 3, "maxclust"), strict=True))) == 3
    figure, own = awake(page, "rapport-portraits"), labels == 2
    set_state(figure, {"classe": 2})
    centre = np.average(points[own], axis=0, weights=rows["Poids"][own])
    nearest = rows.index[own][np.linalg.norm(points[own] - centre, axis=1).argsort()]
    shown = figure.locator('output[data-value="rapport-portraits.typical"]').text_content()
    assert shown == "{}, {} et {}".format(*nearest)
    for name in ("plans", "separation", "classes", "portraits"):
        assert awake(page, f"rapport-{name}").evaluate(LABEL_FAULTS) == []
