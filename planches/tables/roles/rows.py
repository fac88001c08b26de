"""Which rows are individuals."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import cast

import numpy as np

from ...errors import Problem, UserError, unknown
from .. import words
from ..decisions import Choices, Decision, Reason, Role, matching
from ..grid import Grid
from .evidence import Floats, Indices
from .labels import repeats
from .screen import RUN
from .summary_rows import Hint, summary_rows

_ASKED: dict[str, Role] = {
    "--ignore-row": "aside",
    "--keep-row": "active",
    "--supplementary-row": "supplementary",
}
_TOP = 3  # rows of coefficients and scales
_MOST_READ = 5_000  # names; in a longer table, only those at its ends


def sort_rows(
    grid: Grid,
    values: Floats | None,
    labels: Sequence[str],
    texts: Sequence[Sequence[str]],
    notes: Mapping[int, str],
    choices: Choices,
) -> dict[int, Decision]:
    """The rows that are not plain individuals, by position.

    A questionnaire has no `values`. `texts` are the columns of words, labels included; `notes`,
    words typed in place of a number.
    """
    asked: dict[int, str] = {}
    for option, given in {
        "--ignore-row": choices.ignore_rows,
        "--keep-row": choices.keep_rows,
        "--supplementary-row": choices.supplementary_rows,
    }.items():
        for i in sorted(_asked(grid, labels, texts, given, option)):
            cause = f"is also given to {asked[i]}" if i in asked else ""
            if option != "--ignore-row" and values is not None and np.isnan(values[i]).all():
                cause = "has no number"
            if cause:
                raise UserError(Problem(grid.file, grid.lines[i], f"{option}: this row {cause}"))
            asked[i] = option
    reasons, blocks = ({}, {}) if values is None else _guess(values, labels, texts, notes, asked)

    def decision(i: int) -> Decision:
        name = labels[i] or next((cells[i] for cells in texts if cells[i]), notes.get(i, ""))
        if i in asked:
            role = _ASKED[asked[i]]
            return Decision(name, "ignored" if role == "aside" else "asked", grid.lines[i], role)
        span = (grid.lines[blocks[i].min()], grid.lines[blocks[i].max()]) if i in blocks else None
        role = "active" if reasons[i] == "maybe-scale" else "aside"
        return Decision(name, reasons[i], grid.lines[i], role, span)

    return {i: decision(i) for i in sorted({*reasons, *asked})}


def _guess(
    values: Floats,
    labels: Sequence[str],
    texts: Sequence[Sequence[str]],
    notes: Mapping[int, str],
    asked: Mapping[int, str],
) -> tuple[dict[int, Reason], dict[int, Indices]]:
    """Why rows are no individuals, and the blocks of those that sum up only some."""
    n = len(values)
    read = range(n) if n <= _MOST_READ else [*range(RUN), *range(n - RUN, n)]
    names = {i: _names(i, labels, texts, notes) for i in read}
    reasons: dict[int, Reason] = {}
    counts = np.count_nonzero(~np.isnan(values), axis=1)
    nameless = _nameless(labels, texts)
    mute = (i for i in nameless if not any(cells[i] for cells in texts))
    reasons |= {i: "stray" for i in mute if 2 * counts[i] < values.shape[1]}
    reasons |= dict.fromkeys(np.flatnonzero(counts == 0).tolist(), "empty")
    reasons |= {i: "scale" for i in read if any(map(words.SCALE.fullmatch, names[i][:1]))}

    def left() -> Indices:
        return np.delete(np.arange(n), [i for i in reasons if asked.get(i) != "--keep-row"])

    ends = [*left()[:_TOP].tolist(), *left()[-_TOP:].tolist()]
    hints: dict[int, list[Hint]] = {i: ["odd"] for i in ends if _is_odd(i, labels)}
    hints |= {i: ["blank"] for i in nameless}
    hints |= {i: said for i in read if (said := _announced(names[i]))}
    # A total may or may not count the rows that an option names: suspects are tried both ways.
    hints |= {i: [] for i in asked}
    hints = {i: said for i, said in hints.items() if i not in reasons}
    found = summary_rows(values, left(), hints, _groups(texts, n))
    reasons |= {summary.row: summary.match.statistic for summary in found}
    reasons |= dict.fromkeys(_named(left(), names, [s.row for s in found]), "named")
    reasons |= _scales(values, left(), labels, nameless)
    individuals = len(left()) - len(asked)
    return reasons, {s.row: s.block for s in found if len(s.block) < individuals}


def _asked(
    grid: Grid,
    labels: Sequence[str],
    texts: Sequence[Sequence[str]],
    given: Collection[str],
    option: str,
) -> set[int]:
    """The rows that have one of these labels, or stand on a line given as `line:12`."""
    rows: set[int] = set()
    for name in given:
        found = matching(labels, name) if name.strip() else []
        if not found and (line := re.fullmatch(r"(?:line:)?(\d+)", name.strip())):
            found = [i for i, number in enumerate(grid.lines) if number == int(line[1])]
        for cells in texts if name.strip() else ():
            found = found or matching(cells, name)
        if not found:
            cause = unknown("row", name, set(labels[:_MOST_READ]) - {""})
            raise UserError(Problem(grid.file, 0, f"{option}: {cause} (line:N names a line)"))
        rows.update(found)
    return rows


def _names(
    i: int, labels: Sequence[str], texts: Sequence[Sequence[str]], notes: Mapping[int, str]
) -> list[str]:
    """What a row is called: its label or, if that is blank, whatever else it says."""
    said = [labels[i]] if labels[i] else [*(cells[i] for cells in texts[:5]), notes.get(i, "")]
    return [words.words(cell) for cell in said if cell]


def _announced(names: list[str]) -> list[Hint]:
    said = [found.lastgroup for name in names for found in words.SUMMARY.finditer(name)]
    if "sum" in said or any(map(words.EVERYONE.fullmatch, names)):
        said += ["sum", "mean"]
    return cast(list[Hint], said)


def _nameless(labels: Sequence[str], texts: Sequence[Sequence[str]]) -> list[int]:
    """The rows that leave blank a label or a group which nearly all others give."""
    for cells in (labels, *texts[:5]):
        if 3 * cells.count("") < len(cells):
            return [i for i, cell in enumerate(cells) if not cell] if "" in cells else []
    return []


def _is_odd(i: int, labels: Sequence[str]) -> bool:
    """Whether a label is worded like none of the others: longer, or with other kinds of signs."""
    others = [label for label in labels[_TOP:-_TOP][:100] if label]

    def signs(label: str) -> set[str]:
        return set(re.sub(r"\d", "0", re.sub(r"[^\W\d]|[ '’.-]", "", label)))

    if len(others) < 5:
        return False
    wordier = len(labels[i].split()) > max(len(label.split()) for label in others)
    longer = len(labels[i]) > 1.5 * max(map(len, others))
    return bool(signs(labels[i]) - set().union(*map(signs, others))) or (wordier and longer)


def _groups(texts: Sequence[Sequence[str]], n: int) -> dict[int, Indices]:
    """For each of the last rows that mentions a group, the rows of that group."""
    found: dict[int, Indices] = {}
    for cells in texts[:5] if n <= _MOST_READ else ():
        if not repeats(cells):
            continue
        column, levels = np.array(cells), {cell for cell in cells[:-2] if cell}
        for i in range(max(0, n - RUN), n):
            said = f" {' '.join(other[i] for other in texts[:5])} "
            for level in sorted(level for level in levels if f" {level} " in said):
                if (column == level).sum() > 1:
                    found.setdefault(i, np.flatnonzero(column == level))
    return found


def _named(rows: Indices, names: Mapping[int, list[str]], summaries: list[int]) -> list[int]:
    """The rows at either end that are named as a statistic, though their numbers match none."""
    found: list[int] = []
    uses = Counter(name for i in rows[:_MOST_READ].tolist() for name in names.get(i, ()))
    for end in (rows[:1:-1], rows[:-2]):
        for i in end[:RUN].tolist():
            # Among groups, there may be a Small, a Large and an Average.
            said = (name for name in names.get(i, ()) if uses[name] <= 1)
            # Under other summaries, a Total is one more, whatever it adds up.
            pattern = words.ONLY_SUMMARY if i - 1 in summaries else words.NEVER_AN_INDIVIDUAL
            if not any(
                pattern.fullmatch(s) or words.NEVER_AN_INDIVIDUAL.fullmatch(s) for s in said
            ):
                break
            found.append(i)
    return found


def _scales(
    values: Floats, rows: Indices, labels: Sequence[str], nameless: Collection[int]
) -> dict[int, Reason]:
    """The first rows, if they hold full marks or coefficients rather than someone's marks."""
    found: dict[int, Reason] = {}
    others = values[rows[_TOP if len(rows) > 2 * _TOP else 1 :][:_MOST_READ]]
    if len(others) < 3:
        return found
    low, high = np.fmin.reduce(others), np.fmax.reduce(others)
    for i in rows[:_TOP].tolist():
        known = ~np.isnan(values[i]) & ~np.isnan(low)
        row = values[i, known]
        if len(row) < 2 or (row <= 0).any():
            break
        full = (row >= high[known]).all() and (row > high[known]).any() and not (row % 5).any()
        small = (row < low[known]).mean() > 0.75 and row.max() <= 10 and not (row % 0.5).any()
        if (i in nameless and (full or small)) or (full and _is_odd(i, labels)):
            found[i] = "scale"
            continue
        # A brilliant pupil has the same numbers, so this one stays, and is pointed out.
        if full and len(row) > 2 and (row > high[known]).all() and any(labels):
            found[i] = "maybe-scale"
        break
    return found
