"""The words, numbers and typography of what planches writes. Each language is one file, here.

Code holds keys, and no word of any language: `say("script.copied")`.
"""

from planches.locale.language import Locale, load
from planches.locale.numbers import FORMAT, FORMAT_HELP, Shown

__all__ = [
    "FORMAT",
    "FORMAT_HELP",
    "Locale",
    "Shown",
    "current",
    "load",
    "number",
    "say",
    "script_json",
    "show",
    "typeset",
]


def current() -> Locale:
    """The language being written. All that follows asks here, at each call."""
    return load("fr")


def say(key: str, /, **values: Shown) -> str:
    """The words at `key`, with `values` in their places. `count` chooses a plural form."""
    return current().say(key, **values)


def number(value: float, spec: str = "") -> str:
    """`value` in the format `spec`. With none, three significant digits."""
    return current().numbers.number(value, spec)


def show(value: Shown, spec: str = "") -> str:
    """A number, a text, a list or a matrix (one aligned line per row)."""
    return current().numbers.show(value, spec)


def typeset(html: str) -> str:
    """No-break spaces, apostrophes and quotation marks, outside tags, code and addresses."""
    return current().typography.typeset(html)


def script_json() -> str:
    """The language's code, number symbols and words for the page's script, as JSON."""
    return current().script_json()
