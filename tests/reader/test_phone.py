"""Fingers and keys on a 320 px screen, with real touch events."""

import pytest
from playwright.sync_api import expect
from reader.audits import PHONE
from reader.tabs import ChromiumTab, until


@pytest.fixture
def phone(visit, sample):
    return ChromiumTab(visit(sample, **PHONE))


def swipe(phone, start, end):
    """A finger goes down, slides, rests so that nothing is flung, and lifts."""
    session = phone.page.context.new_cdp_session(phone.page)
    for n in [*range(11), 10, 10]:
        x, y = (a + (b - a) * n / 10 for a, b in zip(start, end, strict=True))
        event = {"type": "touchMove" if n else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", event)
        phone.page.wait_for_timeout(60 if n == 10 else 15)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_drags_the_point_and_scrolls_from_elsewhere(phone):
    phone.show("drag")
    top = phone.js("() => scrollY")
    swipe(phone, phone.centre(".handle"), phone.place("drag", 0, -1, 2.5))
    point = phone.get("[name^=p-]", "+e.value")
    assert point == pytest.approx([-1, 2.5], abs=0.05)
    assert phone.js("() => scrollY") == top

    swipe(phone, phone.place("drag", 0, 2, -2), phone.place("drag", 0, 2, 2))
    until(lambda: phone.js("() => scrollY") > top + 100, True)
    assert phone.get("[name^=p-]", "+e.value") == point


def test_a_finger_slides_a_slider(phone):
    phone.show("wave")
    x, y = phone.centre("[name=height]")
    swipe(phone, (x, y), (315, y))
    phone.expect("[data-value='wave.signed']", ["2,0", "2,00"])


@pytest.mark.parametrize("along", [0.5, 0.9])
def test_a_swipe_that_starts_on_a_slider_only_scrolls(phone, along):
    phone.show("wave")
    phone.get("[name=height]", "scrollBy(0, e.getBoundingClientRect().top - 400)")
    (box,) = phone.get("[name=height]", "e.getBoundingClientRect().toJSON()")
    x, y = box["x"] + along * box["width"], box["y"] + box["height"] / 2
    top = phone.js("() => scrollY")
    phone.js("() => addEventListener('input', () => window.moved = true)")
    swipe(phone, (x, y), (x - 25, y - 250))
    until(lambda: phone.js("() => scrollY") > top + 150, True)
    assert phone.get("[name=height]", "e.value") == ["10"]
    assert phone.js("() => [window.moved ?? false, location.search]") == [False, ""]


def test_a_tap_on_a_track_moves_its_slider(phone):
    phone.show("wave")
    (box,) = phone.get("[name=height]", "e.getBoundingClientRect().toJSON()")
    phone.page.touchscreen.tap(box["right"] - 6, box["y"] + box["height"] / 2)
    phone.expect("[data-value='wave.signed']", ["2,0", "2,00"])


def test_a_tapped_point_stays_until_the_next_pick(phone):
    phone.show("pick")
    phone.page.touchscreen.tap(*phone.place("pick", 0, 12.5, 8.5))
    phone.expect("#planche-pick output", ["=1+1", "12,00"])
    phone.page.touchscreen.tap(*phone.place("pick", 0, 10, 1))
    swipe(phone, phone.place("pick", 0, 4, 5), phone.place("pick", 0, 3, 12))
    assert phone.get("#planche-pick output") == ["=1+1", "12,00"]
    phone.page.touchscreen.tap(*phone.place("pick", 0, 15, 17))
    phone.expect("#planche-pick output", ['dit "Zoé"; fin', "15,00"])


def test_a_first_tap_previews_a_link_and_a_second_follows_it(phone):
    link = phone.page.locator("#planches + p [href='#planche-wave']")
    link.evaluate("e => scrollBy(0, e.getBoundingClientRect().top - 275)")
    link.tap()
    phone.expect(".preview > a", ["Suivre le lien"])
    assert phone.get(".preview svg", "e.getBoundingClientRect().height > 50") == [True] * 3
    expect(phone.page.locator(".preview > a")).to_be_in_viewport(ratio=1)
    box = phone.page.locator(".preview").bounding_box()
    assert 0 <= box["x"] <= 320 - box["width"] and 0 <= box["y"] <= 568 - box["height"]
    assert "#" not in phone.page.url
    link.tap()
    phone.page.wait_for_url("**/*#planche-wave")
    phone.expect(".preview", [])


def test_what_is_too_wide_scrolls_in_its_own_box_by_keys(phone):
    wide = "e.scrollWidth > e.clientWidth"
    phone.expect(".formula, .long, .prose > div.scroll:not(.sortable)", [True] * 3, wide)
    phone.expect(".scroll", [True] * 5, f"({wide}) === (e.tabIndex === 0) || !e.checkVisibility()")
    phone.type(".formula", "ArrowRight")
    phone.expect(".formula", [True], "e.scrollLeft > 0")


_FOCUS = """async () => {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const element = document.activeElement, box = element.getBoundingClientRect();
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return {
    name: element.dataset.tool ?? (element.name || element.className),
    seen: element.contains(top) && getComputedStyle(element).outlineStyle === "solid",
  };
}"""


def test_the_focus_is_seen_and_never_under_the_controls(phone):
    phone.show("drag")
    phone.type("#planche-drag [data-tool=reset]")
    # Scroll until the point lies under the controls, then come back to it by keys.
    phone.get(".handle", "scrollBy(0, e.getBoundingClientRect().top - 26)")
    stops = []
    for key in ["Shift+Tab"] * 4 + ["Tab"] * 13:
        phone.press(key)
        stops.append(phone.js(_FOCUS))
    tools = "reset link project numbers png svg csv json vl.json".split()
    names = ["", "handle", "p-y", "p-x", "p-y", "handle", "", *tools, ""]  # A fold has no name.
    assert stops == [{"name": name, "seen": True} for name in names]


def test_projection_needs_no_help_from_the_browser(phone):
    phone.js("() => delete Element.prototype.requestFullscreen")  # As on an iPhone.
    phone.show("pick")
    button = phone.page.locator("#planche-pick [data-tool=project]")
    button.tap()
    box = phone.page.locator(".projected").bounding_box()
    assert box == {"x": 0, "y": 0, "width": 320, "height": 568}
    assert phone.get(".projected", "e.scrollWidth") == [320]
    for end in (0, 9999):
        phone.get(".projected", f"e.scrollTo(0, {end})")
        expect(button).to_be_in_viewport(ratio=1)
    assert button.text_content() == "Quitter le plein écran"
    button.tap()
    phone.expect(".projected", [])
