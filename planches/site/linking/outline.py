"""What a page offers to links: its title, its anchors, its labels and its numbered plates."""

import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from html import escape
from itertools import count

from planches.errors import Problem
from planches.locale import typeset
from planches.markup.maths import plain_text
from planches.markup.tree import TOKEN, Document, Node, mistake, walk
from planches.site.linking.numbering import CAPTIONED, NUMBERED, STATEMENTS

_RESERVED = re.compile(r"contenu|(?:note|appel)-\d+")  # the ids that the page template makes
PENDING = re.compile(r'(?s)<data value="(\[&quot;[^"]*)">(.*?)</data>')
_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "−": "-"})


@dataclass(frozen=True)
class Heading:
    """`plate` is the number of the plate that it introduces, or 0."""

    anchor: str
    level: int
    html: str
    plate: int = 0


@dataclass(frozen=True)
class Target:
    """What a label names. `number` is HTML; with no `kind`, it is a title instead."""

    anchor: str
    kind: str
    number: str


@dataclass(frozen=True)
class Outline:
    """`title` is plain text. `plates` gives each plate's number and the heading above it."""

    title: str
    description: str
    headings: list[Heading] = field(default_factory=list)
    plates: dict[str, tuple[int, str]] = field(default_factory=dict)
    anchors: set[str] = field(default_factory=set)
    labels: dict[str, Target] = field(default_factory=dict)
    blocks: dict[tuple[str, int], str] = field(default_factory=dict)  # anchors, by kind and number

    def anchor_of(self, block: Node) -> str:
        return self.blocks.get((block["kind"], block["number"]), "")


def slug(text: str) -> str:
    """A readable ASCII anchor: `Cœur de R⁻¹` gives `coeur-de-r-1`, and `λ` gives `lambda`."""
    letters = unicodedata.normalize("NFKD", text).lower().translate(_LETTERS)
    letters = re.sub("[α-ω]", lambda m: f"-{unicodedata.name(m[0]).split()[-1].lower()}-", letters)
    letters = re.sub("[\u0300-\u036f]", "", letters).replace("lamda", "lambda")
    return re.sub(r"[^a-z0-9]+", "-", letters).strip("-") or "section"


def words(html: str) -> str:
    """A title as plain text."""
    return TOKEN.sub("", plain_text(html)).strip()


def unlinked(node: Node) -> str:
    """A title's HTML before the page is linked. What is still `PENDING` reads as it was typed."""

    def typed(found: re.Match[str]) -> str:
        slot = node["slots"][int(found[1])]
        if slot["kind"] not in ("number", "ref", "value", "cite"):
            return ""
        pending = escape(json.dumps([slot["kind"], slot["target"], slot["text"]]))
        return f'<data value="{pending}">{"…" if slot["kind"] == "number" else slot["text"]}</data>'

    return re.sub(r"</?a\b[^>]*>|<img\b[^>]*>", "", TOKEN.sub(typed, node["html"]))


def untitled(heading: Node) -> list[Node]:
    """What remains of a heading that becomes the page's title, in plain text: its errors."""
    refused = mistake("the page's title holds no value, citation, footnote or claim")
    slots = [
        slot if slot["kind"] in ("error", "label") else refused
        for slot in heading["slots"]
        if slot["kind"] in ("error", "cite", "footnote", "number", "label")
        or (slot["kind"] == "value" and not slot["text"])
        or (slot["kind"] == "span" and "." in slot["target"])
    ]
    return [{**heading, "kind": "#text", "html": "", "slots": slots}] if slots else []


def term_anchor(node: Node) -> str:
    """A definition's anchor comes from its term, before any `|`."""
    return slug(words(node["html"]).partition("|")[0])


def outline(page: Document) -> tuple[Outline, list[Problem]]:
    """The page's outline, and its mistakes of structure."""
    meta = {key: value for key, (value, _) in page["meta"].items()}
    problems: list[Problem] = []
    nodes = list(walk(page["nodes"]))
    result = Outline(typeset_text(meta["title"]), typeset_text(meta.get("description", "")))

    def claim(anchor: str, node: Node, line: int = 0) -> None:
        if anchor in result.anchors or _RESERVED.fullmatch(anchor):
            problems.append(Problem(node["file"], node["line"] + line, f"#{anchor} is used twice"))
        result.anchors.add(anchor)

    # Anchors that the author chose come first, so that an automatic one never displaces them.
    for node in nodes:
        for slot in node["slots"]:
            if slot["kind"] == "id":
                claim(slot["target"], node, slot["line"])
            for label in slot["target"].split() if slot["kind"] == "equation" else ():
                claim(label, node, slot["line"])
                result.labels[label] = Target(label, "equation", slot["text"])
        if node["label"]:
            claim(node["label"], node)
            result.blocks[node["kind"], node["number"]] = node["label"]
        if node["kind"] == "#heading" and node["arg"]:
            claim(node["arg"], node)
        elif node["kind"] == "planche":
            claim(f"planche-{node['arg']}", node)
        elif node["kind"] == "definition" and not node["label"]:
            claim(term_anchor(node), node)
            result.blocks["definition", node["number"]] = term_anchor(node)
    uses: Counter[str] = Counter()
    sections: list[tuple[Heading, list[int]]] = []
    for node in nodes:
        if node["kind"] == "#heading":
            stem = slug(words(node["html"]))
            uses[stem] += not node["arg"]
            anchor = node["arg"] or free(stem, result.anchors, uses[stem])
            result.anchors.add(anchor)
            sections.append((Heading(anchor, max(2, node["level"]), unlinked(node)), []))
        elif node["kind"] == "planche":
            above, numbers = sections[-1] if sections else (Heading("", 0, ""), [])
            numbers.append(len(result.plates) + 1)
            result.plates[node["arg"]] = numbers[-1], above.html
    for heading, numbers in sections:
        plate = numbers[0] if len(numbers) == 1 else 0
        result.headings.append(Heading(heading.anchor, heading.level, heading.html, plate))
    for node in nodes:
        if node["kind"] in (*STATEMENTS, *CAPTIONED) and not node["label"]:
            anchor = free(f"{node['kind']}-{node['number']}", result.anchors)
            result.anchors.add(anchor)
            result.blocks[node["kind"], node["number"]] = anchor
    return result, problems + _label(page["nodes"], result)


def _label(nodes: list[Node], result: Outline) -> list[Problem]:
    r"""Adds the labels of blocks and headings. As in TeX, a `\label` in the text names the
    statement or the figure around it, or else its section."""
    problems, headings, section = [], iter(result.headings), Target("", "", escape(result.title))

    def visit(node: Node, around: Target | None) -> None:
        nonlocal section
        if node["kind"] == "#heading":
            heading = next(headings)
            section, around = Target(heading.anchor, "", heading.html), None
            result.labels.update({node["arg"]: section} if node["arg"] else {})
        elif anchor := result.anchor_of(node):
            if node["kind"] in NUMBERED:
                around = Target(anchor, node["kind"], str(node["number"]))
            else:
                term = node["kind"] == "definition"
                title = unlinked(node).partition(" |")[0] if term else unlinked(node)
                around = Target(anchor, "", title or section.number)
            result.labels.update({anchor: around} if node["label"] else {})
        for slot in (slot for slot in node["slots"] if slot["kind"] == "label"):
            label, target = slot["target"], around or section
            if result.labels.setdefault(label, target) != target:
                cause = f"#{label} is used twice"
                problems.append(Problem(node["file"], node["line"] + slot["line"], cause))
        for child in node["children"]:
            visit(child, around)

    for node in nodes:
        visit(node, None)
    return problems


def free(anchor: str, taken: set[str], first: int = 1) -> str:
    """`anchor`, or `anchor-2` and so on if it is taken, from the number `first`."""
    if _RESERVED.fullmatch(anchor) or _RESERVED.fullmatch(f"{anchor}-2"):
        anchor = f"section-{anchor}"
    candidates = (anchor if n == 1 else f"{anchor}-{n}" for n in count(first))
    return next(c for c in candidates if c not in taken)


def typeset_text(text: str) -> str:
    """French typography for text that is not HTML."""
    return typeset(text.replace("<", "\ue003")).replace("\ue003", "<")
