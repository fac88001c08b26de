"""The part of Vega that a page carries if an Altair chart moves there, and what it redraws."""

import re
from typing import Any

import vl_convert

# vl-convert embeds these modules, and resolves their addresses offline.
_MODULE = "https://cdn.jsdelivr.net/npm/vega-{}/+esm"
_IMPORTS = {
    "dataflow@6.1.0": "{transforms}",
    "transforms@5.1.0": "* as data",
    "view-transforms@5.1.0": "* as view",
    "encode@5.1.0": "* as encode",
    "view@6.1.0": "{View}",
    "parser@7.1.0": "{parse}",
    "interpreter@2.0.0": "{expressionInterpreter}",
}
TRANSFORMS = frozenset(
    """aggregate bin collect countpattern cross density dotbin extent filter flatten
    fold formula identifier impute joinaggregate kde linkpath lookup pie pivot
    project quantile sample sequence stack timeunit window""".split()
)


def runtime() -> str:
    """A script that defines `planchesVega`: half of Vega's usual weight, and no Vega-Lite."""
    imports = [f'import {names} from "{_MODULE.format(m)}";' for m, names in _IMPORTS.items()]
    bundle = vl_convert.javascript_bundle(
        "".join(imports) + "Object.assign(transforms, data, view, encode);"
        "window.planchesVega = {View, parse, expressionInterpreter};"
    )
    return f'(function(){{"use strict";{bundle}\n}})()'


def layer_number(name: str) -> int:
    """The layer that a compiled mark comes from, by its name or its SVG class; -1 if none."""
    found = re.search(r"\blayer_(\d+)_", name)
    return int(found[1]) if found else -1


def moving_part(vega: dict[str, Any], layer: int) -> dict[str, Any]:
    """The compiled spec with only the marks of one layer, and no rows: the page supplies them."""
    marks = [mark for mark in vega["marks"] if layer_number(mark["name"]) == layer]
    wanted = repr([marks, vega["scales"]])
    data: list[dict[str, Any]] = []
    for dataset in reversed(vega["data"]):
        if repr(dataset["name"]) in wanted:
            wanted += repr(dataset.get("source"))
            supplied = re.fullmatch(r"d\d+", dataset["name"])
            data.insert(0, {k: v for k, v in dataset.items() if k != "values" or not supplied})
    used = {step["type"] for part in data + marks for step in part.get("transform", [])}
    if used - TRANSFORMS:
        raise ValueError(
            f"the page's Vega has no '{min(used - TRANSFORMS)}' transform: compute it with numpy"
        )
    kept = ("width", "height", "padding", "autosize", "signals", "scales")
    return {key: vega[key] for key in kept if key in vega} | {
        "data": data,
        "marks": marks,
        "config": {"events": {"bind": "none"}},
    }
