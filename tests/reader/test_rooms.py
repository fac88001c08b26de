"""Full screen on a small projector, and finding one's way in the site."""

from browsing import awake
from playwright.sync_api import expect
from reader.audits import PROJECTOR_FAULTS

PROJECTOR = {"width": 1024, "height": 768}


def projected(page, name):
    figure = awake(page, name)
    figure.get_by_role("button", name="Plein écran").click()
    page.wait_for_function("document.fullscreenElement")
    return figure


def test_panels_that_cannot_all_be_read_take_turns(visit):
    page = visit("index", viewport=PROJECTOR)
    figure = projected(page, "biplot")

    def shown():
        assert figure.evaluate(PROJECTOR_FAULTS) == []
        return [panel.is_visible() for panel in figure.locator(".panel").all()]

    assert shown() == [True, True, False]
    figure.locator("[name=axes]").press("End")  # It only changes the third.
    assert shown() == [True, False, True]
    figure.locator(".others button").click()
    assert shown() == [False, True, True]
    page.keyboard.press("Escape")
    expect(figure.locator(".panel:visible")).to_have_count(3)

    figure = projected(page, "partielles")
    figure.locator(".checks > summary").click()
    figure.get_by_role("link", name="Gauss-Jordan").hover()
    preview = page.locator(".preview")
    expect(preview).to_be_in_viewport(ratio=1)
    assert preview.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 16
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)
    assert page.locator(".projected").count() == 1
    page.keyboard.press("Escape")
    expect(page.locator(".projected")).to_have_count(0)


def test_a_page_says_where_it_stands_and_its_contents_reach_the_end(visit, site):
    page, order = visit("index", viewport={"width": 1400, "height": 1200}), list(site.navigation())
    place = page.locator(".place")
    expect(place).to_contain_text(f"Page {order.index('index') + 1} sur {len(order)}")
    expect(place.locator("a")).to_have_attribute("href", f"{order[0]}.html")
    page.keyboard.press("End")
    expect(page.locator(".contents a").last).to_have_attribute("aria-current", "location")
