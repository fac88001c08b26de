"""The covariance of two series by three routes, and clouds built to a given correlation.

The three routes use arithmetic only, so a page can replay them on a dragged point: they return
a number for arrays, and a live value for live values.
"""

import numpy as np

from .arrays import Matrix, Vector, orthonormalise
from .scaling import centre, standardise


def covariance_by_deviations(x: Vector, y: Vector) -> np.floating:
    """The mean product of deviations from the means."""
    products: Vector = (x - x.mean()) * (y - y.mean())
    return np.mean(products)


def covariance_by_raw_products(x: Vector, y: Vector) -> np.floating:
    """König-Huygens: the mean of the products, less the product of the means."""
    return np.mean(x * y) - np.mean(x) * np.mean(y)


def covariance_by_pairs(x: Vector, y: Vector) -> np.floating:
    """Half the mean product of differences between two individuals: no centre is needed."""
    products: Matrix = (x[:, None] - x) * (y[:, None] - y)
    half: np.floating = np.mean(products) / 2
    return half


def _uncorrelated(x: Vector, shape: Vector) -> Matrix:
    """Two standardised columns: x, and what x does not predict of `shape`."""
    centred = centre(np.column_stack([x, shape])).values
    basis, _ = orthonormalise(centred.T, 1e-9 * np.abs(centred).max())
    if len(basis) < 2:
        raise ValueError("expected two series that vary, and are not linear in each other")
    return np.asarray(np.sqrt(len(x)) * basis.T)


def with_correlation(x: Vector, shape: Vector, r: float) -> Matrix:
    """A standardised cloud (n × 2) of correlation r, whose residuals follow `shape`."""
    if not -1 <= r <= 1:
        raise ValueError(f"a correlation lies between -1 and 1, got {r}")
    cloud: Matrix = _uncorrelated(x, shape) @ np.array([[1, r], [0, np.sqrt(1 - r**2)]])
    return cloud


def with_outlier(x: Vector, shape: Vector, r: float) -> Matrix:
    """A standardised cloud (n + 1 × 2) that owes all its correlation r to its last point."""
    if not 0 <= r < 1:
        raise ValueError(f"one point gives a correlation from 0 to under 1, got {r}")
    # Adding (t, t) to a round cloud gives r = t²/(t² + m), for m points in all.
    count = len(x) + 1
    far = np.sqrt(count * r / (1 - r))
    return standardise(np.vstack([_uncorrelated(x, shape), [far, far]])).values
