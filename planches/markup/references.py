"""What names something elsewhere in the site: values, plates, labels, works and footnotes."""

import re

from markdown import Extension, Markdown

from planches.locale.typography import NBSP
from planches.markup.code import code_span
from planches.markup.inline import Inline, Passage, Read
from planches.markup.tree import label_of

_KEY = r"[\w:./+-]++"  # Journals give a DOI as the key.


class References(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.inlinePatterns.register(Value(md), "value", 195)
        md.inlinePatterns.register(TexReference(md), "tex_reference", 187)
        md.inlinePatterns.register(Citation(md), "citation", 176)
        md.inlinePatterns.register(TexCitation(md), "tex_citation", 188)
        md.inlinePatterns.register(FootnoteCall(md), "footnote", 175)
        md.inlinePatterns.register(Reference(md), "cross_reference", 70)


class Value(Inline):
    START = r"`=(?=(\s++[a-zA-Z])|[a-zA-Z][\w-]*+\.\w)"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        end = passage.ahead.backticks(1, start.end())
        if end < 0:
            return None
        name = passage.text[start.end() : end]
        # With no space it may be code, such as a spreadsheet's `=NB.SI(A:A; 1)`.
        otherwise = "" if start[1] else code_span(f"={name}")
        return passage.slot("value", name.strip(), start.start(), otherwise), end + 1


class Citation(Inline):
    START = rf"\[(-?@{_KEY}(?:,[^@;\]]*+)?(?:\s*+;\s*+@{_KEY}(?:,[^@;\]]*+)?)*+)\](?!\()"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        return passage.slot("cite", start[1], start.start()), start.end()


class TexCitation(Inline):
    START = r"(~?)\\(?:citep?|parencite|autocite)(?:\[([^@;\]]{1,99}+)\])?\{([^{}@;]{1,999}+)\}"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        works = "; ".join(f"@{key.strip()}" for key in start[3].split(","))
        pages = f", {start[2].replace('~', NBSP)}" if start[2] else ""
        return NBSP * len(start[1]) + passage.slot(
            "cite", works + pages, start.start()
        ), start.end()


class TexReference(Inline):
    r"""`\label`, `\ref` and their kin in a sentence, with the tie that TeX users put before."""

    START = r"(~?)(\$?)\\(label|ref|eqref|[cC]ref|autoref)\{([^{}]{1,200}+)\}\2"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        kind = "label" if start[3] == "label" else "number"
        slot = passage.slot(kind, label_of(start[4]), start.start(), start[3])
        return NBSP * len(start[1]) + slot, start.end()


class FootnoteCall(Inline):
    START = r"\[\^([^\[\]\s]++)\]"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        return passage.slot("footnote", start[1], start.start()), start.end()


class Reference(Inline):
    START = r"@(?<![^\W_]@)(?<![/.@]@)([a-zA-Z](?:[\w:-]*[^\W_])?)"

    def read(self, start: re.Match[str], passage: Passage) -> Read:
        passage.unlinked.append((len(passage.parts), start[0]))
        return passage.slot("ref", start[1], start.start(), start[0]), start.end()
