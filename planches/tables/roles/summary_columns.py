"""Finds the columns that are computed from the others: totals, means and ranks."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from .. import words
from ..decisions import Reason
from .evidence import Floats, matches, rounding, spaced
from .screen import Screen

_ALONE = 1e-6  # The chance under which numbers decide without a name.
_ROWS = 200
_MOST_NAMED = 50
_MOST_TERMS = 100  # of a weighted mean
_EDGE = 6


def summary_columns(values: Floats, names: Sequence[str]) -> dict[int, Reason]:
    """Their positions and reasons. `names` are as `words.words` gives them."""
    if len(names) < 3 or not len(values):
        return {}
    sample = values[spaced(len(values), _ROWS)]
    named = [j for j, name in enumerate(names) if _is_suspect(name)]
    found: dict[int, Reason] = {}
    for _ in range(3):
        known = len(found)
        found |= _by_numbers(sample, values, [j for j in range(len(names)) if j not in found])
        # From the right: a general mean leaves before the means that it is made of.
        for j in named[::-1][:_MOST_NAMED]:
            others = [k for k in range(len(names)) if k != j and k not in found]
            plain = [k for k in others if k not in named]
            if j not in found and (reason := _by_name(sample, values, names[j], j, others, plain)):
                found[j] = reason
        if len(found) == known:
            break
    return found if len(names) - len(found) > 1 else {}


def _is_suspect(name: str) -> bool:
    return any(pattern.search(name) for pattern in (words.SUMMARY, words.RESULT, words.RANK))


def _by_numbers(sample: Floats, values: Floats, columns: list[int]) -> dict[int, Reason]:
    """Columns that each sum up all the rest, or rank the rows by such a summary."""
    for suspects in _suspect_sets(sample, columns):
        rest = [j for j in columns if j not in suspects]
        found: dict[int, Reason] = {}
        for j in suspects:
            best = matches(sample[:, j], sample[:, rest].T, independent=True)[:1]
            if best and best[0].chance < _ALONE:
                found[j] = best[0].statistic
            elif _is_weighted_mean(sample[:, j], sample[:, rest]):
                found[j] = "weighted"
            elif _counts_places(values[:, j]) and _ranks(values, j, suspects, rest, _ALONE):
                found[j] = "rank"
            else:
                break
        else:
            return found
    return {}


def _suspect_sets(sample: Floats, columns: list[int]) -> Iterator[list[int]]:
    """The last few columns, the first few, or one anywhere; the innermost comes first."""
    if len(columns) < 3:
        return
    screen, order = Screen(sample.T), np.array(columns)
    for direction in (1, -1):
        ordered = columns[::direction]
        closing = set(screen.closing(order[::direction]).tolist())
        for i in range(max(2, len(columns) - _EDGE), len(columns)):
            # A weighted mean or a rank passes no screen, but is only looked for in a narrow table.
            if i in closing or (len(columns) <= _MOST_TERMS and len(columns) - i <= 2):
                yield ordered[i:]
    yield from ([columns[i]] for i in islice(screen.among(order), 10))


def _by_name(
    sample: Floats, values: Floats, name: str, j: int, others: list[int], plain: list[int]
) -> Reason | None:
    """What the name announces, if the numbers bear it out: « Température moyenne » is measured."""
    column = sample[:, j]
    if words.RANK.search(name):
        bare = words.ONLY_RANK.fullmatch(name) and _could_rank(values[:, j])
        return "rank" if bare or _ranks(values, j, others[-_MOST_TERMS:], plain, 0.1) else None
    announced = {found.lastgroup for found in words.SUMMARY.finditer(name)}
    for block in _blocks(j, others, plain):
        for match in matches(column, sample[:, block].T, independent=True):
            if match.statistic in announced or match.chance < _ALONE:
                return match.statistic
    if not words.RESULT.search(name):
        return None
    if any(_weights(column, sample[:, block]) is not None for block in (plain, others)):
        return "weighted"
    # Absences, bonuses and options leave no formula to find.
    if words.ONLY_SUMMARY.fullmatch(name) and _follows(
        column, sample[:, plain], "sum" in announced
    ):
        return "weighted"
    return None


def _blocks(j: int, others: list[int], plain: list[int]) -> Iterator[list[int]]:
    """All the other columns, then the nearest few on either side."""
    yield from (block for block in (plain, others) if len(block) > 1)
    for side in ([k for k in plain if k < j][::-1], [k for k in plain if k > j]):
        yield from (side[:size] for size in range(2, min(len(side), 12) + 1))


def _weights(column: Floats, others: Floats) -> Floats | None:
    """Weights, none negative, that make `column` from at least two `others` to its rounding."""
    complete = ~np.isnan(column) & ~np.isnan(others).any(axis=1)
    y, x = column[complete], others[complete]
    if not 1 < x.shape[1] <= min(_MOST_TERMS, len(y) - 3) or np.abs(x).max() > 1e100:
        return None
    weights = np.asarray(np.linalg.lstsq(x, y)[0])
    shares = weights * x.std(axis=0) / y.std()
    tolerance = min(0.8 * rounding(y).min(), 0.1 * y.std()) + 1e-9 * np.abs(y)
    exact = (np.abs(x @ weights - y) <= tolerance).all()
    return weights if exact and shares.min() > -0.05 and (shares > 0.02).sum() > 1 else None


def _is_weighted_mean(column: Floats, others: Floats) -> bool:
    """Of all the others, with enough rows left over for the fit to be no accident."""
    weights = _weights(column, others)
    if weights is None or len(weights) < 3 or weights.min() < 0.02 or abs(weights.sum() - 1) > 0.01:
        return False
    known = ~np.isnan(column + others.sum(axis=1))
    noise = others[known].std(axis=1).mean() / math.sqrt(len(weights))
    each = min(1, rounding(column[known]).min() / noise)
    return bool(each ** (known.sum() - len(weights)) < _ALONE)


def _follows(column: Floats, others: Floats, total: bool) -> bool:
    """Whether the column goes with the others' sum, and has the size of a total or of a mean."""
    count = np.count_nonzero(~np.isnan(others), axis=1)
    known = ~np.isnan(column) & (count > 1)
    if known.sum() < 3:
        return False
    y, x = column[known], others[known]
    sums = np.nansum(x, axis=1)
    if total:
        return bool(np.mean(np.abs(y - sums) <= 0.2 * np.abs(sums)) > 0.8)
    between = (np.fmin.reduce(x, axis=1) <= y) & (y <= np.fmax.reduce(x, axis=1))
    return bool(np.corrcoef(y, sums / count[known])[0, 1] > (0.7 if between.mean() > 0.8 else 0.95))


def _could_rank(column: Floats) -> bool:
    known = column[~np.isnan(column)]
    return bool(known.min() >= 1 and not (2 * known % 1).any() and 4 * len(set(known)) > len(known))


def _counts_places(column: Floats) -> bool:
    """Whether each value is its own place in the order, as in 1, 2, 2, 4, but not 1, 2, 2, 3."""
    known = np.sort(column[~np.isnan(column)])
    first, last = (np.searchsorted(known, known, side) for side in ("left", "right"))
    return bool(((first < known) & (known <= last)).all())


def _ranks(values: Floats, j: int, keys: list[int], terms: list[int], level: float) -> bool:
    """Whether column `j` numbers the rows in the order of one of `keys`, or of the `terms`' sum."""
    known = ~np.isnan(values[:, j])
    ranks = values[known, j]
    if ranks.max() > len(values) or ranks.min() > 2 or not _could_rank(ranks):
        return False
    keys = [k for k in keys if k != j]
    if 2 * (len(keys) + 1) / math.factorial(min(len(set(ranks)), 20)) >= level:
        return False
    order = np.flatnonzero(known)[np.argsort(ranks)]
    parts = values[:, terms][order]
    sums, count = np.nansum(parts, axis=1), np.count_nonzero(~np.isnan(parts), axis=1)
    steps = np.diff(np.column_stack([values[:, keys][order], sums, sums / count]), axis=0)
    steps = steps[np.diff(np.sort(ranks)) > 0]
    ordered = (steps >= -1e-9).all(axis=0) | (steps <= 1e-9).all(axis=0)
    return bool((ordered & (2 * np.count_nonzero(steps, axis=0) > len(steps))).any())
