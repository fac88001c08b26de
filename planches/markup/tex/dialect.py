"""Rewrites the LaTeX that math-core refuses or misreads into its equivalent."""

import re
from collections.abc import Callable

from planches.markup.tex.tokens import Reader, Token, braced, joined, made

# From a command such as \eqref and its label, to the text that stands for the reference.
Refer = Callable[[Token, str], str]

_TEXTS = r"\text \textrm \textbf \textit \textsf \texttt \textsc \emph".split()
REFERENCES = r"\ref \eqref \cref \Cref \autoref".split()
_SHIFTS = {"$": "$", r"\(": r"\)"}
_LENGTH = re.compile(r" *-?[\d.,]+ *[a-z]{2} *")
# Each environment's opening, and its closing.
_ENVIRONMENTS = {
    "split": (r"\begin{aligned}", r"\end{aligned}"),
    "alignedat": (r"\begin{aligned}", r"\end{aligned}"),
    "multlined": (r"\begin{gathered}", r"\end{gathered}"),
    "displaymath": (r"\begin{equation*}", r"\end{equation*}"),
    "smallmatrix": (r"\begin{subarray}{c}", r"\end{subarray}"),
    "psmallmatrix": (r"\left(\begin{subarray}{c}", r"\end{subarray}\right)"),
    "bsmallmatrix": (r"\left[\begin{subarray}{c}", r"\end{subarray}\right]"),
    **{
        f"{name}{star}": (rf"\begin{{align{star}}}", rf"\end{{align{star}}}")
        for name in ("alignat", "flalign")
        for star in ("", "*")
    },
}


def rewritten(group: list[Token], refer: Refer) -> list[Token]:
    reader, result = Reader(group), []
    while reader:
        token = reader.take()
        if token.text[0] != "\\":
            result.append(token)
        elif token.text in _TEXTS:
            result += text(reader.argument(token), token, refer)
        elif token.text in REFERENCES:
            result += _reference(token, reader, refer)
        elif token.text.startswith((r"\begin{", r"\end{")):
            result += _environment(token, reader)
        elif token.text in (r"\operatorname", r"\mathop"):
            result += _operator(token, reader, refer)
        elif token.text in (r"\tag", r"\label"):  # Numbering reads their arguments as typed.
            result += [token, *made("*" * reader.skip("*"), token)]
            result += braced(reader.argument(token), token)
        elif token.text in (r"\num", r"\nombre", r"\numprint"):
            result += made(_number(joined(reader.argument(token))), token)
        elif token.text != r"\ensuremath":
            result.append(token)
            if token.text in (r"\\", r"\hspace"):
                reader.skip("*")
            if token.text == r"\\":  # math-core would print the length in \\[2ex].
                _drop_option(token, reader, _LENGTH)
    return result


def text(group: list[Token], command: Token, refer: Refer) -> list[Token]:
    """Text, cut around the formulas and the references that it holds."""
    reader, runs = Reader(group), []
    words: list[Token] = []

    def shift(maths: list[Token]) -> None:
        runs.extend([command, *braced(words, command)] if words else [])
        runs.extend(maths)
        words.clear()

    while reader:
        token = reader.take()
        if token.text in _SHIFTS:
            shift(braced(rewritten(reader.until(_SHIFTS[token.text], token), refer), token))
        elif token.text == r"\ensuremath":
            shift(braced(rewritten(reader.argument(token), refer), token))
        elif token.text in REFERENCES:
            shift(_reference(token, reader, refer))
        elif token.text == r"\textcolor":
            name, coloured = reader.argument(token), reader.argument(token)
            shift([token, *braced(name, token), *braced(text(coloured, command, refer), token)])
        elif token.text in _TEXTS:
            shift(text(reader.argument(token), token, refer))
        elif token.text == " " and words and re.fullmatch(r"\\[%&$_#{}]", words[-1].text):
            words.append(Token("~", token.at))  # math-core would drop this space.
        else:
            words.append(token)
    if not runs:
        return [command, *braced(words, command)]
    shift([])
    return braced(runs, command)


def _reference(command: Token, reader: Reader, refer: Refer) -> list[Token]:
    return made(rf"\text{{{refer(command, joined(reader.argument(command)))}}}", command)


def _drop_option(token: Token, reader: Reader, pattern: re.Pattern[str]) -> None:
    if reader.skip("["):
        seen = made("[", token)
        while reader and seen[-1].text != "]" and len(seen) < 20:
            seen.append(reader.take())
        if seen[-1].text != "]" or not pattern.fullmatch(joined(seen[1:-1])):
            reader.give_back(seen)


def _environment(token: Token, reader: Reader) -> list[Token]:
    edge, _, name = token.text[:-1].partition("{")
    if edge == r"\begin":
        if name in ("aligned", "alignedat", "gathered", "array"):
            _drop_option(token, reader, re.compile("[tbc]"))
        if name.startswith(("alignat", "alignedat")):
            reader.argument(token)
        if name == "array":
            columns = re.sub(r"@\{(?:\\[ ,:;!]|\\q?quad| )*\}", "", joined(reader.argument(token)))
            columns = re.sub(r"\*\{?(\d\d?)\}?\{([lcr| ]*)\}", lambda m: int(m[1]) * m[2], columns)
            return [token, *braced(made(columns, token), token)]
    return made(_ENVIRONMENTS[name][edge == r"\end"], token) if name in _ENVIRONMENTS else [token]


def _operator(token: Token, reader: Reader, refer: Refer) -> list[Token]:
    r"""`\operatorname` takes plain letters only, and `\mathop` no `\nolimits`."""
    star = reader.skip("*") or token.text == r"\mathop"
    body = reader.argument(token)
    star = (star or reader.skip(r"\limits")) and not reader.skip(r"\nolimits")
    reader.skip(r"\limits")
    name = re.sub(r"^\\(?:mathrm|text|rm)(?![a-zA-Z])|[{}]", "", joined(body).strip())
    upright = token.text != r"\mathop" or name != joined(body).strip()
    if upright and not re.search(r"\\[a-zA-Z]|[\^_]", name):
        return made(rf"\operatorname{'*' * star}{{{name}}}", token)
    operator = [Token(r"\mathop", token.at), *braced(rewritten(body, refer), token)]
    return operator if star else braced(operator, token)


def _number(typed: str) -> str:
    whole, comma, rest = typed.strip().replace(".", ",").partition(",")
    digits = re.sub(r"(?<=\d)(?=(?:\d{3}){1,9}$)", r"\\,", whole) + "{,}" * len(comma) + rest
    return re.sub(r"[eE]\+?(-?\d+)$", r"\\times10^{\1}", digits)
