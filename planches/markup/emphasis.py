"""Pairs runs of `*`, `_` and `~~` by CommonMark's rules."""

import re
import unicodedata
from dataclasses import dataclass


@dataclass
class Run:
    """Delimiters side by side. `part` is their place in the output, and `left` those unpaired."""

    sign: str
    length: int
    opens: bool
    closes: bool
    part: int
    left: int


def run_of(found: re.Match[str], part: int) -> Run:
    text, sign = found.string, found[0][0]
    before = text[found.start() - 1] if found.start() else " "
    after = text[found.end() : found.end() + 1] or " "
    opens, closes = _leans(after, before), _leans(before, after)
    if sign == "_" and opens and closes:  # nom_de_variable
        opens, closes = _punctuation(before), _punctuation(after)
    return Run(sign, len(found[0]), opens, closes, part, len(found[0]))


def _punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


def _leans(inner: str, outer: str) -> bool:
    """Whether delimiters between these characters belong with the `inner` one."""
    if inner.isspace():
        return False
    return not _punctuation(inner) or outer.isspace() or _punctuation(outer)


def _answers(opener: Run, closer: Run) -> bool:
    # The "rule of three", by which *a**b**c* is bold inside italics.
    third = (opener.length + closer.length) % 3 == 0 and closer.length % 3
    return opener.sign == closer.sign and not (third and (opener.closes or closer.opens))


def pair(runs: list[Run], parts: list[str]) -> None:
    """Replace, in `parts`, the delimiters that answer one another by tags."""
    openers: list[Run] = []
    opened: dict[int, list[str]] = {run.part: [] for run in runs}
    closed: dict[int, list[str]] = {run.part: [] for run in runs}
    vain: dict[tuple[str, bool, int], int] = {}  # the part up to which such a closer has no opener
    for run in runs:
        kind = run.sign, run.opens, run.length % 3
        while run.closes and run.left:
            at, floor = len(openers) - 1, vain.get(kind, -1)
            while at >= 0 and openers[at].part > floor and not _answers(openers[at], run):
                at -= 1
            if at < 0 or openers[at].part <= floor:
                vain[kind] = run.part - 1
                break
            opener = openers[at]
            size = min(opener.left, run.left, 2)
            tag = "del" if run.sign == "~" else "strong" if size == 2 else "em"
            opened[opener.part].append(f"<{tag}>")
            closed[run.part].append(f"</{tag}>")
            opener.left -= size
            run.left -= size
            del openers[at + bool(opener.left) :]
        if run.opens and run.left:
            openers.append(run)
    for run in runs:
        tags = *closed[run.part], run.sign * run.left, *opened[run.part][::-1]
        parts[run.part] = "".join(tags)
