"""Sums, extremes and moments along axes. Each follows numpy's own order of operations."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from planches.plate.functions.casting import arithmetic, cast, counted
from planches.plate.functions.entrywise import filled
from planches.plate.functions.registry import implement, reshaped
from planches.plate.live import Live, apply, live
from planches.plate.reach import require

Reduction = Callable[[Live, int], Any]


def merged(a: Live, axis: Any) -> tuple[Live, int]:
    """`a` with the axes that `axis` names (all, if None) made into one, and which one that is."""
    if axis is None or not a.ndim:
        return reshaped(a, (a.size,)), 0
    axes = sorted(normalize_axis_tuple(np.ravel(axis).tolist(), a.ndim))
    if len(axes) == 1:
        return a, axes[0]
    kept = [i for i in range(a.ndim) if i not in axes]
    shape = (*(a.shape[i] for i in kept), math.prod(a.shape[i] for i in axes))
    return reshaped(a.transpose(kept + axes), shape), len(kept)


def reducing(reduction: Reduction) -> Callable[..., Any]:
    return lambda a, axis=None, *, keepdims=False: reduction(*merged(a, axis))


def _running(reduction: Reduction) -> Callable[..., Any]:
    return lambda a, axis=None: reduction(*merged(a, axis))


def _primitive(op: str) -> Reduction:
    record = arithmetic if op in ("sum", "cumsum") else apply
    return lambda a, axis: record(op, a, option=axis)


_sum, _cumsum, _max, _min, _argmax = map(_primitive, ("sum", "cumsum", "max", "min", "argmax"))


def _cumprod(a: Live, axis: int) -> Any:
    products = arithmetic("cumprod", a, option=axis)
    return products if a.dtype.kind == "f" else products + 0  # In the page, 0 × −1 is −0.


def _prod(a: Live, axis: int) -> Any:
    return np.take(_cumprod(a, axis), -1, axis) if a.shape[axis] else a.now.prod(axis)


def _argmin(a: Live, axis: int) -> Any:
    return _argmax(-counted(a), axis)


def _mean(a: Live, axis: int) -> Any:
    return _sum(cast(a, float), axis) / a.shape[axis]


def present(a: Live, axis: int) -> Any:
    """How many entries are not NaN."""
    return _sum(live(~np.isnan(a)), axis)


def _nanmean(a: Live, axis: int) -> Any:
    return _sum(filled(cast(a, float), 0), axis) / present(a, axis)


def _var(a: Live, axis: Any = None, *, ddof: float = 0, keepdims: bool = False) -> Any:
    a, axis = merged(a, axis)
    gaps = a - np.expand_dims(_mean(a, axis), axis)
    return _sum(live(gaps * gaps), axis) / max(a.shape[axis] - ddof, 0)


def _nanvar(a: Live, axis: Any = None, *, ddof: float = 0, keepdims: bool = False) -> Any:
    if a.dtype.kind != "f":
        return _var(a, axis, ddof=ddof)
    a, axis = merged(a, axis)
    gaps: Any = np.where(np.isnan(a), 0, a - np.expand_dims(_nanmean(a, axis), axis))
    freedom = present(a, axis) - ddof
    return np.where(freedom > 0, _sum(live(gaps * gaps), axis) / freedom, np.nan)


def _root(variance: Callable[..., Any]) -> Callable[..., Any]:
    return lambda a, axis=None, *, ddof=0, keepdims=False: np.sqrt(variance(a, axis, ddof=ddof))


def _skipping(reduction: Reduction, neutral: float) -> Reduction:
    return lambda a, axis: reduction(filled(a, neutral), axis)


def _nan_extreme(reduction: Reduction, neutral: float) -> Reduction:
    def extreme(a: Live, axis: int) -> Any:
        found = reduction(filled(a, neutral), axis)
        return np.where(present(a, axis) > 0, found, np.nan) if a.dtype.kind == "f" else found

    return extreme


def _nan_position(reduction: Reduction, neutral: float) -> Reduction:
    def position(a: Live, axis: int) -> Any:
        if a.dtype.kind == "f":
            rule = "the count of entries that are not NaN must be at least 1"
            require(present(a, axis), 1, np.inf, rule, "np.argmax or np.argmin, and np.where")
        return reduction(filled(a, neutral), axis)

    return position


def _average(
    a: Live, axis: int | None = None, weights: Any = None, *, keepdims: bool = False
) -> Any:
    if weights is None:
        return np.mean(a, axis)
    if weights.shape != a.shape:
        along = normalize_axis_tuple(np.ravel(axis or 0).tolist(), a.ndim)
        weights = np.transpose(weights, np.argsort(along))
        weights = weights.reshape([n if i in along else 1 for i, n in enumerate(a.shape)])
    total = cast(weights, float).sum(axis)
    rule = "the sum of the weights cannot be 0"
    require(filled(abs(total), 1), 5e-324, np.inf, rule, "(a * weights).sum() / weights.sum()")
    return (cast(a, float) * weights).sum(axis) / total


def _diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    if not n:
        return a
    edge = tuple(1 if i == axis % a.ndim else size for i, size in enumerate(a.shape))
    parts = [
        p if p.ndim else np.broadcast_to(p, edge) for p in (prepend, a, append) if p is not None
    ]
    a = np.concatenate(parts, axis) if len(parts) > 1 else a
    for _ in range(n):
        after, before = (np.take(a, np.arange(a.shape[axis])[s], axis) for s in np.s_[1:, :-1])
        a = after != before if a.dtype == bool else after - before
    return a


implement(
    {
        np.sum: reducing(_sum),
        np.prod: reducing(_prod),
        np.mean: reducing(_mean),
        (np.max, np.amax): reducing(_max),
        (np.min, np.amin): reducing(_min),
        np.ptp: reducing(lambda a, axis: _max(a, axis) - _min(a, axis)),
        np.argmax: reducing(_argmax),
        np.argmin: reducing(_argmin),
        np.count_nonzero: reducing(lambda a, axis: _sum(cast(a, bool), axis)),
        np.any: reducing(lambda a, axis: _sum(cast(a, bool), axis) > 0),
        np.all: reducing(lambda a, axis: _sum(cast(a, bool), axis) == a.shape[axis]),
        np.cumsum: _running(_cumsum),
        np.cumprod: _running(_cumprod),
        np.var: _var,
        np.std: _root(_var),
        np.average: _average,
        np.diff: _diff,
        np.nansum: reducing(_skipping(_sum, 0)),
        np.nanprod: reducing(_skipping(_prod, 1)),
        np.nancumsum: _running(_skipping(_cumsum, 0)),
        np.nanmean: reducing(_nanmean),
        np.nanvar: _nanvar,
        np.nanstd: _root(_nanvar),
        np.nanmax: reducing(_nan_extreme(_max, -np.inf)),
        np.nanmin: reducing(_nan_extreme(_min, np.inf)),
        np.nanargmax: reducing(_nan_position(_argmax, -np.inf)),
        np.nanargmin: reducing(_nan_position(_argmin, np.inf)),
    }
)
