"""Turns a page's tree into HTML, through the macros of `templates/blocks.html`."""

import re
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from textwrap import dedent
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from planches.errors import Problem, unknown
from planches.markup.tree import Node, walk
from planches.site.linking.addresses import Unresolved
from planches.site.linking.linker import Linker
from planches.site.linking.outline import Heading
from planches.site.linking.readouts import arranged
from planches.site.sources import CONDITIONS, Sources
from planches.text import decode

_PARENTS = {"choix": "prediction", "bon-choix": "prediction", "onglet": "onglets", "date": "frise"}


@dataclass
class Block:
    """What a macro receives. `number` counts the page's blocks of this kind, from 1.

    `root` leads from the page to the top of the site, as in `../`.
    """

    kind: str
    title: Markup
    arg: str
    number: int
    parent: "Block | None"
    anchor: str = ""
    root: str = ""
    body: Markup = field(default_factory=Markup)
    children: list["Block"] = field(default_factory=list)
    _typed: Callable[[], str] = str

    @property
    def source(self) -> str:
        """The lines of its body, as typed."""
        return self._typed()


class Part(NamedTuple):
    html: Markup
    plate: str  # empty for prose
    introduction: bool = False  # whether it ends what an opening plate begins: contents follow it


def _misplaced(kind: str) -> Unresolved:
    return Unresolved(f"the block '{kind}' belongs directly inside '{_PARENTS[kind]}'")


def _anchored(html: str, anchor: str) -> str:
    """A block's HTML with its anchor, whether or not its macro has placed it."""
    attribute = f' id="{escape(anchor)}"'
    if not anchor or attribute in html:
        return html
    if tag := re.match(r"\s*<[a-z][\w-]*+(?![^>]*\sid=)", html):
        return tag[0] + attribute + html[tag.end() :]
    return f"<span{attribute}></span>{html}"


class Body:
    def __init__(self, site: Sources, name: str, blocks: Any, parts: Any, viewer: str) -> None:
        self.site, self._blocks, self._parts = site, blocks, parts
        self.linker = Linker(site, name, parts.table, viewer)
        nodes = list(walk(site.page(name)["nodes"]))
        # By place, since a footnote is not rendered where it is written.
        self._headings: dict[tuple[str, int], deque[Heading]] = defaultdict(deque)
        titles = (node for node in nodes if node["kind"] == "#heading")
        for node, heading in zip(titles, self.linker.outline.headings, strict=True):
            self._headings[node["file"], node["line"]].append(heading)
        self._notes = {node["arg"]: node for node in nodes if node["kind"] == "#footnote"}
        self.linker.defined = set(self._notes)

    def page(self, nodes: list[Node]) -> list[Part]:
        """Each plate, and the prose between two, which a browser can then paint apart."""
        if not nodes or nodes[0]["kind"] != "planche":
            return self._parts_of(nodes)
        cut = next((n for n, node in enumerate(nodes) if node["kind"] == "#heading"), 1)
        *before, last = self._parts_of(nodes[:cut])
        return [*before, last._replace(introduction=True), *self._parts_of(nodes[cut:])]

    def _parts_of(self, nodes: list[Node]) -> list[Part]:
        parts: list[Part] = []
        for are_plates, run in groupby(nodes, lambda node: node["kind"] == "planche"):
            if are_plates:
                parts += [Part(self.html([node]), node["arg"]) for node in run]
            else:
                parts.append(Part(self.html(list(run)), ""))
        return parts

    def html(self, nodes: list[Node], parent: Block | None = None) -> Markup:
        pieces = []
        for node in nodes:
            try:
                pieces.append(self._node(node, parent))
            except Unresolved as error:
                self.linker.report(node, error)
        return Markup("\n".join(pieces))

    def footnotes(self) -> list[Markup]:
        """The notes that were called, in order; one note may call another."""
        notes = [self.html(self._notes[label]["children"]) for label in self.linker.called]
        for label in self._notes.keys() - self.linker.footnotes.keys():
            self.linker.report(self._notes[label], Unresolved(f"nothing calls the note [^{label}]"))
        return notes

    def _node(self, node: Node, parent: Block | None) -> str:
        kind = node["kind"]
        if kind == "#footnote":
            if self._notes[node["arg"]] != node:
                raise Unresolved(f"the note [^{node['arg']}] is written twice")
            return ""
        own = self.linker.fill(node)
        if kind == "#text":
            return own + self._nested(node["children"], parent)
        if kind == "#heading":
            heading = self._headings[node["file"], node["line"]].popleft()
            return str(self._parts.heading(heading, Markup(own)))
        if kind == "planche":
            return _anchored(self._plate(node), node["label"])
        anchor = self.linker.outline.anchor_of(node)
        block = Block(kind, Markup(own.strip()), node["arg"], node["number"], parent, anchor)
        block.root, block._typed = self.linker.addresses.output(""), partial(self._typed, node)
        block.body = self.html(node["children"], block)
        macro = getattr(self._blocks, kind.replace("-", "_"), None)
        if macro is None or kind.startswith("_"):
            names = [name.replace("_", "-") for name in vars(self._blocks) if name[0] != "_"]
            raise Unresolved(unknown("block", kind, [*names, "planche", "inclure", *CONDITIONS]))
        if kind in _PARENTS and (not parent or parent.kind != _PARENTS[kind]):
            raise _misplaced(kind)
        if kind == "calcul" and self.linker.plate(node["arg"])["data"] == "{}":
            raise Unresolved(f"the plate '{node['arg']}' has no data for this program to read")
        if parent:
            parent.children.append(block)
        return _anchored(str(macro(block)), anchor)

    def _typed(self, node: Node) -> str:
        lines = decode(self.site.read(node["file"]) or b"").split("\n")
        return dedent("\n".join(lines[node["line"] : max(0, node["end"] - 1)])).strip("\n")

    def _nested(self, nodes: list[Node], parent: Block | None) -> str:
        """A list or a quotation that holds blocks."""
        for node in nodes:
            if parent and parent.kind == _PARENTS.get(node["kind"]):
                self.linker.report(node, _misplaced(node["kind"]))
        return str(self.html(nodes, parent))

    def _plate(self, node: Node) -> str:
        self.linker.in_plate = True
        caption, _, rest = str(self.html(node["children"])).partition("</p>")
        self.linker.in_plate = False
        name = node["arg"]
        baked = self.linker.plate(name)
        if not baked["panels"]:
            raise Unresolved(f"the plate '{name}' has no panel to show")
        if not caption.startswith("<p>"):
            raise Unresolved("a planche block starts with its caption, as a paragraph")
        for colour in set(baked["colours"]) - self.site.colours().keys():
            file = self.site.modules()[name]
            lines = (self.site.read(file) or b"").split(b"\n")
            line = next((n for n, s in enumerate(lines, 1) if f'"{colour}"'.encode() in s), 0)
            cause = unknown("colour", colour, self.site.colours())
            self.linker.problems.append(Problem(file, line, cause))
        readouts = arranged(rest)
        number = self.linker.outline.plates[name][0]
        return str(self._parts.plate(name, number, baked, Markup(caption[3:]), Markup(readouts)))
