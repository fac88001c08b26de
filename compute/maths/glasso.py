"""The graphical lasso (Friedman, Hastie and Tibshirani, 2008), with its diagonal not penalised.

Θ maximises log det Θ − tr(SΘ) − ρ Σ|θᵢⱼ| over i ≠ j. Newton's method is run on the dual problem:
W = Θ⁻¹ maximises log det W, with the diagonal of S and each other entry within ρ of that of S.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import NEGLIGIBLE, Indices, Mask, Matrix, as_square, as_vector, largest_gap

# A Newton step solves a dense system with one unknown for each edge, up to p²/2 of them.
MAX_VARIABLES = 100


@dataclass(frozen=True)
class Glasso:
    penalty: float
    precision: Matrix  # Θ: positive definite, and exactly 0 where there is no edge
    covariance: Matrix  # W
    iterations: int
    gap: float  # the duality gap: the objective is within this of its maximum
    converged: bool

    @property
    def edges(self) -> Indices:
        """edges × 2: the linked pairs [i, j], with i < j."""
        return np.argwhere(np.triu(self.precision, 1))


def _log_det(matrix: Matrix) -> float:
    """log det, or −∞ for a matrix that is not positive definite."""
    try:
        return 2 * float(np.log(np.linalg.cholesky(matrix).diagonal()).sum())
    except np.linalg.LinAlgError:
        return -np.inf


def _duality_gap(s: Matrix, w: Matrix, theta: Matrix, bound: Matrix) -> float:
    primal = np.sum(s * theta + bound * np.abs(theta)) - _log_det(theta)
    return max(0.0, float(primal - _log_det(w) - len(s)))


def _newton(w: Matrix, held: Mask, move: Matrix) -> tuple[Matrix, Matrix]:
    """The Newton step D for W that equals `move` on the held entries, and the Θ that it predicts.

    The step is D = W − WΘW, where Θ is 0 off the held entries.
    """
    i, j = np.nonzero(np.triu(held))
    wi, wj = w[i], w[j]
    system = wi[:, i] * wj[:, j] + wi[:, j] * wj[:, i]
    theta = np.zeros_like(w)
    theta[i, j] = np.linalg.solve(system, (w - move)[i, j])
    theta += theta.T
    step = w - w @ theta @ w
    return np.where(held, move, (step + step.T) / 2), theta


def _solve(
    s: Matrix, shift: Matrix, penalty: float, tolerance: float, max_iterations: int
) -> Glasso:
    """Projected Newton (Bertsekas, 1982) on shift = W − S, from a feasible start."""
    bound = penalty * (1 - np.eye(len(s)))
    iterations = 0
    while True:
        w = s + shift
        gradient = np.linalg.inv(w)
        gradient += gradient.T
        # An entry pressed against its bound is an edge, and is held there.
        held = (bound == 0) | ((np.abs(shift) >= bound * (1 - 1e-6)) & (shift * gradient > 0))
        step, theta = _newton(w, held, np.where(held, np.sign(shift) * bound - shift, 0))
        gap = _duality_gap(s, w, theta, bound)
        if gap <= tolerance or iterations >= max_iterations:
            break
        current = _log_det(w)
        trials = (np.clip(shift + step / 2**halving, -bound, bound) for halving in range(40))
        better = next((trial for trial in trials if _log_det(s + trial) > current), None)
        if better is None:
            break
        shift = better
        iterations += 1
    if np.isinf(gap):  # Stopped so early that the sparse Θ is not yet positive definite.
        theta = gradient / 2
        gap = _duality_gap(s, w, theta, bound)
    return Glasso(penalty, theta, w, iterations, gap, gap <= tolerance)


def largest_penalty(covariance: ArrayLike) -> float:
    """The penalty from which no edge is left."""
    return float(np.abs(np.triu(as_square(covariance), 1)).max())


def _checked(covariance: ArrayLike, lowest: float) -> Matrix:
    s = as_square(covariance)
    if len(s) > MAX_VARIABLES:
        raise ValueError(f"the graphical lasso takes up to {MAX_VARIABLES} variables, not {len(s)}")
    if lowest < 0:
        raise ValueError(f"the penalty cannot be negative, got {lowest}")
    if s.diagonal().min() <= 0:
        raise ValueError(f"variable {s.diagonal().argmin()} is constant")
    eigenvalues = np.linalg.eigvalsh(s)
    noise = NEGLIGIBLE * eigenvalues[-1]
    if largest_gap(s, s.T) > noise or eigenvalues[0] < -noise:
        raise ValueError("expected a covariance or correlation matrix")
    # W's smallest eigenvalue is of the order of ρ, and Newton's system squares its conditioning.
    least = 1e-5 * largest_penalty(s)
    if eigenvalues[0] < least and lowest < least:
        raise ValueError(
            f"the variables are dependent, or nearly, so a penalty of {lowest:g} is too small: "
            f"use more than about {least:.1e}"
        )
    return (s + s.T) / 2


def glasso_path(
    covariance: ArrayLike,
    penalties: ArrayLike,
    *,
    tolerance: float = 1e-9,
    max_iterations: int = 200,
) -> tuple[Glasso, ...]:
    """A fit for each penalty, in the order given, of a covariance or correlation matrix."""
    wanted = as_vector(penalties, np.size(penalties))
    s = _checked(covariance, wanted.min())
    # Each fit starts from the one before, beginning with the graph that has no edge. Scaling the
    # shift down with the penalty gives a blend of S and the last W, so it stays positive definite.
    shift, reached = np.diag(s.diagonal()) - s, largest_penalty(s)
    fits = {}
    for penalty in sorted(set(wanted.tolist()), reverse=True):
        while True:
            # A long jump is made in halvings: Newton's method is quick only from nearby.
            stage = max(penalty, reached / 2) if penalty else 0.0
            start = shift * (stage / reached) if stage < reached else shift
            fit = _solve(s, start, stage, tolerance, max_iterations)
            shift, reached = fit.covariance - s, min(stage, reached)
            if stage == penalty:
                break
        fits[penalty] = fit
    return tuple(fits[penalty] for penalty in wanted.tolist())


def glasso(covariance: ArrayLike, penalty: float) -> Glasso:
    """The fit for one penalty."""
    return glasso_path(covariance, [penalty])[0]
