"""Trims the SVG that Vega draws, and marks the layers that the page will redraw."""

import re
import xml.etree.ElementTree as ET
from collections.abc import Container

from planches.draw.vega import layer_number

_NUMBER = re.compile(r"-?\d+\.\d+(?:e-?\d+)?|-?\d+e-\d+")
_END = re.compile(r"(-?[\d.]+),(-?[\d.]+)(?=[A-Za-z]|$)")  # of a path's M, L or A
_CIRCLE = re.compile(r"M([\d.]+),0A\1,\1,0,1,1,-\1,0A\1,\1,0,1,1,\1,0")
_GEOMETRY = {"d", "transform", "x", "y", "x2", "y2", "width", "height"}
_USELESS = re.compile(r"aria-|role$|class$|pointer-events$|font-family$|stroke-miterlimit$")
_DEFAULTS = {("opacity", "1"), ("transform", "translate(0,0)"), ("text-anchor", "start")}
_DEFAULTS |= {("font-size", "12px"), ("font-weight", "400"), ("stroke-width", "1")}


def trim(svg: str, name: str, moving: Container[int]) -> str:
    """The inside of `svg`, with ids made unique by `name`."""
    root = ET.fromstring(svg)
    # Clips and gradients that are alike, as most are, are kept once.
    seen: dict[bytes, str] = {}
    ids, repeats = {}, []
    for element in root.findall(".//*[@id]"):
        old, content = element.attrib.pop("id"), ET.tostring(element)
        if content in seen:
            repeats.append(element)
        new = seen.setdefault(content, f"{name}-{len(seen)}" if seen else name)
        element.set("id", new)
        ids[f"url(#{old})"] = f"url(#{new})"
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        classes = element.get("class", "")
        element.attrib = _attributes(element.attrib)
        _flatten(element)
        element.attrib = {key: ids.get(value, value) for key, value in element.attrib.items()}
        if "role-axis" in classes.split():
            element.set("data-axis", "")
        if layer_number(classes) in moving:
            element.set("data-layer", str(layer_number(classes)))
    _prune(root, repeats)
    return "".join(ET.tostring(child, encoding="unicode") for child in root)


def _short(number: float, digits: int = 1) -> str:
    return f"{round(number, digits) + 0:g}"


def _attributes(given: dict[str, str]) -> dict[str, str]:
    kept = {}
    for key, value in given.items():
        key = key.rpartition("}")[2]
        if key in _GEOMETRY or key.endswith(("opacity", "stroke-width")):
            digits = 1 if key in _GEOMETRY else 2
            value = _NUMBER.sub(lambda n, d=digits: _short(float(n[0]), d), value)  # type: ignore[misc]
        if not _USELESS.match(key) and (key, value) not in _DEFAULTS:
            kept[key] = value
    return kept


def _flatten(element: ET.Element) -> None:
    """Say a mark's shift and opacity in the ways that are quickest to paint."""
    given = element.attrib
    if element.tag not in ("text", "line", "path"):
        return
    if given.get("opacity", "0") != "0" and not {"fill-opacity", "stroke-opacity"} & given.keys():
        opacity = given.pop("opacity")
        given |= {f"{paint}-opacity": opacity for paint in ("fill", "stroke") if paint in given}
    shift = re.fullmatch(r"translate\(([^,]+),([^)]+)\)", given.get("transform", ""))
    if not shift or len(element) or re.search("[^-.,0-9MLAZhv]", given.get("d", "")):
        return
    x, y = float(shift[1]), float(shift[2])
    del given["transform"]
    if element.tag == "text":
        given |= {"x": shift[1], "y": shift[2]}
    elif element.tag == "line":
        ends = _short(x + float(given["x2"])), _short(y + float(given["y2"]))
        given |= {"x1": shift[1], "y1": shift[2], "x2": ends[0], "y2": ends[1]}
    elif circle := _CIRCLE.fullmatch(given["d"]):
        # With relative arcs, all dots of one size end alike, which compresses well.
        r, across = circle[1], _short(2 * float(circle[1]))
        arcs = f"a{r},{r},0,1,1,-{across},0a{r},{r},0,1,1,{across},0"
        given["d"] = f"M{_short(x + float(r))},{_short(y)}{arcs}"
    else:
        given["d"] = _END.sub(
            lambda end: f"{_short(x + float(end[1]))},{_short(y + float(end[2]))}", given["d"]
        )


def _prune(parent: ET.Element, unwanted: list[ET.Element]) -> None:
    """Drop what shows nothing, and lift the children of groups that set nothing."""
    children: list[ET.Element] = []
    for child in parent:
        _prune(child, unwanted)
        empty = child.tag == "g" and not len(child) and "data-layer" not in child.attrib
        blank = child.tag == "text" and not child.text and not len(child)
        if child in unwanted or empty or blank or child.get("d") in ("", "M0,0h0v0h0Z"):
            continue
        if child.get("opacity") != "0":
            children.extend(child if child.tag == "g" and not child.attrib else [child])
    parent[:] = children
