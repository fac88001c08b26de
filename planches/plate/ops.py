"""The primitives that all live values are made of. `static/js/values/` is the page's side."""

import base64
import struct
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from planches.locale import number
from planches.plate import linear

Array = NDArray[Any]

ELEMENTWISE = frozenset(
    """add subtract multiply divide power negative absolute sqrt cbrt exp expm1 log log1p log2 log10
    sin cos tan arcsin arccos arctan arctan2 sinh cosh tanh arcsinh arccosh arctanh hypot
    minimum maximum floor ceil trunc rint sign remainder fmod floor_divide less less_equal equal
    not_equal logical_and logical_or logical_not bitwise_and isnan""".split()
)
# The page has floats only. These keep its integers exact, and clear of −0, NaN and infinities.
ON_INTEGERS = {f"int_{op}": op for op in ("multiply", "power", "floor_divide", "remainder")}
# These move numbers without changing them. A cast changes only the type that Python sees.
STRUCTURAL = frozenset({"take", "reshape", "transpose", "concatenate", "broadcast", "cast"})
# These take stacks of matrices, along any first axes.
LINEAR = frozenset({"eigh", "inv", "solve", "det"})


def compute(op: str, args: list[Array], option: Any) -> Array:
    """Apply one primitive."""
    with np.errstate(all="ignore"):
        return np.asarray(PRIMITIVES[op](option, *args))


def _ufunc(name: str) -> Callable[..., Any]:
    ufunc = getattr(np, name)
    return lambda _, *args: ufunc(*args)


def _text(pieces: list[str], *args: Array) -> Array:
    """`pieces` alternates literal text and number formats, and ends with literal text."""

    def one(*items: Any) -> str:
        shown = (
            item if isinstance(item, str) else number(item, spec)
            for item, spec in zip(items, pieces[1::2], strict=True)
        )
        return "".join(a + b for a, b in zip(pieces[::2], [*shown, ""], strict=True))

    return np.asarray(np.vectorize(one, otypes=[str])(*args) if args else one())


def _picture(palette: list[list[int]], levels: Array) -> Array:
    """A PNG address for each matrix of levels in [0, 1], read along evenly spaced RGBA stops."""
    stops = np.array(palette)
    scale = np.linspace(0, 1, len(stops))
    height, width = levels.shape[-2:]

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    def one(matrix: Array) -> str:
        rgba = np.stack([np.interp(np.nan_to_num(matrix), scale, c) for c in stops.T], axis=-1)
        pixels, colour_type = (rgba[..., :1], 0) if grey else (rgba, 6)
        rows = np.pad(np.rint(pixels).astype(np.uint8).reshape(height, -1), ((0, 0), (1, 0)))
        png = (
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(rows.tobytes(), 9))
            + chunk(b"IEND")
        )
        return "data:image/png;base64," + base64.b64encode(png).decode()

    grey = bool((stops[:, :3] == stops[:, :1]).all() and (stops[:, 3] == 255).all())
    return np.array([one(m) for m in levels.reshape(-1, height, width)]).reshape(levels.shape[:-2])


PRIMITIVES: dict[str, Callable[..., Any]] = {
    **{op: _ufunc(op) for op in ELEMENTWISE},
    **{op: _ufunc(name) for op, name in ON_INTEGERS.items()},
    "cast": lambda dtype, a: a.astype(dtype),
    "int": lambda _, a: a.astype(np.int64),
    "float32": lambda _, a: a.astype(np.float32),
    "where": lambda _, test, yes, no: np.where(test, yes, no),
    "matmul": lambda _, a, b: a @ b,
    "take": lambda axis, a, index: a.take(index, axis),
    "reshape": lambda shape, a: a.reshape(shape),
    "broadcast": lambda shape, a: np.broadcast_to(a, shape),
    "transpose": lambda axes, a: a.transpose(axes),
    "concatenate": lambda axis, *parts: np.concatenate(parts, axis=axis),
    "sum": lambda axis, a: a.sum(axis),
    "max": lambda axis, a: a.max(axis),
    "min": lambda axis, a: a.min(axis),
    "argmax": lambda axis, a: a.argmax(axis),
    "argsort": lambda axis, a: a.argsort(axis, kind="stable"),
    "cumsum": lambda axis, a: a.cumsum(axis),
    "cumprod": lambda axis, a: a.cumprod(axis),
    "searchsorted": lambda side, a, values: a.searchsorted(values, side),
    "eigh": lambda _, a, guides: linear.eigh(a, guides),
    "inv": lambda _, a: linear.inv(a),
    "solve": lambda _, a, b: linear.solve(a, b),
    "det": lambda _, a: linear.det(a),
    "join": lambda between, a: between.join(filter(None, a.ravel().tolist())),
    "text": _text,
    "picture": _picture,
}
