"""Types. The page computes with 64-bit floats alone; every other type is kept exact within them."""

from typing import Any

import numpy as np

from planches.plate.live import Live, apply, refuse
from planches.plate.ops import ON_INTEGERS
from planches.plate.reach import require

_LARGEST = 2**53 - 1
_EXACT = "the page's integers are exact under 2**53"
_FLOATS = "floats, with .astype(float)"


def cast(a: Live, dtype: Any) -> Any:
    """`a.astype(dtype)`, if no state makes that overflow or meet a NaN."""
    dtype = np.dtype(dtype)
    if a.dtype == dtype or a.dtype.kind == dtype.kind == "U":
        return a
    if not a.inputs:
        return apply("cast", a, option=dtype.str)
    if a.dtype.kind == "U" or dtype.kind == "U":
        raise TypeError('a live value cannot mix texts and numbers: use text("{}", value)')
    if dtype.kind == "b":
        return apply("not_equal", a, 0)
    if dtype == np.float32:
        return apply("float32", a)
    if dtype.kind not in "iu" and dtype != np.float64:
        raise TypeError(f"numpy gives {dtype} here, which the page has not: use {_FLOATS}")
    if dtype.kind != "f" and not np.can_cast(a.dtype, dtype):
        low, high = max(np.iinfo(dtype).min, -_LARGEST), min(np.iinfo(dtype).max, _LARGEST)
        rule = f"to be {dtype}, this must be a number from {low:g} to {high:g}"
        if a.dtype.kind == "f":
            require(apply("trunc", a), low, high, rule)
            a = apply("int", a)
        else:
            require(a, low, high, rule, "wider integers, with .astype(int)")
    return apply("cast", a, option=dtype.str)


def widened(a: Live) -> Any:
    """`a` as bool, int64, float64 or text, the types in which primitives compute."""
    if a.dtype == np.uint64:
        require(a, 0, _LARGEST, _EXACT, _FLOATS)
    return cast(a, {"f": np.float64, "i": np.int64, "u": np.int64}.get(a.dtype.kind, a.dtype))


def counted(a: Live) -> Any:
    """`a` with 0 and 1 for false and true."""
    return cast(a, np.int64) if a.dtype == bool else a


def carried(*args: Live) -> tuple[Live, ...]:
    """`args`, once sure that the page can hold those that are constant integers."""
    if any(a.inputs for a in args):
        for a in args:
            if not a.inputs and a.dtype.kind in "iu" and a.size:
                ends = apply("cast", [a.now.min(), a.now.max()], option="f8")
                require(ends, -_LARGEST, _LARGEST, _EXACT, _FLOATS)
    return args


def alike(*args: Live) -> tuple[Live, ...]:
    """`args`, once sure that they can be entries of one array."""
    if len({a.dtype.kind == "U" for a in args}) > 1:
        raise TypeError('a live value cannot mix texts and numbers: use text("{}", value)')
    return args


def chosen(op: str, *args: Live, option: Any = None) -> Any:
    """Record a primitive whose entries come from its arguments, as they are."""
    result = apply(op, *args, option=option)
    if result.dtype.kind in "iu":
        carried(*args)
    return result


def arithmetic(op: str, *args: Live, option: Any = None) -> Any:
    """Record a primitive whose integers could grow past what the page holds exactly."""
    if any(a.dtype.kind == "U" for a in args):
        refuse(f"{op} of texts")
    result = apply(op, *args, option=option)
    if result.dtype.kind == "i" and result.inputs:
        # The same in floats cannot wrap around. A long sum must also be exact along the way.
        shadows = [cast(a, float) for a in carried(*args)]
        if op in ("sum", "matmul"):
            shadows = [apply("absolute", a) for a in shadows]
        if op == "int_power":
            shadows[0] = apply("maximum", apply("absolute", shadows[0]), 1.0)
        shadow = apply(ON_INTEGERS.get(op, op), *shadows, option=option)
        require(shadow, -_LARGEST, _LARGEST, _EXACT, _FLOATS)
    return result
