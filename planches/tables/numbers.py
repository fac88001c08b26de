"""Numbers as people write them: decimal commas, grouped digits, units, and marks of absence."""

import math
import re
import struct
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

Cell = str | float  # A workbook stores most numbers as numbers.

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "nd", "n/d", "n.d.", "nc", "n.c."}
    | {"abs", "abs.", "absent", "absente", "disp", "disp.", "dispensé", "dispensée", "non noté"}
    | {"-", "--", "–", "—", "?", ".", "..", "...", "…", "\\n", "missing", "manquant"}
    | {"inapte", "excusé", "excusée", "non rendu", "non évalué", "défaillant", "inconnu", "exempt"}
    | {"excused", "unknown", "fehlt", "krank", "ausente", "assente", "falta", "afwezig", "/"}
)
# A spreadsheet's errors, which it translates: #DIV/0!, #NOM?, #¡VALOR!, #NV, Err:502, ####.
_ERROR = re.compile(r"#[¡¿]?[^\W\d_][\w/ ]{1,15}[!?]?|#{3,}|(?:Err|Fehler) ?: ?\d{3}")
# ABJ, DNF, k.A., s/o. Not what may be a number: OO, XII, INF.
_ABBREVIATION = re.compile(r"(?![OILSVX]+$|INF$)[A-Z]{2,4}|[A-Za-z]{1,2}[./] ?[A-Za-z]{1,2}\.?")
_AS_NAN = {form: "nan" for mark in MISSING for form in (mark, mark.upper(), mark.title())}

_NUMBER = re.compile(
    r"""
    (?P<sign>[-+]?)\ ?(?P<currency>[$€£¥]?)\ ?(?P<late_sign>-?)
    (?P<digits>[.,]?\d(?:[\d.,]|[\ '’](?=\d{3}))*)
    (?P<exponent>[eE][-+]?\d+)?
    (?P<unit>\ ?(?:[%‰$€£¥]|°[CF]?|/\ ?(?:10|20|100)|h|min)|\ [^\W\d_][^\s\d]{0,7})?
    """,
    re.VERBOSE,
)
_SECONDS = r"\d\d?(?:[.,]\d+)?"
_DURATIONS = [
    re.compile(rf"(?:(?P<h>\d+):(?=\d\d?:))?(?P<m>\d+):(?P<s>(?=[0-5]\d){_SECONDS})"),
    re.compile(
        rf"(?P<h>\d+) ?h ?(?P<m>[0-5]?\d) ?(?:(?:min|mn|m|['’′]) ?(?:(?P<s>{_SECONDS}) ?s?)?)?"
    ),
    re.compile(rf"(?P<h>)(?P<m>\d+) ?(?:min|mn|['’′]) ?(?P<s>{_SECONDS}) ?(?:s|sec|[\"”″]|'')?"),
]
_PLAIN = re.compile(r"\d*(?P<mark>[.,]?)\d*")
_GROUPED = re.compile(
    r"[1-9]\d{0,2}(?P<group>[ '’.,])(?:\d{2,3}(?P=group))*\d{3}(?:(?!(?P=group))(?P<mark>[.,])\d*)?"
)
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_ALL_EITHER = re.compile(r"(?:-?+[1-9][0-9]{0,2}+[.,][0-9][0-9][0-9]\0)*+")
# A cell whose mark can only be decimal.
_PROOF = re.compile(rf"\0(?!\s*{_EITHER.pattern}\s*\0)[^\0]*?(?:\d[.,]|[.,]\d)")
# What is no part of a number becomes x, so that JSON cannot take it for anything else.
_FOREIGN = bytes(set(range(256)) - set(b"0123456789.,-+eE\0"))
_AS_JSON = bytes.maketrans(b"\0," + _FOREIGN, b",." + b"x" * len(_FOREIGN))
_TYPOGRAPHY = str.maketrans("−–\u00a0\u202f\u2009．，", "--   .,", "\u200b\ufeff\u200e\u200f")


class Number(NamedTuple):
    """One cell. If `doubtful`, as 1,234 is, `mark` was taken as decimal but may group digits."""

    value: float
    mark: str = ""
    doubtful: bool = False
    unit: str = ""
    duration: bool = False  # Typed in hours, minutes and seconds; `value` is in seconds.


@dataclass(frozen=True)
class Numbers:
    """A column read as numbers, with NaN where a cell is missing or `unread`."""

    values: NDArray[np.float64]
    marks: set[str] = field(default_factory=set)  # The decimal marks that some cell proves.
    doubtful: dict[str, list[int]] = field(default_factory=dict)  # Rows, by mark.
    unread: list[int] = field(default_factory=list)
    durations: bool = False


def shown(cell: Cell) -> str:
    """A cell as its author sees it, on one line."""
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", " ".join(cell.split()).strip("\ufeff\u200b"))
    return f"{cell:.15g}"


def _plain(cell: str) -> str:
    return (cell if cell.isascii() else cell.translate(_TYPOGRAPHY)).strip()


def is_missing(cell: Cell) -> bool:
    """Whether the cell is empty, or says that there is no value."""
    if not isinstance(cell, str):
        return False
    text = _plain(cell)
    return text.lower() in MISSING or (text[0] in "#EF" and bool(_ERROR.fullmatch(text)))


def is_abbreviation(cell: Cell) -> bool:
    """Whether, among numbers, this cell can only be a code for why there is none."""
    return isinstance(cell, str) and bool(_ABBREVIATION.fullmatch(_plain(cell)))


def is_number(cell: Cell) -> bool:
    """Whether the cell holds a number, with at most a symbol beside it."""
    number = parse(cell)
    return number is not None and (number.duration or not number.unit[:1].isalpha())


def parse(cell: Cell) -> Number | None:
    """The finite number in a cell, or None."""
    if not isinstance(cell, str):
        return Number(cell) if math.isfinite(cell) else None
    if cell[:1].isalpha():  # Spares a column of names all that follows.
        return None
    # A spreadsheet keeps a number as text behind an apostrophe, or as ="12".
    text = _plain(cell).removeprefix("'")
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    # Accountants write a negative number as (7) or 7-.
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    if not (found := _NUMBER.fullmatch(text)):
        return _duration(text)
    digits, exponent = found["digits"], found["exponent"] or ""
    doubtful = not exponent and bool(_EITHER.fullmatch(digits))
    if plain := _PLAIN.fullmatch(digits):
        mark = plain["mark"]
    elif grouped := _GROUPED.fullmatch(digits):
        mark = grouped["mark"] or {",": ".", ".": ","}.get(grouped["group"], "")
        digits = digits.replace(grouped["group"], "")
    else:
        return None
    value = float(digits.replace(",", ".") + exponent)
    sign = -1 if "-" in (found["sign"], found["late_sign"]) else 1
    unit = found["currency"] + (found["unit"] or "").replace(" ", "")
    return Number(sign * value, mark, doubtful, unit) if math.isfinite(value) else None


def _duration(text: str) -> Number | None:
    for pattern in _DURATIONS:
        if found := pattern.fullmatch(text):
            h, m, s = (float((found[part] or "0").replace(",", ".")) for part in "hms")
            return Number(3600 * h + 60 * m + s, unit="s", duration=True)
    return None


def read_plain(text: str) -> Numbers | None:
    """A quick reading of a column with one decimal mark and no grouped digits, else None.

    `text` is its cells, joined by NUL.
    """
    for symbol in "%€":
        if symbol in text and all(cell.endswith(symbol) or not cell for cell in text.split("\0")):
            text = f"{text}\0".replace(f"{symbol}\0", "\0")[:-1]
    marks = [mark for mark in ".," if mark in text]
    if len(marks) > 1 or "_" in text:  # `float` takes 1_000 for a number.
        return None
    values = _floats(text)
    if values is None or np.isinf(values).any():
        return None
    if not marks:
        return Numbers(values)
    if _ALL_EITHER.fullmatch(f"{text}\0"):
        return Numbers(values, doubtful={marks[0]: list(range(len(values)))})
    if _PROOF.search(f"\0{text}\0"):
        return Numbers(values, set(marks))
    marked = ~np.isnan(values) & [marks[0] in cell for cell in text.split("\0")]
    rows = np.flatnonzero(marked).tolist()
    return Numbers(values, doubtful={marks[0]: rows} if rows else {})


def _floats(text: str) -> NDArray[np.float64] | None:
    # Most columns are also a JSON list, which is read three times as fast.
    with suppress(ValueError):
        if listed := orjson.loads(b"[%s]" % text.encode().translate(_AS_JSON)):
            # Twice as quick as np.fromiter; the bytearray makes the result writable.
            return np.frombuffer(bytearray(struct.pack(f"{len(listed)}d", *listed)))
    cells = text.replace(",", ".").split("\0")
    for attempt in (cells, map(_AS_NAN.get, cells, cells)):
        with suppress(ValueError):
            return np.fromiter(map(float, attempt), np.float64, len(cells))
    return None


def _in_seconds(number: Number) -> Number:
    factor = {"h": 3600, "min": 60, "mn": 60}.get(number.unit)
    return number._replace(value=factor * number.value, unit="s") if factor else number


def read_any(cells: Sequence[Cell]) -> Numbers:
    """A column read cell by cell. A number in another unit than the usual one is left unread."""
    parsed = {cell: parse(cell) for cell in set(cells)}
    numbers = [parsed[cell] for cell in cells]
    durations = any(number and number.duration for number in parsed.values())
    if durations:  # Beside 1 h 30, there will be 2 h and 45 min.
        numbers = [number and _in_seconds(number) for number in numbers]
    units = Counter(number.unit for number in numbers if number)
    unit = next((unit for unit, _ in units.most_common() if unit), "")
    bare = [abs(number.value) for number in numbers if number and not number.unit]
    # Beside 12 %, 0.13 may mean 13 %. And a word after one number in many is no unit.
    if bare and (max(bare) < 1 if unit == "%" else unit[:1].isalpha() and units[unit] < len(bare)):
        unit = ""
    column = Numbers(np.full(len(cells), np.nan), durations=durations and unit == "s")
    for row, number in enumerate(numbers):
        if number and number.unit in ("", unit):
            column.values[row] = number.value
            if number.doubtful:
                column.doubtful.setdefault(number.mark, []).append(row)
            elif number.mark:
                column.marks.add(number.mark)
        elif not is_missing(cells[row]):
            column.unread.append(row)
    return column
