"""The tolerance of a report's two-route checks."""

from planches.plate import Check, Numbers

from ..maths.decomposition import Decomposition
from .factorial import Factorial


def check(study: Factorial, first: Numbers, second: Numbers) -> Check:
    """Two routes to numbers of size 1. Each loses the digits that the smallest axis costs."""
    return Check(first, second, _tolerance(study.fit))


def check_inverse(reduced: Decomposition, first: Numbers, second: Numbers) -> Check:
    """The same for what comes from R⁻¹, whose axes are those of the scaled table."""
    return Check(first, second, _tolerance(reduced))


def _tolerance(fit: Decomposition) -> float:
    return float(1e-9 + 1e-12 * fit.variances[0] / fit.variances[-1])
