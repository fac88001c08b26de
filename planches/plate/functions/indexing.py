"""`array[key]`, with numpy's rules. A live index is proved to stay within its axis."""

import operator
from typing import Any

import numpy as np

from planches.plate.functions.casting import cast, chosen, widened
from planches.plate.functions.registry import implement, reshaped
from planches.plate.live import FUNCTIONS, Live, is_live, live, refuse
from planches.plate.reach import is_whole, require


def _checked(index: Live, length: int) -> Any:
    rule = f"an index among {length} entries must be from {-length} to {length - 1}"
    require(index, -length, length - 1, rule, f"np.clip(index, 0, {length - 1})")
    return widened(index)


def _as_index(index: Live) -> Any:
    """Floats that are whole in every state, as `np.floor` gives, can mean only one index."""
    if index.dtype.kind != "f":
        return index
    if not is_whole(index):
        raise IndexError("an index must be whole in every state, and cannot glide: use np.floor")
    return cast(index, int)


def take(a: Live, index: Live, axis: int) -> Any:
    return chosen("take", a, _checked(index, a.shape[axis]), option=axis)


def _expanded(a: Live, keys: tuple[Any, ...]) -> list[Any]:
    """`keys` as None, slices and integer arrays, with one of the last two for each axis."""
    parts: list[Any] = []
    for key in keys:
        if key is None or key is ... or isinstance(key, slice):
            parts.append(key)
        elif (index := live(key)).dtype != bool:
            parts.append(index if index.size else cast(index, int))
        elif index.inputs:
            raise TypeError("a live mask would change the array's size: use np.where")
        else:
            parts += map(live, index.now.nonzero()) if index.ndim else refuse("[True] or [False]")
    spare = [slice(None)] * (a.ndim - sum(k is not None and k is not ... for k in parts))
    return [part for k in parts for part in (spare if k is ... else [k])]


def _getitem(model: Any, a: Any, keys: tuple[Any, ...]) -> Any:
    parts = _expanded(a, keys)
    arrays = [k for k in parts if isinstance(k, Live) and k.ndim]
    # Each axis in turn. Those with an index array are left for last.
    axis, waiting = 0, []
    for k in parts:
        if k is None:
            a = reshaped(a, (*a.shape[:axis], 1, *a.shape[axis:]))
        elif isinstance(k, slice):
            positions = np.arange(a.shape[axis])[k]
            if not np.array_equal(positions, np.arange(a.shape[axis])):
                a = take(a, live(positions), axis)
        elif k.ndim:
            waiting.append(axis)
        else:
            a = take(a, k, axis)
            continue
        axis += 1
    if not arrays:
        return a
    # The arrays' axes stay in place, unless a slice comes between two indices: then they go first.
    places = [i for i, k in enumerate(keys) if not (k is None or k is ... or isinstance(k, slice))]
    first = waiting[0] if places[-1] - places[0] < len(places) else 0
    if waiting != list(range(first, first + len(waiting))):
        a = np.moveaxis(a, waiting, range(first, first + len(waiting)))
    if len(arrays) == 1:
        return take(a, arrays[0], first)
    flat: Any = 0
    lengths = a.shape[first : first + len(arrays)]
    for index, length in zip(arrays, lengths, strict=True):
        flat = flat * length + _checked(index, length) % length
    merged = (*a.shape[:first], int(np.prod(lengths)), *a.shape[first + len(arrays) :])
    return take(reshaped(a, merged), flat, first)


def _take(a: Live, indices: Live, axis: int | None = None, *, mode: str = "raise") -> Any:
    a, axis = (live(a.ravel()), 0) if axis is None or not a.ndim else (a, axis % a.ndim)
    index, length = cast(indices, int), a.shape[axis]
    if mode != "raise":
        index = index % length if mode == "wrap" else np.clip(index, 0, length - 1)
    return take(a, index, axis)


def _take_along_axis(arr: Live, indices: Live, axis: int | None = -1) -> Any:
    if axis is None or arr.ndim == 1:
        return arr.ravel()[indices]
    key: list[Any] = list(np.indices(arr.shape, sparse=True))
    key[axis] = indices
    return arr[tuple(key)]


def _roll(a: Live, shift: Any, axis: Any = None) -> Any:
    if axis is None:
        a, axis = live(a.ravel()), 0
    for steps, along in zip(*np.broadcast_arrays(np.ravel(shift), np.ravel(axis)), strict=True):
        length, along = a.shape[int(along)], int(along) % a.ndim
        whole = steps.astype(int) if is_live(steps) else int(steps)
        a = take(a, live((np.arange(length) - whole) % max(length, 1)), along)
    return a


FUNCTIONS.update({operator.getitem: _getitem, operator.index: _as_index})
implement({np.take: _take, np.take_along_axis: _take_along_axis, np.roll: _roll}, moves=True)
