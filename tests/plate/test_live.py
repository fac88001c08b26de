import numpy as np
import pytest
from expressions import EXPRESSIONS, STATES, controls, plain

from planches.plate import Choice, Point, Slider, Toggle, live, tabulate, text


@pytest.mark.parametrize("name", EXPRESSIONS)
def test_a_live_value_equals_numpy_in_every_state(name):
    value = EXPRESSIONS[name](*controls())
    for state in STATES:
        expected = EXPRESSIONS[name](*plain(state))
        assert value.shape == expected.shape
        np.testing.assert_allclose(value.at(state), expected, rtol=1e-12)
    np.testing.assert_array_equal(value.now, value.at(STATES[0]))


def test_adding_in_place_leaves_earlier_uses_alone():
    k = Slider("k", "k", [10, 20])
    total = before = k + 1
    total += 5
    assert (before.at({"k": 1}), total.at({"k": 1})) == (21, 26)


def test_tabulate_runs_python_for_each_state():
    size, flip = Slider("size", "", [1.0, 2.0, 4.0]), Toggle("flip", "")
    matrix = live([[size, 1], [flip, 3]])
    inverse, determinant = tabulate(lambda m: (np.linalg.inv(m), np.linalg.det(m)), matrix)
    state = {"size": 2, "flip": 1}
    np.testing.assert_allclose(inverse.at(state), np.array([[3, -1], [-1, 4]]) / 11)
    assert determinant.at(state) == pytest.approx(11)


def test_text_is_french_and_leaves_words_alone():
    k = Choice("k", "", ["a", "b"])
    said = text("{} : {:+.1f}", ["{x}", "l'art"], k - 0.25)
    assert said.at({"k": 1}).tolist() == ["{x} : +0,8", "l'art : +0,8"]


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda k: np.linalg.pinv(k * np.eye(2)), "cannot run np.pinv.*tabulate"),
        (lambda k: np.arange(3)[k], r"live\(array\)\[index\]"),
        (lambda k: 1 if k > 0 else 2, "np.where"),
        (lambda k: f"{k:.2f}", "use text"),
        (lambda k: k.pick([1, 2]), "each of 3 positions"),
        (lambda k: (k * np.ones(3))[np.arange(3) > k], "use np.where"),
        (lambda k: tabulate(abs, Point("p", "", (0, 0), x=(0, 1), y=(0, 1))), "no Point"),
    ],
)
def test_what_a_page_cannot_do_is_refused_with_advice(mistake, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        mistake(Slider("k", "", range(3)))
