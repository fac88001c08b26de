"""The explainer's plates on the transpose trick and the inverse, worked as a reader would."""

import json
from pathlib import Path

import numpy as np
import pytest
from worked_plate import WorkedPlate, centre, standardised

from planches.french import show

PAGE = "index"


def test_a_face_is_rebuilt_from_its_components(visit):
    plate = WorkedPlate(visit(PAGE), "visages")
    x = plate.data["images"] - plate.data["images"].mean(axis=0)
    _, singular, axes = np.linalg.svd(x, full_matrices=False)
    assert plate.data["eigenvalues"] == pytest.approx(singular[:11] ** 2 / 12)

    before = plate.marks(3)
    plate.tap(0, 80, 96)  # the eighth face
    picked = plate.marks(3)
    plate.press("k", "Home")
    plate.press("k", "ArrowRight", 2)
    assert len({before, picked, plate.marks(3)}) == 3
    plate.assert_reads(error=np.sqrt(np.mean((x[7] - x[7] @ axes[:2].T @ axes[:2]) ** 2)))
    plate.assert_reads(kept=np.sum(singular[:2] ** 2) / np.sum(singular**2))
    plate.assert_reads(by_power=singular[0] ** 2 / 12)

    gallery = plate.marks(0)
    plate.choose("C")
    plate.press("k", "End")
    assert plate.marks(0) != gallery
    plate.assert_reads(error=0.0)
    plate.assert_reads(kept=1.0)


def test_partial_correlations_follow_the_pair_the_threshold_and_the_scheme(visit):
    plate = WorkedPlate(visit(PAGE), "partielles")
    z = standardised(plate.data["table"])
    others, pair = z[:, [0, 2, 3]], z[:, [1, 4]]
    left = pair - others @ np.linalg.lstsq(others, pair)[0]

    before = plate.marks(1)
    plate.tap(1, 160, 105)  # the level link, from x₅ to x₂
    picked = plate.marks(1)
    plate.assert_reads(correlation=np.corrcoef(pair.T)[0, 1])
    plate.assert_reads(partial=np.corrcoef(left.T)[0, 1])
    plate.assert_reads(extra=0)
    plate.press("seuil", "Home")
    assert len({before, picked, plate.marks(1)}) == 3
    plate.assert_reads(extra=6)

    arrows = plate.marks(2)
    plate.choose("Effet commun")
    plate.control("paire").select_option(label="x₁ et x₂")
    inverse = np.linalg.inv(plate.data["common_effect_correlation"])
    assert plate.marks(2) != arrows
    plate.assert_reads(by_residuals=-inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1]))
    plate.assert_reads(vif_by_regressions=inverse.diagonal())


@pytest.mark.parametrize("whitened", [False, True])
def test_the_point_follows_the_pointer_and_the_keys(visit, whitened):
    plate = WorkedPlate(visit(PAGE), "mahalanobis")
    z = plate.data["table"]
    r = np.corrcoef(z.T)
    inverse = np.linalg.inv(r)
    forward = np.eye(2)  # from a point to where it is shown
    if whitened:
        before = plate.marks(0)
        plate.choose("Blanchir")
        assert plate.marks(0) != before
        forward = np.array([[1, 1], [-1, 1]]) / np.sqrt(2 + 2 * r[0, 1] * np.array([[1], [-1]]))

    def point():
        return np.array([plate.setting(f"point-{axis}") for axis in "xy"])

    origin = centre(plate.drawing(0))
    start = centre(plate.handle()) - origin
    unit = np.linalg.norm(start) / np.linalg.norm(forward @ point())
    target = np.array([-0.6, 0.9])
    with plate.redrawing(0):
        plate.drag(unit * target * [1, -1] - start)
    dropped = point()
    assert forward @ dropped == pytest.approx(target, abs=0.04)

    plate.handle().press("ArrowUp")
    x = point()
    step = forward @ (x - dropped)
    assert step[1] > 3 * abs(step[0])
    squared = x @ inverse @ x
    plate.assert_reads(euclidean=np.hypot(*x))
    plate.assert_reads(distance=np.sqrt(squared))
    plate.assert_reads(by_axes=np.sqrt(squared))
    plate.assert_reads(expected=np.exp(-squared / 2))
    plate.assert_reads(observed=np.mean(np.sum(z @ inverse * z, axis=1) > squared))


def test_ridge_coefficients_follow_the_penalty(visit):
    plate = WorkedPlate(visit(PAGE), "ridge")
    z, y = standardised(plate.data["x_train"]), plate.data["y_train"]
    eigenvalues = np.linalg.eigvalsh(z.T @ z / len(z))[::-1]

    def assert_solved():
        k = plate.data["k"][int(plate.setting("k"))]
        beta = np.linalg.solve(z.T @ z + len(z) * k * np.eye(5), z.T @ (y - y.mean()))
        assert plate.reads("beta") == show(beta.tolist(), ".2f")
        assert plate.reads("factors") == show((eigenvalues / (eigenvalues + k)).tolist(), ".2f")
        return k

    before = plate.marks(2)
    plate.press("k", "Home")
    plate.press("k", "ArrowRight")
    pressed = plate.marks(2)
    assert assert_solved() == plate.data["k"][1]
    plate.tap(1, 220, 150)
    assert len({before, pressed, plate.marks(2)}) == 3
    assert assert_solved() > 0.1


def test_a_solution_lengthens_along_the_kernel(visit):
    plate = WorkedPlate(visit(PAGE), "pseudo-inverse")
    x, y, w = (plate.data[key] for key in ("x", "y", "kernel_vector"))
    shortest = np.linalg.pinv(x) @ y
    assert plate.data["beta"] == pytest.approx(shortest)
    assert x @ w == pytest.approx(0, abs=1e-12)

    before = plate.marks(0)
    plate.press("t", "ArrowRight", 12)
    pressed = plate.marks(0)
    plate.assert_reads(norm=np.linalg.norm(shortest + 1.2 * w))
    plate.tap(1, 8, 120)  # the left end of the curve
    assert len({before, pressed, plate.marks(0)}) == 3
    plate.assert_reads(norm=np.linalg.norm(shortest - 3 * w))


def real_table(name, columns):
    path = Path(__file__).parents[2] / "content/data" / name
    return np.loadtxt(path, delimiter=",", skiprows=1, usecols=columns, encoding="utf-8")


def test_the_distance_is_measured_among_penguins(visit):
    page = visit(PAGE, "?mahalanobis.point-x=0.5&mahalanobis.point-y=-0.3")
    plate = WorkedPlate(page, "mahalanobis")
    table = real_table("manchots.csv", (5, 6))
    z, x = standardised(table), np.array([0.5, -0.3])
    inverse = np.linalg.inv(np.corrcoef(table.T))
    dots = plate.drawing(0).locator('path[fill="var(--individual)"]:visible')
    assert dots.count() == 200
    plate.choose("Manchots")
    plate.assert_reads(distance=np.sqrt(x @ inverse @ x))
    plate.assert_reads(observed=np.mean(np.sum(z @ inverse * z, axis=1) > x @ inverse @ x))
    assert dots.count() == len(table) == 342
    flipper = table[:, 0].mean() + x[0] * table[:, 0].std()
    assert plate.reads("portrait").endswith(f"{flipper:.0f}\xa0mm")
    ratio = np.sqrt(np.linalg.cond(inverse))
    assert page.locator('[data-value="mahalanobis.ratio"]').text_content() == show(ratio, ".1f")


def test_ridge_predicts_the_later_years_of_longley(visit):
    plate = WorkedPlate(visit(PAGE), "ridge")
    table = real_table("longley.csv", range(1, 8))
    x, y = table[:, 1:], table[:, 0] / 1000
    z, y = (x - x[:10].mean(axis=0)) / x[:10].std(axis=0), y - y[:10].mean()
    gram, target = z[:10].T @ z[:10] / 10, z[:10].T @ y[:10] / 10
    paths = np.array([np.linalg.solve(gram + k * np.eye(6), target) for k in plate.data["k"]])
    errors = np.mean((paths @ z[10:].T - y[10:]) ** 2, axis=1)
    with plate.redrawing(0, 1, 2):
        plate.choose("Longley")
    for key, at in (("Home", 0), ("ArrowRight", 1), ("End", -1)):
        plate.press("k", key)
        assert plate.reads("beta") == show(paths[at].tolist(), ".2f")
        plate.assert_reads(test_error=errors[at], best_k=plate.data["k"][errors.argmin()])
    assert plate.label(0, "Chômage").is_visible() and not plate.label(0, "vrais β").is_visible()
    # The error's ticks follow the table: the dot stands where the axis says that it does.
    dot = centre(plate.drawing(1).locator('path[fill="var(--pick)"]').last)[1]
    low, high = (centre(plate.label(1, tick))[1] for tick in ("0", "30"))
    assert 30 * (dot - low) / (high - low) == pytest.approx(errors[-1], abs=0.5)


@pytest.mark.parametrize(("name", "key"), [("ridge", "coefficients"), ("mahalanobis", "table")])
def test_the_saved_data_are_those_of_the_opening_state_whatever_the_table_shown(visit, name, key):
    page = visit(PAGE, f"?{name}.donnees=1")
    plate = WorkedPlate(page, name)
    with page.expect_download() as download:
        plate.figure.locator("[data-tool=json]").click()
    saved = json.loads(Path(download.value.path()).read_bytes())
    assert saved["screen"]["inputs"]["donnees"] == 1
    assert np.array(saved[key]) == pytest.approx(plate.data[key], abs=1e-13)
