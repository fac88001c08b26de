"""Captions as Pandoc and Quarto write them, which give `figure` and `tableau` blocks."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from planches.markup.lines import Located
from planches.markup.tree import labelled

_IMAGE = re.compile(r"(?s)!\[(?P<caption>.*?)\](?P<address>\(.*\)(?:\{[^{}]*\})?)")
_TABLE_CAPTION = re.compile(r"(?s)(?:Table)?: +(\S.*)")


class Captions(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.treeprocessors.register(Captioned(md), "captions", 35)


class Captioned(Treeprocessor):
    """`![Caption](a.png){#label}` alone in its paragraph, and `: Caption` under a table."""

    def run(self, root: Element) -> None:
        for parent in list(root.iter()):
            captions = set()
            for table, below in pairwise(parent):
                caption = below.tag == "p" and _TABLE_CAPTION.match(below.text or "")
                if caption and table.tag == "div" and isinstance(below, Located):
                    _become(below, "tableau", *labelled(caption[1]), table)
                    captions.add(table)
            if captions:
                parent[:] = [child for child in parent if child not in captions]
            if parent.tag == "p" and isinstance(parent, Located):
                self._image(parent)

    def _image(self, paragraph: Located) -> None:
        if not (paragraph.text or "").startswith("!["):
            return
        text, label = labelled(paragraph.text or "")
        text = re.sub(r"\) (\{[^{}]*\})$", r")\1", text)
        if label and text.endswith((")", "}")) and (image := _IMAGE.fullmatch(text)):
            inner = Located("p")
            # The caption describes the image, and may hold what a description cannot.
            inner.line, inner.text = paragraph.line, f"![]{image['address']}"
            _become(paragraph, "figure", image["caption"], label, inner)


def _become(element: Located, kind: str, caption: str, label: str, content: Element) -> None:
    element.tag, element.text = "#block", caption
    element.attrib = {"kind": kind, "arg": caption, "label": label}
    element.append(content)
