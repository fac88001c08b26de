"""Tells numbers that name things from numbers that measure them."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from .. import words
from .evidence import Floats

_DAY = re.compile(r"(1[89]|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
_MONTH = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])")
_LIKE_A_CLASS = re.compile(r"\d\d?(?:[eE]\d\d?| ?[^\W\d_]{1,3} ?\d?)")  # 3e1, 3 A, 1 S2
_NUMBERED = 8  # From this many rows, 1, 2, 3… in the file's order is no measurement.

Cells = Callable[[], Sequence[str]]  # The first few, as typed. Most columns never need them.


def are_dates(name: str, values: Floats) -> bool:
    """Whether a column named as a date holds a spreadsheet's day numbers, or dates as 20010601."""
    return bool(words.DATE.fullmatch(name) and values.min() > 10_000)


def are_classes(cells: Sequence[str]) -> bool:
    """Whether these levels are like 3e1 and 3e2, or 3 A and 3 B, rather than 1e3 or 3 kg."""
    if not all(map(_LIKE_A_CLASS.fullmatch, cells)):
        return False
    suffixes = {re.sub(r"[\d ]", "", cell) for cell in cells}
    if suffixes <= {"e", "E"}:
        return any(cell[0] != "1" for cell in cells)
    return len(suffixes) > 1 and not any(
        suffix.islower() and suffix[0] != "e" for suffix in suffixes
    )


def are_identifiers(name: str, values: Floats, cells: Cells, leading: bool) -> bool:
    """Whether whole numbers are codes, wherever their column stands.

    Numbers alone cannot tell a student's number from an income: it takes a name or leading zeros.
    Less will do for a `leading` column, which comes before any measurement.
    """
    if words.IDENTIFIER.fullmatch(name):
        return True
    if leading and len(values) >= _NUMBERED and values[0] <= 1 and (np.diff(values) == 1).all():
        return True
    if words.MAYBE_IDENTIFIER.fullmatch(name) and len(np.unique(values)) == len(values):
        return leading or len({len(f"{value:.0f}") for value in (values.min(), values.max())}) == 1
    if values.max() < 100:
        return False
    typed = [re.sub(r"[ .]", "", cell) for cell in cells()]
    if len(set(map(len, typed))) != 1 or not all(map(str.isdigit, typed)) or len(typed[0]) < 4:
        return False
    return any(cell[0] == "0" for cell in typed) or bool(words.MAYBE_CODE.fullmatch(name))


def look_like_codes(values: Floats) -> bool:
    """Whether they are long, all different, and begin alike, as few measurements do."""
    low, high = values.min(), values.max()
    return bool(low > 1e6 and high - low < 0.1 * low and 4 < len(np.unique(values)) == len(values))


def open_with_identifiers(
    name: str, values: Floats, cells: Cells, others: Sequence[Floats]
) -> bool:
    """Whether the whole numbers of a table's first column name its rows: 1…n, years or dates.

    `name` is empty for a column without one. The order of the rows plays no part. Numbers that
    are merely distinct, or consecutive as heights in inches can be, are measurements.
    """
    ordered, typed = np.unique(values), cells()
    low, high, count = ordered[0], ordered[-1], len(ordered)
    if (words.YEAR.fullmatch(name) and low >= 1000) or all(map(_DAY.fullmatch, typed)):
        return True
    if count < len(values):
        return False
    if not name or all(map(_MONTH.fullmatch, typed)):
        return True
    # A numbering stays one after a few rows are deleted.
    if high - low + 1 <= count + count // 5 and (low <= 1 or low % 100 == 1 or low >= 1000):
        return not _could_be_marks(values, others)
    steps = np.diff(ordered)
    if low >= 1500 and high <= 2100 and count > 3 and np.mean(steps == np.median(steps)) > 0.6:
        return True
    if len(set(map(len, typed))) > 1 or not all(map(str.isdigit, typed)):
        return False
    padded = len(typed[0]) > 2 and any(cell.startswith("0") for cell in typed)
    return padded or bool(len(typed[0]) > 7 and count > 4 and high - low < 0.01 * low)


def _could_be_marks(values: Floats, others: Sequence[Floats]) -> bool:
    """Whether whole marks on the others' scale might have come out as 1…n by chance."""
    if len(values) > 20 or not others:
        return False
    pooled = np.concatenate(others)
    pooled = pooled[~np.isnan(pooled)]
    if (pooled % 1).any() or not 0 <= pooled.min() <= values.max() or pooled.max() > 100:
        return False
    orders = 1 if (np.diff(values) > 0).all() else math.factorial(len(values))
    return bool(orders / max(pooled.max(), values.max()) ** len(values) > 1e-6)
