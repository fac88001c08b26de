import json
import xml.etree.ElementTree as ET

import altair as alt
import numpy as np
import pytest

from planches.draw.bake import bake
from planches.plate import Axis, Check, Panel, Plate, Point, Slider, picture, tabulate, text_width
from planches.plate.labels import place


def square(**options):
    return Panel("Titre", "Description", Axis(0, 10, "x"), Axis(0, 10, "y"), equal=True, **options)


def test_the_opening_state_is_drawn_where_the_scales_say():
    k, panel = Slider("k", "k", [2, 5, 8], 5), square()
    panel.points(k, 7, "pick")
    svg = ET.fromstring(f"<svg>{bake('p', Plate([panel], [k]))['panels'][0]['svg']}</svg>")
    dot = svg.find(".//path[@fill='var(--pick)']")
    assert panel.inner_width == panel.inner_height
    rightmost = f"M{panel.inner_width / 2 + 3.5:g},{0.3 * panel.inner_width:g}a3.5,3.5,0,1,1,-7,0"
    assert dot.get("d").startswith(rightmost)


def test_every_mark_gives_a_valid_vega_lite_spec():
    k, panel = Slider("k", "k", [1, 2]), square()
    panel.images(0, 0, 2, 2, picture(np.eye(2) / k))
    panel.line([1, 2], [[1, 2], [3, 4]], dash=(2, 2))
    panel.polygon([1, 2, 3], [1, 3, 1])
    panel.arrows(0, 0, k, 5)
    panel.bars([1, 2], k, outline=1)
    panel.labels([1, 2], [1, 2], ["a", "b"], bold=np.arange(2) == k)
    (spec,) = json.loads(bake("p", Plate([panel], [k]))["specs"])
    assert len(alt.LayerChart.from_dict(spec).layer) == len(spec["layer"]) > 8


def test_only_moving_marks_are_shipped():
    k = Slider("k", "k", [2, 5])
    panel = square(table={"k": k})
    panel.points([1.2345, 2], [3, 4])
    still = bake("p", Plate([panel], [k]))
    panel.vline(k)
    moving = bake("p", Plate([panel], [k]))
    layers = [json.loads(baked["payload"])["panels"][0]["layers"] for baked in (still, moving)]
    assert list(map(list, layers)) == [[], ["1"]]
    assert "1.2345" not in moving["payload"]


def test_vega_is_only_needed_by_an_altair_chart_that_moves():
    k, panel = Slider("k", "k", [2, 5]), square()
    area = alt.Chart().mark_area().encode(x="x:Q", y="y:Q")
    panel.vline(k)
    panel.chart(area, x=[1, 2], y=[3, 4])
    assert not bake("p", Plate([panel], [k]))["needs_vega"]
    panel.chart(area, x=[1, 2], y=k * np.array([1, 2]))
    assert bake("p", Plate([panel], [k]))["needs_vega"]


def test_a_mark_with_any_unknown_coordinate_is_not_drawn():
    panel = square()
    panel.segments(1, 1, [2, np.nan, 3], [2, 2, np.nan], "pick")
    panel.rects(1, 1, [2, np.nan], 2, "high")
    svg = bake("p", Plate([panel]))["panels"][0]["svg"]
    assert (svg.count("--pick"), svg.count("--high")) == (1, 1)


def test_an_unknown_shape_is_refused():
    with pytest.raises(ValueError, match=r"unknown shape 'diamant'.*diamond"):
        square().points(1, 1, shape=["circle", "diamant"])


def test_an_altair_chart_may_move_with_any_transform():
    k, panel = Slider("k", "k", [1, 2]), square()
    fit = alt.Chart().transform_regression("x", "y").mark_line().encode(x="x:Q", y="y:Q")
    panel.chart(fit, x=[1, 2, 3], y=k * np.array([2, 4, 5]))
    baked = bake("p", Plate([panel], [k]))
    assert "<path" in baked["panels"][0]["svg"]
    assert baked["needs_vega"]
    assert '"regression":"y"' in baked["payload"]


def test_a_check_fails_on_any_state_and_reports_its_gap():
    k = Slider("k", "k", range(5))
    second = tabulate(lambda n: n + (1e-9 if n == 4 else 2**-40), k)
    with pytest.raises(ValueError, match=r"two routes of 'gap' differ by 1\.0e-09"):
        bake("p", Plate(controls=[k], values={"gap": Check(k, second)}))
    baked = bake("p", Plate(controls=[k], values={"gap": Check(k, second, 1e-8)}))
    assert baked["values"]["gap"]["now"] == 9.1e-13


def test_a_check_on_a_point_is_sampled_and_nan_fails():
    p = Point("p", "p", (1, 1), x=(-1, 1), y=(-1, 1))
    with pytest.raises(ValueError, match="differ by nan"):
        bake("p", Plate(controls=[p], values={"gap": Check(np.sqrt(p) ** 2, p)}))


def test_a_live_claim_must_hold_everywhere():
    k = Slider("k", "k", range(5))
    values = bake("p", Plate(controls=[k], values={"a": k < 4, "b": k < 5}))["values"]
    assert (values["a"]["holds"], values["b"]["holds"]) == (False, True)


def test_a_forgotten_control_is_named():
    with pytest.raises(ValueError, match="'k' is not in Plate"):
        bake("p", Plate(values={"double": 2 * Slider("k", "k", range(5))}))


def test_data_is_strict_json_at_full_precision():
    baked = bake("p", Plate(data={"table": [[1 / 3, np.nan]], "names": ["</script>"]}))
    assert json.loads(baked["data"]) == {"table": [[1 / 3, None]], "names": ["</script>"]}


@pytest.mark.parametrize("seed", range(5))
def test_placed_labels_stay_inside_and_apart(seed):
    points = np.random.default_rng(seed).uniform(0, [320, 240], size=(25, 2))
    names = np.array([f"Élève {n}" for n in range(25)])
    spots = place(points, names, np.empty((0, 2)), (320, 240))
    shown = np.isfinite(spots[:, 0])
    centres = (points + spots[:, :2])[shown]
    half = np.array([[text_width(name) / 2, 6] for name in names[shown]])
    assert shown.sum() > 20
    assert (centres >= half).all()
    assert (centres + half <= [320, 240]).all()
    touching = (np.abs(centres[:, None] - centres) < half[:, None] + half).all(axis=2)
    assert touching.sum() == len(centres)  # each with itself


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis(-1.1, 1.1), ["−1", "−0,5", "0", "0,5", "1"]),
        (Axis(0.02, 30, log=True), ["0,1", "1", "10"]),
        (Axis(1e-12, 1e-9, log=True), ["10⁻¹²", "10⁻¹¹", "10⁻¹⁰", "10⁻⁹"]),
    ],
)
def test_ticks_are_round_and_french(axis, labels):
    assert axis.marks()[1] == labels
