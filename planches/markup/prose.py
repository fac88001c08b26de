"""Paragraphs, headings, rules, emphasis, escapes and line breaks."""

import re
from html import escape, unescape
from html.entities import html5
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown

from planches.markup.emphasis import run_of
from planches.markup.html import uncommented
from planches.markup.inline import Inline, Passage, ProseInline, Read
from planches.markup.lines import LineProcessor, Lines, Located
from planches.markup.tree import labelled, tokenless
from planches.markup.verbatim import last_line

RULE = re.compile(r" {0,3}([-*_])(?: *+\1){2,}+ *$")
_UNDERLINE = re.compile(r" {0,3}(=+|-+) *$")
_FOR_TEX = {
    "emph|textit": "write *words*",
    "textbf": "write **words**",
    "texttt": "write `words`",
    "chapter|(?:sub)*section|paragraph": "write ## Title",
    "footnote": "write [^a], and [^a]: its text below",
    "url|href": "write [words](address)",
    "includegraphics": "write ![description](file)",
    "input|include": "write /// inclure | file",
    "begin": "write a Markdown list or table, a /// block, or $$ around a formula",
    r"\w*cite\w*": "write [@key, p. 3], or [-@key] for the year alone",
    r"\w+ref": "write \\ref{label} or @label",
}


class Prose(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        blocks = md.parser.blockprocessors
        blocks.register(Blank(md.parser), "empty", 200)
        blocks.register(Heading(md.parser), "hashheader", 70)
        blocks.register(Rule(md.parser), "hr", 50)
        blocks.register(Paragraph(md.parser), "paragraph", 0)
        md.inlinePatterns.register(Escape(md), "escape", 180)
        md.inlinePatterns.register(LineBreak(md), "linebreak", 100)
        md.inlinePatterns.register(Entity(md), "entity", 80)
        md.inlinePatterns.register(Emphasis(md), "em_strong", 60)
        md.inlinePatterns.register(TexCommand(md), "tex_command", 20)
        md.inlinePatterns.register(Foreign(md), "foreign", 10)


class Blank(LineProcessor):
    START = re.compile(r"\s*$")

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        lines.take()


class Heading(LineProcessor):
    # "##Titre" is a heading, and "#1 du classement" is not.
    START = re.compile(r" {0,3}(#(?!\S)|#{2,6}(?!#))(.*)")

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        title = uncommented(start[2])
        bare = title.rstrip("#")
        _title(lines.add(parent, ""), len(start[1]), title if bare[-1:].strip() else bare)
        lines.take()


def _title(element: Located, level: int, title: str) -> None:
    # No heading has a number here, so there is none to take away.
    element.tag, (element.text, anchor) = "#heading", labelled(title, ("-", ".unnumbered"))
    element.attrib.update(level=str(level), arg=anchor)


class Rule(LineProcessor):
    START = RULE

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        lines.add(parent, "hr")
        lines.take()


class Paragraph(LineProcessor):
    """Its lines after the first may lack the margins of the containers around it."""

    START = re.compile("")

    def interrupts(self, lines: Lines, index: int, start: re.Match[str]) -> bool:
        return False

    def read(self, parent: Element, lines: Lines, start: re.Match[str]) -> None:
        element, cursor, text = lines.add(parent, "p"), lines.cursor, []
        while True:
            last = last_line(lines, cursor.at, self.interrupted)
            text.append(lines.take().lstrip(" "))
            text += [lines.take() for _ in range(cursor.at, last + 1)]
            if lines and (underline := _UNDERLINE.match(lines[0])):
                _title(element, 1 if "=" in underline[1] else 2, uncommented("\n".join(text)))
                lines.take()
                return
            if self.interrupted(lines, cursor.at):
                element.text = "\n".join(text).rstrip(" ")
                return


class Escape(Inline):
    START = r"\\([!-/:-@\[-`{-~])"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        if passage.tag == "#html" and start[1] not in "$@":
            return None
        # As an entity, an escaped quotation mark stays straight.
        return escape(start[1]), start.end()


class LineBreak(ProseInline):
    START = r"(?:(?<! ) {2,}+|\\)\n"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        return "<br>\n", start.end()


class Entity(Inline):
    START = r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{1,32};)"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        if start[1][0] != "#" and start[1] not in html5:
            return None
        meant = unescape(start[0])
        return start[0] if tokenless(meant) == meant else tokenless(meant), start.end()


class Emphasis(ProseInline):
    START = r"\*+|_+|(?<!~)~~(?!~)"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        passage.runs.append(run_of(start, len(passage.parts)))
        return start[0], start.end()


class TexCommand(ProseInline):
    """One with an argument, which no other processor has read."""

    START = r"\\(?!end\b)([a-zA-Z]{2,40}+)\*?(?:\[[^\[\]\n]{0,99}+\]){0,2}\{"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        known = (advice for names, advice in _FOR_TEX.items() if re.fullmatch(names, start[1]))
        advice = next(known, "put it between dollars, or between backticks to show it")
        cause = f"{start[0]}…}} is not read in a sentence: {advice}"
        return passage.refuse(cause, start.start()), start.end()


class Foreign(ProseInline):
    """What Pandoc and Quarto read in a sentence, and would be printed as typed here."""

    START = (
        r"(?P<shortcode>\{\{< )|(?P<note>\^\[(?=[^\W\d][^\[\]\s]{0,99}+ ))"
        r"|(?:\{:? ?[#.][a-zA-Z]|(?<=[)\]`])\{[\w-]{2,40}+=)[^{}\n]{0,200}+\}"
    )

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        if start["shortcode"]:
            cause = "there are no shortcodes: write /// inclure | file, or HTML"
        elif start["note"]:
            cause = "a footnote is written [^a], with [^a]: its text below"
        else:
            cause = f"the attributes {start[0]} mean nothing here: remove them, or write \\{{"
        return passage.refuse(cause, start.start()), start.end()
