"""The maths font, cut down to the glyphs that one page uses. Android has none of its own."""

import base64
import io
import re
import unicodedata
from html import unescape

_ACCENTS = "ˆ¯˜˙¨ˇ˘´`˚\u20d6\u20d7"
# An equation's tag may be a formula inside the formula.
FORMULA = re.compile(r"(?s)<math\b(?:[^<]++|<math\b.*?</math>|<(?!/math>))*+</math>")
_PRIMES = "′″‴"


def characters(html: str) -> str:
    """Those that the page's formulas show, sorted."""
    formulas = "".join(FORMULA.findall(html))
    if not formulas:
        return ""
    used = set(unescape(re.sub(r"<[^>]*>", "", formulas)))
    # Browsers set a one-letter identifier in its mathematical italic form, and add some signs.
    used |= {_italic(letter) for letter in set(re.findall(r"<mi>(.)</mi>", formulas))}
    used |= set("√" if "<msqrt" in formulas or "<mroot" in formulas else "")
    used |= set("\u0302\u0303\u0304\u0305\u0307" if "accent" in formulas else "")
    return "".join(sorted(used | set(" −0123456789")))


def _italic(letter: str) -> str:
    special = {"h": "ℎ", "ϵ": "𝜖", "ϑ": "𝜗", "ϕ": "𝜙", "ϱ": "𝜚", "ϖ": "𝜛", "∂": "𝜕", "∇": "𝛻"}
    name = re.sub(
        r"(LATIN|GREEK) (\w+) LETTER", r"MATHEMATICAL ITALIC \2", unicodedata.name(letter, "")
    )
    try:
        return special.get(letter) or unicodedata.lookup(name)
    except KeyError:
        return letter


def subset(font: bytes, wanted: str, compress: bool) -> str:
    """The font in base 64, with only `wanted` and their stretched and small variants."""
    import uharfbuzz as hb

    plan = hb.SubsetInput()
    plan.unicode_set.update(map(ord, wanted))
    plan.flags = hb.SubsetFlags.NO_HINTING
    data = hb.subset(hb.Face(font), plan).blob.data
    if set(wanted) & set(_ACCENTS + _PRIMES):
        data = _lowered(data)
    if compress:
        from fontTools.ttLib import woff2

        woff2.compress(io.BytesIO(data), packed := io.BytesIO())
        data = packed.getvalue()
    return base64.b64encode(data).decode()


def _lowered(data: bytes) -> bytes:
    """The font with its accents and primes on the baseline.

    They are drawn already raised, as for text. A formula raises primes again, and WebKit accents.
    """
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data), recalcTimestamp=False)
    if "glyf" not in font:  # A site's own font, with outlines of another kind.
        return data
    glyphs, metrics, shapes = font["glyf"], font["hmtx"], font.getGlyphSet()
    for code, name in font.getBestCmap().items():
        if chr(code) not in _ACCENTS + _PRIMES:
            continue
        old, (advance, _), scale = glyphs[name], metrics[name], 1.5 if chr(code) in _PRIMES else 1
        # Centred too: an accent of no width hangs to the left, where Chromium leaves it.
        x = scale * (advance - old.xMin - old.xMax) / 2
        y = 0.09 * font["head"].unitsPerEm - scale * old.yMin
        shapes[name].draw(outline := DecomposingRecordingPen(shapes))
        outline.replay(TransformPen(pen := TTGlyphPen(None), (scale, 0, 0, scale, x, y)))
        glyphs[name] = pen.glyph()
        metrics[name] = round(scale * advance), round(scale * old.xMin + x)
    font.save(result := io.BytesIO())
    return result.getvalue()
