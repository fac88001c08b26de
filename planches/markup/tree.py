"""A parsed page. It is plain JSON, so that the cache can hold it."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

# Private-use characters stand for slots in a node's HTML until the page is linked.
TOKEN = re.compile("\ue000(\\d+)\ue001")
# Pandoc's attributes, as in {#label .class key="value"}.
ATTRIBUTE = re.compile(r"""[#.][^\s{}]++|([\w-]++)=("[^"{}]*+"|'[^'{}]*+'|[^\s{}]++)|-""")
ATTRIBUTES = rf"\{{:?\s*+(?P<attributes>(?:(?:{ATTRIBUTE.pattern})\s*+)++)\}}"
_LAST_ATTRIBUTES = re.compile(ATTRIBUTES + "$")
# Macros from other files, as TeX, each with the line from which it applies.
Definitions = tuple[tuple[int, str], ...]


def token(index: int) -> str:
    return f"\ue000{index}\ue001"


def tokenless(text: str) -> str:
    """An author's text, less the characters that the parser and typography keep for themselves."""
    return re.sub("[\0\ue000-\ue003]", "\ufffd", text)


def labelled(title: str, idle: tuple[str, ...] = ()) -> tuple[str, str]:
    """`Title {#label}` as its two parts. Other attributes stay in the title, unless `idle`."""
    found = _LAST_ATTRIBUTES.search(title := title.strip())
    if not found:
        return title, ""
    typed = [attribute[0] for attribute in ATTRIBUTE.finditer(found["attributes"])]
    label = next((attribute for attribute in typed if attribute[0] == "#"), "")
    rest = [attribute for attribute in typed if attribute not in (label, *idle)]
    if rest == typed:
        return title, ""
    before = title[: found.start()]
    return f"{before}{{{' '.join(rest)}}}" if rest else before.rstrip(), label[1:]


def label_of(typed: str) -> str:
    """A label as TeX allows it, made fit for an anchor."""
    return "-".join(typed.split())


class Slot(TypedDict):
    """Something that only the whole site can resolve, `line` lines below its node.

    `kind` is value, ref, cite, footnote, span, end (of a span), link, asset, id, error, or from
    TeX: equation (its number, with its labels as target), label, number (`\\ref`), macro or colour.
    `text` is a claim's words, the label of a link's definition, an equation's tag, or the HTML to
    show if a reference, a value or a colour turns out to name nothing.
    """

    kind: str
    target: str
    line: int
    text: str


def mistake(cause: str, line: int = 0) -> Slot:
    return {"kind": "error", "target": cause, "line": line, "text": ""}


class Node(TypedDict):
    """`kind` is `#text`, `#heading`, `#footnote` or a block's name.

    `html` is the text, the heading or the block's title; `arg` is the heading's anchor, the
    footnote's label or the block's title as typed. A list or a quotation that holds such nodes is
    a `#text` with children: those nodes, and the HTML around them. A block may have a `label`, is
    closed on the line `end`, and gets its `number` once its page is whole.
    """

    kind: str
    file: str
    line: int
    end: int
    arg: str
    level: int
    label: str
    number: int
    html: str
    slots: list[Slot]
    children: list["Node"]


class Document(TypedDict):
    """`meta` maps each front matter key to its value and its line."""

    meta: dict[str, tuple[str, int]]
    nodes: list[Node]


class Piece(NamedTuple):
    """A converted paragraph, title, cell or program."""

    html: str
    slots: list[Slot]


def walk(nodes: list[Node]) -> Iterator[Node]:
    """Every node, in reading order."""
    for node in nodes:
        yield node
        yield from walk(node["children"])


def with_children(node: Node, children: list[Node]) -> Node:
    return {**node, "children": children} if node["children"] else node


def failing(node: Node, target: str, kind: str = "error") -> Node:
    """An empty node in the place of `node`, whose one slot fails when the page is linked."""
    slot: Slot = {"kind": kind, "target": target, "line": 0, "text": ""}
    return {**node, "kind": "#text", "html": "", "slots": [slot], "children": []}
