"""Numbers a page's equations from first to last, for each formula is converted alone."""

import itertools
import re
from collections.abc import Callable, Iterable
from html import unescape
from urllib.parse import unquote

from markupsafe import Markup

from planches.errors import Problem, unknown
from planches.markup.maths import COUNTED
from planches.text import decode

_LABELLED = re.compile(r'<mtd [^>]*\bid="([^"]*)"><mtext[^>]*>\(?(.*?)\)?</mtext>')
_REFERENCE = re.compile(r'<mtext><a href="#([^"]*)">([^<]*)</a></mtext>')


class Equations:
    """`numbered` must be given the same `fragments` of HTML, in the same order."""

    def __init__(self, fragments: Iterable[str]) -> None:
        self._numbers = itertools.count(1)
        whole = self._counted("".join(fragments))
        self._labels = {unescape(label): number for label, number in _LABELLED.findall(whole)}
        self._missing = {_label(link) for link in _REFERENCE.finditer(whole)} - self._labels.keys()
        self._numbers = itertools.count(1)

    def _counted(self, html: str) -> str:
        return re.sub(re.escape(COUNTED), lambda _: f"<mtext>({next(self._numbers)})</mtext>", html)

    def numbered(self, html: str) -> Markup:
        def resolved(link: re.Match[str]) -> str:
            number = self._labels.get(_label(link), "")
            shown = f"({number})" if link[2].startswith("(") else number
            return f'<mtext><a href="#{link[1]}">{shown}</a></mtext>'

        return Markup(_REFERENCE.sub(resolved, self._counted(str(html))))

    def problems(self, file: str, read: Callable[[str], bytes | None]) -> list[Problem]:
        """One for each label that a formula refers to, and that the page lacks."""
        found = []
        for label in self._missing:
            before, cited, _ = decode(read(file) or b"").partition(f"ref{{{label}}}")
            line = before.count("\n") + 1 if cited else 0
            found.append(Problem(file, line, unknown("equation label", label, self._labels)))
        return found


def _label(link: re.Match[str]) -> str:
    return unquote(unescape(link[1]))
