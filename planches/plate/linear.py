"""Eigenvectors and inverses of stacks of matrices, with one result where numpy has many or none.

`static/js/values/eigen.js` and `elimination.js` follow the same rules, with the same thresholds.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# As shares of the largest eigenvalue: what is only rounding, and what cannot tell two apart.
_ZERO, _EQUAL = 1e-13, 1e-10
_SQUARE_ON = 1e-4  # A unit guide whose projection is shorter than this shows no direction.
_SINGULAR = 1e12  # An inverse this large has four right digits at most.


def _finite(matrices: Floats) -> tuple[Floats, NDArray[Any]]:
    """The matrices, with the identity for each that holds a NaN or an infinity; and which do."""
    broken = ~np.asarray(np.isfinite(matrices).all((-2, -1), keepdims=True))
    return np.where(broken, np.eye(matrices.shape[-1]), matrices), broken


def eigh(matrices: Floats, guides: Floats) -> Floats:
    """A row of increasing eigenvalues, then their vectors in columns, from the lower triangle.

    From the last to the first, each vector is the projection of its column of `guides` on what
    is left of its eigenspace: that settles signs and repeated eigenvalues alike. Where this
    projection is null, the first axis of coordinates that has one stands in.
    """
    n = matrices.shape[-1]
    matrices, broken = _finite(np.tril(matrices))
    values, vectors = np.linalg.eigh(matrices)
    largest = np.abs(values).max(-1, keepdims=True)
    values = np.where(np.abs(values) > _ZERO * largest, values, 0.0)
    spaces = np.cumsum(np.diff(values, prepend=values[..., :1]) > _EQUAL * largest, axis=-1)
    axes, turned = np.broadcast_to(np.eye(n), matrices.shape), np.zeros_like(vectors)
    for k in reversed(range(n)):
        own = (spaces == spaces[..., k, None])[..., None, :]
        basis, taken = vectors * own, turned * own
        left = basis @ basis.swapaxes(-1, -2) - taken @ taken.swapaxes(-1, -2)
        shadows = left @ np.concatenate([guides[..., k, None], axes], axis=-1)
        first = (np.linalg.norm(shadows, axis=-2, keepdims=True) > _SQUARE_ON).argmax(-1)
        # A second projection removes the rounding errors that a short first one has kept.
        vector = (left @ np.take_along_axis(shadows, first[..., None], -1))[..., 0]
        turned[..., k] = vector / np.linalg.norm(vector, axis=-1, keepdims=True)
    return np.where(broken, np.nan, np.concatenate([values[..., None, :], turned], axis=-2))


def opening_guides(matrices: Floats) -> Floats:
    """Their eigenvectors, each with a positive sum or, if that is 0, a positive first entry."""
    axes = np.broadcast_to(np.eye(matrices.shape[-1]), matrices.shape)
    vectors = eigh(matrices, axes)[..., 1:, :]
    vectors = np.where(np.isnan(vectors), axes, vectors)
    signs = np.concatenate([vectors.sum(-2, keepdims=True), vectors], axis=-2)
    first = (np.abs(signs) > _SQUARE_ON).argmax(-2, keepdims=True)
    guides: Floats = np.round(vectors * np.sign(np.take_along_axis(signs, first, -2)), 3) + 0.0
    return guides


def _regular(matrices: Floats) -> tuple[Floats, NDArray[Any]]:
    """As `_finite`, for singular matrices too. Scaling rows and columns takes units out of it."""
    scaled = matrices / np.abs(matrices).max(-1, keepdims=True)
    scaled, broken = _finite(scaled / np.abs(scaled).max(-2, keepdims=True))
    identity = np.eye(matrices.shape[-1])
    for candidate in (scaled, np.where(broken, identity, matrices)):  # numpy would raise on these.
        broken = broken | (np.linalg.slogdet(candidate).sign == 0)[..., None, None]
    inverse = np.linalg.inv(np.where(broken, identity, scaled))
    broken = broken | ~(np.abs(inverse) < _SINGULAR).all((-2, -1), keepdims=True)
    return np.where(broken, identity, matrices), broken


def solve(matrices: Floats, sides: Floats) -> Floats:
    """NaN throughout for a singular matrix, and down each column of `sides` that is not finite."""
    regular, singular = _regular(matrices)
    lost = singular | ~np.isfinite(sides).all(-2, keepdims=True)
    return np.where(lost, np.nan, np.linalg.solve(regular, np.where(lost, 0, sides)))


def inv(matrices: Floats) -> Floats:
    return solve(matrices, np.broadcast_to(np.eye(matrices.shape[-1]), matrices.shape))


def det(matrices: Floats) -> Floats:
    """Exactly 0 where `inv` finds no inverse, unless the matrix is not finite."""
    regular, singular = _regular(matrices)
    found = np.where(singular[..., 0, 0], 0.0, np.linalg.det(regular))
    return np.where(np.isfinite(matrices).all((-2, -1)), found, np.nan)
