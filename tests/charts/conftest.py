"""A site of Altair charts, and the reader's browsers."""

from pathlib import Path

import pytest
from reader.conftest import engine, firefox, read, webkit

from planches.site.build import Site

__all__ = ["engine", "firefox", "read", "webkit"]


@pytest.fixture(scope="session")
def gallery(tmp_path_factory):
    page = tmp_path_factory.mktemp("gallery") / "index.html"
    with Site.at(Path(__file__).parent / "site") as site:
        page.write_bytes(site.build(["index"])["index.html"])
    return page
