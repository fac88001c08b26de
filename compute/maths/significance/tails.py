"""Tails of the χ² and normal laws. scipy has them, but no build for a browser's Python."""

import math
from statistics import NormalDist

_PRECISION = 1e-16
_TINY = 1e-300


def normal_bound(risk: float) -> float:
    """The size that a standard normal value passes, on either side, with this probability."""
    return -NormalDist().inv_cdf(risk / 2)


def chi2_tail(value: float, freedom: float) -> float:
    """P(χ² > value): the regularised upper incomplete gamma function (DLMF 8.7.1 and 8.9.2)."""
    a, x = freedom / 2, value / 2
    if x <= 0:
        return 1
    factor = math.exp(a * math.log(x) - x - math.lgamma(a))
    if x < a + 1:
        term = total = 1 / a
        while term > _PRECISION * total:
            a += 1
            term *= x / a
            total += term
        return 1 - factor * total
    # The continued fraction, through the ratios of its successive numerators and denominators.
    base = x + 1 - a
    fraction, upper, lower, step, k = base, base, 0.0, 0.0, 0
    while abs(step - 1) > 4 * _PRECISION:
        k += 1
        above, below = k * (a - k), base + 2 * k
        upper = below + above / upper or _TINY
        lower = 1 / (below + above * lower or _TINY)
        fraction *= (step := upper * lower)
    return factor / fraction
