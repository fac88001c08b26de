"""Tables, as on GitHub."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown

from planches.markup.html import uncommented
from planches.markup.lines import LineProcessor, Lines
from planches.markup.verbatim import cells

_RULE = re.compile(r"(?=.*\|)\s*+\|?\s*+:?-++:?\s*+(?:\|\s*+:?-++:?\s*+)*+\|?\s*$")
_ALIGNMENTS = {(True, False): "left", (True, True): "center", (False, True): "right"}


class Tables(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.parser.blockprocessors.register(Table(md.parser), "table", 10)


class Table(LineProcessor):
    START = re.compile(r"[^|]*+\|")

    def interrupts(self, lines: Lines, index: int, start: re.Match[str]) -> bool:
        # Under an item, the whole table may lack the item's margin.
        rule, own = lines.read(index + 1)
        return own == lines.read(index)[1] and bool(_RULE.match(rule))

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> bool:
        if not self.interrupts(lines, lines.cursor.at, start):
            return False
        table = lines.add(lines.add(parent, "div", **{"class": "scroll"}), "table")
        sides = [_ALIGNMENTS.get((rule[0] == ":", rule[-1] == ":")) for rule in cells(lines[1])]
        _row(lines.add(table, "thead"), lines, "th", sides)
        lines.take()
        body = lines.add(table, "tbody")
        while lines and self._continues(lines):
            if uncommented(lines[0]):
                _row(body, lines, "td", sides)
            else:
                lines.take()
        return True

    def _continues(self, lines: Lines) -> bool:
        line = lines[0].lstrip()
        if line.startswith("|") or (line and not uncommented(line)):
            return True
        return not self.interrupted(lines, lines.cursor.at)


def _row(parent: Element, lines: Lines, tag: str, sides: list[str | None]) -> None:
    texts = cells(uncommented(lines[0]))
    if any(texts[len(sides) :]):
        lines.refuse(parent, f"this row has {len(texts)} cells, not {len(sides)}")
    row = lines.add(parent, "tr")
    for text, side in zip(texts, sides, strict=False):
        cell = lines.add(row, tag, **({"style": f"text-align: {side};"} if side else {}))
        cell.text = text
    # One cell fills a short row, so that a wide header does not multiply the page's size.
    if (missing := len(sides) - len(texts)) > 0:
        lines.add(row, tag, **({"colspan": str(missing)} if missing > 1 else {}))
    lines.take()
