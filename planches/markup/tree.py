"""A parsed page. It is plain JSON, so that the cache can hold it."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

# Private-use characters stand for marks in a node's HTML until the page is linked.
TOKEN = re.compile("\ue000(\\d+)\ue001")


def token(index: int) -> str:
    return f"\ue000{index}\ue001"


class Mark(TypedDict):
    """Something that only the whole site can resolve, `line` lines below its node.

    `kind` is value, ref, cite, footnote, span, end (of a span), link, asset, id or error.
    """

    kind: str
    target: str
    line: int
    text: str


class Node(TypedDict):
    """`kind` is `#text`, `#heading`, `#footnote` or a block's name.

    `html` is the text, the heading or the block's title; `arg` is the heading's anchor, the
    footnote's label or the block's title as typed.
    """

    kind: str
    file: str
    line: int
    arg: str
    level: int
    html: str
    marks: list[Mark]
    children: list["Node"]


class Document(TypedDict):
    """`meta` maps each front matter key to its value and its line."""

    meta: dict[str, tuple[str, int]]
    nodes: list[Node]


class Piece(NamedTuple):
    html: str
    marks: list[Mark]


def walk(nodes: list[Node]) -> Iterator[Node]:
    """Every node, in reading order."""
    for node in nodes:
        yield node
        yield from walk(node["children"])
