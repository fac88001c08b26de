"""The explainer's first screen: a line to turn through a cloud."""

import numpy as np
import pytest
from reader.tabs import ChromiumTab
from reader.test_phone import swipe
from worked_plate import WorkedPlate, centre

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}


def share(x, degrees):
    angle = np.radians(degrees)
    return np.var(x @ [np.cos(angle), np.sin(angle)]) / x.var(axis=0).sum()


def dial(plate):
    """The place of the first knob, and a function from an angle to a place on the rim."""
    first, second = (centre(knob) for knob in plate.handle().all())
    middle, radius = (first + second) / 2, np.linalg.norm(first - second) / 2
    return (
        first,
        lambda a: middle + radius * np.array([np.cos(np.radians(a)), -np.sin(np.radians(a))]),
    )


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_first_screen_holds_the_title_and_the_plate_with_no_formula(visit, screen):
    page = visit("index", **screen)
    page.wait_for_selector("#planche-ombres[data-ready]")
    for part in ("h1", "figcaption", ".controls", ".panel"):
        box = page.locator(part).first.bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= screen["viewport"]["height"], part
    assert page.evaluate("scrollY") == 0
    assert page.locator("#planche-ombres math").count() == 0
    assert page.locator(".contents a").first.get_attribute("href") == "#planche-ombres"
    assert page.locator("#planche-ombres ~ .title .lead").is_visible()


def test_the_mouse_turns_the_line_past_its_end_and_finds_the_axis(visit):
    page = visit("index", **LAPTOP)
    plate = WorkedPlate(page, "ombres")
    x, title = plate.data["table"], plate.figure.locator(".panel-title")
    axis = np.linalg.svd(x - x.mean(axis=0))[2][0]
    best = np.degrees(np.arctan(axis[1] / axis[0]))
    start, rim = dial(plate)
    page.mouse.move(*start)
    page.mouse.down()
    for angle in (300, 340, 370, 360 + best):
        page.mouse.move(*rim(angle), steps=4)
        assert plate.setting("angle") == pytest.approx(angle % 180, abs=1)
        plate.assert_reads(share=share(x, plate.setting("angle")))
        assert ("axe principal" in title.text_content()) == (angle == 360 + best)
    page.mouse.up()
    page.mouse.move(*rim(120))
    assert plate.setting("angle") == pytest.approx(best, abs=1)


def test_a_finger_turns_the_line_without_scrolling(visit):
    page = visit("index", **PHONE)
    plate = WorkedPlate(page, "ombres")
    start, rim = dial(plate)
    top = page.evaluate("scrollY")
    swipe(ChromiumTab(page), start, rim(200))
    assert plate.setting("angle") == pytest.approx(20, abs=1)
    plate.assert_reads(lost=1 - share(plate.data["table"], plate.setting("angle")))
    assert page.evaluate("scrollY") == top
    page.touchscreen.tap(*rim(140))
    assert plate.setting("angle") == pytest.approx(140, abs=1)
