"""TeX to MathML Core."""

import re
import threading
from bisect import bisect_right
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from html import unescape
from itertools import accumulate

from math_core import LatexError, LatexToMathML

from planches.errors import unknown
from planches.markup.tex.colours import STYLE, Colour, numbered, painted
from planches.markup.tex.dialect import REFERENCES, rewritten, text
from planches.markup.tex.macros import Macros, bundled
from planches.markup.tex.rows import Row, with_numbers
from planches.markup.tex.tokens import TexError, Token, check_size, made, spelt, tokens
from planches.markup.tree import label_of

_CONVERTER = LatexToMathML(
    fancy_error=False,
    macros={"T": r"^{\mathsf{T}}"},
    allow_unreliable_rendering=True,  # for \widetilde
    max_expansions=10**5,
)
# math-core calls itself at each level, even without braces, and a full stack ends the process.
_SHORT, _STACK = 300, 2**27  # characters that any stack can take; bytes for a longer formula
_MARK = re.compile(r"(?<=<mtext>)planches-row-(\d+)(?=</mtext></mtd></mtr>)")
_DECIMAL_COMMA = re.compile(r'(?<=\d)</mn><mo rspace="0">,</mo><mn>')
_ACCENTED = re.compile(
    r'<m(?:over|under)\b[^>]*>|(<mo stretchy="true">\u0332</mo>)?</m(over|under)>'
)
# WebKit would space the sign of X^+ as it does that of a sum.
_LONE_SIGN = re.compile(r"<mo>(?=[^<]*</mo></msu(?:b|p|bsup)>)")
# Only used to suggest a name: math-core knows many more, but does not list them.
_COMMON = """alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi
    pi rho sigma tau phi varphi chi psi omega Gamma Delta Theta Lambda Sigma Phi
    Omega frac dfrac tfrac sqrt sum prod int lim log exp sin cos tan det max min
    mathbf mathrm mathbb mathcal mathsf boldsymbol text operatorname hat bar
    tilde vec overline underbrace left right langle rangle cdot cdots ldots
    times approx neq leq geq in infty partial nabla top perp to mapsto quad
    qquad begin end""".split()


@dataclass
class Scope:
    """What a formula shares with its page. `slot` takes a kind, a target, an offset and a text,
    and gives what stands for them. Converting fills in the last two fields."""

    macros: Macros = field(default_factory=bundled)
    slot: Callable[[str, str, int, str], str] = lambda kind, target, at, text: text
    definitions: str = ""
    labels: list[str] = field(default_factory=list)


def mathml(tex: str, display: bool, scope: Scope | None = None) -> str:
    """Empty for a formula that only defines macros. Raises TexError."""
    # TeX would drop the rest of the line as a comment.
    if percent := re.search(r"(?<=\d)(?<!#\d)(?: |\\,)?%" if display else r"(?<!\\)%", tex):
        raise TexError(percent.start(), "in a formula, a percent sign is written \\%")
    page, numbers = scope or Scope(), []
    check_size(group := tokens(tex))
    group, page.macros, page.definitions = page.macros.expanded(group)
    check_size(group)
    if page.definitions and all(token.text == " " for token in group):
        return ""
    convert = partial(_converted, typed=tex, macros=page.macros)

    def refer(command: Token, label: str) -> str:
        return page.slot("number", label_of(label), command.at, command.text[1:])

    def tag(row: Row) -> str:
        first = Token(r"\text", row.at)
        if any(token.text in REFERENCES for token in row.tag or []):
            raise TexError(row.at, "a \\tag cannot refer to a label: write its number or a name")
        try:
            html = convert(text(row.tag or [], first, refer), False)
        except TexError:  # LaTeX wants dollars in \tag{\star}, and other tools do not.
            html = convert(row.tag or made("{}", first), False)
        words = re.fullmatch(r"<math><mtext>([^<]*)</mtext></math>", html)
        return ("{}" if row.bare else "({})").format(words[1] if words else html)

    def mark(row: Row) -> str:
        page.labels += row.labels
        shown = "" if row.tag is None else tag(row)
        numbers.append(page.slot("equation", " ".join(row.labels), row.at, shown))
        return f"planches-row-{len(numbers) - 1}"

    def paint(colour: Colour) -> str:
        first = colour.command[0]
        try:
            style = STYLE.search(convert([*colour.command, *made("x", first)], False))
        except TexError:
            if not colour.name:
                raise
            style = None
        own = style[0] if style else ""
        return page.slot("colour", colour.name, first.at, own) if colour.name else own

    group, colours = numbered(with_numbers(rewritten(group, refer), display, mark))
    html = painted(convert(group, display), [paint(colour) for colour in colours])
    return _MARK.sub(lambda found: numbers[int(found[1])], html) if numbers else html


def _converted(group: list[Token], display: bool, typed: str, macros: Macros) -> str:
    texts = spelt(group)
    try:
        html = _run("".join(texts), display)
    except LatexError as error:
        offset, _, cause = str(error).partition(": ")
        if command := re.match(r'Unknown command "(\\.+)"', cause):
            known = [*(f"\\{name}" for name in _COMMON), *macros.names()]
            cause = unknown("TeX command", command[1], known)
        else:
            cause = f"in the formula '{' '.join(typed.split())[:50]}': {cause}"
        ends = list(accumulate(map(len, texts)))
        index = bisect_right(ends, int(offset) if offset.isdigit() else 0)
        raise TexError(group[index].at if index < len(group) else len(typed), cause) from None
    return _DECIMAL_COMMA.sub(",", _ruled(_LONE_SIGN.sub('<mo lspace="0" rspace="0">', html)))


def _run(tex: str, display: bool) -> str:
    convert = partial(_CONVERTER.convert_with_local_state, tex, displaystyle=display)
    if len(tex) <= _SHORT:
        return convert()
    usual = threading.stack_size(_STACK)
    try:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(convert).result()
    finally:
        threading.stack_size(usual)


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
