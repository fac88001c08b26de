"""What block processors read and write: numbered lines, and elements that know their line.

Python-Markdown cuts a page at blank lines, which loses line numbers and cannot follow
CommonMark's nesting. Its parser is given single lines instead, less the margins of the quotations,
items and blocks that hold them. A processor thus works the same at any depth.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, cast
from xml.etree.ElementTree import Element

from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor

from planches.markup.tree import Piece, mistake

DEEPEST = 40

# From a line's index and text to the text without one margin, or None if it lacks that margin.
Margin = Callable[[int, str], str | None]


class Located(Element):
    """An element that starts on `line`. A tree processor converts its `text` into its `piece`."""

    line = 0
    piece: Piece | None = None


def indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def blank(line: str) -> bool:
    return not line.strip()


@dataclass
class Cursor:
    """A file's lines and the index of the next one, shared by all containers."""

    typed: list[str]
    lines: list[str]  # with spaces for tabs
    at: int = 0
    # For each closing delimiter, the line before which it has been sought in vain.
    absent: dict[str, int] = field(default_factory=dict)


class Lines:
    """The unread lines of one container. It is false once the next line is not its own."""

    def __init__(self, cursor: Cursor, outer: "Lines | None", margin: Margin, kind: str) -> None:
        self.cursor, self.outer, self._margin, self.kind = cursor, outer, margin, kind
        self.depth: int = 0 if outer is None else outer.depth + 1
        self.closed = False
        self.loose = False  # whether a blank line parts two of its elements
        self.open_blocks = 0
        self._latest = -2, ""

    def inside(self, kind: str, margin: Margin) -> "Lines":
        return Lines(self.cursor, self, margin, kind)

    def enclosing(self) -> list["Lines"]:
        """This container, then those around it."""
        return [self] if self.outer is None else [self, *self.outer.enclosing()]

    def read(self, index: int) -> tuple[str, bool]:
        """A line less the margins that it has, and whether it has them all."""
        if self.outer is None:
            lines = self.cursor.lines
            return (lines[index], True) if index < len(lines) else ("", False)
        text, own = self.outer.read(index)
        if not own or self.closed:
            return text, False
        if (inner := self._margin(index, text)) is not None:
            return inner, True
        # Only its /// ends a block, so the item around it lasts until then.
        return (text.lstrip(" "), True) if self.open_blocks else (text, False)

    def __bool__(self) -> bool:
        return self.read(self.cursor.at)[1]

    def __getitem__(self, ahead: int) -> str:
        index = self.cursor.at + ahead
        if index != self._latest[0]:  # Every processor asks for the same line in turn.
            self._latest = index, self.read(index)[0]
        return self._latest[1]

    def take(self) -> str:
        self.cursor.at += 1
        return self[-1]

    def take_code(self, margin: int) -> str:
        """The next line, less up to `margin` more spaces, with the tabs that it was typed with."""
        typed, whole = self.cursor.typed[self.cursor.at], self.cursor.lines[self.cursor.at]
        line = self.take()
        start = len(whole) - len(line) + min(margin, indent(line))
        column = at = 0
        while column < start:
            column += 4 - column % 4 if typed[at] == "\t" else 1
            at += 1
        return " " * (column - start) + typed[at:]

    def add(self, parent: Element, tag: str, **attributes: str) -> Located:
        """A new element, which starts on the next line."""
        self.loose |= len(parent) > 0 and blank(self[-1])
        element = Located(tag, attributes)
        element.line = self.cursor.at + 1
        parent.append(element)
        return element

    def refuse(self, parent: Element, cause: str, line: int = 0) -> None:
        element = self.add(parent, "#error")
        element.line, element.piece = line or element.line, Piece("", [mistake(cause)])


class LineParser(BlockParser):
    def parseChunk(self, parent: Element, text: str) -> None:
        cursor = Cursor(text.split("\n"), text.expandtabs(4).split("\n"))
        lines = Lines(cursor, None, lambda _, line: line, "page")
        self.parseBlocks(parent, cast(Any, lines))


class LineProcessor(BlockProcessor):
    """Reads a construct whose first line matches `START`."""

    START: ClassVar[re.Pattern[str]]

    def test(self, parent: Element, block: str) -> bool:
        return bool(self.START.match(block))

    def run(self, parent: Element, blocks: Any) -> bool | None:
        start = self.START.match(blocks[0])
        return self.read(parent, blocks, start) if start else False

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> bool | None:
        """Take the construct's lines, or return False to leave them to another processor."""
        raise NotImplementedError

    def interrupts(self, lines: Lines, index: int, start: re.Match[str]) -> bool:
        """Whether it ends a paragraph with no blank line between."""
        return True

    def interrupted(self, lines: Lines, index: int) -> bool:
        """Whether some construct starts on this line, if the one before is a paragraph's."""
        text = lines.read(index)[0]
        return any(
            (start := other.START.match(text)) and other.interrupts(lines, index, start)
            for other in self.parser.blockprocessors
            if isinstance(other, LineProcessor)
        )

    def fill(self, element: Element, lines: Lines) -> None:
        """Parse all the lines of a container into its element."""
        if lines.depth <= DEEPEST:
            self.parser.parseBlocks(element, cast(Any, lines))
            return
        lines.refuse(element, f"lists, quotations and blocks nest {DEEPEST} deep at most")
        while lines:
            lines.take()
