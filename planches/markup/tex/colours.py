r"""`\textcolor` and `\color`, which may name one of the site's colours.

Only the whole site knows those. So each colour is converted as a number, written as a shade of
RGB, and the attribute that this gives is then replaced.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from planches.markup.tex.tokens import Reader, Token, braced, joined, made

STYLE = re.compile(r'style="color:#([0-9A-Fa-f]{6});"')


class Colour(NamedTuple):
    r"""`name` is empty for one given by its levels. `command` is the `\color` that asks for it."""

    name: str
    command: list[Token]


def numbered(group: list[Token]) -> tuple[list[Token], list[Colour]]:
    """The formula with numbers for colours, and the colour of each number."""
    reader, result = Reader(group), []
    colours: list[Colour] = []
    while reader:
        token = reader.take()
        if token.text not in (r"\color", r"\textcolor"):
            result.append(token)
            continue
        model, levels = reader.option(token), reader.argument(token)
        option = "" if model is None else f"[{joined(model)}]"
        command = made(rf"\color{option}{{{joined(levels).strip()}}}", token)
        if token.text == r"\textcolor":
            reader.give_back(braced([*command, *reader.argument(token)], token))
            continue
        result += made(r"\color[RGB]{{0,{},{}}}".format(*divmod(len(colours), 256)), token)
        colours.append(Colour("" if option else joined(levels).strip(), command))
    return result, colours


def painted(html: str, attributes: Sequence[str]) -> str:
    """The converted formula, with each number's attributes."""
    return STYLE.sub(lambda found: attributes[int(found[1], 16)], html) if attributes else html
