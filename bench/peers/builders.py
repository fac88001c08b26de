"""The two other ways to build the explainer, each in a folder of its own."""

import json
import os
import shutil
import sys
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path

from bench.peers import vendor
from bench.peers.prose import translate
from bench.process import Cost, run


class Peer(ABC):
    name: str
    source: Path

    def __init__(self, site: Path, folder: Path, libraries: Path) -> None:
        self.folder = folder
        for part in ("content", "compute"):
            shutil.copytree(site / part, folder / part)
        shutil.copytree(libraries, folder / "vendor")

    @abstractmethod
    def build(self, *, cached: bool) -> Cost:
        """Write `index.html`, with or without what earlier builds have kept."""

    @cached_property
    def pages(self) -> Path:
        """The folder to serve, once built."""
        self.build(cached=True)
        return self.folder


class Stock(Peer):
    name = "Stock"

    def __init__(self, site: Path, folder: Path, libraries: Path) -> None:
        super().__init__(site, folder, libraries)
        title, text = translate(site, lambda name: f"PLATE {name}")
        self.source = folder / "index.md"
        self.source.write_text(f"title: {title}\n\n{text}", "utf-8")

    def build(self, *, cached: bool) -> Cost:
        return run(sys.executable, "-m", "bench.peers.stock", folder=self.folder)


def _cell(code: str) -> str:
    return f"```{{python}}\n{code}\n```"


class Quarto(Peer):
    name = "Quarto"

    def __init__(self, site: Path, folder: Path, libraries: Path, program: str) -> None:
        super().__init__(site, folder, libraries)
        title, text = translate(site, lambda name: _cell(f'show("{name}")'))
        scripts = (f'<script src="vendor/{s}"></script>' for s in [*vendor.SCRIPTS, "live.js"])
        html = {
            "toc": True,
            "css": "vendor/page.css",
            "html-math-method": {"method": "katex", "url": "vendor/katex/"},
            "include-in-header": {"text": "\n".join(scripts)},
        }
        settings = {
            "title": title,
            "lang": "fr",
            "jupyter": "python3",
            "execute": {"echo": False, "output": "asis"},
            "format": {"html": html},
        }
        front = "\n".join(f"{key}: {json.dumps(value)}" for key, value in settings.items())
        start = _cell(
            "from bench.peers.figures import figure\n"
            'def show(name): print("`" * 3 + "{=html}", figure(name), "`" * 3, sep="\\n")'
        )
        self.program, self.source = program, folder / "index.qmd"
        self.source.write_text(f"---\n{front}\n---\n\n{start}\n\n{text}", "utf-8")

    def build(self, *, cached: bool) -> Cost:
        if not cached:
            for kept in ("index_files", ".quarto"):
                shutil.rmtree(self.folder / kept, ignore_errors=True)
        # Filling the cache takes time, so a cold build is quicker without it.
        options = ["--cache" if cached else "--no-cache", "--no-execute-daemon"]
        env = {"QUARTO_PYTHON": sys.executable}
        return run(self.program, "render", self.source.name, *options, folder=self.folder, env=env)


def available(site: Path, folder: Path) -> list[Peer]:
    """The peers that this machine can run. Says why it skips the others."""
    if not shutil.which("npm"):
        print("\nBoth peers are skipped: npm, which fetches their libraries, is not on the PATH.")
        return []
    libraries = folder / "vendor"
    vendor.fetch(site, libraries)
    peers: list[Peer] = [Stock(site, folder / "stock", libraries)]
    if program := shutil.which(os.environ.get("QUARTO") or "quarto"):
        peers.append(Quarto(site, folder / "quarto", libraries, str(Path(program).absolute())))
    else:
        print("\nQuarto is skipped: put `quarto` on the PATH, or its path in the variable QUARTO.")
    return peers
