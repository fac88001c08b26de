"""Interval arithmetic: bounds on each entry of a primitive's result, from those of its arguments.

Bounds may be too wide, never too narrow. A primitive with no rule here can give anything.
"""

import itertools
from typing import NamedTuple

import numpy as np

from planches.plate.live import Live
from planches.plate.ops import ON_INTEGERS, STRUCTURAL, Array, compute

# Monotonic in each argument, where they are defined: their extremes are at the corners.
_MONOTONIC = frozenset(
    """add subtract multiply divide floor_divide power negative absolute hypot minimum maximum
    floor ceil trunc rint sign sqrt cbrt exp expm1 log log1p log2 log10 arcsin arccos arctan sinh
    cosh tanh arcsinh arccosh arctanh float32""".split()
)
_WAVES = {"sin": 1, "cos": 1, "arctan2": np.pi}


class Bounds(NamedTuple):
    """Each entry is from `low` to `high`, or else NaN where `nan` allows it."""

    low: Array
    high: Array
    nan: Array

    @classmethod
    def of(cls, values: Array) -> "Bounds":
        """The bounds of `values` over its first axis."""
        nan = np.isnan(values)
        ends = (f.reduce(values.astype(float)) for f in (np.fmin, np.fmax))
        low, high = (np.where(nan.all(0), 0, end) for end in ends)
        return cls(low, high, np.asarray(nan.any(0)))

    @property
    def size(self) -> Array:
        return np.asarray(np.maximum(-self.low, self.high))

    @property
    def spans_zero(self) -> Array:
        return (self.low <= 0) & (self.high >= 0)

    def absolute(self) -> "Bounds":
        return Bounds(np.maximum(np.maximum(self.low, -self.high), 0), self.size, self.nan)


def propagate(node: Live, args: list[Bounds]) -> Bounds:
    """The bounds of `node`, given those of its arguments that are numbers."""
    with np.errstate(all="ignore"):
        low, high, nan = (np.broadcast_to(part, node.shape) for part in _rule(node, args))
    lost = np.isnan(low) | np.isnan(high)
    nan = (nan | lost) & (node.dtype.kind == "f")
    return Bounds(np.where(lost, -np.inf, low), np.where(lost, np.inf, high), nan)


def _rule(node: Live, args: list[Bounds]) -> tuple[Array | float, Array | float, Array | bool]:
    op, option = ON_INTEGERS.get(node.op, node.op), node.option
    if node.dtype == bool or not node.size:
        return 0, 1, False
    if not args:
        return option.low, option.high, False
    a, b = args[0], args[-1]
    if op == "cast":
        return a
    if op == "take":
        index = node.args[1]
        if not index.inputs:
            return Bounds(*(part.take(index.now, option) for part in a))
        widest = (a.low.min(option), a.high.max(option), a.nan.any(option))
        first = np.zeros(index.shape, int)
        return Bounds(*(np.expand_dims(part, option).take(first, option) for part in widest))
    if op in STRUCTURAL:
        return Bounds(*(compute(op, list(parts), option) for parts in zip(*args, strict=True)))
    if op in ("argmax", "argsort"):
        return 0, node.args[0].shape[option] - 1, False
    if op == "searchsorted":
        return 0, node.args[0].size, False
    if op in ("sum", "cumsum", "max", "min"):
        nan = a.nan | (np.isinf(a.size) & ("sum" in op))
        low, high = (compute(op, [end], option) for end in (a.low, a.high))
        return low, high, compute("max" if op == "min" else op, [nan], option) > 0
    if op in ("matmul", "cumprod"):
        size = compute(op, [arg.size for arg in args], option)
        positive = all((arg.low >= 0).all() for arg in args)
        return 0 if positive else -size, size, np.isinf(size) | a.nan.any() | b.nan.any()
    if op == "where":
        test, yes = node.args[0], args[1]
        replaced = test.op == "isnan" and _same(test.args[0], node.args[2])
        nan = yes.nan | (b.nan & (not replaced))
        return np.minimum(yes.low, b.low), np.maximum(yes.high, b.high), nan
    return _entrywise(op, node, args)


def _entrywise(
    op: str, node: Live, args: list[Bounds]
) -> tuple[Array | float, Array | float, Array | bool]:
    a, b = args[0], args[-1]
    nan, infinite = a.nan | b.nan, np.isinf(a.size) | np.isinf(b.size)
    whole = node.dtype.kind != "f"
    if op in _WAVES:
        return -_WAVES[op], _WAVES[op], nan | (infinite & (op != "arctan2"))
    if op == "remainder":
        ends = np.minimum(b.low + whole, 0), np.maximum(b.high - whole, 0)
        return *ends, nan | infinite | b.spans_zero
    if op == "bitwise_and":
        most = np.minimum(*(np.where(arg.low >= 0, arg.high, np.inf) for arg in args))
        size = 2 * np.maximum(a.size, b.size)
        return np.where(most < np.inf, 0, -size), np.minimum(most, size), False
    if op == "multiply" and _same(*node.args):
        return a.absolute().low ** 2, a.size**2, nan
    if op == "power" and whole:
        size = np.maximum(a.size, 1) ** b.high
        return np.where(a.low >= 0, 0, -size), size, False
    op = "trunc" if op == "int" else op
    if op not in _MONOTONIC:
        return -np.inf, np.inf, True
    if op in ("absolute", "hypot", "cosh"):
        args = [arg.absolute() for arg in args]
    pairs = itertools.product(*((arg.low, arg.high) for arg in args))
    corners = np.array([compute(op, list(pair), None) for pair in pairs], float)
    low, high = corners.min(0), corners.max(0)
    if op in ("divide", "floor_divide", "power"):
        broken = a.low <= 0 if op == "power" else b.spans_zero
        limit = a.size if whole else np.nan
        low, high = np.where(broken, -limit, low), np.where(broken, limit, high)
    return low, high, nan | (infinite & (op in ("multiply", "divide", "floor_divide")))


def _same(a: Live, b: Live) -> bool:
    return a.now is b.now
