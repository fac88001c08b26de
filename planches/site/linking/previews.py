"""What a link to a block or an equation of another page shows before it is followed."""

import re
from html import escape

from planches.markup.tree import Node, walk
from planches.site.linking.body import Body

_LARGEST_IMAGE = 100_000  # characters; the page that links to an image carries a copy of it
_LEFT_OUT = ("planche", "preuve", "#footnote")
# These mean something on their own page only.
_LOCAL = re.compile(r' (?:id|data-value)="[^"]*"|<sup><a href="#note-.*?</sup>')
_IMAGE = re.compile(r"<img\b[^>]*>")


def excerpt(body: Body, nodes: list[Node], anchor: str) -> str:
    """The HTML of the block or the equation at `anchor`, if that is what it names."""
    outline = body.linker.outline
    for node in walk(nodes):
        if outline.anchor_of(node) == anchor:
            return _portable(body.html([_abridged(node)]))
        if any(s["kind"] == "equation" and anchor in s["target"].split() for s in node["slots"]):
            start = node["html"].partition(f'<span class="equation" id="{escape(anchor)}">')[2]
            formula = re.search(r'(?s)<span class="formula.*?</math></span>', start)
            return _portable(body.linker.fill(node, formula[0])) if formula else ""
    return ""


def _abridged(node: Node) -> Node:
    kept = [_abridged(child) for child in node["children"] if child["kind"] not in _LEFT_OUT]
    return {**node, "children": kept}


def _portable(html: str) -> str:
    light = _IMAGE.sub(lambda image: image[0] * (len(image[0]) <= _LARGEST_IMAGE), str(html))
    return _LOCAL.sub("", light)
