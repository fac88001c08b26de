"""A small site that has every control and block, and a tab of each browser to read it in."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from reader.tabs import PATIENCE, ChromiumTab, FirefoxTab
from reader.webkit import WebKitTab

from planches.site.build import Site

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The path of its main page."""
    folder = tmp_path_factory.mktemp("sample")
    (folder / "data").mkdir()
    with Site.at(Path(__file__).parent / "site") as site:
        for path, data in site.build().items():
            (folder / path).write_bytes(data)
    return folder / "index.html"


def _running(tab):
    try:
        tab.connect()
        yield tab
    finally:
        tab.quit()


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not installed")
    yield from _running(FirefoxTab(program, tmp_path_factory.mktemp("firefox")))


@pytest.fixture(scope="session")
def webkit(tmp_path_factory):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("WebKit's driver or xvfb is not installed")
    yield from _running(WebKitTab(tmp_path_factory.mktemp("webkit")))


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def engine(request):
    return request.param


@pytest.fixture
def read(request, engine):
    """`read(path)` is a tab of each browser on that file. The test fails if it logs an error."""
    if engine == "chromium":
        yield lambda path: ChromiumTab(request.getfixturevalue("visit")(path))
        return
    tab = request.getfixturevalue(engine)
    tab.open()

    def show(path):
        tab.goto(path.as_uri())
        return tab

    yield show
    tab.close()
    assert not tab.faults


@pytest.fixture
def tab(read, sample):
    """The sample page in each browser."""
    return read(sample)
