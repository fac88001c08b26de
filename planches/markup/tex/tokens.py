"""A formula as TeX reads it: commands, characters and groups."""

import re
from collections.abc import Iterable
from typing import NamedTuple

DEEPEST = 100
LONGEST = 20_000  # tokens
_TOKEN = re.compile(r"(?s)\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|%[^\n]*\s*|#\d|\s+|.")


class TexError(ValueError):
    """Its arguments are the offset of the mistake, and its cause."""


class Token(NamedTuple):
    """`at` is its offset in what was typed, or that of the macro which it comes from."""

    text: str
    at: int

    @property
    def nesting(self) -> int:
        if self.text in ("{", r"\left") or self.text.startswith(r"\begin{"):
            return 1
        return -(self.text in ("}", r"\right") or self.text.startswith(r"\end{"))


def tokens(tex: str) -> list[Token]:
    result = []
    for found in _TOKEN.finditer(tex):
        text = found[0]
        if text[0] != "%":
            text = "".join(text.split()) if text[-1] == "}" else re.sub(r"\s+", " ", text)
            result.append(Token(text, found.start()))
    return result


def made(tex: str, like: Token) -> list[Token]:
    """Tokens that take the place of `like`."""
    return [Token(token.text, like.at) for token in tokens(tex)]


def braced(group: list[Token], like: Token) -> list[Token]:
    return [Token("{", like.at), *group, Token("}", like.at)]


def spelt(group: list[Token]) -> list[str]:
    """Each token's text, with a space where a command's name would otherwise run on."""
    texts = [token.text for token in group]
    for n in range(1, len(texts)):
        if texts[n].isalpha() and texts[n - 1][0] == "\\" and texts[n - 1][-1].isalpha():
            texts[n - 1] += " "
    return texts


def joined(group: list[Token]) -> str:
    return "".join(spelt(group))


def check_size(group: list[Token]) -> None:
    if len(group) > LONGEST:
        raise TexError(0, f"a formula holds {LONGEST} characters and commands at most")
    depth = 0
    for token in group:
        if (depth := max(0, depth + token.nesting)) > DEEPEST:
            raise TexError(token.at, f"a formula nests {DEEPEST} groups deep at most")


class Reader:
    """The tokens that remain to be read."""

    def __init__(self, group: list[Token]) -> None:
        self._left = group[::-1]

    def __bool__(self) -> bool:
        return bool(self._left)

    def take(self) -> Token:
        return self._left.pop()

    def give_back(self, group: Iterable[Token]) -> None:
        self._left += list(group)[::-1]

    def peek(self) -> str:
        """The next token that is not a space."""
        return next((token.text for token in reversed(self._left) if token.text != " "), "")

    def skip(self, text: str) -> bool:
        """Take `text` if it comes next."""
        if self.peek() != text:
            return False
        while self.take().text != text:
            pass
        return True

    def until(self, closing: str, of: Token) -> list[Token]:
        """The tokens before the next `closing` that no braces hide."""
        group: list[Token] = []
        depth = 0
        while self:
            token = self.take()
            if token.text == closing and not depth:
                return group
            depth += (token.text == "{") - (token.text == "}")
            group.append(token)
        raise TexError(of.at, f"a {closing} is missing after {of.text}")

    def argument(self, of: Token) -> list[Token]:
        """One token, or a group less its braces."""
        if self.peek() in ("", "}"):
            raise TexError(of.at, f"{of.text} lacks an argument")
        while (token := self.take()).text == " ":
            pass
        return self.until("}", of) if token.text == "{" else [token]

    def option(self, of: Token) -> list[Token] | None:
        return self.until("]", of) if self.skip("[") else None
