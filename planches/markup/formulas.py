"""Formulas, inline and displayed."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from planches.markup.inline import Inline, Passage, Read
from planches.markup.maths import mathml, plain_text
from planches.markup.verbatim import DOLLARS, ENVIRONMENT

_LONG = 22  # characters; a longer inline formula may not fit a phone
_LINE_END = re.compile(r" *+(?:\n|\Z)")


class Formulas(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.inlinePatterns.register(Dollars(md), "dollars", 186)
        md.inlinePatterns.register(Parentheses(md), "tex_parentheses", 185)
        md.inlinePatterns.register(Displayed(md), "tex_displayed", 184)
        md.treeprocessors.register(Fences(md), "math_fences", 40)


def _formula(passage: Passage, start: int, end: int, display: bool) -> str:
    try:
        html = mathml(passage.text[start:end], display)
    except ValueError as error:
        return passage.refuse(error.args[1], min(start + error.args[0], end))
    if display:
        return passage.keep(f'<span class="formula scroll">{html}</span>')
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
        return _formula(passage, start.end(), end, True), end + 2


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


class Fences(Treeprocessor):
    """As on GitHub, code in the language `math` is a displayed formula."""

    def run(self, root: Element) -> None:
        for element in root.iter("pre"):
            if element.get("language") == "math":
                element.tag, element.text = "p", f"$$\n{element.text}$$"
