"""Cuts the converted elements into nodes: blocks, headings, footnotes and the HTML between."""

from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

from planches.markup.lines import Located
from planches.markup.tree import TOKEN, Node, Piece, Slot, token

_NODES = ("#block", "#heading", "#footnote")
_NOTHING = Piece("", [])


def node(kind: str, file: str, line: int, piece: Piece = _NOTHING) -> Node:
    return {
        "kind": kind,
        "file": file,
        "line": line,
        "end": 0,
        "arg": "",
        "level": 0,
        "label": "",
        "number": 0,
        "html": piece.html,
        "slots": list(piece.slots),
        "children": [],
    }


class Nodes(Treeprocessor):
    """The last tree processor: it takes the whole tree, and leaves nothing to serialise."""

    def __init__(self, md: Markdown, file: str) -> None:
        super().__init__(md)
        self._file = file
        self.nodes: list[Node] = []

    def run(self, root: Element) -> Element:
        self.nodes = _Writer(self._file).children(root)
        return Element(root.tag)


class _Writer:
    def __init__(self, file: str) -> None:
        self._file = file
        self._nodes: list[Node] = []
        self._html: list[str] = []
        self._slots: list[Slot] = []
        self._line = 0

    def children(self, parent: Element) -> list[Node]:
        for element in _located(parent):
            if element.tag in _NODES or not any(e.tag in _NODES for e in element.iter()):
                self._write(element)
                continue
            # Its halves are unbalanced HTML, so they stay together under one node.
            self._flush()
            self._nodes.append(node("#text", self._file, element.line))
            inner = _Writer(self._file)
            inner._write(element)
            self._nodes[-1]["children"] = inner._flush()
        return self._flush()

    def _flush(self) -> list[Node]:
        if (html := "".join(self._html).strip("\n")) or self._slots:
            self._nodes.append(node("#text", self._file, self._line, Piece(html, self._slots)))
        self._html, self._slots, self._line = [], [], 0
        return self._nodes

    def _write(self, element: Located) -> None:
        tag, piece = element.tag, element.piece or _NOTHING
        if tag in _NODES:
            made = node(element.get("kind", tag), self._file, element.line, piece)
            made["arg"], made["level"] = element.get("arg", ""), int(element.get("level", 0))
            made["label"], made["end"] = element.get("label", ""), int(element.get("end", 0))
            made["children"] = _Writer(self._file).children(element)
            self._flush().append(made)
            return
        self._line = self._line or element.line
        if tag == "p":
            self._html.append(_paragraph(element, self._placed(element, piece)))
        elif tag in ("pre", "#html", "#error", "#definition"):
            html = self._placed(element, piece)
            self._html.append(html and f"{html}\n")
        else:
            attributes = "".join(f' {name}="{value}"' for name, value in element.items())
            self._html.append(f"<{tag}{attributes}>{self._placed(element, piece)}")
            if len(element) and tag != "div" and "tight" not in element[0].attrib:
                self._html.append("\n")
            for index, child in enumerate(_located(element)):
                # A comment may part two paragraphs of a tight item, which have no tags.
                self._html.append("\n" if index and "tight" in child.attrib else "")
                self._write(child)
            self._line = self._line or element.line
            self._html.append("\n" if tag == "hr" else f"</{tag}>" + "\n" * (tag != "table"))

    def _placed(self, element: Located, piece: Piece) -> str:
        """A piece's HTML, once its slots have joined those of the node."""
        first, below = len(self._slots), element.line - self._line
        self._slots += [{**slot, "line": slot["line"] + below} for slot in piece.slots]
        return TOKEN.sub(lambda found: token(first + int(found[1])), piece.html)


def _located(parent: Element) -> list[Located]:
    return [child for child in parent if isinstance(child, Located)]


def _paragraph(element: Element, html: str) -> str:
    if (task := element.get("task")) is not None:
        html = f'<label><input type="checkbox" disabled{task and " checked"}> {html}</label>'
    return html if "tight" in element.attrib or not html else f"<p>{html}</p>\n"
