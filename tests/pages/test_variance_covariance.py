import numpy as np
from browsing import set_state
from worked_plate import WorkedPlate

from planches.french import show


def check_variance(plate):
    before = plate.marks(-1)
    plate.drag([-200, 30])
    dragged = plate.setting("zoe-x")
    plate.handle().press("ArrowLeft")
    marks = [*plate.data["marks"][:-1], plate.setting("zoe-x")]
    assert marks[-1] < dragged < plate.data["marks"][-1]
    assert plate.figure.locator('input[type="range"]').count() == 1
    assert plate.reads("variance") == show(np.var(marks), ".2f")
    assert plate.marks(-1) != before


def check_covariance(plate):
    before = plate.marks(-1)
    plate.drag([60, 400])
    x, y = [*plate.data["maths"][:-1], 20], [*plate.data["physique"][:-1], 0]
    expected = np.cov(x, y, bias=True)[0, 1]
    assert expected < 0
    assert plate.reads("covariance") == plate.reads("by_pairs") == show(expected, ".2f")
    assert plate.marks(-1) != before


def check_scaling(plate):
    before, inches = plate.marks(-1), plate.data["table"] / [2.54, 1]
    r = np.corrcoef(inches.T)[0, 1]
    assert plate.reads("covariance") == show(r, ".3f")
    set_state(plate.figure, {"etape": 0, "unite": 1})
    assert plate.reads("means") == show(inches.mean(axis=0).tolist(), ".2f")
    assert plate.reads("covariance") == show(np.cov(inches.T, bias=True)[0, 1], ".3f")
    assert plate.reads("correlation") == show(r, ".2f")
    assert plate.marks(-1) != before


def check_clouds(plate):
    before, arc = plate.marks(-1), plate.data["clouds"][1]
    plate.tap(0, 240, 80)  # the second thumbnail
    left = [np.corrcoef(np.delete(arc, i, axis=0).T)[0, 1] for i in range(len(arc))]
    assert plate.reads("without") == show(max(left, key=lambda r: abs(r - plate.data["r"])), ".2f")
    assert plate.marks(-1) != before
    set_state(plate.figure, {"r": 2})
    assert plate.reads("correlation") == "0,20"


def test_each_plate_answers_its_controls(visit):
    checks = {
        "variance": check_variance,
        "covariance": check_covariance,
        "centrer-reduire": check_scaling,
        "meme-correlation": check_clouds,
    }
    page = visit("variance-covariance")
    for name, check in checks.items():
        check(WorkedPlate(page, name))
