"""The report: the bundled `content/_analyse.md`, with its plates baked on a user's table."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from planches.draw.bake import bake
from planches.loader import BUNDLED, bundled, module_of
from planches.markup.tree import Document
from planches.site.build import Site
from planches.tables import Table

PAGE = "_analyse"


class _Report(Site):
    """The bundled site, with the table's name in the page's title. It writes no cache."""

    def __init__(self, subject: str) -> None:
        super().__init__(BUNDLED, None)
        self._subject = subject

    def page(self, name: str) -> Document:
        page = super().page(name)
        title, line = page["meta"]["title"]
        return {**page, "meta": page["meta"] | {"title": (title.format(self._subject), line)}}


def report(table: Table, analysis: Any, progress: Callable[[float, str], None]) -> bytes:
    """The page for `analysis`."""
    study = bundled("report.study").Study(table, analysis)
    with _Report(Path(study.file).stem) as site:
        names = sorted(site.plates_used(PAGE))
        plates = {}
        for done, name in enumerate(names):
            progress(done / len(names), "drawing")
            plates[name] = bake(name, bundled(module_of(site.modules()[name])).plate(study))
        return site.alone(PAGE, plates)
