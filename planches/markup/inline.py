"""Runs the inline processors over each paragraph, title and cell, then sets it in French.

Python-Markdown applies one processor at a time to the whole text, and rewrites the text at each
match. Here the leftmost match wins, in one pass: a dollar in code and a star in a formula are both
safe, each match knows its line, and time grows with the text.
"""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from html import escape
from typing import Any, ClassVar, cast
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor

from planches.locale import typeset
from planches.markup.emphasis import Run, pair
from planches.markup.lines import Located
from planches.markup.tex.macros import Macros, bundled
from planches.markup.tree import TOKEN, Definitions, Piece, Slot, token
from planches.markup.verbatim import Ahead

# Browsers may break a line between a formula and the punctuation that touches it.
_TOUCHING = re.compile(rf"(\(|\b\w+’)?{TOKEN.pattern}([.,)]+|[\u00a0\u202f][:;?!])?")

# The HTML for a match, and where reading resumes. None leaves the match to other processors.
Read = tuple[str, int] | None


class Pieces:
    """A file's converted texts. Those of the `earlier` version of the file are not redone."""

    def __init__(self, earlier: dict[str, Piece]) -> None:
        self._earlier = earlier
        self.used: dict[str, Piece] = {}

    def get(self, key: str, convert: Callable[[], Piece]) -> Piece:
        self.used[key] = Piece(*self.used.get(key) or self._earlier.get(key) or convert())
        return self.used[key]


@dataclass
class Bracket:
    """An open `[` or `![`: its end in the text, its part, and how many runs come before it."""

    image: bool
    end: int
    part: int
    runs: int


class Passage:
    """One text, while it is converted."""

    def __init__(self, text: str, tag: str, macros: Macros) -> None:
        self.text, self.tag, self.ahead = text, tag, Ahead(text)
        self.macros, self.definitions = macros, ""  # those in force, and the TeX that added to them
        self.parts: list[str] = []  # the HTML so far
        self.runs: list[Run] = []
        self.brackets: list[Bracket] = []
        self.linked = -1  # the part where the latest link starts: links do not nest
        self.unlinked: list[tuple[int, str]] = []  # parts, as they read inside a link
        self.elements: dict[str, bool] = {}  # whether the latest tag of each name was HTML
        self.kept: list[str | Slot] = []
        self._breaks = [found.start() for found in re.finditer("\n", text)]

    def keep(self, html: str | Slot) -> str:
        """A token for what typography must not touch."""
        self.kept.append(html)
        return token(len(self.kept) - 1)

    def slot(self, kind: str, target: str, at: int, text: str = "") -> str:
        line = bisect_left(self._breaks, at)
        return self.keep({"kind": kind, "target": target, "line": line, "text": text})

    def refuse(self, cause: str, at: int) -> str:
        return self.slot("error", cause, at)

    def finish(self) -> Piece:
        pair(self.runs, self.parts)
        slots: list[Slot] = []

        def restore(found: re.Match[str]) -> str:
            kept = self.kept[int(found[1])]
            if isinstance(kept, str):
                return TOKEN.sub(restore, kept)
            slots.append(kept)
            return token(len(slots) - 1)

        def tie(found: re.Match[str]) -> str:
            kept = self.kept[int(found[2])]
            tied = (found[1] or found[3]) and isinstance(kept, str) and kept.startswith("<math")
            return f'<span class="tied">{found[0]}</span>' if tied else found[0]

        html = typeset("".join(self.parts).strip(" \n"))
        html = TOKEN.sub(restore, _TOUCHING.sub(tie, html)) if self.kept else html
        if self.definitions:
            slots.append({"kind": "macro", "target": self.definitions, "line": 0, "text": ""})
        return Piece(html, slots)


class Inlines(Treeprocessor):
    def __init__(self, md: Markdown, pieces: Pieces, given: Definitions) -> None:
        super().__init__(md)
        self.pieces, self._given, self._macros = pieces, deque(given), bundled()
        self.passage = Passage("", "", self._macros)

    @staticmethod
    def of(md: Markdown) -> "Inlines":
        return cast(Inlines, md.treeprocessors["inline"])

    def run(self, root: Element) -> None:
        # A link's definition may be anywhere in the file, so it concerns every bracket.
        links = sha256(repr(self.md.references).encode()).hexdigest()[:16]
        for element in root.iter():
            if isinstance(element, Located) and (text := element.text) and not element.piece:
                while self._given and self._given[0][0] <= element.line:
                    self._macros = self._macros.plus(self._given.popleft()[1])
                macros = self._macros.key if "\\" in text else ""
                key = f"{element.tag} {links if '[' in text else ''} {macros} {text}"
                element.piece = self.pieces.get(key, partial(self._convert, text, element.tag))
                if (slots := element.piece.slots) and slots[-1]["kind"] == "macro":
                    self._macros = self._macros.plus(slots[-1]["target"])

    def _convert(self, text: str, tag: str) -> Piece:
        self.passage = passage = Passage(text, tag, self._macros)
        processors: list[Any] = [
            processor
            for processor in self.md.inlinePatterns
            if tag not in processor.ANCESTOR_EXCLUDES
        ]
        # Each processor's next match, by position, then by priority.
        waiting: dict[int, re.Match[str]] = {}

        def seek(rank: int, start: int) -> None:
            if found := processors[rank].getCompiledRegExp().search(text, start):
                waiting[rank] = found
            else:
                waiting.pop(rank, None)

        for rank in range(len(processors)):
            seek(rank, 0)
        at = 0
        while waiting:
            _, rank = min((found.start(), rank) for rank, found in waiting.items())
            found = waiting[rank]
            if found.start() < at:  # It starts inside what another processor has read.
                seek(rank, at)
                continue
            passage.parts.append(escape(text[at : found.start()], quote=False))
            html, _, end = processors[rank].handleMatch(found, text)
            at = found.start() if html is None else end
            passage.parts.append(html or "")
            seek(rank, max(at, found.end()))
        passage.parts.append(escape(text[at:], quote=False))
        return passage.finish()


class Inline(InlineProcessor):
    """Reads a construct that starts with `START`. That pattern is searched for, so it is short."""

    START: ClassVar[str]

    def __init__(self, md: Markdown) -> None:
        super().__init__(self.START, md)
        self.inlines = Inlines.of(md)

    def handleMatch(  # type: ignore[override]  # as in the library's own InlineProcessor
        self, m: re.Match[str], data: str
    ) -> tuple[str | None, int | None, int | None]:
        read = self.read(m, self.inlines.passage)
        return (read[0], m.start(), read[1]) if read else (None, None, None)

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        raise NotImplementedError


class ProseInline(Inline):
    """One that does not apply in a block of HTML."""

    ANCESTOR_EXCLUDES = ("#html",)
