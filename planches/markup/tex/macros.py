r"""`\newcommand` and its kin. They are expanded here, since math-core has no optional argument or
`\DeclareMathOperator`, and a macro may hold a label or anything else that we rewrite."""

import re
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from planches.markup.tex.tokens import LONGEST, Reader, TexError, Token, braced, joined, tokens

DEFINERS = r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def|let)(?![a-zA-Z])"
_DEFINER = re.compile(DEFINERS)
# How many arguments these take: a macro given as one, as in \frac\dx\dt, is a whole argument.
_ARITIES = {
    **dict.fromkeys(r"\frac \dfrac \tfrac \cfrac \binom \dbinom \tbinom".split(), 2),
    **dict.fromkeys(r"\overset \underset \stackrel".split(), 2),
    **dict.fromkeys(
        r"""\sqrt \hat \bar \vec \dot \ddot \tilde \check \widehat \widetilde \overline \underline
        \overrightarrow \mathbf \mathrm \boldsymbol \bm \boxed""".split(),
        1,
    ),
}
# What everyday packages add to TeX, and math-core lacks.
_PACKAGES = r"""
\let\mathds\mathbb \let\mathbbm\mathbb \let\pmb\boldsymbol \let\mathnormal\mathit
\let\mbox\text \let\hbox\text \let\textnormal\text \let\textup\text \let\textsl\textit
\def\C{\mathbb{C}} \def\Q{\mathbb{Q}} \def\cotan{\operatorname{cotan}}
\let\dotsc\ldots \let\dotso\ldots \let\hdots\ldots \let\dotsb\cdots \let\dotsm\cdots
\let\dotsi\cdots \let\vv\overrightarrow \let\Vec\vec \let\cr\\ \let\qed\square
\def\varlimsup{\mathop{\overline{\mathrm{lim}}}} \def\varliminf{\mathop{\underline{\mathrm{lim}}}}
\def\substack#1{\begin{subarray}{c}#1\end{subarray}} \def\wideparen#1{\overset{\frown}{#1}}
\def\nicefrac#1#2{{}^{#1}\!/\!{}_{#2}} \let\sfrac\nicefrac \def\strut{\vphantom{(}}
\def\og{\text{«~}} \def\fg{\text{~»}} \def\oe{\text{œ}} \def\euro{\text{€}}
\def\degres{\text{°}} \let\degre\degres \let\textdegree\degres
\def\up#1{\ensuremath{{}^{\text{#1}}}} \def\ieme{\up{e}} \def\ier{\up{er}} \def\iere{\up{re}}
\newcommand\smash[2][]{{#2}} \def\mathclap#1{{#1}} \def\vspace#1{}
\def\xspace{} \def\qedhere{} \def\allowbreak{} \def\nobreak{} \def\displaybreak{} \def\hfill{}
"""


class Macro(NamedTuple):
    """`default` is that of an optional first argument. A `final` body is not expanded again."""

    body: tuple[str, ...]
    arity: int = 0
    default: tuple[str, ...] | None = None
    final: bool = False


class Macros:
    """The macros in force at some point of a page. `key` tells them from any others."""

    def __init__(self, known: Mapping[str, Macro], key: str = "") -> None:
        self._known, self.key = known, key

    def names(self) -> list[str]:
        return list(self._known)

    def plus(self, definitions: str) -> "Macros":
        """With these definitions too. Anything else among them is refused."""
        rest, macros, _ = self.expanded(tokens(definitions))
        if stray := next((token for token in rest if token.text != " "), None):
            raise TexError(stray.at, f"'{stray.text}' is not part of a \\newcommand")
        return macros

    def expanded(self, group: list[Token]) -> tuple[list[Token], "Macros", str]:
        """The tokens without any macro, the macros then in force, and the definitions met."""
        reader, known, result, met, work = Reader(group), dict(self._known), [], "", 0
        while reader:
            token = reader.take()
            if token.text[0] != "\\":
                result.append(token)
            elif macro := known.get(token.text):
                body = _applied(macro, token, reader)
                result += body if macro.final else []
                reader.give_back([] if macro.final else body)
                if (work := work + len(body) + 1) > 5 * LONGEST:
                    raise TexError(token.at, f"{token.text} never ends: does it use itself?")
            elif _DEFINER.match(token.text):
                name, macro, typed = _definition(token, reader, known)
                if token.text != r"\providecommand" or name not in known:
                    known[name] = macro
                met += typed
            else:
                result.append(token)
                if token.text in _ARITIES:
                    _enclose(token, reader, known)
        key = sha256((self.key + met).encode()).hexdigest()[:16]
        return result, Macros(known, key) if met else self, met


@cache
def bundled() -> Macros:
    return Macros({}).plus(_PACKAGES)


def _applied(macro: Macro, token: Token, reader: Reader) -> list[Token]:
    arguments = []
    if macro.default is not None:
        given = reader.option(token)
        arguments.append([Token(t, token.at) for t in macro.default] if given is None else given)
    arguments += [reader.argument(token) for _ in range(macro.arity - len(arguments))]
    body = []
    for text in macro.body:
        body += arguments[int(text[1]) - 1] if _is_parameter(text) else [Token(text, token.at)]
    return body


def _is_parameter(text: str) -> bool:
    return text[0] == "#" and len(text) == 2


def _enclose(command: Token, reader: Reader, known: Mapping[str, Macro]) -> None:
    arguments: list[Token] = []
    for _ in range(_ARITIES[command.text]):
        name = reader.peek()
        whole = name in known and not known[name].arity and len(known[name].body) > 1
        if not (whole or name == "{" or name.isalnum()):
            break
        arguments += braced(reader.argument(command), command)
    reader.give_back(arguments)


def _definition(
    definer: Token, reader: Reader, known: Mapping[str, Macro]
) -> tuple[str, Macro, str]:
    """A macro's name, its meaning, and the definition as it could be typed."""
    star = "*" * reader.skip("*")
    name = joined(reader.argument(definer)).strip()
    if not re.fullmatch(r"\\(?:[a-zA-Z]+|[^\s{}\\])", name):
        cause = f"'{name}' cannot name a macro: write a backslash, then unaccented letters"
        raise TexError(definer.at, cause)
    if definer.text == r"\let":
        reader.skip("=")
        other = joined(meaning := reader.argument(definer))
        if len(meaning) != 1 or _is_parameter(other):
            raise TexError(definer.at, rf"\let{name} takes one command: use \newcommand")
        return name, known.get(other, Macro((other,), final=True)), rf"\let{name}={other} "
    count, default = "0", None
    if definer.text == r"\def":
        while reader.skip(f"#{int(count) + 1}"):
            count = str(int(count) + 1)
    elif (option := reader.option(definer)) is not None:
        count, default = joined(option).strip(), reader.option(definer)
    if not re.fullmatch("[0-9]", count) or (definer.text == r"\def" and reader.peek() != "{"):
        raise TexError(definer.at, rf"write \newcommand{{{name}}}[n]{{…}}, for n arguments up to 9")
    body = reader.argument(definer)
    if definer.text == r"\DeclareMathOperator":
        body = tokens(rf"\operatorname{star}{{{joined(body)}}}")
    for token in body:
        if _is_parameter(token.text) and not "1" <= token.text[1] <= count:
            cause = f"{name} uses {token.text}: declare its arguments, as in [{token.text[1]}]"
            raise TexError(definer.at, cause)
    command = definer.text if definer.text == r"\providecommand" else r"\newcommand"
    options = f"[{count}]" + ("" if default is None else f"[{joined(default)}]")
    texts = None if default is None else tuple(token.text for token in default)
    macro = Macro(tuple(token.text for token in body), max(int(count), texts is not None), texts)
    return name, macro, f"{command}{{{name}}}{options}{{{joined(body)}}}"
