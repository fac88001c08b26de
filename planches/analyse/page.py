"""The report: the prose of `content/_rapport/`, with its plates baked on a user's table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from planches.analyse.door import report
from planches.draw.bake import bake
from planches.draw.wide import widen
from planches.loader import BUNDLED
from planches.locale import current
from planches.markup.tree import Document, Node, walk
from planches.site.build import Site
from planches.tables.decisions import Method

PAGES: dict[Method, str] = {"pca": "page", "ca": "ca/page", "mca": "mca/page"}

HEAVIEST = 2_000_000  # bytes
_BESIDE_POINTS = 60_000  # what a map's payload holds for its groups and formulas


class _Report(Site):
    """The bundled site, with the table's name in the page's title. It writes no cache."""

    def __init__(self, subject: str) -> None:
        super().__init__(BUNDLED, None)
        self._subject = subject

    def page(self, name: str) -> Document:
        page = super().page(name)
        title, line = page["meta"]["title"]
        meta = page["meta"] | {"title": (title.format(self._subject), line)}
        return {"meta": meta, "nodes": _without_unused_notions(page["nodes"])}


def _without_unused_notions(nodes: list[Node]) -> list[Node]:
    """The glossary keeps the notions that this report links to."""
    linked = {slot["target"] for node in walk(nodes) for slot in node["slots"]}
    return [n for n in nodes if n["kind"] != "definition" or f"#{n['label']}" in linked]


def report_page(study: report.AnyStudy, progress: Callable[[float, str], None]) -> bytes:
    """The page for `study`."""
    page = f"_rapport/{current().code}/{PAGES[study.table.method]}"
    with _Report(Path(study.table.file).stem) as site:
        names = sorted(site.plates_used(page))
        plates = {}
        for done, name in enumerate(names):
            progress(done / len(names), "drawing")
            make = partial(report.plate, name, study)
            widen(plate := make(), make)
            plates[name] = bake(name, plate)
        html = site.alone(page, plates)
    maps = {
        name: len(baked["payload"])
        for name, baked in plates.items()
        if any("explored" in panel for panel in baked["panels"])
    }
    if len(html) <= HEAVIEST or not maps:
        return html
    # Only now is the weight of the rest known: the largest map gives way.
    name = max(maps, key=maps.__getitem__)
    room = max(maps[name] - (len(html) - HEAVIEST) - _BESIDE_POINTS, _BESIDE_POINTS)
    plates[name] = bake(name, report.plate(name, study, room))
    with _Report(Path(study.table.file).stem) as site:
        return site.alone(page, plates)
