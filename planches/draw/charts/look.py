"""Dresses a spec in the site's colours and type. What the author set wins, if it can be read."""

import re
from typing import Any

from planches.plate.altair.spec import Spec, parts
from planches.plate.labels import FONT_SIZE

_INK, _MUTED, _FAINT, _MAIN = (f"var(--{name})" for name in ("ink", "muted", "faint", "individual"))
_GROUPS = [*(f"group{n}" for n in range(1, 7)), "pick", "variable", "low", "grey"]
# Vega cannot mix CSS variables. These hues read on both papers, which show through the low end.
_RAMP = ["rgba(18,148,138,0.1)", "rgba(18,148,138,1)"]
_SIGNED = ["rgba(222,74,96,1)", "rgba(222,74,96,0.04)", "rgba(62,130,224,0.04)", "rgb(62,130,224)"]
# A notebook's greys assume white paper.
_NEUTRALS = {
    "black|#000|#000000": _INK,
    "white|#fff|#ffffff": "var(--paper)",
    "gr[ae]y|dimgr[ae]y": _MUTED,
    "(light|dark)gr[ae]y|silver|gainsboro": "var(--grey)",
}
_PAINTS = re.compile("(?i)(color|fill|stroke|background)$")


def dress(spec: Spec) -> None:
    for part in parts(spec):
        for key, value in part.items():
            if _PAINTS.search(key):
                part[key] = _themed(value)
            elif key.lower().endswith("fontsize") and isinstance(value, int | float):
                part[key] = max(value, FONT_SIZE)
    in_grid = any({"facet", "repeat", "row", "column"} & part.keys() for part in parts(spec))
    spec["config"] = merged(_config(in_grid), spec.get("config", {}))


def merged(under: Spec, over: Spec) -> Spec:
    both = (k for k, v in over.items() if isinstance(v, dict) and isinstance(under.get(k), dict))
    return under | over | {key: merged(under[key], over[key]) for key in both}


def _themed(paint: Any) -> Any:
    if isinstance(paint, str):
        return next((v for k, v in _NEUTRALS.items() if re.fullmatch(k, paint.lower())), paint)
    if isinstance(paint, list):
        return list(map(_themed, paint))
    if isinstance(paint, dict):
        return paint | {key: _themed(paint[key]) for key in ("value", "condition") if key in paint}
    return paint


def _config(in_grid: bool) -> Spec:
    guide = {
        "labelFontSize": FONT_SIZE,
        "titleFontSize": FONT_SIZE,
        "labelColor": _MUTED,
        "titleColor": _MUTED,
        "titleFontWeight": 400,
    }
    # Level, above the axis, as on a `Panel`. In a grid, that place is the headers'.
    level = {"titleAngle": 0, "titleAlign": "left", "titleAnchor": "end", "titleX": 0, "titleY": -9}
    brush = {"fill": "var(--pick)", "fillOpacity": 0.1, "stroke": "var(--pick)"}
    return {
        "font": "Liberation Sans, Arial, sans-serif",
        "aria": False,
        "background": "var(--paper)",
        "padding": 3,
        "view": {"stroke": None, "continuousHeight": 240, "step": 22},
        "axis": guide
        | {"domain": False, "ticks": False, "labelPadding": 6, "labelSeparation": 6}
        | {
            "labelLimit": 130,
            "titlePadding": 4 if in_grid else 7,
            "gridColor": _FAINT,
            "gridWidth": 0.7,
        }
        | {"domainColor": _MUTED, "tickColor": _MUTED},
        "axisLeft": {} if in_grid else level,
        "axisRight": {} if in_grid else level | {"titleAlign": "right"},
        "axisBottom": {} if in_grid else {"titleAnchor": "end"},
        "header": guide | {"labelColor": _INK, "labelFontWeight": 700, "labelPadding": 5},
        "legend": guide
        | {"orient": "top", "labelColor": _INK, "columnPadding": 12, "labelLimit": 280}
        | {"gradientThickness": 9, "gradientLength": 170, "symbolBaseFillColor": _MUTED}
        | {
            "symbolBaseStrokeColor": _MUTED,
            "layout": {"expr": f"{{direction:'vertical',margin:8,offset:{16 if in_grid else 28}}}"},
        },
        "title": {"anchor": "start", "offset": 8}
        | {"color": _INK, "subtitleColor": _MUTED, "fontSize": FONT_SIZE},
        "style": {"note": {"fill": _MUTED, "fontWeight": 400, "fontSize": FONT_SIZE}},
        "range": {
            "category": [f"var(--{name})" for name in _GROUPS],
            "ordinal": {"scheme": _RAMP},
            "ramp": {"scheme": _RAMP},
            "heatmap": {"scheme": _RAMP},
            "diverging": {"scheme": _SIGNED},
        },
        "mark": {"color": _MAIN},
        "point": {"filled": True, "size": 36},
        "line": {"strokeWidth": 1.8, "strokeJoin": "round"},
        "rule": {"color": _MUTED},
        "text": {"color": _INK, "fontSize": FONT_SIZE},
        "arc": {"stroke": "var(--paper)"},
        "geoshape": {"stroke": "var(--paper)"},
        "boxplot": {"median": {"color": "var(--paper)"}, "rule": {"color": _MUTED}, "size": 18},
        "selection": {"interval": {"mark": brush}},
    }
