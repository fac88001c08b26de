"""Bakes a plate: everything that pages and data files need from it."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from planches.baked import Baked, BakedPanel
from planches.draw.graph import EXACT, TABLED, Graph, compact, plain
from planches.draw.values import bake_table, bake_value, resolve
from planches.locale import say
from planches.plate import Control, Grid, Live, Panel, Plate, Table, Texts, fixed, live, text
from planches.plate.frame import columns_of
from planches.plate.live import is_live
from planches.plate.states import inputs_of


def bake(name: str, plate: Plate) -> Baked:
    """Raises ValueError if a check fails or the plate is inconsistent."""
    own = [panel for panel in plate.panels if isinstance(panel, Panel)]
    graph = Graph(packs=any(panel.explored for panel in own))
    given = {control.name: control for control in plate.controls} | dict(plate.values)
    arrays = {k: resolve(k, v) for k, v in given.items() if not isinstance(v, Table)}
    values = {k: bake_value(v, given[k]) for k, v in arrays.items()}
    values |= {k: bake_table(v) for k, v in given.items() if isinstance(v, Table)}
    data = {key: live(value) for key, value in plate.data.items()}
    drawn = [_either(f"{name}.{i}", p, plate, graph) for i, p in enumerate(plate.panels)]
    # A true-or-false value backs a claim, which the build settles: the page has no use for it.
    shown = {k: v for k, v in arrays.items() if v.inputs and v.now.dtype != bool}
    payload = {
        # The prose may ask for any number of digits, and editing it must not bake the plate again.
        "values": {key: graph.add(value, EXACT) for key, value in shown.items()},
        "shown": {control.name: graph.add(control.shown) for control in plate.controls},
        "data": {key: graph.add(value, EXACT) for key, value in data.items()},
        "panels": [script for _, script, _ in drawn],
    }
    nodes = graph.nodes()
    _check_controls(plate, {node[3] for node in nodes if node[0] in ("input", "eased")})
    specs = compact([spec for _, _, spec in drawn])
    script = compact(payload | {"nodes": nodes} | ({"note": plate.note} if plate.note else {}))
    colours = set(re.findall(r'"var\(--([^)"]*)\)', specs))  # Altair's too
    plans = [plan for _, one, _ in drawn for plan in (one, one.get("wide")) if plan]
    return {
        "values": values | {k: {**values[k], "live": False} for k in arrays.keys() - shown.keys()},
        "controls": [_control(control) for control in plate.controls],
        "panels": [panel for panel, _, _ in drawn],
        "colours": sorted(colours.union(*(panel.colours for panel in own))),
        "needs_vega": any(plan["layers"].get("chart", {}).get("vega") for plan in plans),
        "payload": script,
        "data": compact({key: plain(value.now) for key, value in data.items()}),
        "specs": specs,
    }


def _check_controls(plate: Plate, used: set[str]) -> None:
    names = [source.name for control in plate.controls for source in inputs_of(control)]
    names += [control.name for control in plate.controls if isinstance(control, Grid)]
    if len(set(names)) < len(names):
        raise ValueError(f"two controls are named '{max(names, key=names.count)}'")
    if used - set(names):
        raise ValueError(f"the control '{min(used - set(names))}' is not in Plate(controls=...)")


def _control(control: Control) -> dict[str, Any]:
    inputs = [asdict(source) for source in inputs_of(control)]
    own = {"name": control.name, "label": control.label, "shown": str(control.shown.now)}
    return control.widget | own | {"inputs": inputs}


def _either(name: str, panel: Any, plate: Plate, graph: Graph) -> tuple[BakedPanel, Any, Any]:
    if isinstance(panel, Panel):
        return _panel(name, panel, graph)
    from planches.draw.charts.bake import bake_chart

    return bake_chart(name, panel, graph, alone=len(plate.panels) == 1)


def _panel(name: str, panel: Panel, graph: Graph) -> tuple[BakedPanel, dict[str, Any], Any]:
    """What the template, the script and the spec file need."""
    # These take half a second to import, and a plate made only of values has no use for them.
    from planches.draw import vega
    from planches.draw.charts.bake import with_charts
    from planches.draw.spec import layers_of, vega_lite
    from planches.draw.svg import trim

    def nodes(columns: dict[str, Live]) -> dict[str, int]:
        return {key: graph.add(column) for key, column in columns.items()}

    def listed(columns: Iterable[tuple[Texts, Live]]) -> list[tuple[str | int, int]]:
        """A heading is a text, or the node of one that changes."""
        return [
            (graph.add(h) if is_live(h) else str(fixed(h)), graph.add(c, TABLED))
            for h, c in columns
        ]

    layers = layers_of(panel)
    spec = vega_lite(panel, layers)
    moving: dict[int, dict[str, Any]] = {}
    for i, layer in enumerate(layers):
        if not (isinstance(layer.mark, str) and inputs_of(*layer.columns.values())):
            continue
        if layer.mark == "image":
            moving[i] = {"mark": "image", "columns": nodes({"url": layer.columns["url"]})}
        else:
            moving[i] = {"mark": layer.mark, "style": layer.style, "columns": nodes(layer.columns)}
    script: dict[str, Any] = {
        "title": graph.add(panel.title),
        "size": [panel.width, panel.height],
        "x": [float(panel.x.low), float(panel.x.high), panel.left, panel.inner_width, panel.x.log],
        "y": [float(panel.y.high), float(panel.y.low), panel.top, panel.inner_height, panel.y.log],
        "ticks": {"x": [*panel.x.marks(), panel.x.grid], "y": [*panel.y.marks(), panel.y.grid]},
        "layers": moving,
        "table": listed(_table(panel)),
        "targets": [target | {"columns": nodes(target["columns"])} for target in panel.targets],
        "handles": [
            {"name": h["point"].name, "label": h["point"].label}
            | nodes({"at": h["at"], "back": h["back"]})
            for h in panel.handles
        ],
    }
    if panel.grips:
        script["grips"] = [
            {"name": g["point"].name, "label": say("plate.grip")}
            | nodes({"at": g["at"], "back": g["back"]})
            for g in panel.grips
        ]
    if panel.knobs:
        script["knobs"] = nodes(panel.knobs)
    if panel.variants:
        script["variants"] = [
            (graph.add(when), listed(columns_of(table).items())) for when, table in panel.variants
        ]
    if not all(isinstance(layer.mark, str) for layer in layers):
        with_charts(script, spec, layers, graph)
    inside = trim(vega.drawn(spec), name, moving)
    drawn: BakedPanel = {
        "title": str(panel.title.now),
        "description": panel.description,
        "svg": inside,
        "size": [panel.width, panel.height],
    }
    if panel.explored:
        script["map"], drawn["explored"] = _placed(panel.explored, graph), True
    if panel.twin:
        # The title and the numbers are the same at any width.
        panel.twin.title, panel.twin.table, panel.twin.variants = panel.title, {}, []
        panel.colours |= panel.twin.colours
        drawn["wide"], script["wide"], _ = _panel(f"{name}.wide", panel.twin, graph)
        del script["wide"]["table"]
    return drawn, script, spec


def _placed(plan: Any, graph: Graph) -> Any:
    """`plan`, with the place of its node for each live value."""
    if isinstance(plan, dict):
        return {key: _placed(part, graph) for key, part in plan.items()}
    if isinstance(plan, list):
        return [_placed(part, graph) for part in plan]
    return graph.add(plan, EXACT) if isinstance(plan, Live) else plan


def _table(panel: Panel) -> list[tuple[Texts, Live]]:
    """The panel's numbers; by default, the coordinates of its largest layer."""
    if panel.table is not None:
        return list(columns_of(panel.table).items())
    placed = [layer for layer in panel.layers if {"x", "y"} <= layer.columns.keys()]
    if not placed:
        return []
    columns = max(placed, key=lambda layer: layer.rows).columns
    titles = {"x": panel.x.title, "y": panel.y.title}
    heading = {axis: axis if title is None else title for axis, title in titles.items()}
    return [
        (text("{} (fin)" if k[1:] else "{}", heading[k[0]]), columns[k])
        for k in ("x", "x2", "y", "y2")
        if k in columns
    ]
