"""Numbers in a report: no share rounded to nothing or to all, no count with decimals."""

import numpy as np
from numpy.typing import ArrayLike

from planches.locale import number

from ..maths.arrays import Array, Mask

_ROUNDING = 1e-13  # of a number's scale
_LONGEST_WHOLE = 1e9


def share(value: float, digits: int = 1) -> str:
    """« 62,3 % ». Only nothing is « 0 % », and only the whole is « 100 % »."""
    step = 0.01 / 10**digits
    for end, sign, near in ((0, "<", step), (1, ">", 1 - step)):
        if abs(value - end) < _ROUNDING:
            return number(end, ".0%")
        if abs(value - end) <= step / 2:
            sign, near = (">", -step) if value < 0 else (sign, near)
            return f"{sign}\u00a0{number(near, f'.{digits}%')}"
    return number(value, f".{digits}%")


def shares(values: ArrayLike, digits: int = 1) -> list[str]:
    return [share(value, digits) for value in np.ravel(values)]


def share_format(values: ArrayLike) -> str:
    """For a table's column: enough decimals that no share is rounded to nothing or to all."""
    margins = np.minimum(np.abs(values), np.abs(np.subtract(1, values)))
    least = margins[margins >= _ROUNDING].min(initial=1)
    return f".{max(1, int(np.ceil(-np.log10(200 * least) + 1e-9)))}%"


def cleaned(values: ArrayLike, scale: ArrayLike) -> Array:
    """Computed values without their rounding noise, which would make 0 read 3 × 10⁻¹⁶."""
    whole = np.round(values)  # type: ignore[arg-type]
    noise = np.abs(np.subtract(values, whole)) < 100 * _ROUNDING * np.minimum(scale, 1e6)
    return np.where(noise, whole, values).astype(float)


def _whole(values: Array) -> Mask:
    return np.asarray((values == values.round()) & (np.abs(values) < _LONGEST_WHOLE))


def measures(values: ArrayLike) -> list[str]:
    """Values in their column's unit: whole numbers as they are, others to four digits at most."""
    flat = np.ravel(values).astype(float)
    pairs = zip(flat, _whole(flat), strict=True)
    return [number(x, "d") if whole else shortest(x, 4) for x, whole in pairs]


def coefficient(r: float) -> str:
    """A correlation, with one digit at least."""
    return number(r, ".2f" if abs(r) > 0.005 else ".1g")


def measure_format(values: Array) -> str:
    """The same for a table's column, which has one format: the default keeps 4 from being 4,000."""
    small = np.abs(values[_whole(values)]) < 1000
    return "" if small.any() and np.nanmax(np.abs(values)) < _LONGEST_WHOLE else ".4g"


def shortest(value: float, digits: int) -> str:
    """To `digits` significant digits, less the final zeros."""
    mantissa = f"{abs(value):.{digits - 1}e}".partition("e")[0]
    return number(value, f".{max(1, len(mantissa.replace('.', '').rstrip('0')))}g")
