"""Python-Markdown, with the extensions that make a page."""

import unicodedata

from markdown import Markdown
from markdown.util import Registry

from planches.markup.blocks import Blocks
from planches.markup.captions import Captions
from planches.markup.code import Code
from planches.markup.formulas import Formulas
from planches.markup.front_matter import FrontMatter
from planches.markup.html import Html
from planches.markup.inline import Inlines, Pieces
from planches.markup.lines import LineParser
from planches.markup.links import Links
from planches.markup.lists import Lists
from planches.markup.nodes import Nodes, node
from planches.markup.prose import Prose
from planches.markup.references import References
from planches.markup.tables import Tables
from planches.markup.tree import Definitions, Document, Piece, tokenless

_EXTENSIONS = (Prose, Lists, Tables, Code, Links, Html, Formulas, References, Blocks, Captions)


class _Markdown(Markdown):
    """It starts with no processor: the stock ones keep no lines, and are not CommonMark's."""

    def __init__(self, file: str, pieces: Pieces, macros: Definitions) -> None:
        self.front, self.cutter = FrontMatter(self), Nodes(self, file)
        self._pieces, self._macros = pieces, macros
        super().__init__(extensions=[extension() for extension in _EXTENSIONS])

    def build_parser(self) -> "_Markdown":
        self.preprocessors, self.postprocessors = Registry(), Registry()
        self.inlinePatterns, self.treeprocessors = Registry(), Registry()
        self.parser = LineParser(self)
        self.preprocessors.register(self.front, "meta", 30)
        self.treeprocessors.register(Inlines(self, self._pieces, self._macros), "inline", 20)
        self.treeprocessors.register(self.cutter, "nodes", 0)
        return self


def parse(
    source: str, file: str, earlier: dict[str, Piece], macros: Definitions = ()
) -> tuple[Document, dict[str, Piece]]:
    """The page, and its converted paragraphs: given back as `earlier`, they are not redone.

    Never raises: a mistake becomes an `error` slot, reported with all the others.
    """
    pieces = Pieces(earlier)
    markdown = _Markdown(file, pieces, macros)
    markdown.convert(unicodedata.normalize("NFC", tokenless(source)))
    nodes = markdown.cutter.nodes
    if mistakes := markdown.front.mistakes:
        nodes.append(node("#text", file, 0, Piece("", mistakes)))
    return {"meta": markdown.front.meta, "nodes": nodes}, pieces.used
