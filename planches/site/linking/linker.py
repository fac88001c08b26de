"""Resolves a page's slots against the rest of the site: values, references, links and images."""

import json
import re
from dataclasses import replace
from functools import cached_property
from html import escape, unescape
from typing import Any

from planches.baked import Baked, BakedValue
from planches.bibliography import Work, told_apart
from planches.errors import Problem, unknown
from planches.locale import FORMAT, FORMAT_HELP, say, show
from planches.locale.typography import NBSP
from planches.markup.tree import TOKEN, Node, Slot, walk
from planches.site.linking.addresses import Addresses, Unresolved
from planches.site.linking.outline import PENDING, Outline, Target, typeset_text
from planches.site.sources import Sources
from planches.spelling import near_miss

_CITED = re.compile(r"@([^\s,;]+)([^;]*)")
_VALUE = re.compile(r"([\w-]+)\.([\w-]+)((?:\[\d+\])*)\s*(?::\s*(.*))?")
# How labels start in LaTeX and in Quarto, and no one's handle does.
_PREFIXED = re.compile(r"(?:eqn?|fig|tbl|tab|thm?|prp|prop|lem|cor|ex[mro]?|def|sec)[:-]")
_ALONE = r'(?s)<p>(<(div|ul|pre)(?: class="scroll(?: sortable)?")?>.*?</\2>)</p>'


def _block(now: object, spec: str) -> str:
    """Texts as a `list`, or a text as `code` in some language. Empty for any other format."""
    kind, _, language = spec.partition(" ")
    if kind == "list" and isinstance(now, list):
        return "<ul>" + "".join(f"<li>{escape(show(item))}</li>" for item in now) + "</ul>"
    if kind == "code" and isinstance(now, str):
        from planches.markup.code import coloured  # It loads the parser, which a cache spares.

        return coloured(now, language).html
    return ""


class Linker:
    """Fills one page's slots. It collects what they cite and what went wrong."""

    def __init__(self, site: Sources, name: str, tables: Any, viewer: str = "") -> None:
        self.site, self.name, self.outline = site, name, site.outline(name)
        self.problems: list[Problem] = []
        self.footnotes: dict[str, int] = {}  # label to number, in order of first use
        self.called: list[str] = []  # those labels
        self.defined: set[str] = set()
        self.addresses = Addresses(site, name, viewer or name)
        self.in_plate = False
        self._in_title = False
        self._tables = tables
        self._headings = {heading.anchor: heading for heading in self.outline.headings}

    def fill(self, node: Node, html: str | None = None) -> str:
        """The node's HTML with its slots resolved."""
        resolved, self.addresses.file = [], node["file"]
        for slot in node["slots"]:
            try:
                resolved.append(getattr(self, f"_{slot['kind']}")(slot))
            except Unresolved as error:
                self.report(node, error, slot["line"])
                resolved.append("")
        filled = TOKEN.sub(lambda m: resolved[int(m[1])], node["html"] if html is None else html)
        return re.sub(_ALONE, r"\1", filled)

    def title(self, html: str, page: str = "") -> str:
        """A title from the outline of a page, as it reads there, without its links."""

        def resolved(found: re.Match[str]) -> str:
            # Two titles may quote each other.
            if self._in_title:
                return found[2]
            linker = Linker(self.site, page or self.name, self._tables)
            linker._in_title = True
            kind, target, text = json.loads(unescape(found[1]))
            try:
                own = getattr(linker, f"_{kind}")({"target": target, "text": text})
            except Unresolved:  # The title itself reports it.
                return found[2]
            return re.sub(r"</?(?:a|output)\b[^>]*>", "", own)

        return PENDING.sub(resolved, html)

    def linked_outline(self) -> Outline:
        headings = [replace(h, html=self.title(h.html)) for h in self.outline.headings]
        return replace(self.outline, headings=headings)

    @cached_property
    def works(self) -> dict[str, Work]:
        """Those that the page cites."""
        slots = (
            slot for node in walk(self.site.page(self.name)["nodes"]) for slot in node["slots"]
        )
        keys = {k for s in slots if s["kind"] == "cite" for k, _ in _CITED.findall(s["target"])}
        known = self.site.bibliography() if keys else {}
        return told_apart({key: known[key] for key in keys if key in known})

    def report(self, node: Node, error: Unresolved, below: int = 0) -> None:
        if error.args:
            self.problems.append(Problem(node["file"], node["line"] + below, error.args[0]))

    def plate(self, name: str) -> Baked:
        if baked := self.site.baked(name):
            return baked
        if name in self.site.modules():
            raise Unresolved
        raise Unresolved(unknown("plate", name, self.site.modules()))

    def _lookup(self, plate: str, key: str) -> BakedValue:
        values = self.plate(plate)["values"]
        if key not in values:
            raise Unresolved(unknown("value", f"{plate}.{key}", (f"{plate}.{k}" for k in values)))
        return values[key]

    def _value(self, slot: Slot) -> str:
        if slot["text"] and not near_miss(slot["target"].partition(".")[0], self.site.modules()):
            return slot["text"]
        found = _VALUE.fullmatch(slot["target"])
        if not found:
            raise Unresolved(f"'{slot['target']}' is not a value: write `= plate.name:format`")
        value = self._lookup(found[1], found[2])
        spec = value["format"] if found[4] is None else found[4]
        if block := _block(value["now"], spec):
            return block
        if not FORMAT.fullmatch(spec):
            raise Unresolved(f"unknown number format '{spec}': {FORMAT_HELP}")
        if value.get("table"):
            return str(self._tables(value["now"], spec)).strip()
        now, path = value["now"], re.findall(r"\d+", found[3])
        for index in map(int, path):
            if not isinstance(now, list) or index >= len(now):
                size = f"{len(now)} entries, from [0]" if isinstance(now, list) else "no entries"
                raise Unresolved(f"{found[1]}.{found[2]} has {size}; [{index}] is not one")
            now = now[index]
        shown = escape(show(now, spec))
        kind = ' class="matrix"' if isinstance(now, list) and now and type(now[0]) is list else ""
        if self.in_plate and "tolerance" in value:
            kind += f' data-check="{value["tolerance"]}"'
        if value["live"] and found[1] in self.outline.plates:
            source = f'data-value="{".".join([found[1], found[2], *path])}" data-format="{spec}"'
            return f'<output{kind} {source} aria-live="off">{shown}</output>'
        if self.in_plate:
            return f'<output{kind} aria-live="off">{shown}</output>'
        return f"<span{kind or ' class=value'}>{shown}</span>"

    def _span(self, slot: Slot) -> str:
        plate, dot, key = slot["target"].partition(".")
        if not dot:
            return f"<span {self._colour({**slot, 'text': ''})}>"
        holds = self._lookup(plate, key).get("holds")
        if holds is None:
            raise Unresolved(f"{slot['target']} cannot back a claim: it is not True or False")
        if not holds:
            raise Unresolved(
                f"the claim “{slot['text']}” no longer holds ({slot['target']} is false): "
                "rewrite the sentence, or change the data"
            )
        return f'<span data-claim="{slot["target"]}">'

    def _colour(self, slot: Slot) -> str:
        """The attributes of a term in one of the site's colours, or else in one of TeX's."""
        if (name := slot["target"]) in self.site.colours():
            return f'data-term="{name}" style="--term:var(--{name})"'
        if not slot["text"]:
            raise Unresolved(unknown("colour", name, self.site.colours()))
        return slot["text"]

    def _end(self, _: Slot) -> str:
        return "</span>"

    def _error(self, slot: Slot) -> str:
        raise Unresolved(slot["target"])

    def _id(self, slot: Slot) -> str:
        return escape(slot["target"])

    def _label(self, _: Slot) -> str:
        return ""

    _macro = _label

    def _equation(self, slot: Slot) -> str:
        # Each child of an <mtext> would have a line of its own.
        return f"<span>{slot['text']}</span>" if "<" in slot["text"] else slot["text"]

    def _number(self, slot: Slot) -> str:
        r"""`\ref` gives the number, `\eqref` puts it in parentheses, and `\cref` names the kind."""
        if found := self._target(slot["target"]):
            return self._reference(*found, slot["text"])
        raise Unresolved(unknown("label", slot["target"], self._known()))

    def _ref(self, slot: Slot) -> str:
        typed = slot["target"]
        name = typed[0].lower() + typed[1:]
        # This page comes first: the others cannot change what its names mean.
        for nearby in (True, False):
            for label, form in ((typed, "cref"), (name, "Cref")):
                if found := self._target(label, nearby):
                    return self._reference(*found, form)
        if name in self.site.modules():
            raise Unresolved(f"no page shows the plate '{name}', so '@{typed}' has no number")
        works = self.site.bibliography()
        meant = near_miss(typed, (*self.site.modules(), *self._known(), *works))
        if not meant and _PREFIXED.match(name):
            raise Unresolved(unknown("label", typed, self._known()))
        if not meant:  # Someone's handle, as in "Écrire à @jean".
            return slot["text"]
        advice = f"the citation '[@{meant}]'" if meant in works else f"'@{meant}'"
        raise Unresolved(f"unknown reference '@{typed}'; did you mean {advice}?")

    def _known(self) -> list[str]:
        return [*self.outline.labels, *self._headings, *self.site.labels(), *self.site.homes()]

    def _target(self, label: str, nearby: bool = False) -> tuple[str, Target] | None:
        """What a plate's name, a label or a heading's anchor stands for, and its page."""
        if label in self.outline.plates:
            return self.name, self._plate_on(self.name, label)
        if label in self.outline.labels:
            return self.name, self.outline.labels[label]
        if label in self._headings:
            return self.name, Target(label, "", self._headings[label].html)
        if nearby:
            return None
        if page := self.site.homes().get(label):
            return page, self._plate_on(page, label)
        pages = self.site.labels().get(label, [])
        if len(pages) > 1:
            cause = f"'{label}' is a label of both {pages[0]}.md and {pages[1]}.md: rename one"
            raise Unresolved(cause)
        return (pages[0], self.site.target(pages[0], label)) if pages else None

    def _plate_on(self, page: str, plate: str) -> Target:
        return Target(f"planche-{plate}", "planche", str(self.site.plate_number(page, plate)))

    def _reference(self, page: str, target: Target, form: str) -> str:
        text, bare = target.number, re.sub(r"^\((.*)\)$", r"\1", target.number)
        if target.kind and form in ("ref", "eqref"):
            text = f"({bare})" if form == "eqref" else bare
        elif target.kind:
            word = say(f"kind.{target.kind}")
            text = f"{word.capitalize() if form == 'Cref' else word}{NBSP}{text}"
        elsewhere = ""
        if page != self.name and target.anchor:
            elsewhere = say("text.elsewhere", page=escape(self.site.navigation()[page]))
        link = f'<a href="{self.addresses.of(page, target.anchor)}">'
        if target.kind:
            return f"{link}{text}{elsewhere}</a>"
        return say("text.quoted", text=f"{link}{self.title(text, page)}</a>") + elsewhere

    def _cite(self, slot: Slot) -> str:
        works, links = self.works, []
        for key, pages in _CITED.findall(slot["target"]):
            if key not in works:
                raise Unresolved(unknown("citation", key, self.site.bibliography()))
            if mistake := works[key].mistake:
                self.problems.append(Problem(*mistake))
            authors = "" if slot["target"][0] == "-" else f"{typeset_text(works[key].cite)}, "
            link = f'<a href="#ref-{key}">{escape(f"{authors}{works[key].year}")}</a>'
            links.append(link + escape(pages.rstrip()).replace(". ", f".{NBSP}"))
        return say("text.citations", works=say("text.between_citations").join(links))

    def _footnote(self, slot: Slot) -> str:
        label = slot["target"]
        if label not in self.defined:
            raise Unresolved(unknown("footnote", label, self.defined))
        first = label not in self.footnotes
        if first:
            self.called.append(label)
        n = self.footnotes.setdefault(label, len(self.footnotes) + 1)
        anchor = f' id="appel-{n}"' if first else ""
        return f'<sup><a href="#note-{n}"{anchor} aria-label="note {n}">{n}</a></sup>'

    def _link(self, slot: Slot) -> str:
        return self.addresses.link(slot["target"])

    def _asset(self, slot: Slot) -> str:
        return self.addresses.asset(slot["target"])
