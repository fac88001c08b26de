"""Numbers, written with a language's symbols. The page's script writes them the same way."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

FORMAT = re.compile(r"(\+?)(?:\.(\d\d?)([feg%])|(d))?")
FORMAT_HELP = "use d, .2f, .1%, .1e or .3g, after an optional +"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Ties go away from zero, as at school and as in JavaScript.
_EXACT = Context(prec=500, rounding=ROUND_HALF_UP)

Shown = float | str | None | Sequence["Shown"]


@dataclass(frozen=True)
class Numbers:
    """The `[numbers]` table of a language's file."""

    decimal: str
    group: str
    minus: str
    percent: str
    times: str
    missing: str
    separator: str

    def number(self, value: float, spec: str = "") -> str:
        """`value` in the format `spec`. With none, three significant digits."""
        match = FORMAT.fullmatch(spec)
        if not match:
            raise ValueError(f"unknown number format '{spec}': {FORMAT_HELP}")
        if math.isnan(value):
            return self.missing
        kind, digits = match[3] or "f", int(match[2] or 0)
        if not (match[3] or match[4]) and not float(value).is_integer():
            kind, digits = "g", 3
        size = abs(float(value))
        if math.isinf(size):
            body = "∞"
        elif kind == "%":
            body = self._fixed(size * 100, digits) + self.percent
        elif kind == "f":
            body = self._fixed(size, digits)
        else:
            digits = digits + 1 if kind == "e" else max(digits, 1)
            body = self._significant(size, digits, kind == "e")
        if not re.search("[1-9∞]", body):
            return body
        return (self.minus if value < 0 else match[1]) + body

    def show(self, value: Shown, spec: str = "") -> str:
        """A number, a text, a list or a matrix (one aligned line per row)."""
        if isinstance(value, str):
            return value
        if not isinstance(value, Sequence):
            return self.number(math.nan if value is None else value, spec)
        rows = [row for row in value if isinstance(row, list)]
        if not rows:
            return self.separator.join(self.show(item, spec) for item in value)
        cells = [[self.show(item, spec) for item in row] for row in rows]
        width = max((len(cell) for row in cells for cell in row), default=0)
        return "\n".join("  ".join(cell.rjust(width) for cell in row) for row in cells)

    def _fixed(self, size: float, digits: int) -> str:
        rounded = _EXACT.quantize(Decimal(size), Decimal(1).scaleb(-digits))
        whole, point, decimals = f"{rounded:,f}".partition(".")
        return whole.replace(",", self.group) + (point and self.decimal) + decimals

    def _significant(self, size: float, digits: int, scientific: bool) -> str:
        if size == 0:
            return "0"
        rounded = Context(prec=digits, rounding=ROUND_HALF_UP).plus(Decimal(size))
        power = rounded.adjusted()
        if not scientific and -4 <= power < 6:
            return self._fixed(size, max(0, digits - 1 - power))
        mantissa = f"{rounded.scaleb(-power):.{digits - 1}f}".replace(".", self.decimal)
        return f"{mantissa}{self.times}10{str(power).translate(_SUPERSCRIPTS)}"
