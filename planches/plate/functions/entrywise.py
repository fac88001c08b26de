"""Functions that work entry by entry."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from planches.plate.functions.casting import (
    alike,
    arithmetic,
    carried,
    cast,
    chosen,
    counted,
    widened,
)
from planches.plate.functions.registry import conformed, implement
from planches.plate.live import FUNCTIONS, Live, apply, live, refuse
from planches.plate.ops import ELEMENTWISE
from planches.plate.reach import require


def _power(a: Live, b: Live) -> Any:
    # numpy takes the same short cuts, which are exact where a power is not.
    exponent = None if b.inputs or b.ndim else b.now.item()
    if exponent == 2:
        return a * a
    if a.dtype.kind == "f":
        return np.sqrt(a) if exponent == 0.5 else apply("power", a, b)
    require(b, 0, np.inf, "an integer's power cannot be negative", "floats, as in 10.0 ** n")
    return arithmetic("int_power", a, b)


def _doubling(shift: Live) -> Any:
    require(shift, 0, 52, "a shift must be from 0 to 52 bits")
    return 2**shift


def _truth(op: str) -> Callable[..., Any]:
    return lambda *args: apply(op, *(cast(a, bool) for a in args))


# The first of these tables to have a ufunc records it. Its arguments have a common type.
_ON_BOOLEANS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("add", "bitwise_or"), _truth("logical_or")),
    **dict.fromkeys(("multiply", "bitwise_and"), _truth("logical_and")),
    "bitwise_xor": _truth("not_equal"),
    "invert": _truth("logical_not"),
}
_ON_INTEGERS: dict[str, Callable[..., Any]] = {
    **{op: partial(arithmetic, op) for op in ("add", "subtract")},
    **{op: partial(apply, f"int_{op}") for op in ("floor_divide", "remainder")},
    **dict.fromkeys(("floor", "ceil", "trunc"), lambda a: a),
    "multiply": partial(arithmetic, "int_multiply"),
    "negative": lambda a: apply("subtract", 0, a),
    "fmod": lambda a, b: np.sign(a) * (abs(a) % abs(b)),
    "reciprocal": lambda a: refuse("np.reciprocal of integers"),
    "bitwise_or": lambda a, b: a + (b - (a & b)),
    "bitwise_xor": lambda a, b: (a | b) - (a & b),
    "invert": lambda a: -1 - a,
    "left_shift": lambda a, b: a * _doubling(b),
    "right_shift": lambda a, b: a // _doubling(b),
}
_ON_NUMBERS: dict[str, Callable[..., Any]] = {
    **{op: partial(apply, op) for op in ELEMENTWISE},
    **{op: _truth(op) for op in ("logical_and", "logical_or", "logical_not")},
    **dict.fromkeys(("power", "float_power"), _power),
    **dict.fromkeys(("radians", "deg2rad"), lambda a: a * (np.pi / 180)),
    **dict.fromkeys(("degrees", "rad2deg"), lambda a: a * (180 / np.pi)),
    "logical_xor": _truth("not_equal"),
    "greater": lambda a, b: apply("less", b, a),
    "greater_equal": lambda a, b: apply("less_equal", b, a),
    "positive": lambda a: a,
    "fabs": abs,
    "square": lambda a: a * a,
    "reciprocal": lambda a: 1 / a,
    "exp2": lambda a: 2.0**a,
    "isfinite": lambda a: abs(a) < np.inf,
    "isinf": lambda a: abs(a) == np.inf,
    "fmin": lambda a, b: np.minimum(filled(a, b), filled(b, a)),
    "fmax": lambda a, b: np.maximum(filled(a, b), filled(b, a)),
    "heaviside": lambda a, b: np.where(a == 0, b, np.maximum(np.sign(a), 0)),
    "divmod": lambda a, b: (a // b, a % b),
}
_ON_TEXTS = ("add", "equal", "not_equal")


def _ufunc(name: str, model: Any, *values: Any, **options: Any) -> Any:
    if options:
        refuse(f"np.{name} with {min(options)}=")
    # Python's own numbers take the type of the arrays that they meet.
    weak = [type(value) in (int, float) for value in values]
    given = [v if is_weak else live(v) for v, is_weak in zip(values, weak, strict=True)]
    if any(isinstance(a, Live) and a.dtype.kind == "U" for a in given):
        return apply(name, *given) if name in _ON_TEXTS else refuse(f"np.{name} of texts")
    common = np.result_type(*(a.dtype if isinstance(a, Live) else a for a in given))
    result_type = (model[0] if isinstance(model, tuple) else model).dtype
    if result_type.kind == "f":
        common = result_type
    if common.kind == "f":
        narrow = not name.startswith("logical")
        given = [
            a if isinstance(a, Live) else np.array(a, common if narrow else float) for a in given
        ]
        args = [cast(live(a), float) for a in given]
    else:
        args = list(carried(*(widened(live(a)) for a in given)))
    if common.kind == "b" and name in _ON_BOOLEANS:
        result = _ON_BOOLEANS[name](*args)
    elif common.kind != "f" and name in _ON_INTEGERS:
        result = _ON_INTEGERS[name](*map(counted, args))
    else:
        result = _ON_NUMBERS[name](*(args if "logical" in name else map(counted, args)))
    if isinstance(model, tuple):
        return list(map(conformed, result, model))
    return conformed(result, model)


for _name in _ON_BOOLEANS | _ON_INTEGERS | _ON_NUMBERS:
    FUNCTIONS[getattr(np, _name)] = partial(_ufunc, _name)


def filled(a: Live, value: Any) -> Any:
    """`a` with `value` for NaN."""
    return np.where(apply("isnan", a), value, a) if a.dtype.kind == "f" else a


def _where(condition: Live, x: Any = None, y: Any = None) -> Any:
    if x is None:
        raise TypeError("a live mask would change the array's size: use np.where(mask, yes, no)")
    return chosen("where", cast(condition, bool), *alike(x, y))


def _select(condlist: list[Live], choicelist: list[Live], default: Any = 0) -> Any:
    for test, choice in zip(condlist[::-1], choicelist[::-1], strict=True):
        default = np.where(test, choice, default)
    return default


def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    for bound, limit in (
        (a_min, np.maximum),
        (min, np.maximum),
        (a_max, np.minimum),
        (max, np.minimum),
    ):
        a = a if bound is None else limit(a, bound)
    return a


def _round(a: Live, decimals: int = 0) -> Any:
    if a.dtype.kind == "i" and decimals >= 0:
        return a
    if a.op == "cast" and a.args[0].dtype == np.float32:
        a = a.args[0]  # Ties depend on the type in which the number is scaled.
    scale = 10.0 ** abs(int(decimals))
    if decimals < 0:
        return np.rint(a / scale) * scale
    return np.rint(a * scale) / scale if decimals else np.rint(a * 1.0)


def _nan_to_num(x: Live, *, nan: float = 0, posinf: Any = None, neginf: Any = None) -> Any:
    if x.dtype.kind != "f":
        return x
    largest = float(np.finfo(x.dtype).max)
    if posinf is None and neginf is None and np.isfinite(nan):
        return np.clip(filled(x, nan), -largest, largest)
    ends = [largest if posinf is None else posinf, -largest if neginf is None else neginf]
    return np.select([x == np.inf, x == -np.inf], ends, filled(x, nan))


def _isclose(
    a: Live, b: Live, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Any:
    b = cast(b, float)
    close = (abs(a - b) <= atol + rtol * abs(b)) & np.isfinite(b) | (a == b)
    return close | np.isnan(a) & np.isnan(b) if equal_nan else close


def _astype(x: Live, dtype: Any, *, copy: bool = True) -> Any:
    return refuse("astype to a text") if np.dtype(dtype).kind == "U" else cast(x, dtype)


def _full_like(a: Live, fill_value: Any, dtype: Any = None) -> Any:
    if np.dtype(dtype or a.dtype).kind == "U":
        refuse("np.full_like of texts")
    return np.broadcast_to(fill_value, a.shape)


def _isin(element: Live, test_elements: Live, *, invert: bool = False) -> Any:
    found = (element[..., None] == test_elements.ravel()).any(-1)
    return ~found if invert else found


implement(
    {
        np.where: _where,
        np.select: _select,
        np.astype: _astype,
        np.nan_to_num: _nan_to_num,
        np.isin: _isin,
        np.full_like: _full_like,
        np.zeros_like: lambda a, dtype=None: np.zeros_like(a.now, dtype),
        np.ones_like: lambda a, dtype=None: np.ones_like(a.now, dtype),
        np.array_equal: lambda a1, a2: a1.shape == a2.shape and (a1 == a2).all(),
    },
    moves=True,
)
implement(
    {
        np.clip: _clip,
        (np.round, np.around): _round,
        np.isclose: _isclose,
        np.allclose: lambda a, b, rtol=1e-5, atol=1e-8, equal_nan=False: np.all(
            _isclose(a, b, rtol, atol, equal_nan)
        ),
    }
)
