"""A small site that has every control and block, and a tab of each browser to read it in."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from reader.tabs import PATIENCE, ChromiumTab, FirefoxTab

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


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not installed")
    tab = FirefoxTab(program, tmp_path_factory.mktemp("firefox"))
    try:
        tab.connect()
        yield tab
    finally:
        tab.process.terminate()
        tab.process.wait()


@pytest.fixture(params=["chromium", "firefox"])
def tab(request, sample):
    """The sample page in each browser. The test fails if the page logs an error."""
    if request.param == "chromium":
        yield ChromiumTab(request.getfixturevalue("visit")(sample))
        return
    tab = request.getfixturevalue("firefox")
    tab.open()
    tab.goto(sample.as_uri())
    yield tab
    tab.close()
    assert not tab.faults
