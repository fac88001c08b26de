"""Code: fenced, indented and in a sentence."""

import re
from contextlib import suppress
from functools import partial
from html import escape
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from planches.markup.inline import Inline, Inlines, Passage, Read
from planches.markup.lines import LineProcessor, Lines, Located, blank, indent
from planches.markup.tree import Piece


class Code(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.parser.blockprocessors.register(Fenced(md.parser), "fenced_code", 100)
        md.parser.blockprocessors.register(Indented(md.parser), "code", 80)
        md.inlinePatterns.register(Span(md), "backtick", 190)
        md.treeprocessors.register(Highlight(md), "highlight", 30)


class Fenced(LineProcessor):
    START = re.compile(r"( {0,3})(`{3,}+(?!.*`)|~{3,}+) *+\{?\.?([\w+#-]*)")

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        element, program = lines.add(parent, "pre", language=start[3]), []
        closing = re.compile(rf" {{0,3}}{start[2][0]}{{{len(start[2])},}}+ *$")
        lines.take()
        while lines and not closing.match(lines[0]):
            program.append(lines.take_code(len(start[1])) + "\n")
        element.text = "".join(program)
        if lines:
            lines.take()
        elif lines.kind in ("page", "block"):
            # The end of an item or of a quotation may close it, but not that of the page.
            lines.refuse(parent, f"this code block is never closed: add {start[2]}", element.line)
            parent.remove(element)
            # What follows is read again for its own mistakes, but only once.
            if "```" not in lines.cursor.absent:
                lines.cursor.absent["```"], lines.cursor.at = lines.cursor.at, element.line


class Indented(LineProcessor):
    START = re.compile("    ")

    def interrupts(self, lines: Lines, index: int, start: re.Match[str]) -> bool:
        return False

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        element, program = lines.add(parent, "pre"), []
        while lines and (indent(lines[0]) >= 4 or blank(lines[0])):
            program.append(lines.take_code(4))
        element.text = "\n".join(program).rstrip()


class Span(Inline):
    START = "`+"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        end = passage.ahead.backticks(len(start[0]), start.end())
        if end < 0:
            return start[0], start.end()
        code = passage.text[start.end() : end]
        if passage.tag in ("th", "td"):
            code = code.replace(r"\|", "|")
        return passage.keep(code_span(code)), end + len(start[0])


def code_span(code: str) -> str:
    return f"<code>{escape(code.strip() or code)}</code>"


class Highlight(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in root.iter("pre"):
            if isinstance(element, Located):
                program = element.text or "", element.get("language", "")
                key = "pre {1}\n{0}".format(*program)
                element.piece = Inlines.of(self.md).pieces.get(key, partial(coloured, *program))


def coloured(code: str, language: str) -> Piece:
    """A block of code; one in an unknown language is left uncoloured."""
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    html = escape(code)
    if language:
        with suppress(ClassNotFound):
            html = highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    # Names, operators and punctuation keep the text's colour, so their spans are dead weight.
    html = re.sub(r'<span class="[nopw]">([^<]*)</span>', r"\1", html)
    return Piece(f'<pre class="scroll"><code>{html.rstrip()}</code></pre>', [])
