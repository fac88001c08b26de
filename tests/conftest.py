"""The real site, built once a page at a time, and a browser to read it in."""

from functools import cache
from pathlib import Path

import pytest
from browsing import launch

from planches.site.build import Site

ROOT = Path(__file__).parents[1]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make check` leaves out the tests that start a browser."""
    for item in items:
        if {"browser", "engine", "firefox", "webkit"} & set(item.fixturenames):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def site():
    with Site.at(ROOT) as site:
        yield site


@pytest.fixture(scope="session")
def built(site, tmp_path_factory):
    """`built("index")` is the path of that page, with its files under `data/` beside it."""
    folder = tmp_path_factory.mktemp("dist")
    (folder / "data").mkdir()

    @cache
    def build(name):
        for path, data in site.build([name]).items():
            (folder / path).write_bytes(data)
        return folder / f"{name}.html"

    return build


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser, built):
    """`visit("index", "?ridge.k=3", **context)` opens a page (or any file) from disk.

    The test fails if the page logs an error or makes a request.
    """
    contexts, faults = [], []

    def open_page(name, suffix="", **options):
        address = (name if isinstance(name, Path) else built(name)).as_uri()
        defaults = {"viewport": {"width": 1280, "height": 900}, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)

        def requested(request):
            if not (request.is_navigation_request() or request.url.startswith(("data:", "blob:"))):
                faults.append(f"request for {request.url}")

        page.on("request", requested)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda m: m.type in ("error", "warning") and faults.append(m.text))
        page.goto(address + suffix)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
