"""Finds, among a file's first rows, the one or two that name the columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

from ..errors import Problem, UserError
from .numbers import Cell, is_missing, is_number, parse, shown
from .sources import Row

JUDGED_CELLS = 200  # The start of a row tells a header from data.


@dataclass(frozen=True)
class Header:
    line: int  # 0 when the file has none.
    names: list[Cell]
    rows: list[list[Cell]]  # As typed: a long table may repeat them.
    skipped: list[Row]  # Titles and units.
    body: list[Row]  # The rest of the sample.


def find_header(file: str, sample: list[Row], line: int | None) -> Header:
    """The row on `line`, none if that is 0, or by default those that look like a header."""
    if line is None:
        start = _first_row(sample)
        for top in (start, start - 1):
            if top >= 0 and _two_levels(sample[top : top + 2], sample[top + 2 :]):
                (line, upper), (_, lower) = sample[top : top + 2]
                return Header(
                    line, _joined(upper, lower), [upper, lower], sample[:top], sample[top + 2 :]
                )
        headed = _is_header(sample[start][1], sample[start + 1 :])
    else:
        start = next((i for i, row in enumerate(sample) if row[0] >= line), -1)
        headed = line > 0
        if headed and sample[start][0] != line:
            raise UserError(Problem(file, line, "--header names a line that is empty"))
    nameless: Row = (0, [""] * max(len(cells) for _, cells in sample))
    line, names = sample[start] if headed else nameless
    skipped, body = sample[:start], sample[start + headed :]
    if len(body) > 2 and _is_wording(body[0][1], body[1:]):  # Units, under the names.
        skipped.append(body.pop(0))
    # R writes no name above its row names.
    if body and all(len(c) == len(names) + 1 for _, c in body) and any(c[-1] for _, c in body):
        names = ["", *names]
    return Header(line, names, [names], skipped, body)


def _filled(cells: Sequence[Cell]) -> list[int]:
    return [j for j, cell in enumerate(cells[:JUDGED_CELLS]) if shown(cell)]


def _first_row(sample: list[Row]) -> int:
    """The index of the table's first row, past titles, comments and names of column groups."""
    counts = [len(_filled(cells)) for _, cells in sample]
    usual = median_high(counts)
    for i, (line, cells) in enumerate(sample[:-1]):
        next_line, below = sample[i + 1]
        narrow = 2 * counts[i] <= usual or 2 * len(cells) <= len(below)
        # A header may leave its corner empty, so one cell fewer proves nothing.
        needed = counts[i + 1] - (not shown(cells[0]))
        apart = counts[i] < needed or next_line > line + 1
        above_names = apart and not any(map(is_number, below[:JUDGED_CELLS]))
        comment = shown(cells[0]).startswith("#") and len(cells) != len(below)
        if not (narrow or comment or (above_names and _is_wording(below, sample[i + 2 :]))):
            return i
    return 0


def _numeric_positions(rows: list[Row]) -> list[int]:
    votes: Counter[int] = Counter()
    for _, cells in rows[:10]:
        for j, cell in enumerate(cells[:JUDGED_CELLS]):
            votes[j] += 0 if is_missing(cell) else 1 if parse(cell) else -1
    return [j for j, vote in votes.items() if vote > 0]


def _is_wording(cells: list[Cell], below: list[Row]) -> bool:
    """Whether this row has words, and no number, in the columns that hold numbers below it."""
    tops = [cells[j] for j in _numeric_positions(below) if j < len(cells)]
    words = [cell for cell in tops if not is_missing(cell)]
    return len(words) > 1 and not any(parse(word) or shown(word)[:1].isdigit() for word in words)


def _is_header(cells: list[Cell], below: list[Row]) -> bool:
    """Whether the table's first row names the columns. Names may be years or wavelengths."""
    positions = _numeric_positions(below)

    def known(row: list[Cell]) -> list[Cell]:
        return [row[j] for j in positions if j < len(row) and not is_missing(row[j])]

    tops = known(cells)
    if not (tops and all(map(is_number, tops)) and shown(cells[0])):
        return True
    return _series(tops) not in (None, _series(known(below[0][1])))


def _series(cells: list[Cell]) -> str | None:
    """The kind of sequence that these numbers form, if it is unlikely in a row of data."""
    numbers = [number.value for number in map(parse, cells) if number]
    steps = {round(b - a, 6) for a, b in pairwise(numbers)}
    if not steps or not (min(steps) > 0 or max(steps) < 0):
        return None
    if all(map(_is_year, numbers)):
        return "years"
    if len(steps) == 1 and (len(numbers) > 3 or numbers[0] in (0, 1)):
        return "regular"
    return "ordered" if len(numbers) > 7 else None


def _is_year(cell: Cell) -> bool:
    number = parse(cell)
    return number is not None and number.value.is_integer() and 1800 <= number.value <= 2100


def _two_levels(pair: list[Row], below: list[Row]) -> bool:
    """Whether it takes both rows to name the columns, as with subjects above years or terms."""
    positions = _numeric_positions(below)
    if len(positions) < 2 or pair[1][0] != pair[0][0] + 1:
        return False
    upper, lower, first = (
        [shown(cells[j]) if j < len(cells) else "" for j in positions]
        for _, cells in (*pair, below[0])
    )
    heads, tails = list(filter(None, upper)), list(filter(None, lower))
    merged = len(set(heads)) < len(upper)  # A merged cell is saved once, or in every column.
    # One word in the corner is a title.
    if not heads or len(tails) < 2 or _filled(pair[0][1]) == [0]:
        return False
    if not any(map(is_number, tails)):
        worded = not any(map(is_missing, tails))
        return worded and merged and len(set(heads)) > 1 and len(set(tails)) < len(tails)
    if any(is_number(head) and not _is_year(head) for head in heads):
        return False
    if all(map(_is_year, tails)):
        return (merged or len(heads) > 1) and 2 * sum(map(_is_year, first)) < len(first)
    # Terms or trials, counted from 1 under each head.
    count, last, expected = 0, "", []
    for head in upper:
        count, last = (count + 1, last) if head in ("", last) else (1, head)
        expected.append(str(count))
    return (
        merged
        and len(set(heads)) > 1
        and all(b in ("", e) for b, e in zip(lower, expected, strict=True))
    )


def _joined(upper: list[Cell], lower: list[Cell]) -> list[Cell]:
    """« Maths 2025 », « Maths 2026 ». A head covers the named columns up to the next one."""
    names: list[Cell] = []
    head = ""
    for j in range(max(len(upper), len(lower))):
        above, under = (shown(row[j]) if j < len(row) else "" for row in (upper, lower))
        head = above or (head if under else "")
        names.append(" ".join(dict.fromkeys(filter(None, (head, under)))))
        head = head if under else ""
    return names
