"""Vega-Lite and Vega at build time, through vl-convert."""

import re
from typing import Any

import vl_convert


def compiled(spec: dict[str, Any]) -> dict[str, Any]:
    """From Vega-Lite to Vega, with no background: the page shows through."""
    vega = vl_convert.vegalite_to_vega(spec)
    return {key: value for key, value in vega.items() if key not in ("background", "$schema")}


def drawn(spec: dict[str, Any]) -> str:
    """A Vega-Lite spec as SVG."""
    return vl_convert.vega_to_svg(compiled(spec), allowed_base_urls=[])


def layer_number(name: str) -> int:
    """The layer that a compiled mark comes from, by its name or its SVG class; -1 if none."""
    found = re.search(r"\blayer_(\d+)_", name)
    return int(found[1]) if found else -1
