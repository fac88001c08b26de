"""A formula on one line of plain text. Its bare characters would mislead: x² is not x2."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element, ParseError, fromstring

from planches.site.assets.fonts import FORMULA

_OMITTED = "[…]"
_RAISED = dict(zip("0123456789+−n′T𝖳⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ′ᵀᵀᵀ", strict=True))
_LOWERED = dict(zip("0123456789ijknp", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₚ", strict=True))
_ACCENTS = {"ˆ": "\u0302", "^": "\u0302", "¯": "\u0304", "˜": "\u0303", "~": "\u0303"}


def linear(html: str) -> str:
    """The HTML with text for each short formula, and a mark of omission for the others."""
    return FORMULA.sub(lambda found: escape(_formula(found[0])), html)


def _formula(mathml: str) -> str:
    if 'display="block"' in mathml or len(mathml) > 2000:
        return f" {_OMITTED} "
    try:
        named = re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), mathml)
        return _written(fromstring(named))
    except (ParseError, LookupError):
        return _OMITTED


def _written(element: Element) -> str:
    """Raises LookupError for what one line cannot show."""
    if element.tag in ("mi", "mn", "mo", "mtext"):
        text = "".join(element.itertext()).replace("\u2061", " ").strip("\u2062\u2063")
        return f" {text} " if element.tag == "mo" and text in set("=≠≈<>≤≥∈") else text
    parts = [_written(child) for child in element]
    match element.tag:
        case "math" | "mrow" | "mstyle" | "mspace" | "mpadded":
            return "".join(parts)
        case "msub" | "msubsup":
            below = parts[0] + _script(parts[1], "_", _LOWERED)
            return below + "".join(_script(part, "^", _RAISED) for part in parts[2:])
        case "msup":
            return parts[0] + _script(parts[1], "^", _RAISED)
        case "mfrac" if "linethickness" not in element.attrib:
            return f"({_grouped(parts[0])}/{_grouped(parts[1])})"
        case "msqrt":
            return "√" + _grouped("".join(parts))
        case "mover" if len(parts[0]) == 1:
            return parts[0] + _ACCENTS[parts[1]]
    raise LookupError(element.tag)


def _script(text: str, sign: str, small: dict[str, str]) -> str:
    return "".join(map(small.__getitem__, text)) if {*text} <= {*small} else sign + _grouped(text)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdigit() else f"({text})"
