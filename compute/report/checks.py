"""The tolerance of a report's two-route checks."""

from planches.plate import Check, Numbers

from .factorial import Factorial


def check(study: Factorial, first: Numbers, second: Numbers) -> Check:
    """Two routes to numbers of size 1. Each loses the digits that the smallest axis costs."""
    variances = study.fit.variances
    return Check(first, second, 1e-9 + 1e-12 * variances[0] / variances[-1])
