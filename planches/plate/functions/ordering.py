"""Sorting, and what rests on an order: medians, quantiles, searches and interpolation."""

from typing import Any

import numpy as np

from planches.plate.functions.casting import carried, cast, counted
from planches.plate.functions.entrywise import filled
from planches.plate.functions.reductions import merged, present, reducing
from planches.plate.functions.registry import implement
from planches.plate.live import Live, apply, refuse
from planches.plate.reach import require


def _argsort(a: Live, axis: int | None = -1, kind: Any = None, *, stable: Any = None) -> Any:
    """Always stable, which is one of the orders that any `kind` may give to ties."""
    a, along = merged(a, axis)
    return apply("argsort", a, option=along)


def _sort(a: Live, axis: int | None = -1, kind: Any = None, *, stable: Any = None) -> Any:
    a, along = merged(a, axis)
    return np.take_along_axis(a, _argsort(a, along), along)


def _median(a: Live, axis: int) -> Any:
    ranked, n = _sort(a, axis), a.shape[axis]
    if not n:
        return np.mean(a, axis)
    middle = np.take(ranked, sorted({(n - 1) // 2, n // 2}), axis).mean(axis)
    return np.where(np.isnan(np.take(ranked, -1, axis)), np.nan, middle)


def _nanmedian(a: Live, axis: int) -> Any:
    if not a.size:
        return np.mean(a, axis)
    ranked, n = _sort(cast(a, float), axis), np.expand_dims(present(a, axis), axis)
    low, high = (np.take_along_axis(ranked, at // 2, axis) for at in (n - 1, n))
    return np.where(n % 2, high, (low + high) / 2)


def _quantile(
    a: Live, q: Live, axis: Any = None, *, method: str = "linear", keepdims: bool = False
) -> Any:
    if method != "linear":
        refuse(f"the '{method}' method of quantiles")
    require(q, 0, 1, "a quantile's level must be from 0 to 1 (100 %)")
    a, axis = merged(a, axis)
    ranked, last = np.moveaxis(_sort(a, axis), axis, 0), a.shape[axis] - 1
    place = last * np.clip(filled(q, 0), 0, 1)  # The same, but with bounds that are plain to see.
    below = np.floor(place).astype(int)
    found = low = ranked[below]
    if q.dtype.kind == "f":
        high = ranked[np.minimum(below + 1, last)]
        share = (place - below).reshape(q.shape + (1,) * (a.ndim - 1))
        found = np.where(share < 0.5, low + (high - low) * share, high - (high - low) * (1 - share))
    return np.where(np.isnan(ranked[-1]), np.nan, found) if a.dtype.kind == "f" else found


def _searchsorted(a: Live, v: Live, side: str = "left") -> Any:
    a = counted(a)
    rule = "the steps of an array to search in must be 0 or more"
    require(
        np.append(np.where(a[1:] == a[:-1], 0, np.diff(a)), abs(a[:1])), 0, np.inf, rule, "np.sort"
    )
    return apply("searchsorted", *carried(a, v), option=side)


def _interp(x: Live, xp: Live, fp: Live, left: Any = None, right: Any = None) -> Any:
    x, xp, fp = (cast(a, float) for a in (x, xp, fp))
    j = np.maximum(_searchsorted(xp, x, "right") - 1, 0)
    following = np.minimum(j + 1, len(xp) - 1)
    x0, x1, y0, y1 = xp[j], xp[following], fp[j], fp[following]
    slope = (y1 - y0) / (x1 - x0)
    y = slope * (x - x0) + y0
    if xp.inputs or fp.inputs or not np.isfinite([xp.now, fp.now]).all():
        # Beside an infinity, numpy tries from the other end.
        y = filled(filled(y, slope * (x - x1) + y1), np.where(y0 == y1, y0, np.nan))
    cases = [x < xp[0], x > xp[-1], (x == x0) | (len(xp) == 1), np.isnan(x)]
    ends = [fp[0] if left is None else left, fp[-1] if right is None else right]
    return np.select(cases, [*ends, y0, x], y)


implement(
    {
        np.sort: _sort,
        np.argsort: _argsort,
        np.median: reducing(_median),
        np.nanmedian: reducing(_nanmedian),
        np.quantile: _quantile,
        np.percentile: lambda a, q, axis=None, *, method="linear", keepdims=False: _quantile(
            a, q / 100, axis, method=method
        ),
        np.searchsorted: _searchsorted,
        np.interp: _interp,
    }
)
