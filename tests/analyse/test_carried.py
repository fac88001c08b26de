"""What a map carries: names that stay distinct, and as many points as fit."""

import json

import numpy as np
import pytest

from compute.charts.cuts import distinct_cuts
from compute.charts.explorer import Cloud, Colouring, explorer
from compute.charts.names import shortened
from compute.maths.pca import pca
from planches.cli import main
from planches.draw.bake import bake

FAMILIES = [
    [f"Centre hospitalier de la ville numéro {i} et de ses environs proches" for i in range(300)],
    [
        f"{'x' * 30}{a}{'y' * 30}{b}{'z' * 30}{c}{'w' * 30}"
        for a in "ab"
        for b in "ab"
        for c in "ab"
    ],
    ["a" * n for n in range(1, 90)],
    ["a" * 17 + "…" + "a" * 6, "a" * 40, "a" * 41, "aaaaa… (1)"],
]


@pytest.mark.parametrize("names", FAMILIES)
def test_only_equal_names_are_cut_alike(names):
    cuts = distinct_cuts([*names, names[-1]], 24)
    assert len(set(cuts)) == len(names)
    assert cuts[-1] == cuts[-2]
    assert max(map(len, cuts)) <= 24
    assert all(cut == name for cut, name in zip(cuts, names, strict=False) if len(name) <= 24)
    assert len(set(shortened(names, 104))) == len(names)


def test_a_cut_shows_where_names_differ():
    assert distinct_cuts(FAMILIES[0], 24)[217] == "Centr…217 et de ses env…"


def mapped(table, names, **options):
    fit = pca(table).first(5)
    cloud = Cloud("points", names, fit.scores, fit.ind_cos2, fit.ind_contrib)
    return fit, explorer("Carte", "Des points.", [cloud], fit.variances, fit.percent, **options)


def test_past_its_room_a_map_keeps_the_farthest_and_a_sample_and_says_so():
    table = np.random.default_rng(0).normal(size=(6000, 6))
    fit, plate = mapped(table, [f"n{i}" for i in range(6000)], room=20_000)
    rows = [int(name[1:]) for name in plate.panels[0].explored["points"]["name"].now]
    assert 1500 < len(rows) == plate.values["count"] < 6000
    distances = np.linalg.norm(fit.scores, axis=1)
    assert set(np.argsort(-distances)[:100]) <= set(rows)
    assert np.mean(distances[rows] < np.median(distances)) > 0.4
    assert "sur 6\u202f000" in plate.values["lack"] and plate.values["lack"] in plate.note
    nodes = json.loads(bake("carte", plate)["payload"])["nodes"]
    assert sum(len(node[1]) for node in nodes if isinstance(node[1], str)) < 21_000


def test_an_ellipse_holds_95_percent_of_its_law():
    random = np.random.default_rng(1)
    spread = random.normal(size=(3, 3))
    groups = Colouring("g", ["a"], np.zeros(30, int), np.ones((1, 3)), (spread @ spread.T)[None])
    _, plate = mapped(random.normal(size=(30, 3)), ["n"] * 30, colourings=[groups])
    ellipse = {k: v.at({"plan": 1})[0] for k, v in plate.panels[0].explored["ellipses"].items()}
    x, _, y = spread @ random.normal(size=(3, 40_000))
    turned = (x + 1j * y) * np.exp(-1j * ellipse["angle"])
    inside = np.hypot(turned.real / ellipse["long"], turned.imag / ellipse["short"]) < 1
    assert inside.mean() == pytest.approx(0.95, abs=0.005)


def test_a_short_axis_keeps_its_digits_beside_a_long_one():
    table = np.random.default_rng(2).normal(size=(200, 3)) * [1e4, 10, 0.1]
    fit = pca(table, scale=False)
    cloud = Cloud("points", ["n"] * 200, fit.scores, fit.ind_cos2, fit.ind_contrib)
    plate = explorer("Carte", "Des points.", [cloud], fit.variances, fit.percent)
    state = {"plan": 2, "individu": 7}
    assert plate.panels[0].explored["points"]["y"].at(state) == pytest.approx(
        fit.scores[:, 2], abs=1e-6
    )
    assert plate.values["contributions"].at(state) == pytest.approx(fit.ind_contrib[7, 1:], 1e-4)


@pytest.mark.slow
def test_the_largest_map_gives_way_to_the_rest_of_the_report(tmp_path, monkeypatch):
    table = np.random.default_rng(5).normal(size=(12_000, 3))
    np.savetxt(tmp_path / "t.csv", table, "%.4f", ",", header="a,b,c", comments="")
    command = ["analyse", str(tmp_path / "t.csv"), "-o", str(page := tmp_path / "r.html")]
    assert main(command) == 0
    assert "sont arrondies" not in page.read_text("utf-8")
    monkeypatch.setattr("planches.analyse.page.HEAVIEST", limit := page.stat().st_size - 20_000)
    assert main(command) == 0
    assert page.stat().st_size <= limit
    assert "sont arrondies" in page.read_text("utf-8")
