"""A panel that is a whole Altair chart, with its own scales, axes and legends."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from planches.errors import unknown
from planches.locale import say
from planches.plate.altair.spec import Spec, parts, spec_of, tables_of
from planches.plate.frame import columns_of
from planches.plate.live import Live, live
from planches.plate.types import Columns, Entries, Texts


class ChartPanel:
    """Any Altair chart. `title` and `description` are by default the chart's own.

    `params` gives the chart's parameters their values, and `data` gives its columns to each
    `alt.NamedData`, by name. Both may be live. `table` is as for a `Panel`, and so is `wide`,
    which by default is true of a chart that has its plate to itself.
    """

    def __init__(
        self,
        chart: Any,
        title: Texts | None = None,
        description: str | None = None,
        *,
        params: Mapping[str, Entries] | None = None,
        data: Mapping[str, Columns] | None = None,
        table: Columns | None = None,
        wide: bool | None = None,
    ) -> None:
        self.spec, self.wide = spec_of(chart), wide
        self.title = live(_taken_title(self.spec) if title is None else title)
        own = self.spec.get("description") or str(self.title.now) or say("altair.untitled")
        self.description = self.spec["description"] = description or own
        self.params = {name: live(value) for name, value in (params or {}).items()}
        self.data = {name: columns_of(columns) for name, columns in (data or {}).items()}
        self._check_names()
        self.table = self._largest_table() if table is None else table

    def _check_names(self) -> None:
        sources = (part.get("data") or {} for part in parts(self.spec))
        wanted = {s["name"] for s in sources if s.keys() <= {"name", "format"} and "name" in s}
        wanted -= self.spec["datasets"].keys()
        if odd := self.data.keys() - wanted:
            raise ValueError(unknown("alt.NamedData", min(odd), wanted))
        if missing := wanted - self.data.keys():
            raise ValueError(f"the data '{min(missing)}' has no rows: give ChartPanel(data=...)")
        free = [
            param["name"]
            for param in self.spec.get("params", [])
            if not {"select", "bind", "expr"} & param.keys()
        ]
        if odd := self.params.keys() - set(free):
            raise ValueError(
                f"{unknown('parameter', min(odd), free)}: the chart needs "
                f"add_params(alt.param(name='{min(odd)}')), with no bind and no expr"
            )

    def _largest_table(self) -> dict[str, Live]:
        if self.data:
            return max(self.data.values(), key=lambda t: sum(c.size for c in t.values()))
        rows = next(iter(tables_of(self.spec)), [])
        names = dict.fromkeys(name for row in rows for name in row)
        columns = {name: [row.get(name) for row in rows] for name in names}
        return {
            name: _column(cells)
            for name, cells in columns.items()
            if not any(isinstance(cell, dict | list) or "data:" in str(cell)[:5] for cell in cells)
        }


def _column(cells: list[Any]) -> Live:
    if all(cell is None or type(cell) in (int, float) for cell in cells):
        return live(np.array(cells, dtype=float))
    words = ("" if c is None else c if isinstance(c, str) else json.dumps(c) for c in cells)
    return live([word.removesuffix("T00:00:00") for word in words])


def _taken_title(spec: Spec) -> str:
    """The chart's title, which the page then writes above it. A subtitle stays in the chart."""
    title = spec.pop("title", "")
    if isinstance(title, dict):
        if "subtitle" in title:
            spec["title"] = {"text": title["subtitle"], "style": "note"}
        if isinstance(title["text"], dict):  # An expression: only Vega can write it.
            spec["title"] = title
            return ""
        title = title["text"]
    return " ".join(title) if isinstance(title, list) else str(title)
