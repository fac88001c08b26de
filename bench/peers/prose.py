"""The explainer in Markdown that both peers read, with its numbers and citations written in."""

import re
from collections import Counter
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from planches.french import show
from planches.locale import say
from planches.markup.parser import parse
from planches.markup.tex.macros import DEFINERS, Macros
from planches.markup.tex.tokens import joined, tokens
from planches.markup.tree import labelled
from planches.site.build import Site
from planches.site.linking.linker import Linker
from planches.site.linking.numbering import STATEMENTS

_FOLDS = {"calcul", "repli", "indice", "solution", "choix", "bon-choix", "preuve"}
_DEFINITION = re.compile(rf"(?m)^{DEFINERS}.*\n")
_BLOCK = re.compile(r" */{3,} *([^\s|/]*) *\|? *(.*)")
_INLINE = re.compile(
    r"(?P<slot>`= [^`]+`|\[-?@[^\]]+\]|(?<![\w/.@])@[a-zA-Z][\w-]*(?<!-)|\\eqref\{[^}]+\})"
    r"|^ *```[\s\S]*?```|`[^`]+`"
    r"|(?P<formula>\$\$[^$]+\$\$|\$[^$\n]+\$)",
    re.MULTILINE,
)
_TERM = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\{([\w.-]+)\}")


def _table(table: dict[str, Any], spec: str) -> str:
    formats = [own or spec for own in table["formats"]]
    rows = [
        table["headings"],
        *(map(show, row, formats) for row in zip(*table["columns"], strict=True)),
    ]
    lines = ("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table>{''.join(lines)}</table>"


def _blocks(site: Site, text: str, figure: Callable[[str], str]) -> str:
    """Each block as an HTML element with Markdown inside, less those that do not apply."""
    lines: list[str] = []
    opened: list[tuple[str, int | None]] = []  # its closing tag, and where it starts if dropped
    counts: Counter[str] = Counter()
    for line in text.split("\n"):
        if not (block := _BLOCK.match(line)):
            lines.append(line)
            continue
        kind, (title, label) = block[1], labelled(block[2])
        if kind in (*STATEMENTS, "exercice"):
            counts[kind] += 1
            title = f"**{say(f'kind.{kind}').capitalize()} {counts[kind]}.** {title}"
        elif kind == "preuve":
            title = title.removesuffix("repliée").rstrip("| ") or say("block.proof")
        if not kind:
            closing, dropped = opened.pop()
            lines = [*lines, f"\n{closing}\n"] if dropped is None else lines[:dropped]
        elif kind in ("si", "sauf"):
            plate, _, key = title.partition(".")
            baked = site.baked(plate)
            holds = bool(baked and baked["values"][key]["now"])
            opened.append(("", None if holds == (kind == "si") else len(lines)))
        elif kind == "inclure":
            lines.append(_blocks(site, (site.root / "content" / title).read_text("utf-8"), figure))
            opened.append(("", None))
        elif kind == "planche":
            lines.append(f'\n<figure data-plate="{title}" markdown="1">\n\n{figure(title)}\n')
            opened.append(("</figure>", None))
        elif kind in _FOLDS:
            summary = "Refaire le calcul" if kind == "calcul" else title or kind
            lines.append(
                f'\n<details markdown="1">\n<summary markdown="span">{summary}</summary>\n'
            )
            opened.append(("</details>", None))
        else:
            anchor = f' id="{label}"' * bool(label)
            lines.append(f'\n<div class="{kind}"{anchor} markdown="1">\n\n{title}\n')
            opened.append(("</div>", None))
    return "\n".join(lines)


def translate(folder: Path, figure: Callable[[str], str]) -> tuple[str, str]:
    """The title and the text. `figure(name)` is the peer's way to run a plate."""
    with Site.at(folder) as site:
        site.build(["index"])
        linker, outline = Linker(site, "index", _table), site.outline("index")

        source = (folder / "content/index.md").read_text("utf-8").split("---\n", 2)[2]
        source = _blocks(site, source, figure)
        macros = Macros({}).plus(r"\def\T{^{\mathsf{T}}}" + "".join(_DEFINITION.findall(source)))

        def formula(typed: str) -> str:
            """As KaTeX reads it: with no macro, a code for each colour, and its number as a tag."""
            tex = joined(macros.expanded(tokens(typed))[0])
            tex = re.sub(r"(?<=color\{)[\w-]+", lambda m: site.colours().get(m[0], m[0]), tex)
            return re.sub(
                r"\\label\{(.*?)\}", lambda m: rf"\tag*{{{outline.labels[m[1]].number}}}", tex
            )

        def inline(found: re.Match[str]) -> str:
            if found["formula"]:
                return formula(found[0])
            if not found["slot"]:
                return found[0]
            html = linker.fill(parse(found[0], "", {})[0]["nodes"][0])
            return html.removeprefix("<p>").removesuffix("</p>").replace("\n", "&#10;")

        def term(found: re.Match[str]) -> str:
            colour = f' data-term style="--term:var(--{found[2]})"' * ("." not in found[2])
            return f"<span{colour}>{found[1]}</span>"

        text = _TERM.sub(term, _INLINE.sub(inline, _DEFINITION.sub("", source)))
        text = re.sub(r"(\]\([\w-]+)\.md", r"\1.html", text)
        # Modules that only give numbers to the prose are part of the work too.
        unseen = sorted(site.plates_used("index") - outline.plates.keys())
        return outline.title, "\n\n".join([text, *map(figure, unseen)]) + "\n"
