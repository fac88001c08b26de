"""TeX to MathML Core."""

import re
from html import unescape

from math_core import LatexError, LatexToMathML

from planches.errors import unknown

_CONVERTER = LatexToMathML(fancy_error=False, macros={"T": r"^{\mathsf{T}}"})
_DECIMAL_COMMA = re.compile(r'(?<=\d)</mn><mo rspace="0">,</mo><mn>')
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
    try:
        html = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        offset, _, cause = str(error).partition(": ")
        if command := re.match(r'Unknown command "(\\.+)"', cause):
            cause = unknown("TeX command", command[1], (f"\\{name}" for name in _COMMON))
        else:
            cause = f"in the formula '{' '.join(tex.split())[:50]}': {cause}"
        raise ValueError(int(offset) if offset.isdigit() else 0, cause) from None
    return _DECIMAL_COMMA.sub(",", html)


def plain_text(html: str) -> str:
    """The characters of an HTML fragment, formulas included."""
    return unescape(re.sub(r"<[^>]*>", "", html))
