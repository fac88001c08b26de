"""Blocks, from `/// name | title` to `///`, and the text of footnotes."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown

from planches.markup.html import uncommented
from planches.markup.lines import LineProcessor, Lines, blank, indent
from planches.markup.tree import labelled


class Blocks(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        blocks = md.parser.blockprocessors
        blocks.register(Block(md.parser), "block", 110)
        blocks.register(ForeignBlock(md.parser), "foreign_block", 75)
        blocks.register(Footnote(md.parser), "footnote", 17)


class _BodyMargin:
    """The indentation of a body's first line is removed, until a line lacks it."""

    def __init__(self) -> None:
        self._width: int | None = None
        self._until: int | None = None

    def __call__(self, index: int, line: str) -> str:
        if self._width is None and not blank(line):
            self._width = indent(line)
        if self._until is None and not blank(line[: self._width]):
            self._until = index
        return line[self._width :] if self._until is None or index < self._until else line


class Block(LineProcessor):
    START = re.compile(r" *+/{3,}+\s*+(?:([^\s|/<][^\s|/{]*+)\s*+\|?(.*)|(?:<!--.*-->\s*)?$)")

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        if not start[1]:
            self._close(parent, lines)
            return
        title, label = labelled(uncommented(start[2]))
        element = lines.add(parent, "#block", kind=start[1], arg=title, label=label)
        element.text = title
        lines.take()
        inner = lines.inside("block", _BodyMargin())
        items = [container for container in lines.enclosing() if container.kind == "item"]
        for item in items:
            item.open_blocks += 1
        self.fill(element, inner)
        for item in items:
            item.open_blocks -= 1
        element.set("end", str(lines.cursor.at))
        if not inner.closed:
            lines.refuse(parent, f"the block '{start[1]}' is never closed: add ///", element.line)

    def _close(self, parent: Element, lines: Lines) -> None:
        """End the innermost block, and the items that are still open inside it."""
        around = lines.enclosing()
        kinds = [container.kind for container in around]
        if "block" in kinds:
            for container in around[: kinds.index("block") + 1]:
                container.closed = True
        else:
            lines.refuse(parent, "this /// closes no block")
        lines.take()


class ForeignBlock(LineProcessor):
    """A block as Pandoc or MkDocs write it."""

    START = re.compile(r" *+(?::::++|!!!) *+\{?\.?([a-z][\w-]*)")

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        lines.refuse(parent, f"a block opens with '/// {start[1]}' and closes with '///'")
        lines.take()


class Footnote(LineProcessor):
    START = re.compile(r" {0,3}\[\^([^\]\s]+)\]\s?:\s*")

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        first, width = lines.cursor.at, 0

        def margin(index: int, line: str) -> str | None:
            nonlocal width
            if index == first:
                return start.string[start.end() :]
            if blank(line):
                return ""
            if indent(line) < indent(start.string) + 2:
                return None
            width = width or min(indent(line), indent(start.string) + 4)
            return line[min(width, indent(line)) :]

        self.fill(lines.add(parent, "#footnote", arg=start[1]), lines.inside("item", margin))
