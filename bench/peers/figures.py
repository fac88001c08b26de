"""A plate for a peer's page: the same Python and the same specs, left for vega-embed to draw."""

from html import escape
from pathlib import Path
from typing import Any

from planches import loader
from planches.draw.graph import LOOKED_UP, Graph, compact
from planches.draw.spec import layers_of, vega_lite
from planches.draw.values import resolve
from planches.plate import Control, Panel, Plate, Table
from planches.plate.states import inputs_of


def plan(plate: Plate) -> dict[str, Any]:
    """What `live.js` needs: each panel's spec, and how to compute its rows in any state."""
    graph, panels = Graph(), []
    for panel in plate.panels:
        assert isinstance(panel, Panel)
        layers = layers_of(panel)
        changing = {
            f"d{i}": {key: graph.add(column) for key, column in layer.columns.items()}
            for i, layer in enumerate(layers)
            if inputs_of(*layer.columns.values())
        }
        spec = vega_lite(panel, layers)
        panels.append({"spec": spec, "layers": changing, "title": graph.add(panel.title)})
    given = {control.name: control for control in plate.controls} | dict(plate.values)
    values = {key: resolve(key, v) for key, v in given.items() if not isinstance(v, Table)}
    shown = {
        k: graph.add(v, LOOKED_UP) for k, v in values.items() if v.inputs and v.now.dtype != bool
    }
    return {"panels": panels, "values": shown, "nodes": graph.nodes()}


def _control(control: Control) -> str:
    fields = []
    for source in inputs_of(control):
        if "options" in control.widget:
            options = "".join(
                f'<option value="{i}"{" selected" * (i == source.start)}>{escape(option)}</option>'
                for i, option in enumerate(control.widget["options"])
            )
            fields.append(f'<select name="{source.name}">{options}</select>')
        else:
            bounds = f'min="{source.low}" max="{source.high}" step="{source.step}"'
            kind = "number" if source.cell else "range"
            fields.append(
                f'<input type="{kind}" name="{source.name}" {bounds} value="{source.start}">'
            )
    return f"<label>{escape(control.label)} {''.join(fields)}</label>"


def figure(name: str) -> str:
    """Run a plate of the site in the current folder; the HTML of its charts and controls."""
    [file] = Path().glob(f"compute/plates/**/{name.replace('-', '_')}.py")
    plate = loader.load(Path.cwd(), loader.module_of(file.as_posix()), "compute").plate()
    data = compact(plan(plate)).replace("</", r"<\/")
    if not plate.panels:
        return ""
    charts = '<div><b class="title"></b><div class="chart"></div></div>' * len(plate.panels)
    return (
        f'<div class="charts">{charts}</div><form>{"".join(map(_control, plate.controls))}</form>'
        f'<script type="application/json">{data}</script><script>embedPlate()</script>'
    )
