"""Cuts a page into the passages that a search can lead to, as plain text."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from planches.locale import say
from planches.locale.typography import NBSP
from planches.markup.tree import Node, walk
from planches.site.linking.numbering import NUMBERED
from planches.site.linking.outline import Outline, unlinked
from planches.site.search.notation import linear

_UNREAD = re.compile(r"(?s)<(svg|script|style|form|button)\b.*?</\1>")
# Parts of a plate that are not its text, and titles, which a passage holds apart.
_SKIPPED = {"tools", "settings", "kicker", "statement-title"}
_PIECES, _END = {"p", "li", "td", "th", "summary", "label", "figcaption"}, "\0"
_VOID = set("area base br col embed hr img input link meta source track wbr".split())
_INLINE = set("a abbr b code del dfn em i mark output s small span strong sub u".split())


@dataclass
class Passage:
    """`kind` is what it is called, as in « Théorème 2 », and is empty for a section."""

    anchor: str
    kind: str
    title: str
    text: list[str] = field(default_factory=list)


def passages(html: str, outline: Outline, nodes: list[Node]) -> list[list[str]]:
    """The anchor, kind, title and text of the page's opening, then of each section and block."""
    opening = Passage("", "", outline.title, [outline.description, _END])
    sections = {h.anchor: Passage(h.anchor, "", _text(h.html)) for h in outline.headings}
    blocks = {}
    for name, (number, above) in outline.plates.items():
        kind = say("plate.title", number=number)
        blocks[f"planche-{name}"] = Passage(f"planche-{name}", kind, _text(above))
    for node in walk(nodes):
        if anchor := outline.anchor_of(node):
            blocks[anchor] = Passage(anchor, _kind(node), _text(unlinked(node)))
    _Reader(opening, sections, blocks).read(html)
    found = (opening, *sections.values(), *blocks.values())
    return [
        [p.anchor, p.kind, _title(p.title), _spaced(p.text).removeprefix(f"{p.kind}. ")]
        for p in found
    ]


def _kind(node: Node) -> str:
    if node["kind"] in NUMBERED:
        return f"{say('kind.' + node['kind']).capitalize()}{NBSP}{node['number']}"
    return say("search.definition") if node["kind"] == "definition" else ""


def _title(typed: str) -> str:
    """What follows a bar, an English term or « admis », goes in parentheses."""
    return re.sub(r" \| (.*)", r" (\1)", typed)


def _spaced(pieces: list[str]) -> str:
    """A dot parts two items, cells or titles, unless punctuation already does."""
    text = re.sub(r"[ \n\t]+", " ", "".join(pieces)).strip(f" {_END}")
    text = re.sub(rf"(?<=[.:;,?!]) ?{_END}[ {_END}]*", " ", text)
    return re.sub(rf" ?{_END}[ {_END}]*", " · ", text)


def _text(html: str) -> str:
    alone = Passage("", "", "")
    _Reader(alone, {}, {}).read(html)
    return _spaced(alone.text)


class _Reader(HTMLParser):
    """A section lasts until the next one, and a block until its element ends."""

    def __init__(
        self, opening: Passage, sections: dict[str, Passage], blocks: dict[str, Passage]
    ) -> None:
        super().__init__()
        self._section, self._sections, self._blocks = opening, sections, blocks
        # The open elements, each with the block that its text goes to, if not the section.
        self._open: list[tuple[str, Passage | None]] = [("", None)]
        self._nowhere = Passage("", "", "")

    def read(self, html: str) -> None:
        self.feed(linear(_UNREAD.sub("", html)))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_data(" " * (tag not in _INLINE))
        if tag in _VOID:
            return
        given, around = dict(attrs), self._open[-1][1]
        anchor, is_term = given.get("id") or "", tag == "dt" and around is not None
        self._section = self._sections.get(anchor, self._section)
        titles = is_term or anchor in self._sections
        if titles or _SKIPPED.intersection((given.get("class") or "").split()):
            around = self._nowhere
        self._open.append((tag, self._blocks.get(anchor, around)))

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                break
        self.handle_data(_END if tag in _PIECES else " " * (tag not in _INLINE))

    def handle_data(self, data: str) -> None:
        (self._open[-1][1] or self._section).text.append(data)
