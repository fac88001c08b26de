"""The report: the prose of `content/_rapport/`, with its plates baked on a user's table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from planches.analyse.door import report
from planches.draw.bake import bake
from planches.draw.wide import widen
from planches.loader import BUNDLED
from planches.locale import current
from planches.markup.tree import Document
from planches.site.build import Site


class _Report(Site):
    """The bundled site, with the table's name in the page's title. It writes no cache."""

    def __init__(self, subject: str) -> None:
        super().__init__(BUNDLED, None)
        self._subject = subject

    def page(self, name: str) -> Document:
        page = super().page(name)
        title, line = page["meta"]["title"]
        return {**page, "meta": page["meta"] | {"title": (title.format(self._subject), line)}}


def report_page(study: report.Study, progress: Callable[[float, str], None]) -> bytes:
    """The page for `study`."""
    page = f"_rapport/{current().code}/page"
    with _Report(Path(study.file).stem) as site:
        names = sorted(site.plates_used(page))
        plates = {}
        for done, name in enumerate(names):
            progress(done / len(names), "drawing")
            make = partial(report.plate, name, study)
            widen(plate := make(), make)
            plates[name] = bake(name, plate)
        return site.alone(page, plates)
