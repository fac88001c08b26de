"""Formulas, inline and displayed."""

import re
from html import escape
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from planches.markup.inline import Inline, Passage, Read
from planches.markup.maths import Scope, mathml, plain_text
from planches.markup.tex.macros import DEFINERS
from planches.markup.tex.tokens import TexError
from planches.markup.verbatim import DOLLARS, ENVIRONMENT

_LONG = 22  # characters; a longer inline formula may not fit a phone
_LINE_END = re.compile(r" *+(?:\n|\Z)")
_LABEL = re.compile(r" *+\{#([^\s{}]++)\}")
_GROUPING = re.compile(r"\\.|%.*|[{}\n]")
_BLOCKS = {"theo": "theoreme", "thm": "theoreme", "prop": "proposition", "lem": "lemme"}
_BLOCKS |= {"cor": "corollaire", "exem": "exemple", "exam": "exemple"}
_BLOCKS |= dict.fromkeys(("proof", "preuve", "demo"), "preuve")


class Formulas(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.inlinePatterns.register(Dollars(md), "dollars", 186)
        md.inlinePatterns.register(Parentheses(md), "tex_parentheses", 185)
        md.inlinePatterns.register(Displayed(md), "tex_displayed", 184)
        md.inlinePatterns.register(Preamble(md), "tex_definitions", 183)
        md.inlinePatterns.register(Statement(md), "tex_statement", 182)
        md.treeprocessors.register(Fences(md), "math_fences", 40)


def _formula(passage: Passage, start: int, end: int, display: bool, more: str = "") -> str:
    scope = Scope(
        passage.macros, lambda kind, target, at, text: passage.slot(kind, target, start + at, text)
    )
    try:
        html = mathml(passage.text[start:end] + more, display, scope)
    except TexError as error:
        return passage.refuse(error.args[1], min(start + error.args[0], end))
    finally:
        passage.macros = scope.macros
        passage.definitions += scope.definitions
    if not html:
        return ""
    if display or scope.labels:
        anchors = [f'<span class="equation" id="{escape(label)}">' for label in scope.labels]
        html = f'<span class="formula scroll">{html}</span>'
        return passage.keep("".join(anchors) + html + "</span>" * len(anchors))
    long = len(plain_text(html)) > _LONG
    return passage.keep(f'<span class="long scroll">{html}</span>' if long else html)


class Dollars(Inline):
    START = r"\$\$?"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        if start[0] == "$":
            found = DOLLARS.match(passage.text, start.start())
            if not found:
                return None
            return _formula(passage, *found.span(found.lastindex or 0), False), found.end()
        end = passage.ahead.find("$$", start.end())
        if end < 0:
            return passage.refuse("this $$ is never closed", start.start()), start.end()
        label = _LABEL.match(passage.text, end + 2)  # as in Quarto
        more = rf"\label{{{label[1]}}}" if label else ""
        return _formula(passage, start.end(), end, True, more), label.end() if label else end + 2


class Parentheses(Inline):
    START = r"\\\("

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        end = passage.ahead.find(r"\)", start.end())
        return (_formula(passage, start.end(), end, False), end + 2) if end > start.end() else None


class Displayed(Inline):
    r"""An environment; or `\[…\]` on lines of its own, since elsewhere those are brackets."""

    START = rf"(?m)^ *+\\\[|{ENVIRONMENT}"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        if name := start["environment"]:
            closing = rf"\end{{{name}}}"
            if (end := passage.ahead.find(closing, start.end())) < 0:
                cause = f"this {start[0]} is never closed: add {closing}"
                return passage.refuse(cause, start.start()), start.end()
            end += len(closing)
            return _formula(passage, start.start(), end, True), end
        end = passage.ahead.find(r"\]", start.end())
        if end < 0 or not _LINE_END.match(passage.text, end + 2):
            return None
        return _formula(passage, start.end(), end, True), end + 2


class Preamble(Inline):
    r"""`\newcommand` at the start of a line needs no dollars, so a preamble can be pasted."""

    START = rf"(?m)^(?:%[^\n]*+\n){{0,20}}+ *+{DEFINERS}"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        depth, end = 0, len(passage.text)
        for found in _GROUPING.finditer(passage.text, start.end()):
            depth += (found[0] == "{") - (found[0] == "}")
            if found[0] == "\n" and depth <= 0:
                end = found.start()
                break
        return _formula(passage, start.start(), end, True), end


class Statement(Inline):
    """An environment that holds text, and would otherwise be printed as typed."""

    START = rf"(?m)^ *+\\begin\{{({'|'.join(_BLOCKS)}|subequations)[^{{}}\n]*+\}}"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        cause = r"subequations is not known: give each row a \tag"
        if start[1] in _BLOCKS:
            cause = f"a block opens with '/// {_BLOCKS[start[1]]}' and closes with '///'"
        return passage.refuse(cause, start.start()), start.end()


class Fences(Treeprocessor):
    """As on GitHub, code in the language `math` is a displayed formula."""

    def run(self, root: Element) -> None:
        for element in root.iter("pre"):
            if element.get("language") == "math":
                element.tag, element.text = "p", f"$$\n{element.text}$$"
