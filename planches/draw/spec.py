"""A panel as a Vega-Lite spec, through Altair."""

import copy
import json
from functools import cache
from typing import Any

import altair as alt

from planches.draw.charts.look import dress, merged
from planches.draw.charts.wording import translate
from planches.draw.graph import LOOKED_UP, plain
from planches.plate.altair.spec import Spec
from planches.plate.axis import Axis
from planches.plate.frame import Layer
from planches.plate.labels import FONT_SIZE
from planches.plate.live import Live
from planches.plate.panel import Panel
from planches.plate.types import TextOptions

_CHANNELS = ("x", "y", "x2", "y2", "text", "url")
_CONFIG = {
    "font": "sans-serif",
    "aria": False,
    "view": {"stroke": None},
    "axis": {
        "title": None,
        "domain": False,
        "ticks": False,
        "labelPadding": 6,
        "labelFontSize": FONT_SIZE,
        "labelColor": "var(--muted)",
        "labelFlush": False,
        "labelOverlap": False,
        "labelLimit": 0,
        "gridColor": "var(--faint)",
        "gridWidth": 0.7,
    },
}


def layers_of(panel: Panel) -> list[Layer]:
    """The panel's layers, then its axis titles, which are text marks so that they can be live."""
    titles = Panel("", "", panel.x, panel.y)
    if panel.x.title is not None:
        titles.text(
            panel.x.high, panel.y.low, panel.x.title, "muted", align="right", dy=panel.bottom - 9
        )
    if panel.y.title is not None:
        corner: TextOptions = {
            "dx": 1 + panel.spare - panel.left,
            "dy": 9 - panel.top,
            "align": "left",
        }
        titles.text(panel.x.low, panel.y.high, panel.y.title, "muted", **corner)
    return panel.layers + titles.layers


def vega_lite(panel: Panel, layers: list[Layer]) -> Spec:
    """The panel in its opening state. Layer i reads the named data set `di`."""
    drawn = [_layer(layer, f"d{i}") for i, layer in enumerate(layers)]
    # A last, empty layer carries the scales and axes that all the others share.
    frame = {"x": _position("x", panel.x), "y": _position("y", panel.y)}
    drawn.append({"data": {"values": []}, "mark": "point", "encoding": frame})
    datasets = {f"d{i}": _rows(layer) for i, layer in enumerate(layers) if layer.columns}
    params: dict[str, Spec] = {}
    for layer in drawn:
        datasets |= layer.pop("datasets", {})
        # Only a selection on a single mark may stay in its layer.
        for param in layer.pop("params", []):
            if "select" in param and "mark" in layer:
                layer.setdefault("params", []).append(param)
            else:
                params[param["name"]] = param
    spec: Spec = {
        "$schema": alt.SCHEMA_URL,
        "description": panel.description,
        "width": panel.inner_width,
        "height": panel.inner_height,
        "padding": {side: getattr(panel, side) for side in ("left", "right", "top", "bottom")},
        "autosize": "none",
        "background": "var(--paper)",
        "config": _CONFIG,
        "layer": drawn,
        "datasets": datasets,
    } | ({"params": list(params.values())} if params else {})
    if not all(isinstance(layer.mark, str) for layer in layers):
        # The margins are the panel's own, so a legend goes inside.
        spec["config"] = merged(_CONFIG, {"legend": {"orient": "top-right", "offset": 4}})
        dress(spec)
        translate(spec)
    return spec


def _layer(layer: Layer, dataset: str) -> Spec:
    if isinstance(layer.mark, str):
        spec = _mark(layer.mark, tuple(layer.columns))
        style = {key: value for key, value in layer.style.items() if key != "clip" or value}
        return {**spec, "data": {"name": dataset}, "mark": spec["mark"] | style}
    own = {k: v for k, v in copy.deepcopy(layer.mark).items() if k not in ("$schema", "config")}
    return own | ({"data": {"name": dataset}} if layer.columns else {})


@cache
def _mark(kind: Any, columns: tuple[str, ...]) -> Spec:
    """Altair is slow to build a chart, and most layers differ only by their data and style."""
    properties: Spec = {c: alt.ExprRef(f"datum.{c}") for c in columns if c not in _CHANNELS}
    if kind == "line":
        properties |= {"order": False, "invalid": "break-paths-filter-domains"}
    types = {"x": "quantitative", "y": "quantitative", "text": "nominal", "url": "nominal"}
    encoding = {
        name: getattr(alt, name.capitalize())(field=name, type=types.get(name, alt.Undefined))
        for name in columns
        if name in _CHANNELS
    }
    chart = alt.Chart(
        alt.NamedData("d"),
        mark=alt.MarkDef(type=kind, **properties),
        encoding=alt.FacetedEncoding(**encoding),
    )
    return chart.to_dict(validate=False, context={"top_level": False})


def _position(name: str, axis: Axis) -> Spec:
    ticks, labels = axis.marks()
    scale = {"domain": [float(axis.low), float(axis.high)], "nice": False, "zero": False}
    guide = {
        "values": ticks,
        "tickCount": len(ticks),  # Otherwise Vega keeps one tick for every 40 px or so.
        "grid": axis.grid,
        "labelExpr": f"{json.dumps(labels)}[indexof({json.dumps(ticks)}, datum.value)]",
    }
    return {
        "field": name,
        "type": "quantitative",
        "scale": scale | ({"type": "log"} if axis.log else {}),
        "axis": guide if ticks else None,
    }


def rows_of(given: dict[str, Live]) -> list[Spec]:
    """Columns in their opening state, as Vega takes them."""
    count = max((column.size for column in given.values()), default=0)
    columns = {
        name: plain(column.now.ravel(), LOOKED_UP) * (count // max(column.size, 1))
        for name, column in given.items()
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _rows(layer: Layer) -> list[Spec]:
    rows = rows_of(layer.columns)
    if layer.mark in ("rule", "rect"):  # Vega-Lite only leaves out those that lack x or y.
        return [row for row in rows if None not in (row["x2"], row["y2"])]
    return rows
