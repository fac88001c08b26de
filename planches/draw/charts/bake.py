"""Bakes Altair charts: their opening drawings, and the plan that `drawing/chart.js` follows."""

import copy
from collections.abc import Mapping
from typing import Any

from planches.baked import BakedPanel
from planches.draw.charts.layout import Layout, fitted
from planches.draw.charts.look import dress
from planches.draw.charts.wording import translate
from planches.draw.graph import EXACT, LOOKED_UP, TABLED, Graph, plain
from planches.draw.spec import rows_of
from planches.draw.svg import trim
from planches.draw.vega import compiled
from planches.locale import current
from planches.plate.altair.panel import ChartPanel
from planches.plate.altair.spec import Spec, is_interactive
from planches.plate.frame import WIDE, WIDTH, Layer, columns_of
from planches.plate.live import Live
from planches.plate.states import inputs_of


def bake_chart(
    name: str, panel: ChartPanel, graph: Graph, alone: bool
) -> tuple[BakedPanel, dict[str, Any], Spec]:
    """What the template, the script and the spec file need."""
    spec = copy.deepcopy(panel.spec)
    spec["datasets"] |= {key: rows_of(columns) for key, columns in panel.data.items()}
    for param in spec.get("params", []):
        if param["name"] in panel.params:
            param["value"] = plain(panel.params[param["name"]].now, LOOKED_UP)
    dress(spec)
    translate(spec)
    narrow = fitted(spec, WIDTH)
    drawn, script = _drawing(name, panel, narrow, WIDTH, graph)
    if alone if panel.wide is None else panel.wide:
        drawn["wide"], script["wide"] = _drawing(
            f"{name}.wide", panel, fitted(spec, WIDE), WIDE, graph
        )
    script |= {
        "title": graph.add(panel.title),
        "datasets": _fixed(spec, panel.data),
        "table": [(key, graph.add(c, TABLED)) for key, c in columns_of(panel.table).items()],
        "targets": [],
        "handles": [],
    }
    return drawn, script, narrow.spec


def _drawing(
    name: str, panel: ChartPanel, layout: Layout, width: int, graph: Graph
) -> tuple[BakedPanel, dict[str, Any]]:
    size = [max(width, layout.width), layout.height]
    shift = (size[0] - layout.width) // 2
    drawn: BakedPanel = {
        "title": str(panel.title.now),
        "description": panel.description,
        "svg": f'<g transform="translate({shift})">{trim(layout.svg, name, ())}</g>',
        "size": size,
    }
    if layout.width > width:
        drawn["span"] = round(layout.width / width, 3)
    plan = _plan(layout.spec, panel.data, panel.params, graph)
    if plan["columns"] or is_interactive(layout.spec):
        plan["vega"] = compiled(plan["spec"])
    if plan["columns"]:  # New values may bring longer labels.
        plan["vega"]["autosize"] = {"type": "pad", "resize": True}
    return drawn, {"size": size, "layers": {"chart": plan}}


def with_charts(script: dict[str, Any], spec: Spec, layers: list[Layer], graph: Graph) -> None:
    """Completes the script of a `Panel` that holds Altair charts. If one moves or responds, Vega
    draws the whole panel, since a selection may change other layers, or the scales."""
    data = {f"d{i}": layer.columns for i, layer in enumerate(layers)}
    own = (layer for layer in layers if not isinstance(layer.mark, str))
    moves = any(inputs_of(*layer.columns.values()) for layer in own)
    for layer, view in zip(layers, spec["layer"], strict=False):
        if layer.mark in ("rule", "rect"):
            view["transform"] = [{"filter": "isValid(datum.x2) && isValid(datum.y2)"}]
    plan = _plan(spec, data, {}, graph)
    if moves or is_interactive(spec):
        plan["vega"], script["layers"] = compiled(plan["spec"]), {}
    script["layers"] = script["layers"] | {"chart": plan}
    script["datasets"] = _fixed(spec, data)


def _plan(
    spec: Spec, data: Mapping[str, dict[str, Live]], params: dict[str, Live], graph: Graph
) -> dict[str, Any]:
    moving = {
        name: {key: graph.add(column, TABLED) for key, column in columns.items()}
        for name, columns in data.items()
        if inputs_of(*columns.values())
    }
    signals = {name: graph.add(v, EXACT) for name, v in params.items() if v.inputs}
    places = [*signals.values(), *(n for columns in moving.values() for n in columns.values())]
    return {
        "mark": "chart",
        "columns": dict(enumerate(places)),
        "spec": {key: value for key, value in spec.items() if key != "datasets"},
        "data": moving,
        "params": signals,
        "flags": [name for name in signals if params[name].dtype == bool],
        "summaries": current().section("altair.summary."),
    }


def _fixed(spec: Spec, data: Mapping[str, dict[str, Live]]) -> dict[str, Any]:
    """The data sets that no control changes."""
    moving = {name for name, columns in data.items() if inputs_of(*columns.values())}
    return {name: _packed(rows) for name, rows in spec["datasets"].items() if name not in moving}


def _packed(rows: Any) -> dict[str, Any]:
    """Rows that have the same keys go by column, which weighs less."""
    keys = rows[0].keys() if isinstance(rows, list) and rows and isinstance(rows[0], dict) else ()
    if keys and all(isinstance(row, dict) and row.keys() == keys for row in rows):
        return {"columns": {key: [row[key] for row in rows] for key in keys}}
    return {"whole": rows}
