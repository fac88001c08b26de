"""Products, norms and covariances."""

import math
from typing import Any

import numpy as np

from planches.plate.functions.casting import arithmetic, cast, counted
from planches.plate.functions.registry import implement, reshaped
from planches.plate.live import Live, refuse


def _dot(a: Live, b: Any) -> Any:
    if not (a.ndim and b.ndim):
        raise TypeError("this product takes arrays: use * for a single number")
    b = np.moveaxis(b, -2, 0) if b.ndim > 2 else b
    rows, columns = math.prod(a.shape[:-1]), math.prod(b.shape[1:])
    left, right = reshaped(counted(a), (rows, len(b))), reshaped(counted(b), (len(b), columns))
    return arithmetic("matmul", left, right)


def _matmul(a: Live, b: Live) -> Any:
    if b.ndim <= 2:
        return _dot(a, b)
    return (np.atleast_2d(a)[..., None] * b[..., None, :, :]).sum(-2)


def _einsum(subscripts: str, *operands: Live, optimize: Any = False) -> Any:
    if not isinstance(subscripts, str) or "." in subscripts:
        refuse("np.einsum without a letter for each axis")
    sources, arrow, target = subscripts.replace(" ", "").partition("->")
    letters = sorted(set(sources) - {","})
    kept = list(target) if arrow else [c for c in letters if sources.count(c) == 1]
    order = kept + [c for c in letters if c not in kept]
    shapes = (
        zip(n, a.shape, strict=True) for n, a in zip(sources.split(","), operands, strict=True)
    )
    if len(set().union(*shapes)) > len(letters):
        refuse("np.einsum with two lengths for one letter")
    total: Any = None
    for names, a in zip(sources.split(","), operands, strict=True):
        own = [c for c in order if c in names]
        if list(names) != own:
            a = a.ravel()[np.einsum(f"{names}->{''.join(own)}", np.arange(a.size).reshape(a.shape))]
        a = reshaped(a, tuple(a.shape[own.index(c)] if c in own else 1 for c in order))
        total = a if total is None else total * a
    return total.sum(tuple(range(len(kept), len(order)))) if order != kept else total


def _cross(a: Live, b: Live) -> Any:
    if a.shape[-1] != 3 or b.shape[-1] != 3:
        refuse("np.cross of vectors that have not three entries")
    after, before = [1, 2, 0], [2, 0, 1]
    return a[..., after] * b[..., before] - a[..., before] * b[..., after]


def _norm(x: Live, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    x = cast(x, float)
    axes = list(range(x.ndim)) if axis is None else np.ravel(axis).tolist()
    if ord in (None, "fro", "f") or (ord == 2 and len(axes) == 1):
        return np.sqrt((x * x).sum(axis))
    if len(axes) == 2:
        if not x.size or ord not in (1, -1, np.inf, -np.inf):
            refuse(f"this matrix norm of order {ord}")
        sums = abs(x).sum(axes[abs(ord) != 1], keepdims=True)
        return (np.max if ord > 0 else np.min)(sums, tuple(axes))
    if abs(ord) == np.inf and x.size:
        return (np.max if ord > 0 else np.min)(abs(x), axis)
    if ord in (0, 1, np.inf):
        return (abs(x) if ord else x != 0).sum(axis)
    return (abs(x) ** ord).sum(axis) ** (1 / ord)


def _cov(
    m: Live, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: int | None = None
) -> Any:
    if not m.size or (
        not rowvar and any(a.ndim == 2 and len(a) == 1 for a in (m, y) if a is not None)
    ):
        refuse("np.cov of fewer than two rows")  # Versions of numpy disagree on these.
    parts = [np.atleast_2d(cast(a if rowvar else a.T, float)) for a in (m, y) if a is not None]
    rows = np.concatenate(parts) if len(parts) > 1 else parts[0]
    centred = rows - rows.mean(1, keepdims=True)
    freedom = rows.shape[1] - (int(not bias) if ddof is None else ddof)
    return centred @ centred.T * (1 / freedom if freedom > 0 else np.inf)


def _corrcoef(x: Live, y: Any = None, rowvar: bool = True) -> Any:
    covariance = _cov(x, y, rowvar)
    if covariance.size == 1:
        return covariance / covariance
    spread = np.sqrt(np.diag(covariance))
    return np.clip(covariance / spread[:, None] / spread, -1, 1)


def _polyval(p: Live, x: Live) -> Any:
    y = np.zeros_like(x)
    for coefficient in p:
        y = y * x + coefficient
    return y


def _linspace(start: Live, stop: Live, num: int = 50, endpoint: bool = True) -> Any:
    span, steps = cast(stop, float) - start, num - bool(endpoint)
    ranks = np.arange(num).reshape((num,) + (1,) * span.ndim)
    points = ranks * (span / steps if steps > 0 else span) + start
    return np.where(ranks == steps, stop, points) if endpoint and num > 1 else points


implement(
    {
        np.dot: _dot,
        np.matmul: _matmul,
        np.inner: lambda a, b: _dot(a, np.swapaxes(b, -1, -2) if b.ndim > 1 and a.ndim else b),
        np.outer: lambda a, b: reshaped(a, (a.size, 1)) * reshaped(b, (b.size,)),
        np.einsum: _einsum,
        np.cross: _cross,
        np.trace: lambda a, offset=0, axis1=0, axis2=1: a.diagonal(offset, axis1, axis2).sum(-1),
        np.linalg.norm: _norm,
        np.cov: _cov,
        np.corrcoef: _corrcoef,
        np.polyval: _polyval,
        np.linspace: _linspace,
    }
)
