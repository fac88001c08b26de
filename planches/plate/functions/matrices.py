"""Eigenvectors, inverses and determinants of small matrices: see `planches.plate.linear`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from planches.plate.functions.casting import cast
from planches.plate.functions.registry import implement
from planches.plate.linear import opening_guides
from planches.plate.live import STAND_INS, Live, apply, refuse

MOST_ROWS = 16  # A slow phone decomposes this within a frame.


def _small(a: Live, name: str) -> Any:
    if not (a.size and a.shape[-1] <= MOST_ROWS):
        limit = f"the limit is 1 to {MOST_ROWS} rows"
        refuse(f"np.linalg.{name} of shape {a.shape} ({limit})")
    return cast(a, float)


def _packed(a: Live, triangle: str, name: str) -> Any:
    a = _small(a, name)
    a = a if triangle.upper() == "L" else np.swapaxes(a, -1, -2)
    return apply("eigh", a, opening_guides(a.now))


def _eigh(a: Live, UPLO: str = "L") -> Any:
    packed = _packed(a, UPLO, "eigh")
    return packed[..., 0, :], packed[..., 1:, :]


def _eigvalsh(a: Live, UPLO: str = "L") -> Any:
    return _packed(a, UPLO, "eigvalsh")[..., 0, :]


def _solve(a: Live, b: Live) -> Any:
    sides = [_small(a, "solve"), cast(b, float)[:, None] if b.ndim == 1 else cast(b, float)]
    stack = np.broadcast_shapes(*(side.shape[:-2] for side in sides))
    return apply("solve", *(np.broadcast_to(side, stack + side.shape[-2:]) for side in sides))


def _on_identity(function: Callable[..., Any], a: Any, *args: Any, **options: Any) -> Any:
    """numpy's verdict on shapes and types alone, since a plate may open on a singular matrix."""
    a = np.zeros_like(a)
    if a.ndim >= 2:
        a[...] = np.eye(*a.shape[-2:])
    return function(a, *args, **options)


_RECIPES: dict[Any, Callable[..., Any]] = {
    np.linalg.eigh: _eigh,
    np.linalg.eigvalsh: _eigvalsh,
    np.linalg.solve: _solve,
    np.linalg.inv: lambda a: apply("inv", _small(a, "inv")),
    np.linalg.det: lambda a: apply("det", _small(a, "det")),
}
implement(_RECIPES)
STAND_INS.update({function: partial(_on_identity, function) for function in _RECIPES})
