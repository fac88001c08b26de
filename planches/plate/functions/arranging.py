"""Functions that move, repeat and join entries without changing them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from planches.plate.functions.casting import alike, chosen
from planches.plate.functions.registry import implement, reshaped
from planches.plate.live import Live, apply, live, refuse


def _same(a: Live, order: str = "C") -> Live:
    """For functions that change the shape alone, which every result is given anyway."""
    return a if order == "C" else refuse(f"order='{order}'")


def _moved(a: Live, function: Callable[..., Any], *options: Any) -> Any:
    """Run `function` on the positions of the entries."""
    return a.ravel()[function(np.arange(a.size).reshape(a.shape), *options)]


def _permuted(a: Live, function: Callable[..., Any], *options: Any) -> Any:
    """Run `function` on an empty array whose axis i has length i, to see where each axis goes."""
    axes = list(function(np.empty(range(a.ndim)), *options).shape)
    return a if axes == sorted(axes) else apply("transpose", a, option=axes)


def _broadcast(array: Live, shape: Any) -> Any:
    return apply("broadcast", array, option=list(np.broadcast_to(array.now, shape).shape))


def _concatenate(arrays: Sequence[Any], axis: int | None = 0) -> Any:
    if axis is None:
        arrays, axis = [a.ravel() for a in arrays], 0
    return chosen("concatenate", *alike(*arrays), option=int(axis) % arrays[0].ndim)


def _stack(arrays: Sequence[Live], axis: int = 0) -> Any:
    return _concatenate([reshaped(a, np.expand_dims(a.now, axis).shape) for a in arrays], axis)


def _diag(v: Live, k: int = 0) -> Any:
    if v.ndim == 2:
        return np.diagonal(v, k)
    padded = _concatenate([live(np.zeros(1, v.dtype)), v])
    return padded[np.diag(np.arange(1, len(v) + 1), k)]


def _triangle(m: Live, function: Callable[..., Any], k: int) -> Any:
    return np.where(function(np.ones(m.shape, bool), k), m, np.zeros((), m.dtype))


def _meshgrid(*xi: Live, indexing: Any = "xy") -> list[Any]:
    positions = np.meshgrid(*(np.arange(x.size) for x in xi), indexing=indexing, sparse=True)
    return list(np.broadcast_arrays(*(x.ravel()[at] for x, at in zip(xi, positions, strict=True))))


implement(
    {
        np.reshape: lambda a, shape, order="C": _same(a, order),
        np.ravel: _same,
        np.copy: lambda a: a,
        (np.squeeze, np.expand_dims): lambda a, axis=None: a,
        (np.atleast_1d, np.atleast_2d): lambda a: a,
        np.transpose: lambda a, axes=None: _permuted(a, np.transpose, axes),
        np.swapaxes: lambda a, axis1, axis2: _permuted(a, np.swapaxes, axis1, axis2),
        np.moveaxis: lambda a, source, destination: _permuted(a, np.moveaxis, source, destination),
        np.broadcast_to: _broadcast,
        np.broadcast_arrays: lambda *args: [
            _broadcast(a, np.broadcast_shapes(*(b.shape for b in args))) for a in args
        ],
        np.meshgrid: _meshgrid,
        np.diagonal: lambda a, offset=0, axis1=0, axis2=1: _moved(
            a, np.diagonal, offset, axis1, axis2
        ),
        np.diag: _diag,
        np.triu: lambda m, k=0: _triangle(m, np.triu, k),
        np.tril: lambda m, k=0: _triangle(m, np.tril, k),
        np.repeat: lambda a, repeats, axis=None: _moved(a, np.repeat, repeats, axis),
        np.tile: lambda A, reps: _moved(A, np.tile, reps),
        np.flip: lambda m, axis=None: _moved(m, np.flip, axis),
        np.flipud: lambda m: m[::-1],
        np.fliplr: lambda m: m[:, ::-1],
        np.delete: lambda arr, obj, axis=None: _moved(arr, np.delete, obj, axis),
        np.concatenate: _concatenate,
        np.append: lambda arr, values, axis=None: _concatenate([arr, values], axis),
        np.stack: _stack,
        np.vstack: lambda tup: _concatenate([np.atleast_2d(a) for a in tup]),
        np.hstack: lambda tup: _concatenate([np.atleast_1d(a) for a in tup], tup[0].ndim > 1),
        np.column_stack: lambda tup: _concatenate(
            [a if a.ndim > 1 else reshaped(a, (a.size, 1)) for a in tup], 1
        ),
    },
    moves=True,
)
