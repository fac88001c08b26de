"""Puts a page together from the files that it includes, which share its macros."""

import posixpath
from typing import Protocol

from planches.errors import unknown
from planches.markup.tree import (
    Definitions,
    Document,
    Node,
    failing,
    tokenless,
    walk,
    with_children,
)
from planches.site.files import OUTSIDE
from planches.site.names import places
from planches.text import decode

_LARGEST_CODE = 200_000  # bytes


class Parsed(Protocol):
    def outside(self, path: str, /) -> bool: ...
    def stored(self, path: str, /) -> str: ...
    def read(self, path: str, /) -> bytes | None: ...
    def listing(self, folder: str, suffix: str, /) -> list[str]: ...
    def macros(self) -> Definitions: ...
    def document(self, file: str, macros: Definitions, page: str, /) -> Document | None: ...


class Inclusion:
    def __init__(self, site: Parsed, file: str) -> None:
        self._site, self._file = site, file
        self.parts: set[str] = set()

    def document(self) -> Document:
        return self._whole((self._file,), "") or {"meta": {}, "nodes": []}

    def _whole(self, chain: tuple[str, ...], before: str) -> Document | None:
        """The last file of `chain` with its parts, given the macros defined `before` it."""
        given = self._site.macros() + ((0, before),) * bool(before)
        document = self._site.document(chain[-1], given, self._file if before else "")
        if document is None:
            return None
        parts: dict[int, list[Node]] = {}
        for node in walk(document["nodes"]):
            before += _defined([node])
            if node["kind"] == "inclure":
                parts[node["line"]] = self._part(node, chain, before)
                if brought := _defined(list(walk(parts[node["line"]]))):
                    before += brought
                    given += ((node["line"], brought),)
        # The first reading found the parts. Their macros may change the formulas below them.
        if given and given[-1][0]:
            document = self._site.document(chain[-1], given, f"{self._file}+") or document
        return {"meta": document["meta"], "nodes": _spliced(document["nodes"], parts)}

    def _part(self, node: Node, chain: tuple[str, ...], before: str) -> list[Node]:
        name, _, manner = (part.strip() for part in node["arg"].partition("|"))
        site, paths = self._site, places(name, self._file, node["file"])
        files = [site.stored(posixpath.normpath(f"content/{path}")) for path in paths]
        other = next(
            (f for f in files if not site.outside(f) and site.read(f) is not None), files[0]
        )
        if node["children"]:
            return [failing(node, "an inclure block holds nothing: close it at once")]
        if self._site.outside(other):
            return [failing(node, f"'{name}' {OUTSIDE}")]
        if manner not in ("", "code"):
            return [failing(node, f"only '| code' may follow the file's name, not '| {manner}'")]
        if not manner:
            if other in chain:
                return [failing(node, f"'{name}' includes itself")]
            self.parts.add(other)
            if part := self._whole((*chain, other), before):
                return part["nodes"]
        elif (data := site.read(other)) is not None:
            return [_as_code(node, name, data)]
        near = site.listing(posixpath.dirname(other), "" if manner else ".md")
        near = [posixpath.join(posixpath.dirname(name), file) for file in near]
        return [failing(node, unknown("file", name, near))]


def _as_code(node: Node, name: str, data: bytes) -> Node:
    from planches.markup.code import coloured  # Markdown is slow to import.

    if len(data) > _LARGEST_CODE or "\0" in (text := decode(data)):
        return failing(node, f"'{name}' is not a text of {_LARGEST_CODE // 1000} kB at most")
    html = coloured(tokenless(text), posixpath.splitext(name)[1][1:]).html
    return {**node, "kind": "#text", "html": html, "slots": []}


def _defined(nodes: list[Node]) -> str:
    return "".join(s["target"] for node in nodes for s in node["slots"] if s["kind"] == "macro")


def _spliced(nodes: list[Node], parts: dict[int, list[Node]]) -> list[Node]:
    result: list[Node] = []
    for node in nodes:
        if node["kind"] == "inclure":
            result += parts[node["line"]]
        else:
            result.append(with_children(node, _spliced(node["children"], parts)))
    return result
