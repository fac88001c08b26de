"""What each column holds: measurements, labels, groups, or nothing of use."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ...errors import Problem, UserError
from .. import words
from ..decisions import Choices, Decision, Reason, Role, find_column
from ..grid import Grid
from ..numbers import Numbers, shown
from ..sources import UNCOMPUTED
from . import identifiers
from .labels import label_columns, repeats

_MOST_LEVELS = 30  # of a group that is coded in digits
_DIGIT_THEN_LETTER = re.compile(r"\d ?[^\W\d]")


@dataclass
class Columns:
    """All by position. `decided` lacks the empty columns that have no name."""

    grid: Grid
    words: list[str]  # The names, for matching.
    asked: dict[int, str]  # The option that names a column.
    decided: dict[int, Decision] = field(default_factory=dict)
    texts: dict[int, list[str]] = field(default_factory=dict)
    labels: list[int] = field(default_factory=list)

    def decide(self, j: int, role: Role, reason: Reason) -> None:
        self.decided[j] = Decision(self.grid.columns[j].name, reason, role=role)

    def having(self, *roles: Role) -> list[int]:
        return sorted(j for j, decision in self.decided.items() if decision.role in roles)

    def refusal(self, cause: str) -> UserError:
        if any(decision.reason == "uncomputed" for decision in self.decided.values()):
            cause += f"; {UNCOMPUTED}"
        return UserError(Problem(self.grid.file, 0, cause))


def asked_columns(grid: Grid, choices: Choices) -> dict[int, str]:
    """The option that names each column. Two that disagree are refused."""
    names = [column.name for column in grid.columns]
    labelled = choices.labels is not None and (choices.labels != "none" or "none" in names)
    asked: dict[int, str] = {}
    for option, given in {
        "--ignore": choices.ignore,
        "--labels": [choices.labels or ""] * labelled,
        "--active": choices.active,
        "--supplementary": choices.supplementary,
        "--weights": [choices.weights] if choices.weights is not None else [],
        "--qualitative": choices.qualitative,
    }.items():
        for j in (find_column(grid.file, names, name, option) for name in given):
            earlier = asked.setdefault(j, option)
            if earlier != option and (earlier, option) != ("--supplementary", "--qualitative"):
                cause = f"{option}: the column '{names[j]}' is also given to {asked[j]}"
                raise UserError(Problem(grid.file, 0, cause))
    if choices.response is not None:
        asked.setdefault(
            find_column(grid.file, names, choices.response, "--response"), "--response"
        )
    return asked


def sort_columns(
    grid: Grid, read: Mapping[int, Numbers], asked: dict[int, str], choices: Choices
) -> Columns:
    """Each column's role, before the rows are looked at. `read` lacks those that are ignored."""
    found = Columns(grid, [words.words(column.name) for column in grid.columns], asked)
    known = {j: np.count_nonzero(~np.isnan(numbers.values)) for j, numbers in read.items()}
    names = [column.name for column in grid.columns]
    qualitative = {find_column(grid.file, names, name, "") for name in choices.qualitative}
    guess_labels = choices.labels is None
    measured: list[int] = []
    first = next((j for j in read if known[j] or read[j].unread), None)
    for j, column in enumerate(grid.columns):
        option = asked.get(j)
        if option == "--ignore":
            found.decide(j, "aside", "ignored")
        elif not (known[j] or read[j].unread or option == "--labels"):
            if column.named:
                found.decide(j, "aside", "empty" if grid.delimiter else "uncomputed")
        elif j in qualitative:
            found.decide(j, "aside", "coded")
        elif option == "--weights":
            found.decide(j, "weights", "asked")
        elif option == "--active":
            found.decide(j, "active", "asked")
        elif reason := _unmeasured(found, j, read, guess_labels and not measured, j == first):
            found.decide(j, "aside", reason)
        else:
            found.decide(j, "active", "durations" if read[j].durations else "numbers")
            measured.append(j)
    fullest = max((known[j] for j in measured), default=0)
    for j in measured:
        if 2 * known[j] < fullest and choices.method in (None, "pca"):
            found.decide(j, "aside", "sparse")

    for j, option in asked.items():
        numeric = j in found.decided and found.decided[j].reason not in ("text", "ignored")
        if not (numeric and known[j]) or j in qualitative or _holds_classes(found, j):
            continue
        if option == "--supplementary" or (option == "--response" and j in found.having("aside")):
            found.decide(j, "supplementary", "asked")
    _name_rows(found, guess_labels)
    return found


def _unmeasured(
    found: Columns, j: int, read: Mapping[int, Numbers], leading: bool, first: bool
) -> Reason | None:
    """Why a column is no measurement, if it is not. A `leading` one follows none."""
    column, name, numbers = found.grid.columns[j], found.words[j], read[j]
    known = numbers.values[~np.isnan(numbers.values)]
    if _holds_classes(found, j):
        return "coded"
    # 1:5 and 6:10 are more often ranges than a duration and a slip.
    if not len(known) or len(numbers.unread) > len(known) / (5 if numbers.durations else 1):
        return "text"
    if identifiers.are_dates(name, known):
        return "date"
    if numbers.durations:  # Times of day, when they open the table in order.
        ticking = first and len(known) > 7 and (np.diff(known) > 0).all()
        return "date" if ticking or words.CLOCK.fullmatch(name) else None
    if len(known) < 2 or known[0] % 1 or known.min() < 0 or (known % 1).any():
        return None

    def cells() -> list[str]:
        start = zip(column.cells(1), numbers.values, strict=False)
        return [shown(cell) for cell, value in start if not np.isnan(value)]

    grouping = words.GROUP.fullmatch(name) or (words.YEAR.fullmatch(name) and known.min() >= 1000)
    if grouping and repeats(known.tolist()):
        return "coded"
    if words.ONLY_RANK.fullmatch(name):  # It looks like a numbering, but says something.
        return None
    if identifiers.are_identifiers(name, known, cells, leading):
        return "identifier"
    if first and leading:
        # Only under a header does the lack of a name tell anything.
        name = name if column.named or not found.grid.header_line else ""
        others = [other.values for k, other in read.items() if j < k < j + 20 and not other.unread]
        return (
            "identifier" if identifiers.open_with_identifiers(name, known, cells, others) else None
        )
    return None


def _holds_classes(found: Columns, j: int) -> bool:
    """Whether a few levels that start with a digit, such as 3e1 or 3 A, only look like numbers."""
    column = found.grid.columns[j]
    start = column.blocks[0]
    if not (isinstance(start, str) and _DIGIT_THEN_LETTER.search(start, 0, 100)):
        return False
    cells = column.texts()
    levels = [cell for cell in set(cells) if cell[:1].isdigit()]
    if not 0 < len(levels) <= _MOST_LEVELS or not repeats(cells):
        return False
    return bool(words.GROUP.fullmatch(found.words[j])) or identifiers.are_classes(levels)


def _name_rows(found: Columns, guess: bool) -> None:
    """Choose the labels among the columns that are not measurements, and keep their cells."""
    columns, decided = found.grid.columns, found.decided
    given = [j for j, option in found.asked.items() if option == "--labels"]
    wordy = [j for j in decided if decided[j].reason in ("text", "coded", "identifier", "date")]
    found.texts = {j: columns[j].texts() for j in sorted({*wordy, *given})}
    found.labels = given
    if guess:
        lead = min(found.having("active", "supplementary"), default=len(columns))
        codes = [j for j in wordy if decided[j].reason != "text"]
        free = {j: cells for j, cells in found.texts.items() if decided[j].role == "aside"}
        found.labels = label_columns(free, found.words, codes, lead)
    for j in found.labels:
        reason = decided[j].reason
        reason = "asked" if given else reason if reason in ("identifier", "date") else "names"
        found.decide(j, "labels", reason)
