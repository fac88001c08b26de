"""Least squares, ridge regression, regression on components and the pseudo-inverse.

A ridge penalty k is added to the correlation matrix: β = (R + kI)⁻¹Zᵀy/n, with y centred.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import (
    NEGLIGIBLE,
    Array,
    Matrix,
    Vector,
    as_matrix,
    as_vector,
    largest_gap,
    orthonormalise,
    squared_norms,
)
from .eigen import axis_signs
from .geometry import SVD, svd
from .inverse import gauss_jordan
from .pca import PCA, pca
from .scaling import Scaled, centre, standardise


def _prepare(x: ArrayLike, y: ArrayLike) -> tuple[Scaled, Vector, float]:
    """Standardised predictors, the centred response, and its mean."""
    scaled = standardise(x)
    response = centre(as_vector(y, len(scaled.values))[:, None])
    return scaled, response.values[:, 0], float(response.mean[0])


@dataclass(frozen=True)
class LeastSquares:
    intercept: float
    coefficients: Vector  # in the original units
    standardised: Vector  # on standardised predictors; the shortest solution if rank < p
    residuals: Vector
    r2: float  # 0 for a constant response
    rank: int


def least_squares(x: ArrayLike, y: ArrayLike) -> LeastSquares:
    """Regress y on the columns of x and a constant, without forming the normal equations."""
    scaled, centred, mean = _prepare(x, y)
    solution, _, rank, _ = np.linalg.lstsq(scaled.values, centred, rcond=NEGLIGIBLE)
    beta = np.asarray(solution, dtype=np.float64)
    residuals = centred - scaled.values @ beta
    coefficients = beta / scaled.deviation
    r2 = 1 - float(residuals @ residuals / (centred @ centred)) if centred.any() else 0.0
    intercept = mean - float(coefficients @ scaled.mean)
    return LeastSquares(intercept, coefficients, beta, residuals, r2, int(rank))


def _penalties(values: ArrayLike) -> Vector:
    penalties = as_vector(np.atleast_1d(values), np.size(values))
    if penalties.min() < 0:
        raise ValueError(f"a ridge penalty cannot be negative, got {penalties.min()}")
    return penalties


def shrink_factors(eigenvalues: Vector, penalties: ArrayLike) -> Matrix:
    """λ/(λ + k): a row for each penalty, a column for each axis."""
    return eigenvalues / (eigenvalues + _penalties(penalties)[:, None])


@dataclass(frozen=True)
class CrossValidation:
    errors: Vector  # mean squared error on rows left out, for each penalty
    best: int  # the index of the smallest
    penalty: float
    interior: bool  # false when the best is the smallest or the largest penalty tried


@dataclass(frozen=True)
class RidgePath:
    """Ridge regressions of one response. Matrices have a row for each penalty."""

    penalties: Vector
    coefficients: Matrix  # on standardised predictors
    eigenvalues: Vector  # the non-zero ones of R
    scaled: Scaled
    decomposition: SVD  # of Z
    response: Vector  # centred
    response_mean: float

    @property
    def factors(self) -> Matrix:
        return shrink_factors(self.eigenvalues, self.penalties)

    @property
    def original_coefficients(self) -> Matrix:
        return self.coefficients / self.scaled.deviation

    @property
    def intercepts(self) -> Vector:
        """The unpenalised constants that go with `original_coefficients`."""
        return self.response_mean - self.original_coefficients @ self.scaled.mean

    def predict(self, x: ArrayLike) -> Matrix:
        """Predictions for other rows, scaled with the training means and deviations."""
        return self.coefficients @ self.scaled.apply(as_matrix(x)).T + self.response_mean

    def errors(self, x: ArrayLike, y: ArrayLike) -> Vector:
        """The mean squared error on these rows, for each penalty."""
        misses = self.predict(x)
        misses -= as_vector(y, misses.shape[1])
        return squared_norms(misses) / len(misses.T)

    def left_out_errors(self, responses: Matrix) -> Matrix:
        """Leave-one-out errors in closed form, for each penalty and each centred column.

        Each fit has its own intercept, and keeps the whole table's deviations and penalty nk.
        """
        u, n = self.decomposition.left, len(responses)
        if self.penalties.min() == 0 or n < 3:
            raise ValueError("cross-validation needs positive penalties and at least 3 rows")
        along, weights = u.T @ responses, u**2
        # A row's left-out residual is its residual over 1 − leverage. Both are summed from what
        # least squares leaves and what the penalty adds, which stays exact on a perfect fit.
        slack = 1 - 1 / n - weights.sum(axis=1, keepdims=True)
        loose = slack > NEGLIGIBLE
        slack, unexplained = slack * loose, (responses - u @ along) * loose
        errors = np.empty((len(self.penalties), responses.shape[1]))
        for index, k in enumerate(self.penalties):
            lost = k / (self.eigenvalues[:, None] + k)
            misses = (unexplained + u @ (lost * along)) / (slack + weights @ lost)
            errors[index] = squared_norms(misses.T) / n
        return errors

    def cross_validate(self) -> CrossValidation:
        """By leaving out each row in turn: nothing is refitted, and no fold is drawn."""
        errors = self.left_out_errors(self.response[:, None])[:, 0]
        best = int(errors.argmin())
        penalty = float(self.penalties[best])
        interior = bool(self.penalties.min() < penalty < self.penalties.max())
        return CrossValidation(errors, best, penalty, interior)


def ridge_path(x: ArrayLike, y: ArrayLike, penalties: ArrayLike | None = None) -> RidgePath:
    """Ridge at every penalty from one SVD.

    By default, 61 penalties run from shrinking no axis to shrinking them all to nearly nothing.
    """
    scaled, centred, mean = _prepare(x, y)
    parts = svd(scaled.values)
    if parts.rank == 0:
        raise ValueError("every predictor is constant")
    eigenvalues = parts.values**2 / len(centred)
    if penalties is None:
        lowest = max(1e-4 * eigenvalues[-1], NEGLIGIBLE * eigenvalues[0])
        penalties = np.geomspace(lowest, 100 * eigenvalues[0], 61)
    unpenalised = parts.left.T @ centred / parts.values
    coefficients = (shrink_factors(eigenvalues, penalties) * unpenalised) @ parts.right.T
    return RidgePath(_penalties(penalties), coefficients, eigenvalues, scaled, parts, centred, mean)


def ridge_by_solve(x: ArrayLike, y: ArrayLike, penalties: ArrayLike) -> Matrix:
    """The coefficients of `ridge_path`, by solving the smaller linear system for each penalty."""
    scaled, centred, _ = _prepare(x, y)
    z = scaled.values
    n, p = z.shape
    gram, target = (z.T @ z, z.T @ centred) if p < n else (z @ z.T, centred)
    identity = np.eye(len(gram))
    solutions = np.array(
        [np.linalg.solve(gram + n * k * identity, target) for k in _penalties(penalties)]
    )
    return solutions if p < n else solutions @ z


@dataclass(frozen=True)
class OnComponents:
    """A response regressed on each principal component of the predictors, one at a time.

    `factors` says how much of each axis to keep, and may have a row for each of several settings:
    all ones is least squares, ones then zeros is regression on the first components, and
    `shrink_factors` is ridge.
    """

    analysis: PCA
    slopes: Vector  # Fᵀy/(nλ), for each component
    response_mean: float

    def coefficients(self, factors: ArrayLike) -> Array:
        """On standardised predictors."""
        return (np.asarray(factors, dtype=np.float64) * self.slopes) @ self.analysis.axes.T

    def predict(self, x: ArrayLike, factors: ArrayLike) -> Array:
        rows = self.analysis.scaled.apply(as_matrix(x))
        return self.coefficients(factors) @ rows.T + self.response_mean


def on_components(x: ArrayLike, y: ArrayLike) -> OnComponents:
    _, centred, mean = _prepare(x, y)
    analysis = pca(x)
    slopes = analysis.scores.T @ centred / (len(centred) * analysis.variances)
    return OnComponents(analysis, slopes, mean)


def pseudo_inverse(matrix: ArrayLike) -> Matrix:
    """A⁺ by the SVD: invert the singular values that are not zero."""
    parts = svd(matrix)
    return (parts.right / parts.values) @ parts.left.T


def pseudo_inverse_by_transpose(matrix: ArrayLike) -> Matrix:
    """Aᵀ(AAᵀ)⁻¹ if A is wide, (AᵀA)⁻¹Aᵀ if tall. Raises `SingularError` short of full rank."""
    a = as_matrix(matrix)
    if len(a) > a.shape[1]:
        return pseudo_inverse_by_transpose(a.T).T
    return a.T @ gauss_jordan(a @ a.T).inverse


def kernel(matrix: ArrayLike, count: int | None = None) -> Matrix:
    """Orthonormal columns w with Aw = 0: all p − rank of them, or the first `count`."""
    spanned = svd(matrix).right.T
    rank, p = spanned.shape
    # Completing the row space with the coordinate vectors gives the same basis on every machine.
    candidates = np.eye(p if count is None else min(p, rank + count), p)
    basis, _ = orthonormalise(np.vstack([spanned, candidates]), np.sqrt(NEGLIGIBLE))
    vectors = basis[rank:][:count].T
    return vectors * axis_signs(vectors)


def penrose_gaps(matrix: Matrix, candidate: Matrix) -> tuple[float, float, float, float]:
    """How far B is from ABA = A, BAB = B, (AB)ᵀ = AB and (BA)ᵀ = BA, in that order."""
    ab, ba = matrix @ candidate, candidate @ matrix
    return (
        largest_gap(ab @ matrix, matrix),
        largest_gap(ba @ candidate, candidate),
        largest_gap(ab.T, ab),
        largest_gap(ba.T, ba),
    )
