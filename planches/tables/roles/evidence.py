"""Whether a line of numbers is a statistic of others, and how often chance would make it one.

A line is a row or, in the transposed table, a column. NaN marks a missing cell.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..decisions import Statistic

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Expected = list[tuple[Statistic, Floats]]

# A totals row may hold a rate or an average among its sums.
PARTIAL = ("sum", "mean")
# These are some individual's own values, which another may well share.
OF_ORDER = ("min", "max", "median", "quartile")
_DECIMALS = 6
_SAMPLE = 500


class Match(NamedTuple):
    chance: float  # That an ordinary line would agree as closely.
    statistic: Statistic
    whole: bool  # In every known cell, not just in most.


def spaced(count: int, most: int) -> Indices:
    """At most `most` positions, evenly spread."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def rounding(values: Floats) -> Floats:
    """The unit of each value's last digit: 1 for 12, and 0.01 for 9.36."""
    size = np.abs(values)
    step = 1e-6 * size
    for decimals in range(_DECIMALS, -1, -1):
        step = np.where(
            np.abs(values.round(decimals) - values) <= 1e-12 * size, 0.1**decimals, step
        )
    return step


def statistics(block: Floats) -> Expected:
    """Those of each column, in the variants that spreadsheets offer."""
    ordered, count = np.sort(block, axis=0), np.count_nonzero(~np.isnan(block), axis=0)

    def quantile(level: float) -> Floats:
        place = level * np.maximum(count - 1, 0)
        low, high = (
            ordered[f(place).astype(int), np.arange(len(count))] for f in (np.floor, np.ceil)
        )
        return np.asarray(low + place % 1 * (high - low))

    total = np.nansum(block, axis=0)
    squares = np.nansum((block - total / count) ** 2, axis=0)
    variances = squares / count, squares / (count - 1)
    spreads = [*map(np.sqrt, variances), *variances, quantile(1) - quantile(0)]
    return [
        ("sum", total),
        ("mean", total / count),
        ("mean", total / len(block)),  # An absence counts as zero.
        ("median", quantile(0.5)),
        ("min", quantile(0)),
        ("max", quantile(1)),
        ("count", count.astype(float)),
        ("quartile", quantile(0.25)),
        ("quartile", quantile(0.75)),
        # The spread of two lines is only their difference.
        *(("spread", spread) for spread in spreads if len(block) > 2),
    ]


def matches(line: Floats, block: Floats, *, independent: bool = False) -> list[Match]:
    """The statistics of `block` that `line` equals to its rounding, the surest first.

    Cells are `independent` along a column, but not along a row: a good pupil is good throughout.
    """
    usable = ~np.isnan(line) & ~np.isnan(block).all(axis=0)
    line, block = line[usable], block[:, usable]
    if not line.size:
        return []
    sample = block[spaced(len(block), _SAMPLE)]
    half = 0.5 * rounding(line) + 1e-9 * np.abs(line)
    # A total may have been taken before its terms were rounded. Counts add up exactly.
    drift = 0.5 * (np.fmin.reduce(rounding(sample)) % 1) * math.sqrt(len(block))
    found: dict[Statistic, Match] = {}
    for statistic, expected in statistics(block):
        gaps = np.abs(line - expected)
        slack = np.minimum(drift, 0.002 * np.abs(line)) if statistic == "sum" else 0
        agree = gaps <= half + slack
        whole, count = bool(agree.all()), int(agree.sum())
        if whole or (statistic in PARTIAL and not independent and 2 * count > len(line)):
            chance = _chance(line[agree], sample[:, agree], gaps[agree], independent)
            # One answer to every question is a habit, not an extreme.
            # Nor is a majority of yes or no a mean.
            levels = len(np.unique(line[agree]))
            if statistic not in ("sum", "count") and levels <= (3 if independent else 1):
                chance = 1
            match = Match(min(1, chance * math.comb(len(line), count)), statistic, whole)
            found[statistic] = min(match, found.get(statistic, match))
    return sorted(found.values())


def _chance(line: Floats, others: Floats, gaps: Floats, independent: bool) -> float:
    """About how often a line like the `others` falls so near a target, erring on the high side."""
    table = np.vstack([others, line])
    width = np.maximum(2 * gaps, _grid(table))
    near = np.abs(others - line) <= 0.5001 * width
    if near.all(axis=1).any():  # It has happened already.
        return 1
    centred = np.nan_to_num(table - np.nanmean(table, axis=0))
    spread = np.sqrt((centred**2).sum(axis=0) / np.count_nonzero(~np.isnan(table), axis=0))
    z = np.nan_to_num(centred / spread)
    if not independent:
        # Each cell counts for what its closest predecessor does not already tell.
        r = np.tril(z.T @ z / len(z), -1)
        spread *= np.sqrt(1 - (r**2).max(axis=1).clip(0, 1))
    cells = np.fmin(1, width / (math.sqrt(2 * math.pi) * spread))
    # The bell curve thins out far from the mean, but a floor or a ceiling draws a crowd.
    farthest = np.abs(z[-1]).argmax()
    cells[farthest] *= math.exp(-(z[-1, farthest] ** 2) / 2)
    return float(np.maximum(cells, near.sum(axis=0) / len(table)).prod())


def _grid(table: Floats) -> Floats:
    """The spacing of each column's values: 0.5 for half marks, 100 for prices in hundreds."""
    step = np.fmin.reduce(np.where(table == 0, np.nan, rounding(table)))
    units = np.nan_to_num(table / step).clip(-1e15, 1e15).round().astype(np.int64)
    return np.asarray(np.fmax(np.gcd.reduce(units), 1) * np.nan_to_num(step, nan=1))
