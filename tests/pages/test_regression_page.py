"""The page on regression, worked as a reader would."""

import itertools

import numpy as np
import pytest
from plate_states import load, marks
from worked_plate import WorkedPlate, centre, standardised


def work_line(plate):
    x, y, ends = (plate.data[key] for key in ("x", "y", "ends"))

    def area():
        heights = [plate.setting("gauche-x"), plate.setting("droite-x")]
        return np.sum((y - np.interp(x, ends, heights)) ** 2)

    with plate.redrawing(0, 1):
        plate.drag((0, 100), "gauche")
        plate.drag((15, -80), "droite")
    assert plate.setting("gauche-x") < 8 and plate.setting("droite-x") > 12
    plate.assert_reads(area=area())
    before = plate.setting("droite-x")
    plate.handle("droite").press("ArrowUp")
    assert plate.setting("droite-x") > before
    plate.assert_reads(area=area())
    with plate.redrawing(0, 1):
        plate.choose("Aller à la meilleure droite")
    plate.assert_reads(area=np.sum((y - np.polyval(np.polyfit(x, y, 1), x)) ** 2))
    assert plate.label(1, "plus de tendance visible").is_visible()


def work_projection(plate):
    x, y = plate.data["x"], plate.data["y"]
    plate.press("tour", "ArrowRight", 8)
    in_space = plate.handle().first
    in_space.hover()
    target = centre(in_space) + np.array([-70, 20])
    with plate.redrawing(0, 1):
        plate.page.mouse.down()
        plate.page.mouse.move(*target, steps=3)
        plate.page.mouse.up()
    assert np.abs(centre(in_space) - target).max() < 10  # It follows the mouse along the floor.
    residual = y - x @ [plate.setting("beta-x"), plate.setting("beta-y")]
    plate.assert_reads(squared=residual @ residual, products=x.T @ residual)
    best, least, *_ = np.linalg.lstsq(x, y)
    for axis, value in zip("xy", best, strict=True):
        plate.control(f"beta-{axis}").fill(f"{value:g}")
    plate.assert_reads(squared=least[0], products=[0.0, 0.0])


def work_draws(plate):
    first, second = plate.data["basis"].T
    with plate.redrawing(0, 1):
        plate.press("r", "End")
    with plate.redrawing(0, 1):
        plate.step(1)
    half = np.arccos(0.99) / 2
    z = np.column_stack([np.cos(half) * first + side * np.sin(half) * second for side in (-1, 1)])
    assert np.corrcoef(z.T)[0, 1] == pytest.approx(0.99)
    betas = np.linalg.lstsq(z, (z @ plate.data["truth"] + plate.data["noise"]).T)[0]
    foretold = np.sqrt(np.linalg.inv(z.T @ z)[0, 0])
    plate.assert_reads(beta=betas[:, 1], spread=betas[0].std(), foretold=foretold)


def forecast_errors(x, y, known, alpha):
    """By a regression on the components kept, and by the ridge system."""
    z, y = (x - x[:known].mean(axis=0)) / x[:known].std(axis=0), y - y[:known].mean()
    _, sigma, axes = np.linalg.svd(standardised(x[:known]), full_matrices=False)
    scores = z @ axes[sigma**2 / known > alpha].T
    cut = scores @ np.linalg.lstsq(scores[:known], y[:known])[0]
    gram = z[:known].T @ z[:known] + known * alpha * np.eye(6)
    squares = (np.array([cut, z @ np.linalg.solve(gram, z[:known].T @ y[:known])]) - y) ** 2
    return {
        "kept": scores.shape[1],
        "seen": np.sqrt(squares[:, :known].mean(axis=1)),
        "hidden": np.sqrt(squares[:, known:].mean(axis=1)),
    }


def work_forecasts(plate):
    x, y = plate.data["x"], plate.data["y"]
    plate.assert_reads(**forecast_errors(x, y, 10, 1e-6))
    with plate.redrawing(0, 1, 2):
        plate.press("seuil", "ArrowRight", 25)
    plate.assert_reads(**forecast_errors(x, y, 10, 0.1))
    with plate.redrawing(0, 1, 2):
        plate.press("fin", "End")
    plate.assert_reads(**forecast_errors(x, y, 14, 0.1))


def test_every_plate_follows_its_controls(visit):
    page = visit("regression")
    work_line(WorkedPlate(page, "moindres-carres"))
    work_projection(WorkedPlate(page, "equations-normales"))
    work_draws(WorkedPlate(page, "coefficients-instables"))
    work_forecasts(WorkedPlate(page, "couper-ou-amortir"))


def test_no_forecast_or_coefficient_leaves_its_axes():
    forecasts, _, weights = load("couper-ou-amortir").panels
    for seuil, fin in itertools.product(range(36), range(6)):
        at, known = {"seuil": seuil, "fin": fin}, {}
        for layer in (layer for layer in forecasts.layers if layer.mark == "line"):
            heights = marks(layer, at, known)["y"]
            assert forecasts.y.low < heights.min() and heights.max() < forecasts.y.high
        for layer in (layer for layer in weights.layers if layer.mark == "rect"):
            assert np.abs(marks(layer, at, known)["x2"]).max() < weights.x.high


def test_every_draw_stays_in_the_frame():
    panel = load("coefficients-instables").panels[1]
    cloud = next(layer for layer in panel.layers if layer.mark == "point")
    shown = marks(cloud, {"r": 12})
    both = np.r_[shown["x"], shown["y"]]
    assert len(both) == 200
    assert panel.x.low < both.min() and both.max() < panel.x.high
