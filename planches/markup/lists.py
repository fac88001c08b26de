"""Lists and quotations, as CommonMark nests them, with GitHub's tasks and alerts."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown

from planches.errors import unknown
from planches.locale import say
from planches.markup.lines import LineProcessor, Lines, blank, indent
from planches.markup.prose import RULE

_ITEM = re.compile(
    r"(?P<indent> {0,3})(?:(?P<bullet>[-*+•])|(?P<number>[0-9]{1,9})(?P<dot>[.)]))"
    r"(?P<gap>[ \u00a0]+|$)"
)
_TASK = re.compile(r"\[([\sxX])\]\s+(?=\S)")
_QUOTE = re.compile(r" {0,3}> ?")
_ALERT = re.compile(r"\s{0,3}\[!([a-zA-Z]+)\](?:\s+(.*))?$")
# The block that stands for each of GitHub's alerts, and its title's key if not the block's own.
_ALERTS = {
    "NOTE": ("note", ""),
    "TIP": ("note", "block.tip"),
    "IMPORTANT": ("retenir", ""),
    "WARNING": ("attention", ""),
    "CAUTION": ("attention", ""),
}


class Lists(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.parser.blockprocessors.register(List(md.parser), "list", 40)
        md.parser.blockprocessors.register(Quotation(md.parser), "quote", 45)


class _ItemMargin:
    def __init__(self, first: int, marker: re.Match[str]) -> None:
        self._first, self._marker = first, marker
        self._empty = marker.end() == len(marker.string)
        # Five spaces after the marker are one space, then indented code.
        narrow = self._empty or len(marker["gap"]) > 4
        self._start = self._width = marker.start("gap") + 1 if narrow else marker.end()

    def __call__(self, index: int, line: str) -> str | None:
        if index == self._first:
            return self._marker.string[self._start :]
        if blank(line):
            return None if self._empty and index == self._first + 1 else line[self._width :]
        depth = indent(line)
        # Two spaces start a sub-list even under "1. ", where CommonMark asks for three.
        if self._marker["number"] and len(self._marker["indent"]) + 2 <= depth < self._width:
            item = _ITEM.match(line, depth)
            if item and item["number"] in (None, "1") and not RULE.match(line, depth):
                self._width = depth
        return line[self._width :] if depth >= self._width else None


class List(LineProcessor):
    START = _ITEM

    def interrupts(self, lines: Lines, index: int, start: re.Match[str]) -> bool:
        # In a paragraph, "1901. Pearson" is a wrapped sentence, and "1." starts a list.
        first = int(start["number"] or 1) == 1 and start.end() < len(start.string)
        return first or not lines.read(index)[1]

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        element = lines.add(parent, "ol" if start["number"] else "ul")
        if int(start["number"] or 1) != 1:
            element.set("start", str(int(start["number"])))
        marker: re.Match[str] | None = start
        loose = False
        while marker and marker.group("bullet", "dot") == start.group("bullet", "dot"):
            loose |= len(element) > 0 and blank(lines[-1])
            inner = lines.inside("item", _ItemMargin(lines.cursor.at, marker))
            item = inner.add(element, "li")
            self.fill(item, inner)
            loose |= inner.loose
            _tick(item)
            while lines and blank(lines[0]):
                lines.take()
            marker = _ITEM.match(lines[0]) if lines and not RULE.match(lines[0]) else None
        if not loose:
            for paragraph in element.iterfind("li/p"):
                paragraph.set("tight", "")


def _tick(item: Element) -> None:
    if len(item) and item[0].tag == "p" and (task := _TASK.match(item[0].text or "")):
        item.set("class", "task")
        item[0].set("task", task[1].strip())
        item[0].text = task.string[task.end() :]


def _quoted(_: int, line: str) -> str | None:
    return line[found.end() :] if (found := _QUOTE.match(line)) else None


class Quotation(LineProcessor):
    START = _QUOTE

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        inner = lines.inside("quotation", _quoted)
        alert = _ALERT.match(inner[0])
        if alert and alert[1].upper() in _ALERTS:
            kind, title = _ALERTS[alert[1].upper()]
            title = (alert[2] or "").strip() or (title and say(title))
            element = lines.add(parent, "#block", kind=kind, arg=title)
            element.text = title
            lines.take()
        else:
            if alert:
                lines.refuse(parent, unknown("alert", alert[1].upper(), _ALERTS))
            element = lines.add(parent, "blockquote")
        self.fill(element, inner)
