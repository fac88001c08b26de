"""Where code, formulas, comments and raw elements end. Nothing inside them is structure: a bar
there parts no cells, and a line that starts with a minus sign is no item."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

from planches.markup.lines import Lines, blank
from planches.markup.tex.rows import NUMBERED

RAW = "script|style|svg|math|pre|textarea"
ENVIRONMENT = rf"\\begin\{{(?P<environment>(?:{NUMBERED}|alignat|flalign|displaymath)\*?)\}}"
DOLLARS = re.compile(
    # As in Pandoc: no space just inside the dollars, and no digit just after.
    r"\$(?!\s)((?:\\.|[^$\\`])++)(?<!\s)\$(?!\d)"
    r"|\$`([^`]++)`\$"
    # With spaces inside, only what is plainly TeX: "de 5 $ à 10 $" is a price.
    r"|(?<!\d\s)(?<!\d)\$(?=[^$\n]*?(?:\\[a-zA-Z]|[_^=]))(?!\d)([^$\n`]++)\$(?![\w\\])",
    re.DOTALL,
)
_OPENING = re.compile(
    rf"`+|\$\$?|<!--|<(?P<raw>(?i:{RAW}))(?![\w-])|{ENVIRONMENT}|\\.|\|",
)
_CLOSING = {"$$": "$$", "$": "$", "<!--": "-->", r"\(": r"\)", r"\[": r"\]"}
_FORMULA_END = re.compile(r"(?:\\.|[^$\\`])++(?<!\s)\$(?![\w$\\])")
_NO_FORMULA = re.compile(r" *(?:///|#+ |```|~~~)")


class Ahead:
    """Finds closing delimiters in a text read from left to right, never searching a part twice."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._next: dict[str, int] = {}

    def find(self, closing: str, start: int) -> int:
        """Where `closing` next starts, in any case, or -1."""
        if closing not in self._next or 0 <= self._next[closing] < start:
            found = re.compile(re.escape(closing), re.IGNORECASE).search(self.text, start)
            self._next[closing] = found.start() if found else -1
        return self._next[closing]

    def backticks(self, count: int, start: int) -> int:
        """Where the next run of just `count` backticks starts, or -1."""
        runs = self._runs[count]
        index = bisect_left(runs, start)
        return runs[index] if index < len(runs) else -1

    @cached_property
    def _runs(self) -> dict[int, list[int]]:
        runs = defaultdict(list)
        for run in re.finditer("`+", self.text):
            runs[len(run[0])].append(run.start())
        return runs


def _closing(opening: re.Match[str]) -> str:
    if opening["raw"]:
        return f"</{opening['raw'].lower()}>"
    if opening["environment"]:
        return rf"\end{{{opening['environment']}}}"
    return _CLOSING.get(opening[0], "")


def _outside(line: str, at: int = 0) -> Iterator[re.Match[str]]:
    """The bars of a line that are in no verbatim text, and the openings that it does not close."""
    ahead = Ahead(line)
    while found := _OPENING.search(line, at):
        at = found.end()
        if found[0][0] == "`":
            end = ahead.backticks(len(found[0]), at)
            at = at if end < 0 else end + len(found[0])
        elif found[0] == "$":
            if formula := DOLLARS.match(line, found.start()):
                at = formula.end()
            elif line[at : at + 1].strip() and ahead.find("$", at) < 0:
                yield found
        elif (closing := _closing(found)) and (end := ahead.find(closing, at)) >= 0:
            # In a row, \[ and \] are escaped brackets.
            at = at if found[0] == r"\[" else end + len(closing)
        elif closing or found[0] == "|":
            yield found


def cells(row: str) -> list[str]:
    row = row.strip()
    bars = [-1, *(found.start() for found in _outside(row) if found[0] == "|"), len(row)]
    parts = [row[bars[n] + 1 : bars[n + 1]].strip() for n in range(len(bars) - 1)]
    return parts[row.startswith("|") : -1 if len(parts) > 1 and not parts[-1] else None]


def last_line(lines: Lines, index: int, interrupted: Callable[[Lines, int], bool]) -> int:
    """The line that closes what line `index` leaves open; else `index`."""
    at = 0
    while True:
        for opening in _outside(lines.read(index)[0], at):
            if opening[0] != "|" and (end := _closed(lines, index, opening, interrupted)):
                index, at = end
                break
        else:
            return index


def _closed(
    lines: Lines, first: int, opening: re.Match[str], interrupted: Callable[[Lines, int], bool]
) -> tuple[int, int] | None:
    """The line and the column after the delimiter that answers `opening`."""
    closing, formula = _closing(opening), opening[0][0] != "<"
    leads = opening.start() < 80 and blank(opening.string[: opening.start()])
    if opening[0] == r"\[" and not leads:
        return None
    over_blanks = leads if opening["raw"] else closing not in ("$", r"\)")
    sought = f"{closing}{over_blanks}"
    if first < lines.cursor.absent.get(sought, 0):
        return None
    index, parted, held = first, False, lines.read(first)[1]
    while (index := index + 1) < len(lines.cursor.lines):
        text, own = lines.read(index)
        parted |= blank(text)
        if parted and not over_blanks:
            break
        if formula and _NO_FORMULA.match(text):
            break
        if formula and not own and (parted or (held and interrupted(lines, index))):
            break
        if closing == "$" and "$" in text:
            if end := _FORMULA_END.match(text):
                return index, end.end()
            break
        if end := re.search(re.escape(closing), text, re.IGNORECASE):
            # A whole formula in a later paragraph does not close this one.
            if closing == "$$" and parted and text.count("$$") % 2 == 0:
                break
            return index, end.end()
    lines.cursor.absent[sought] = index
    return None
