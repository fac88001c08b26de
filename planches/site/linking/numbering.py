"""Numbers a page's blocks and equations, each kind from 1, in the order of the text."""

from collections import Counter

from planches.markup.tree import Node, Slot

STATEMENTS = ("theoreme", "proposition", "lemme", "corollaire", "exemple")
CAPTIONED = ("figure", "tableau")
# The kinds that show their number.
NUMBERED = (*STATEMENTS, *CAPTIONED, "exercice", "planche", "equation")


def numbered(nodes: list[Node]) -> list[Node]:
    """The nodes, where each block has its number, and so has each equation without a tag."""
    counts: Counter[str] = Counter()

    def count(kind: str) -> int:
        counts[kind] += 1
        return counts[kind]

    def equation(slot: Slot) -> Slot:
        if slot["kind"] != "equation" or slot["text"]:
            return slot
        return {**slot, "text": f"({count('#equation')})"}

    def visit(node: Node) -> Node:
        return {
            **node,
            "number": count(node["kind"]) if node["kind"][0] != "#" else 0,
            "slots": [equation(slot) for slot in node["slots"]],
            "children": [visit(child) for child in node["children"]],
        }

    return [visit(node) for node in nodes]
