"""Tells a column of identifiers from a column of measurements."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

# Matched against the whole name, in lower case and without accents.
_TIME = re.compile(r"(annee|an|year|yr|date|millesime|saison|season|periode|period)s?")
_SUBJECT = re.compile(r"(.*[ _.-])?(id|identifiant|identifier|matricule)([ _.-].*)?|sujet|subject")
# These count only above distinct numbers: NO is also a gas, and an index may be of prices.
_IDENTIFIER = re.compile(
    r"(n ?[°o]|num|numero|code)\.?([ _].*)?|.*[ _]code|#|unnamed: 0|index|label|row ?names?|row"
    r"|ligne|obs|observation|individu|patient|eleve|etudiant|student|dossard|nom|name"
    r"|sample|echantillon|case|departement|insee"
)
_DAY = re.compile(r"(1[89]|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
_MONTH = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])")


def plain(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def are_dates(name: str, values: NDArray[np.float64]) -> bool:
    """Whether a column named as a date holds a spreadsheet's day numbers, or dates as 20010601."""
    if not re.match(r"date\b", plain(name).replace("_", " ")):
        return False
    return bool(np.fmin.reduce(values) > 10_000)


def are_identifiers(name: str, cells: list[str], values: NDArray[np.float64]) -> bool:
    """Whether whole numbers name the rows: 1…n, years, dates as 20010601, or codes.

    `name` is empty for a column without one. The order of the rows plays no part. Whole
    numbers that are merely distinct, or consecutive as heights in inches can be, are measurements.
    """
    if len(values) < 2 or values.min() < 0:
        return False
    ordered = np.unique(values)
    low, high, count = ordered[0], ordered[-1], len(ordered)
    distinct = count == len(values)
    words = plain(re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", name))  # PassengerId
    if _TIME.fullmatch(words) and low >= 1000:
        return True
    if _SUBJECT.fullmatch(words) or all(map(_DAY.fullmatch, cells)):
        return True
    if not distinct:
        return False
    if not name or _IDENTIFIER.fullmatch(words) or all(map(_MONTH.fullmatch, cells)):
        return True
    steps = np.diff(ordered)
    # A numbering stays one after a few rows are deleted.
    nearly_consecutive = high - low + 1 <= count + count // 5
    if nearly_consecutive and (low <= 1 or low % 100 == 1 or low >= 1000):
        return True
    if low >= 1500 and high <= 2100 and count > 2 and np.mean(steps == np.median(steps)) > 0.6:
        return True
    if len(set(map(len, cells))) > 1 or not all(map(str.isdigit, cells)):
        return False
    padded = len(cells[0]) > 2 and any(cell.startswith("0") for cell in cells)
    return padded or bool(len(cells[0]) > 7 and count > 4 and high - low < 0.01 * low)
