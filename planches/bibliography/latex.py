"""A BibTeX field as plain text."""

import re
import unicodedata
from html import unescape

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from planches.locale import say

_KNOWN = get_default_latex_context_db()
_CONVERTER = LatexNodes2Text(_KNOWN, math_mode="text")
# Commands that only choose a font, and those whose first argument is not shown.
_SILENT = re.compile(
    r"\\(?:text(?:it|bf|sc|sf|tt|rm|sl|up|normal|superscript|subscript)|mkbib(?:emph|italic|bold)"
    r"|emph|mbox|em|it|bf|rm|sc|sl|tt|relax|protect|nocase|NoCaseChange)(?![a-zA-Z])\s*"
    r"|\\/|\\(?:href|noopsort)\{[^{}]*\}"
)
_MISSING = {"og": "« ", "fg": " »", "TeX": "TeX", "LaTeX": "LaTeX", "BibTeX": "BibTeX"}
_MISSING |= {"textless": "<", "textgreater": ">", "textbar": "|", "nobreakspace": "~"}
_QUOTED = re.compile(r"\\(?:enquote|mkbibquote)\{((?:[^{}]|\{[^{}]*\})*+)\}")
_SCRIPTS = {"^": "⁰¹²³⁴⁵⁶⁷⁸⁹", "_": "₀₁₂₃₄₅₆₇₈₉"}


def plain(typed: str) -> str:
    """Raises ValueError for a command that would be lost."""
    # Publishers leave HTML in their titles.
    text = re.sub(r"</?(?:i|b|em|scp|su[bp])>", "", typed)
    text = re.sub(r"\\?(&(?:amp|lt|gt|quot|#\d+);)", lambda found: unescape(found[1]), text)
    is_tex = re.search(r"[\\$~`]|--|''", text)
    text = _converted(text) if is_tex else re.sub("[{}]", "", text)
    return unicodedata.normalize("NFC", re.sub(r"[ \t\n]+", " ", text).strip())


def _converted(text: str) -> str:
    text = _QUOTED.sub(lambda found: say("text.quoted", text=found[1]), _SILENT.sub("", text))

    def command(found: re.Match[str]) -> str:
        if found[1] and found[1] not in _MISSING and not _KNOWN.get_macro_spec(found[1]):
            raise ValueError(f"the TeX command {found[0]} is unknown: write its text instead")
        # Unescaped, a percent sign would hide the rest of the field.
        return f"\\{found[2]}" if found[2] else _MISSING.get(found[1], found[0])

    text = re.sub(r"\\([a-zA-Z]+)|\\.|([%&#])", command, text)
    try:
        text = str(_CONVERTER.latex_to_text(text))
    except (RecursionError, LookupError, TypeError, AttributeError):
        raise ValueError("its TeX cannot be read: write its text instead") from None
    if "$" not in text and re.search(r"[\^_]\d", text):
        return re.sub(r"([\^_])(\d)(?![\w.])", lambda m: _SCRIPTS[m[1]][int(m[2])], text)
    return text
