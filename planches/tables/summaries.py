"""Finds the rows that are no individuals: weights above a table, totals and means below."""

import re
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from .labels import plain

_WEIGHTS = re.compile(r"(coeff?(icient)?s?\.?|bareme|notee? sur|sur) ?:?")
_NEVER_A_NAME = re.compile(
    r"(moyennes?|mediane|ecart.type|variance|somme des)\b.*"
    r"|moy\.?|(class |overall )?(mean|average|median)|sum|std|totaux|minimum|maximum"
)
# Max is also a pupil, Total a company and Somme a département: the numbers must bear these out.
_STATISTICS = {
    r"(grand )?total\b.*|somme|ensemble\b.*": (np.nansum, np.nanmean),
    r"mini?\.?": (np.nanmin,),
    r"maxi?\.?": (np.nanmax,),
}


def opening_rows(labels: list[str]) -> list[int]:
    """The first rows, if they give the coefficients or the scale of a mark book."""
    return list(takewhile(lambda i: _WEIGHTS.fullmatch(plain(labels[i])), range(len(labels) - 1)))


def closing_rows(labels: list[str], values: NDArray[np.float64]) -> list[int]:
    """The last rows, if they are statistics of those above. Rows without a number are skipped."""
    named: list[int] = []
    for i in range(len(labels) - 1, 1, -1):
        if np.isnan(values[i]).all():
            continue
        name = plain(labels[i]).rstrip(" :")
        if not (_NEVER_A_NAME.fullmatch(name) or any(re.fullmatch(p, name) for p in _STATISTICS)):
            break
        named.insert(0, i)
    for start, first in enumerate(named):
        if all(_summarises(labels[i], values[i], values[:first]) for i in named[start:]):
            return named[start:]
    return []


def _summarises(label: str, row: NDArray[np.float64], above: NDArray[np.float64]) -> bool:
    name = plain(label).rstrip(" :")
    if _NEVER_A_NAME.fullmatch(name):
        return True
    known = ~np.isnan(row) & ~np.isnan(above).all(axis=0)
    row, above = row[known], above[:, known]
    rounding = np.where(row == np.round(row), 0.5, 0.05)
    tolerance = np.minimum(rounding, 0.25 * np.nanstd(above, axis=0)) + 1e-9 * np.abs(row)
    statistics = next(found for p, found in _STATISTICS.items() if re.fullmatch(p, name))
    matching = np.any([np.abs(row - f(above, axis=0)) <= tolerance for f in statistics], axis=0)
    return bool(2 * matching.sum() > len(row))
