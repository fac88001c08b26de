"""Turns a page's tree into HTML, through the macros of `templates/blocks.html`."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from markupsafe import Markup

from planches.errors import Problem, unknown
from planches.markup.tree import Node, walk
from planches.site.marks import Marks, Unresolved
from planches.site.outline import term_anchor
from planches.site.sources import CONDITIONS, Sources

# "label : value", where the colon may have been tied to a formula.
_READOUT = re.compile(r"<li>((?:(?!</?li>).)*?)\u00a0:(</span>)?\s", re.DOTALL)

_PARENTS = {"choix": "prediction", "bon-choix": "prediction", "onglet": "onglets", "date": "frise"}


@dataclass
class Block:
    """What a macro receives. `number` counts the page's blocks of this kind, from 1."""

    kind: str
    title: Markup
    arg: str
    number: int
    parent: "Block | None"
    anchor: str = ""
    body: Markup = field(default_factory=Markup)
    children: list["Block"] = field(default_factory=list)


class Part(NamedTuple):
    html: Markup
    plate: str  # empty for prose


class Body:
    def __init__(self, site: Sources, name: str, blocks: Any, parts: Any) -> None:
        self.site, self._blocks, self._parts = site, blocks, parts
        self.marks = Marks(site, name, parts.table)
        self._headings = iter(self.marks.outline.headings)
        self._counts: Counter[str] = Counter()
        self._notes = {
            n["arg"]: n for n in walk(site.page(name)["nodes"]) if n["kind"] == "#footnote"
        }
        self.marks.defined = set(self._notes)

    def page(self, nodes: list[Node]) -> list[Part]:
        """Each plate, and the prose between two, which a browser can then paint apart."""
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
                self.marks.report(node, error)
        return Markup("\n".join(pieces))

    def footnotes(self) -> list[Markup]:
        """The notes that were called, in order; one note may call another."""
        notes: list[Markup] = []
        while len(notes) < len(self.marks.footnotes):
            notes.append(Markup(self.marks.fill(self._notes[[*self.marks.footnotes][len(notes)]])))
        for label in self._notes.keys() - self.marks.footnotes.keys():
            self.marks.report(self._notes[label], Unresolved(f"nothing calls the note [^{label}]"))
        return notes

    def _node(self, node: Node, parent: Block | None) -> str:
        kind = node["kind"]
        if kind == "#footnote":
            if self._notes[node["arg"]] != node:
                raise Unresolved(f"the note [^{node['arg']}] is written twice")
            return ""
        own = self.marks.fill(node)
        if kind == "#text":
            return own
        if kind == "#heading":
            return str(self._parts.heading(next(self._headings), Markup(own)))
        if kind == "planche":
            return self._plate(node)
        self._counts[kind] += 1
        block = Block(kind, Markup(own), node["arg"], self._counts[kind], parent)
        block.anchor = term_anchor(node) if kind == "definition" else ""
        block.body = self.html(node["children"], block)
        macro = getattr(self._blocks, kind.replace("-", "_"), None)
        if macro is None or kind.startswith("_"):
            names = [name.replace("_", "-") for name in vars(self._blocks) if name[0] != "_"]
            raise Unresolved(unknown("block", kind, [*names, "planche", "inclure", *CONDITIONS]))
        if kind in _PARENTS and (not parent or parent.kind != _PARENTS[kind]):
            raise Unresolved(f"the block '{kind}' belongs directly inside '{_PARENTS[kind]}'")
        if kind == "calcul" and self.marks.plate(node["arg"])["data"] == "{}":
            raise Unresolved(f"the plate '{node['arg']}' has no data for this program to read")
        if parent:
            parent.children.append(block)
        return str(macro(block))

    def _plate(self, node: Node) -> str:
        self.marks.in_plate = True
        caption, _, rest = str(self.html(node["children"])).partition("</p>")
        self.marks.in_plate = False
        name = node["arg"]
        baked = self.marks.plate(name)
        if not baked["panels"]:
            raise Unresolved(f"the plate '{name}' has no panel to show")
        if not caption.startswith("<p>"):
            raise Unresolved("a planche block starts with its caption, as a paragraph")
        for colour in set(baked["colours"]) - self.site.colours().keys():
            file = f"compute/plates/{name.replace('-', '_')}.py"
            lines = (self.site.read(file) or b"").split(b"\n")
            line = next((n for n, s in enumerate(lines, 1) if f'"{colour}"'.encode() in s), 0)
            cause = unknown("colour", colour, self.site.colours())
            self.marks.problems.append(Problem(file, line, cause))
        readouts = _READOUT.sub('<li><span class="label">\\1\\2</span> ', rest.strip())
        number = self.marks.outline.plates[name][0]
        return str(self._parts.plate(name, number, baked, Markup(caption[3:]), Markup(readouts)))
