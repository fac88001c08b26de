"""TeX to MathML Core."""

import re
from html import unescape

from math_core import LatexError, LatexToMathML

from planches.errors import unknown

# Stands for an equation's number, which depends on the rest of its page.
COUNTED = "<mtext data-counted>(∗)</mtext>"
_CONVERTER = LatexToMathML(fancy_error=False, macros={"T": r"^{\mathsf{T}}"})
_DECIMAL_COMMA = re.compile(r'(?<=\d)</mn><mo rspace="0">,</mo><mn>')
# math-core would print the length in `\\[2ex]`.
_ROW_GAP = re.compile(r"(?<=\\\\)\[ *-?[\d.]+ *[a-z]{2} *\]")
_ACCENTED = re.compile(
    r'<m(?:over|under)\b[^>]*>|(<mo stretchy="true">\u0332</mo>)?</m(over|under)>'
)
# WebKit would space the sign of X^+ as it does that of a sum.
_LONE_SIGN = re.compile(r"<mo>(?=[^<]*</mo></msu(?:b|p|bsup)>)")
_NUMBER = re.compile(r"<mtext>\(\d+\)</mtext>(?=</mtd></mtr>)")
# Only used to suggest a name: math-core knows many more, but does not list them.
_COMMON = """alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi
    pi rho sigma tau phi varphi chi psi omega Gamma Delta Theta Lambda Sigma Phi
    Omega frac dfrac tfrac sqrt sum prod int lim log exp sin cos tan det max min
    mathbf mathrm mathbb mathcal mathsf boldsymbol text operatorname hat bar
    tilde vec overline underbrace left right langle rangle cdot cdots ldots
    times approx neq leq geq in infty partial nabla top perp to mapsto quad
    qquad begin end""".split()


def mathml(tex: str, display: bool) -> str:
    """Raises ValueError with the offset of the mistake in `tex`, and its cause."""
    # TeX would drop the rest of the line as a comment.
    if percent := re.search(r"(?<=\d)(?: |\\,)?%" if display else r"(?<!\\)%", tex):
        raise ValueError(percent.start(), "in a formula, a percent sign is written \\%")
    source = _ROW_GAP.sub(lambda gap: " " * len(gap[0]), tex)
    try:
        html = _CONVERTER.convert_with_local_state(source, displaystyle=display)
    except LatexError as error:
        offset, _, cause = str(error).partition(": ")
        if command := re.match(r'Unknown command "(\\.+)"', cause):
            cause = unknown("TeX command", command[1], (f"\\{name}" for name in _COMMON))
        else:
            cause = f"in the formula '{' '.join(tex.split())[:50]}': {cause}"
        raise ValueError(int(offset) if offset.isdigit() else 0, cause) from None
    html = _LONE_SIGN.sub('<mo lspace="0" rspace="0">', html)
    return _DECIMAL_COMMA.sub(",", _ruled(_counted(html, source, display)))


def _counted(html: str, tex: str, display: bool) -> str:
    """Marks the numbers that the page must count: those that another equation would shift."""
    if not _NUMBER.search(html):
        return html
    _, later = _CONVERTER.convert_all([(r"\begin{equation}x\end{equation}", True), (tex, display)])
    shifted = iter(_NUMBER.findall(later))
    return _NUMBER.sub(lambda number: number[0] if number[0] == next(shifted) else COUNTED, html)


def _ruled(html: str) -> str:
    """Over- and underlines as rules. As stretched glyphs, each browser gives them another width."""
    pieces: list[str] = []
    opened, end = [], 0
    for tag in _ACCENTED.finditer(html):
        pieces += [html[end : tag.start()], tag[0]]
        end = tag.end()
        if not tag[2]:
            opened.append(len(pieces) - 1)
            continue
        start = opened.pop()
        if tag[1]:
            pieces[start] = f'<menclose notation="{"top" if tag[2] == "over" else "bottom"}">'
            pieces[-1] = "</menclose>"
    return "".join(pieces) + html[end:]


def plain_text(html: str) -> str:
    """The characters of an HTML fragment, formulas included."""
    return unescape(re.sub(r"<[^>]*>", "", html))
