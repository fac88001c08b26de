import numpy as np
from browsing import at_rest, set_state
from plate_reading import drawing, readout, run_checks

from planches.french import show


def drag(figure, dx, dy):
    handle = figure.locator(".handle")
    handle.hover()
    box, mouse = handle.bounding_box(), figure.page.mouse
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2 + dx, box["y"] + box["height"] / 2 + dy, steps=3)
    mouse.up()
    at_rest(figure)


def typed(figure, name):
    return float(figure.locator(f'input[name="{name}"]').input_value())


def check_variance(figure, data):
    before = drawing(figure)
    drag(figure, -200, 30)
    dragged = typed(figure, "zoe-x")
    figure.locator(".handle").press("ArrowLeft")
    at_rest(figure)
    marks = [*data["marks"][:-1], typed(figure, "zoe-x")]
    assert marks[-1] < dragged < data["marks"][-1]
    assert figure.locator('input[type="range"]').count() == 1
    assert readout(figure, "variance") == show(np.var(marks), ".2f")
    assert drawing(figure) != before


def check_covariance(figure, data):
    before = drawing(figure)
    drag(figure, 60, 400)
    x, y = [*data["maths"][:-1], 20], [*data["physique"][:-1], 0]
    expected = np.cov(x, y, bias=True)[0, 1]
    assert expected < 0
    assert readout(figure, "covariance") == readout(figure, "by_pairs") == show(expected, ".2f")
    assert drawing(figure) != before


def check_scaling(figure, data):
    before, inches = drawing(figure), np.array(data["table"]) / [2.54, 1]
    r = show(np.corrcoef(inches.T)[0, 1], ".3f")
    assert readout(figure, "covariance") == r
    set_state(figure, {"etape": 0, "unite": 1})
    assert readout(figure, "means") == show(inches.mean(axis=0).tolist(), ".2f")
    assert readout(figure, "covariance") == show(np.cov(inches.T, bias=True)[0, 1], ".3f")
    assert readout(figure, "correlation") == r
    assert drawing(figure) != before


def check_clouds(figure, data):
    before, arc = drawing(figure), np.array(data["clouds"][1])
    thumbnails = figure.locator("svg.marks").first
    side = thumbnails.bounding_box()["width"]
    thumbnails.click(position={"x": 0.75 * side, "y": 0.25 * side})
    at_rest(figure)
    left = [np.corrcoef(np.delete(arc, i, axis=0).T)[0, 1] for i in range(len(arc))]
    assert readout(figure, "without") == show(max(left, key=lambda r: abs(r - data["r"])), ".2f")
    assert drawing(figure) != before
    set_state(figure, {"r": 2})
    assert readout(figure, "correlation") == "0,20"


def test_each_plate_answers_its_controls(visit, built):
    checks = {
        "variance": check_variance,
        "covariance": check_covariance,
        "centrer-reduire": check_scaling,
        "meme-correlation": check_clouds,
    }
    run_checks(visit, built("variance-covariance"), checks)
