"""Quickly finds the few lines worth testing as summaries, in one pass over a few cells of each."""

import numpy as np

from .evidence import PARTIAL, Expected, Floats, Indices, Mask, rounding, spaced

RUN = 12  # The most summaries in a row.
LONG = 2_000  # lines, from which fewer cells and places are tried
_SHORT = 64  # Inside a longer block, only sums and means are looked for.


class Screen:
    """`order` is always a list of lines, by their positions in `values`."""

    def __init__(self, values: Floats) -> None:
        self._values = values[:, spaced(values.shape[1], 6 if len(values) < LONG else 3)]
        self._steps = rounding(self._values)
        self._rare = np.column_stack([_are_rare(column) for column in self._values.T])

    def closing(self, order: Indices) -> Indices:
        """The places in `order` of lines that may sum up all those before them."""
        values = self._values[order]
        known = ~np.isnan(values)
        origin = np.nan_to_num(np.fmin.reduce(values[:_SHORT]))
        shifted = np.where(known, values - origin, 0)

        def before(running: Floats) -> Floats:
            return np.vstack([np.full_like(origin, np.nan), running[:-1]])

        count, total, squares = (
            before(a.cumsum(axis=0)) for a in (known * 1.0, shifted, shifted**2)
        )
        median = np.full_like(values, np.nan)
        short = min(len(values), _SHORT)
        earlier = np.where(np.tri(short, k=-1, dtype=bool)[..., None], values[:short], np.nan)
        median[:short] = _median(earlier.transpose(1, 0, 2))
        for i in range(max(short, len(values) - 2), len(values)):
            median[i] = _median(values[:i])
        low, high = (before(f.accumulate(values)) for f in (np.fmin, np.fmax))
        return self._agreeing(order, _expected(origin, count, total, squares, median, low, high))

    def among(self, order: Indices) -> Indices:
        """The places in `order` of lines that may sum up all the others."""
        values = self._values[order]
        origin = np.nan_to_num(np.fmin.reduce(values[:_SHORT]))
        shifted = values - origin
        count = np.count_nonzero(~np.isnan(values), axis=0) - 1.0
        total, squares = (np.nansum(a, axis=0) - a for a in (shifted, shifted**2))
        # Such a line is also the median of all lines, or ties for an extreme.
        ordered = np.sort(values, axis=0)
        low, high = ordered[1], np.take_along_axis(ordered, count[None].astype(int) - 1, 0)[0]
        expected = _expected(origin, count, total, squares, _median(values), low, high)
        return self._agreeing(order, expected)

    def _agreeing(self, order: Indices, expected: Expected) -> Indices:
        values, half, rare = self._values[order], 0.501 * self._steps[order], self._rare[order]
        cells = np.count_nonzero(~np.isnan(values), axis=1)
        ends = np.flatnonzero((np.arange(len(order)) + RUN) % len(order) < _SHORT + RUN)
        # Agreeing on common values alone proves nothing, unless more summaries follow.
        rare[-RUN:] |= len(self._values) < LONG
        hits = np.zeros(len(order), dtype=bool)
        for statistic, target in expected:
            if statistic in PARTIAL:
                slack = 0.002 * np.abs(values) if statistic == "sum" else 0
                agree = np.abs(values - target) <= half + slack
                count = agree.sum(axis=1)
                some = np.flatnonzero(2 * count > cells)
                some = some[
                    (count[some] == cells[some]) | np.isin(some, ends) | (statistic == "sum")
                ]
                hits[some] |= (agree[some] & rare[some]).any(axis=1)
            else:
                gaps = np.abs(values[ends] - np.broadcast_to(target, values.shape)[ends])
                whole = (gaps <= half[ends]).sum(axis=1) == cells[ends]
                hits[ends] |= whole & rare[ends].any(axis=1)
        return np.flatnonzero(hits & (cells > 0))


def _are_rare(column: Floats) -> Mask:
    sample = column[spaced(len(column), 200)]
    levels, counts = np.unique(sample, return_counts=True)
    return ~np.isin(column, levels[counts > max(3, 0.05 * len(sample))])


def _median(values: Floats) -> Floats:
    """Along the first axis. numpy's own is slow when there are holes."""
    ordered, count = np.sort(values, axis=0), np.count_nonzero(~np.isnan(values), axis=0)[None]
    low, high = (np.take_along_axis(ordered, i, 0)[0] for i in ((count - 1) // 2, count // 2))
    return np.asarray((low + high) / 2)


def _expected(
    origin: Floats,
    count: Floats,
    total: Floats,
    squares: Floats,
    median: Floats,
    low: Floats,
    high: Floats,
) -> Expected:
    """`total` and `squares` are of the differences from `origin`."""
    inertia = squares - total**2 / count
    return [
        ("sum", total + count * origin),
        ("mean", total / count + origin),
        ("median", median),
        ("min", low),
        ("max", high),
        ("count", count),
        ("spread", np.sqrt(inertia / count)),
        ("spread", np.sqrt(inertia / (count - 1))),
    ]
