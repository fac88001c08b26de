"""What particular plates say and draw far from their opening state. No browser."""

import itertools

import numpy as np
import pytest
from plate_states import load, marks, read, value, words

from planches.french import show
from planches.plate.states import inputs_of


def test_the_svd_products_are_those_of_the_numbers_shown_and_add_up():
    plate = load("svd-nuages")
    written = [word for word in words(plate.panels[1]) if "," in word]
    factors = np.reshape([read(word) for word in written], (12, 4))
    for row, column in itertools.product(range(7), range(4)):
        at = {"cafe": row, "critere": column}
        terms = [read(show(float(term), ".3f")) for term in value(plate, "terms", **at)]
        assert terms == pytest.approx(factors[row] * factors[7] * factors[8 + column], abs=5.1e-4)
        assert show(sum(terms), ".3f") == show(float(value(plate, "total", **at)), ".3f")
        assert sum(terms) == pytest.approx(value(plate, "cell", **at), abs=0.005)


def test_the_steps_of_the_staircase_add_up_as_they_are_written():
    plate = load("case-par-case")
    for position in range(81):
        steps = words(plate.panels[0], produit=position)[-(position % 9 + 1) :]
        total = str(value(plate, "total", produit=position))
        assert sum(map(read, steps)) == read(total)
        assert f"{total} / 9" in words(plate.panels[2], produit=position)
        assert value(plate, "cell", produit=position) == pytest.approx(read(total) / 9)


def test_the_products_of_two_profiles_add_up_as_they_are_written():
    plate = load("ressemblances")
    for row, column, kept in itertools.product(range(9), range(9), range(3)):
        at = {"ligne": row, "colonne": column, "matieres": kept}
        products = words(plate.panels[1], **at)[-(kept + 1) :]
        assert sum(map(read, products)) / 9 == pytest.approx(value(plate, "cell", **at))


@pytest.mark.parametrize("name", ["chemin-du-lasso", "lasso-ou-seuil"])
def test_a_legend_lies_outside_the_axes(name):
    panel = load(name).panels[-1]
    fixed = [layer for layer in panel.layers if not inputs_of(*layer.columns.values())]
    keys = [layer for layer in fixed if layer.mark in ("rule", "point", "text")]
    assert len(keys) >= 4
    assert all((marks(layer, {})["y"] > panel.y.high).all() for layer in keys)


def test_a_method_that_leaves_the_frame_is_still_shown():
    plate = load("lasso-ou-seuil")
    lasso, threshold = value(plate, "false", rho=0)
    beyond = {f"lasso\u00a0: {lasso} faux →", f"seuillage\u00a0: {threshold} faux →"}
    assert beyond <= set(words(plate.panels[2], rho=0))
    assert words(plate.panels[2], rho=30) == ["lasso", "seuillage"]


def test_a_network_says_so_when_it_is_empty_and_only_then():
    plate = load("chemin-du-lasso")
    for rho in range(47):
        empty = value(plate, "found", rho=rho) + value(plate, "false", rho=rho) == 0
        assert ("Plus aucun lien" in words(plate.panels[0], rho=rho)) == empty


def test_a_point_is_called_isolated_only_when_it_makes_the_whole_correlation():
    plate = load("meme-correlation")
    for r in range(10):
        isolated = plate.panels[1].title.at({"nuage": 3, "r": r}) == "Un point isolé"
        assert isolated == (abs(value(plate, "without", nuage=3, r=r)) < 1e-10)


def test_nothing_is_projected_on_a_null_vector():
    panel = load("produit-scalaire").panels[0]
    assert "h" in words(panel)
    assert words(panel, **{"a-x": 0.0, "a-y": 0.0}) == ["a", "b"]


def test_a_rounded_cosine_is_not_called_equal():
    panel = load("cosinus").panels[1]
    assert words(panel, angle=12)[-1] == "cos 60° = 0,50"
    assert words(panel, angle=8)[-1] == "cos 40° ≈ 0,77"


def test_level_curves_are_called_what_they_look_like():
    title = load("lignes-de-niveau").panels[0].title
    assert [title.at({"b": b, "c": 4}) for b in (30, 31)] == ["Des cercles", "Des ellipses"]
    assert title.at({"b": 49, "c": 4}) == "Des ellipses"
    assert title.at({"b": 44, "c": 3}) == "Des ellipses, plus longues que le cadre"


def test_only_every_component_keeps_all_the_variance():
    panel = load("visages").panels[1]
    for draw, k in itertools.product(range(3), range(12)):
        assert words(panel, tirage=draw, k=k)[-1].startswith("100") == (k == 11)


def test_the_dragged_point_never_covers_its_distance():
    panel = load("mahalanobis").panels[0]
    *_, dot, _, distance = panel.layers
    for x, y, whitened in itertools.product(*[np.linspace(-3.5, 3.5, 15)] * 2, range(2)):
        at = {"point-x": x, "point-y": y, "blanchir": whitened}
        point, label = marks(dot, at), marks(distance, at)
        assert label["text"][0].startswith("d = ")
        assert abs(point["x"][0] - label["x"][0]) > 2.1 or abs(point["y"][0] - label["y"][0]) > 1
