"""The explainer's plates on the transpose trick and the inverse, worked as a reader would."""

import json

import numpy as np
import pytest
from browsing import at_rest, awake

from planches.french import show

PAGE = "index"


class Reader:
    """One plate of an open page, and its published data."""

    def __init__(self, page, folder, name):
        self.page, self.name, self.figure = page, name, awake(page, name)
        published = json.loads((folder / "data" / f"{name}.json").read_text(encoding="utf-8"))
        self.data = {key: np.array(value) for key, value in published.items()}

    def assert_reads(self, key, expected):
        at_rest(self.figure)
        output = self.figure.locator(f'output[data-value="{self.name}.{key}"]').first
        spec = output.get_attribute("data-format") or ""
        assert output.text_content() == show(np.asarray(expected).tolist(), spec)

    def drawing(self, panel):
        at_rest(self.figure)
        return self.figure.locator(".drawing").nth(panel).inner_html()

    def press(self, control, *keys):
        for key in keys:
            self.figure.locator(f'[name="{control}"]').press(key)

    def choose(self, option):
        self.figure.locator("form").get_by_text(option, exact=True).click()

    def tap(self, panel, x, y):
        """At (x, y) in the panel's own pixels, of which it is 320 wide."""
        svg = self.figure.locator("svg.marks").nth(panel)
        scale = svg.bounding_box()["width"] / 320
        svg.click(position={"x": x * scale, "y": y * scale})


@pytest.fixture
def read(visit, built):
    return lambda name: Reader(visit(PAGE), built(PAGE).parent, name)


def standardised(table):
    return (table - table.mean(axis=0)) / table.std(axis=0)


def test_a_face_is_rebuilt_from_its_components(read):
    plate = read("visages")
    x = plate.data["images"] - plate.data["images"].mean(axis=0)
    _, singular, axes = np.linalg.svd(x, full_matrices=False)
    assert plate.data["eigenvalues"] == pytest.approx(singular[:11] ** 2 / 12)

    before = plate.drawing(3)
    plate.tap(0, 80, 96)  # the eighth face
    picked = plate.drawing(3)
    plate.press("k", "Home", "ArrowRight", "ArrowRight")
    assert len({before, picked, plate.drawing(3)}) == 3
    plate.assert_reads("error", np.sqrt(np.mean((x[7] - x[7] @ axes[:2].T @ axes[:2]) ** 2)))
    plate.assert_reads("kept", np.sum(singular[:2] ** 2) / np.sum(singular**2))
    plate.assert_reads("by_power", singular[0] ** 2 / 12)

    gallery = plate.drawing(0)
    plate.choose("C")
    plate.press("k", "End")
    assert plate.drawing(0) != gallery
    plate.assert_reads("error", 0.0)
    plate.assert_reads("kept", 1.0)


def test_partial_correlations_follow_the_pair_the_threshold_and_the_scheme(read):
    plate = read("partielles")
    z = standardised(plate.data["table"])
    others, pair = z[:, [0, 2, 3]], z[:, [1, 4]]
    left = pair - others @ np.linalg.lstsq(others, pair)[0]

    before = plate.drawing(1)
    plate.tap(1, 160, 105)  # the level link, from X₅ to X₂
    picked = plate.drawing(1)
    plate.assert_reads("correlation", np.corrcoef(pair.T)[0, 1])
    plate.assert_reads("partial", np.corrcoef(left.T)[0, 1])
    plate.assert_reads("extra", 0)
    plate.press("seuil", "Home")
    assert len({before, picked, plate.drawing(1)}) == 3
    plate.assert_reads("extra", 6)

    arrows = plate.drawing(2)
    plate.choose("Effet commun")
    plate.figure.locator('[name="paire"]').select_option(label="X₁ et X₂")
    inverse = np.linalg.inv(plate.data["common_effect_correlation"])
    assert plate.drawing(2) != arrows
    plate.assert_reads("by_residuals", -inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1]))
    plate.assert_reads("vif_by_regressions", inverse.diagonal())


@pytest.mark.parametrize("whitened", [False, True])
def test_the_point_follows_the_pointer_and_the_keys(read, whitened):
    plate = read("mahalanobis")
    z, mouse = plate.data["table"], plate.page.mouse
    r = np.corrcoef(z.T)
    inverse = np.linalg.inv(r)
    forward = np.eye(2)  # from a point to where it is shown
    if whitened:
        before = plate.drawing(0)
        plate.choose("Blanchir")
        assert plate.drawing(0) != before
        forward = np.array([[1, 1], [-1, 1]]) / np.sqrt(2 + 2 * r[0, 1] * np.array([[1], [-1]]))

    def point():
        at_rest(plate.figure)
        inputs = (plate.figure.locator(f'[name="point-{axis}"]') for axis in "xy")
        return np.array([float(field.input_value()) for field in inputs])

    def middle(box):
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    handle = plate.figure.locator(".handle")
    handle.hover()
    centre = middle(plate.figure.locator("svg.marks").bounding_box())
    unit = np.linalg.norm(middle(handle.bounding_box()) - centre) / np.linalg.norm(
        forward @ point()
    )
    target = np.array([-0.6, 0.9])
    before = plate.drawing(0)
    mouse.down()
    mouse.move(*(centre + unit * target * [1, -1]), steps=4)
    mouse.up()
    dropped = point()
    assert plate.drawing(0) != before
    assert forward @ dropped == pytest.approx(target, abs=0.04)

    handle.press("ArrowUp")
    x = point()
    step = forward @ (x - dropped)
    assert step[1] > 3 * abs(step[0])
    squared = x @ inverse @ x
    plate.assert_reads("euclidean", np.hypot(*x))
    plate.assert_reads("distance", np.sqrt(squared))
    plate.assert_reads("by_axes", np.sqrt(squared))
    plate.assert_reads("expected", np.exp(-squared / 2))
    plate.assert_reads("observed", np.mean(np.sum(z @ inverse * z, axis=1) > squared))


def test_ridge_coefficients_follow_the_penalty(read):
    plate = read("ridge")
    z, y = standardised(plate.data["x_train"]), plate.data["y_train"]
    eigenvalues = np.linalg.eigvalsh(z.T @ z / len(z))[::-1]

    def assert_solved():
        k = plate.data["k"][int(plate.figure.locator('[name="k"]').input_value())]
        beta = np.linalg.solve(z.T @ z + len(z) * k * np.eye(5), z.T @ (y - y.mean()))
        plate.assert_reads("beta", beta)
        plate.assert_reads("factors", eigenvalues / (eigenvalues + k))
        return k

    before = plate.drawing(2)
    plate.press("k", "Home", "ArrowRight")
    pressed = plate.drawing(2)
    assert assert_solved() == plate.data["k"][1]
    plate.tap(1, 220, 150)
    assert len({before, pressed, plate.drawing(2)}) == 3
    assert assert_solved() > 0.1


def test_a_solution_lengthens_along_the_kernel(read):
    plate = read("pseudo-inverse")
    x, y, w = (plate.data[key] for key in ("x", "y", "kernel_vector"))
    shortest = np.linalg.pinv(x) @ y
    assert plate.data["beta"] == pytest.approx(shortest)
    assert x @ w == pytest.approx(0, abs=1e-12)

    before = plate.drawing(0)
    plate.press("t", *["ArrowRight"] * 12)
    pressed = plate.drawing(0)
    plate.assert_reads("norm", np.linalg.norm(shortest + 1.2 * w))
    plate.tap(1, 8, 120)  # the left end of the curve
    assert len({before, pressed, plate.drawing(0)}) == 3
    plate.assert_reads("norm", np.linalg.norm(shortest - 3 * w))
