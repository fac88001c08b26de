"""Finds which rows of a displayed formula are numbered. Only the page knows their numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from planches.markup.tex.tokens import Reader, TexError, Token, joined, made
from planches.markup.tree import label_of

NUMBERED = "equation|align|gather|multline|eqnarray"
_OPENING = re.compile(rf"\\begin\{{({NUMBERED})(\*?)\}}")


@dataclass
class Row:
    r"""`bare` is for `\tag*`, which has no parentheses."""

    body: list[Token] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    tag: list[Token] | None = None
    bare: bool = False
    counted: bool = True
    at: int = 0


def with_numbers(group: list[Token], display: bool, mark: Callable[[Row], str]) -> list[Token]:
    """The formula, where each row that needs a number is tagged with its `mark`."""
    opening, second, *_ = *(token for token in group if _OPENING.match(token.text)), None, None
    if second:
        raise TexError(second.at, f"{second.text} must start a formula of its own")
    if opening and (found := _OPENING.match(opening.text)):
        name, counted, start = found[1], not found[2], group.index(opening)
        reader = Reader(group[start + 1 :])
        body = reader.until(opening.text.replace("begin", "end"), opening)
        # What surrounds the environment, a full stop or a label, joins its rows.
        while reader:
            body.append(reader.take())
        body = group[:start] + body
    else:
        name, counted, body = "equation", False, group
        if not display:
            if stray := next((t for t in group if t.text in (r"\label", r"\tag")), None):
                raise TexError(stray.at, f"{stray.text} belongs in a displayed formula: write $$")
            return group
    first = opening or Token("", 0)
    rows = _rows(body, first, whole=name in ("equation", "multline"))
    if name == "equation":
        rows[0].body = _lines(rows[0].body, first)
    result: list[Token] = []
    waiting: list[str] = []
    for row in rows:
        result += made(r"\\" * (row is not rows[0]), first)
        result += _two_columns(row.body) if name == "eqnarray" else row.body
        # As in LaTeX, the label of a row that refuses a number passes to the next.
        row.labels, waiting = waiting + row.labels, []
        if row.tag is None and not row.counted and row is not rows[-1]:
            waiting = row.labels
        elif row.tag is not None or row.labels or (counted and row.counted):
            result += made(rf"\tag*{{{mark(row)}}}", first)
        elif not opening:
            return result
    name = name.replace("eqnarray", "align")
    return [*made(rf"\begin{{{name}*}}", first), *result, *made(rf"\end{{{name}*}}", first)]


def _rows(body: list[Token], first: Token, whole: bool) -> list[Row]:
    reader, rows, depth = Reader(body), [Row(at=first.at)], 0
    while reader:
        token, row = reader.take(), rows[-1]
        depth += token.nesting
        if token.text == r"\label":
            row.labels.append(label_of(joined(reader.argument(token))))
            row.at = token.at
        elif token.text == r"\tag":
            if row.tag is not None:
                raise TexError(token.at, r"this equation has two \tag: use align for several rows")
            row.at = token.at
            row.bare, row.tag = reader.skip("*"), reader.argument(token)
        elif token.text in (r"\notag", r"\nonumber"):
            row.counted = False
        elif token.text == r"\\" and not depth and not whole:
            if reader.peek():
                rows.append(Row(at=token.at))
        else:
            row.body.append(token)
    return rows


def _outermost(body: list[Token], text: str) -> list[int]:
    depth = 0
    return [n for n, t in enumerate(body) if not (depth := depth + t.nesting) and t.text == text]


def _lines(body: list[Token], first: Token) -> list[Token]:
    r"""math-core would join the lines of `a \\ b`, and refuse `a &= b`."""
    name = "aligned" if _outermost(body, "&") else "gathered" if _outermost(body, r"\\") else ""
    if not name:
        return body
    return [*made(rf"\begin{{{name}}}", first), *body, *made(rf"\end{{{name}}}", first)]


def _two_columns(body: list[Token]) -> list[Token]:
    """`a &=& b` as `a &= b`."""
    second = _outermost(body, "&")[1:2]
    return [token for n, token in enumerate(body) if n not in second]
