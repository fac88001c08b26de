"""French numbers and typography. `static/js/format.js` writes numbers the same way."""

import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal

NBSP = "\u00a0"
THIN = "\u202f"
FORMAT = re.compile(r"(\+?)(?:\.(\d\d?)([feg%])|(d))?")
FORMAT_HELP = "use d, .2f, .1%, .1e or .3g, after an optional +"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Ties go away from zero, as at school and as in JavaScript.
_EXACT = Context(prec=500, rounding=ROUND_HALF_UP)

Shown = float | str | None | Sequence["Shown"]


def number(value: float, spec: str = "") -> str:
    """`value` in French: −1,25; 62,3 %; 3,1 × 10⁻¹⁵. With no `spec`, three significant digits."""
    match = FORMAT.fullmatch(spec)
    if not match:
        raise ValueError(f"unknown number format '{spec}': {FORMAT_HELP}")
    if math.isnan(value):
        return "—"
    kind, digits = match[3] or "f", int(match[2] or 0)
    if not (match[3] or match[4]) and not float(value).is_integer():
        kind, digits = "g", 3
    size = abs(float(value))
    if math.isinf(size):
        body = "∞"
    elif kind == "%":
        body = _fixed(size * 100, digits) + THIN + "%"
    elif kind == "f":
        body = _fixed(size, digits)
    else:
        body = _significant(size, digits + 1 if kind == "e" else max(digits, 1), kind == "e")
    if not re.search("[1-9∞]", body):
        return body
    return ("−" if value < 0 else match[1]) + body


def _fixed(size: float, digits: int) -> str:
    rounded = _EXACT.quantize(Decimal(size), Decimal(1).scaleb(-digits))
    return f"{rounded:,f}".replace(",", THIN).replace(".", ",")


def _significant(size: float, digits: int, scientific: bool) -> str:
    if size == 0:
        return "0"
    rounded = Context(prec=digits, rounding=ROUND_HALF_UP).plus(Decimal(size))
    power = rounded.adjusted()
    if not scientific and -4 <= power < 6:
        return _fixed(size, max(0, digits - 1 - power))
    mantissa = f"{rounded.scaleb(-power):.{digits - 1}f}".replace(".", ",")
    return f"{mantissa}{NBSP}×{NBSP}10{str(power).translate(_SUPERSCRIPTS)}"


def show(value: Shown, spec: str = "") -> str:
    """A number, a text, a list (joined by semicolons) or a matrix (one aligned line per row)."""
    if isinstance(value, str):
        return value
    if not isinstance(value, Sequence):
        return number(math.nan if value is None else value, spec)
    rows = [row for row in value if isinstance(row, list)]
    if not rows:
        return f"{THIN}; ".join(show(item, spec) for item in value)
    cells = [[show(item, spec) for item in row] for row in rows]
    width = max((len(cell) for row in cells for cell in row), default=0)
    return "\n".join("  ".join(cell.rjust(width) for cell in row) for row in cells)


_KEPT = re.compile(
    r"<(pre|code|kbd|script|style|math|svg)\b.*?</\1>|<[^>]*>|&#?\w+;"
    r"|(?:https?://|www\.)[^\s<]*[^\s<.,;:!?»)]",
    re.DOTALL,
)
_HOLE = "\ue002"
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("'", "’"),
        (r"\.\.\.", "…"),
        (r'(?<![\w"])"([^"]+)"', r"«\1»"),
        (r"«\s*", "«" + NBSP),
        (r"(?<!\s)\s*»", NBSP + "»"),
        (r"(?<=\S)\s+(?=[;!?])", THIN),
        (r"(?<=\S)\s+(?=:)", NBSP),
        (rf"(?<=[\w»)\ue001{_HOLE}])(?=[;!?]+(?:[\s{_HOLE}]|$))", THIN),
        (rf"(?<=[\w»)\ue001{_HOLE}])(?=:(?:[\s{_HOLE}]|$))", NBSP),
        (r"(?<=[\d\ue001]) (?=%)|(?<=\d) (?=\d{3}\b)", THIN),
        (r"(?<=[\d\ue001]) × (?=[\d\ue000])", f"{NBSP}×{NBSP}"),
    ]
]


def typeset(html: str) -> str:
    """No-break spaces, curly apostrophes and guillemets, outside tags, code and addresses."""
    kept = (match[0] for match in _KEPT.finditer(html))
    prose = _KEPT.sub(_HOLE, html)
    for pattern, replacement in _RULES:
        prose = pattern.sub(replacement, prose)
    return re.sub(_HOLE, lambda _: next(kept, ""), prose)
