"""A copy of the site to work on, and its peers, each made when first needed."""

import re
import shutil
from argparse import Namespace
from functools import cached_property
from itertools import count
from pathlib import Path

from bench.peers.builders import Peer, available
from bench.process import PLANCHES, ROOT, Cost, Failure, run

_EDITS = count(1)


def copy_site(source: Path, target: Path) -> Path:
    for folder in ("content", "compute", "static", "templates"):
        shutil.copytree(source / folder, target / folder, ignore=shutil.ignore_patterns("*.pyc"))
    return target


def edit_prose(file: Path) -> bytes:
    """Save a new paragraph under the first heading, and return a word that only it holds."""
    word = f"Retouche{next(_EDITS):04}"
    text = file.read_text("utf-8")
    file.write_text(re.sub(r"(?m)^## .*\n", rf"\g<0>\n{word}.\n", text, count=1), "utf-8")
    return word.encode()


def expect(word: bytes, page: Path) -> None:
    if word not in page.read_bytes():
        raise Failure(f"{page} does not show the edit")


def build(site: Path) -> Cost:
    return run(PLANCHES, "build", folder=site)


def rebuild(site: Path) -> Cost:
    """`planches build`, after a prose edit in the explainer."""
    word = edit_prose(site / "content/index.md")
    cost = build(site)
    expect(word, site / "dist/index.html")
    return cost


class Workshop:
    def __init__(self, folder: Path, options: Namespace) -> None:
        self.folder, self.options = folder, options
        self.runs = range(options.runs)
        # Copied at once, so that every part measures the same sources.
        self.sources = copy_site(ROOT, folder / "site")

    @cached_property
    def cold(self) -> Cost:
        """The first build of the whole site."""
        return build(self.sources)

    @property
    def site(self) -> Path:
        """The site, built into its `dist/`."""
        _ = self.cold
        return self.sources

    @cached_property
    def peers(self) -> list[Peer]:
        return [] if self.options.no_peers else available(self.site, self.folder)
