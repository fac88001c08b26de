"""`Grid` and `Points` in Python: their values, their trials and their refusals."""

import numpy as np
import pytest
from plate.replaying import replay

from planches.draw.bake import bake
from planches.plate import Axis, Check, Grid, Panel, Plate, Points, Slider

START = [[1, 2.54, 7], [-3, 4, 0.5], [6, 1, 2], [2, 8, 3]]


def grid(start=START, **options):
    given = {"rows": "abcd", "columns": "xyz", "low": -5, "high": 10} | options
    return Grid("g", "Table", start, **given)


def test_both_sides_read_the_cells_and_list_those_that_changed():
    g = grid()
    opening = {i.name: i.start for i in g.inputs}
    states = [opening, opening | {"g-0-1": -1.5, "g-3-2": 10}]
    (values, shown), _ = replay([g, g.shown], states)
    assert values[0].tolist() == g.now.tolist() == np.round(START, 1).tolist()
    assert values[1].tolist() == g.at(states[1]).tolist()
    assert (values[1][0, 1], values[1][3, 2]) == (-1.5, 10)
    wanted = ["valeurs de départ", "a, y = −1,5\u202f; d, z = 10,0"]
    assert [str(s) for s in shown] == [str(g.shown.at(s)) for s in states] == wanted
    assert g.widget["cells"][:2] == [["1", "2,5", "7"], ["−3", "4", "0,5"]]


@pytest.mark.parametrize(
    "claim",
    [
        lambda g: (g[:, 0] != g[:, 2]).any(),
        lambda g: (g[1] != g[3]).any(),
        lambda g: np.abs(np.abs(g[:, 0] - g[:, 1]).sum() - 0.1) > 1e-9,
        lambda g: (g[2, 1] < 10) | ((g != g.now).sum() > 1),
    ],
)
def test_a_claim_is_tried_on_what_readers_do(claim):
    g = grid()
    assert claim(g).now
    values = bake("p", Plate(controls=[g], values={"claim": claim(g), "true": g.max() <= 10}))
    assert [values["values"][key]["holds"] for key in ("claim", "true")] == [False, True]


def test_a_check_that_a_singular_table_breaks_stops_the_build():
    g = grid()
    moments = g.T @ g
    check = Check(np.linalg.inv(moments) @ moments, np.eye(3), 1e-3)
    with pytest.raises(ValueError, match="differ by nan"):
        bake("p", Plate(controls=[g], values={"gap": check}))


def test_bounds_by_column_prove_an_index():
    points = Points("p", "", [[0, 0], [1, 5]], x=(0, 2), y=(0, 5), step=1)
    table = Slider("k", "", range(2)) + np.arange(3)
    assert table[points[:, 0].astype(int)].now.tolist() == [0, 1]
    with pytest.raises(ValueError, match="reaches"):
        table[points[0, 1].astype(int)]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: grid(rows="ab"), r"names \(2, 3\) rows and columns, but starts as \(4, 3\)"),
        (lambda: grid(high=7), r"g\[3, 1\] starts at 8, outside -5 to 7"),
        (lambda: grid(np.full((4, 3), np.nan)), "starts at nan"),
        (lambda: grid(low=[0, 1]), "one for each column"),
        (lambda: grid(high=np.inf), "finite"),
        (lambda: grid(step=0), "must be positive"),
        (lambda: grid(step=1 / 3), "6 decimals"),
        (lambda: grid(copy=(1, 1)), "two columns"),
        (lambda: grid(np.ones((81, 3)), rows=["a"] * 81), "243 cells; the limit is 1 to 240"),
        (lambda: grid(Slider("k", "", [1, 2]) * np.ones((4, 3))), "cannot depend on a control"),
        (lambda: Panel("", "", Axis(0, 1), Axis(0, 1)).drag(grid()), r"\(4, 2\) and \(3, 2\)"),
        (lambda: bake("p", Plate(values={"sum": grid().sum()})), "'g' is not in Plate"),
        (lambda: bake("p", Plate(controls=[grid(), Slider("g", "", [1])])), "two controls"),
    ],
)
def test_mistakes_are_named(mistake, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        mistake()
