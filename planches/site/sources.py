"""A site's files, parsed: everything that pages are made from."""

import posixpath
import re
from functools import partial
from pathlib import Path

from planches.baked import Baked
from planches.bibliography import BIBLIOGRAPHIES, Work, read_bibliography
from planches.errors import Problem, UserError
from planches.loader import PLATES
from planches.markup.tex.macros import bundled
from planches.markup.tex.tokens import TexError
from planches.markup.tree import Definitions, Document, Node, failing, walk, with_children
from planches.settings import (
    SETTINGS,
    Settings,
    line_of,
    read_settings,
)
from planches.site.cache import Cache, digest
from planches.site.files import OUTSIDE, Files
from planches.site.inclusion import Inclusion
from planches.site.linking.numbering import numbered
from planches.site.linking.outline import (
    Outline,
    Target,
    outline,
    typeset_text,
    unlinked,
    untitled,
    words,
)
from planches.site.memo import query
from planches.site.names import page_name, rank
from planches.text import decode

CONDITIONS = {"si": True, "sauf": False}


class Sources(Files):
    def __init__(self, root: Path, cache: Cache) -> None:
        super().__init__(root, cache)
        self.plates: dict[str, Baked | None] = {}

    @query
    def settings(self) -> Settings:
        settings = read_settings(data := self.read(SETTINGS) or b"")
        for name, file in settings.data.items():
            if self.outside(Path("content", file).as_posix()):
                text = decode(data)
                line = line_of(name, text, line_of("data", text))
                raise UserError(Problem(SETTINGS, line, f"'{file}' {OUTSIDE}"))
        return settings

    @query
    def bibliography(self) -> dict[str, Work]:
        files = {file: data for file in BIBLIOGRAPHIES if (data := self.read(file))}
        if not files:
            return {}
        key = repr({file: digest(data) for file, data in files.items()})
        works = self.cache.fetch(
            "bibliography", key, lambda: {k: vars(w) for k, w in read_bibliography(files).items()}
        )
        return {key: Work(**work) for key, work in works.items()}

    @query
    def files(self) -> dict[str, str]:
        """Each page's file. In a subfolder, a README is no page, nor is a file that is included."""
        found = [(n, file) for file in self.below("content") if (n := page_name(file[8:]))]
        found = [(n, file) for n, file in found if not n.lower().endswith("/readme")]
        if any("/" in name for name, _ in found):
            parts = {part for _, file in found for part in self.parts(file)}
            found = [(name, file) for name, file in found if "/" not in name or file not in parts]
        files: dict[str, str] = {}
        for name, file in found:
            if files.setdefault(name, file) != file:
                cause = f"{files[name]} is also the page '{name}': rename one of them"
                raise UserError(Problem(file, 0, cause))
        return files

    @query
    def file(self, name: str) -> str:
        return self.files().get(name, f"content/{name}.md")

    @query
    def pages(self) -> list[str]:
        """Page names in reading order."""
        return sorted(self.files(), key=partial(rank, self.settings().order or ["index"]))

    @query
    def modules(self) -> dict[str, str]:
        """Each plate's file: `pseudo_inverse.py`, in any folder, is the plate `pseudo-inverse`."""
        files: dict[str, list[str]] = {}
        for file in (
            file for folder in PLATES for file in self.below(folder) if file.endswith(".py")
        ):
            files.setdefault(posixpath.basename(file)[:-3].replace("_", "-"), []).append(file)
        return {name: self._only(name, found) for name, found in files.items()}

    def _only(self, name: str, files: list[str]) -> str:
        """A helper may share a plate's name, but not another plate."""
        if len(files) > 1:
            files = [file for file in files if b"def plate(" in (self.read(file) or b"")] or files[
                :1
            ]
        if len(files) > 1:
            cause = f"{files[0]} is also the plate '{name}': rename one of them"
            raise UserError(Problem(files[1], 0, cause))
        return files[0]

    @query
    def baked(self, name: str) -> Baked | None:
        return self.plates.get(name)

    @query
    def macros(self) -> Definitions:
        """Those of the settings."""
        if not (tex := self.settings().macros):
            return ()
        try:
            bundled().plus(tex)
        except TexError as error:
            text = decode(self.read(SETTINGS) or b"")
            line = line_of("macros", text) + tex.count("\n", 0, error.args[0])
            # TOML drops the line break after opening quotes, and a table starts below its name.
            line += bool(re.search(r"""(?m)^\s*(?:\[macros|macros\s*=\s*['"]{3}$)""", text))
            raise UserError(Problem(SETTINGS, line, error.args[1])) from None
        return ((0, tex),)

    @query
    def document(self, file: str, macros: Definitions = (), page: str = "") -> Document | None:
        """`page` is given when the macros are that page's, to keep its parse apart."""
        data = self.read(file)
        if data is None:
            return None

        def parsed() -> Document:
            from planches.markup.parser import parse  # Markdown is slow to import.

            earlier = self.cache.get(f"runs-{page}{file}") or {}
            document, runs = parse(decode(data), file, earlier, macros)
            self.cache.put(f"runs-{page}{file}", "", runs)
            return document

        return self.cache.fetch(page + file, digest(data + repr(macros).encode()), parsed)

    @query
    def included(self, file: str) -> Document:
        """A file with each `inclure` block replaced by the file that it names."""
        return self._inclusion(file)[0]

    @query
    def parts(self, file: str) -> frozenset[str]:
        return self._inclusion(file)[1]

    @query
    def _inclusion(self, file: str) -> tuple[Document, frozenset[str]]:
        inclusion = Inclusion(self, file)
        return inclusion.document(), frozenset(inclusion.parts)

    @query
    def plates_used(self, name: str) -> frozenset[str]:
        """Every plate that a page mentions, whether or not it exists."""
        used = set()
        for node in walk(self.included(self.file(name))["nodes"]):
            if node["kind"] in ("planche", "calcul", *CONDITIONS):
                used.add(node["arg"].partition(".")[0])
            targets = [(slot["kind"], slot["target"]) for slot in node["slots"]]
            used |= {t.partition(".")[0] for k, t in targets if k in ("value", "span") and "." in t}
        return frozenset(used)

    @query
    def page(self, name: str) -> Document:
        """A page with a title, and with only the `si` and `sauf` blocks that apply."""

        def decide(nodes: list[Node]) -> list[Node]:
            result: list[Node] = []
            for node in nodes:
                if _only_defines(node):  # It may come before the title.
                    continue
                if node["kind"] not in CONDITIONS:
                    result.append(with_children(node, decide(node["children"])))
                    continue
                plate, _, key = node["arg"].partition(".")
                baked = self.baked(plate)
                if not baked or key not in baked["values"]:  # Linking says why.
                    result.append(failing(node, node["arg"], "value"))
                elif bool(baked["values"][key]["now"]) == CONDITIONS[node["kind"]]:
                    result += decide(node["children"])
            return result

        document = self.included(self.file(name))
        meta, nodes = dict(document["meta"]), decide(document["nodes"])
        title = meta.get("title", ("", 0))[0]
        heading = words(unlinked(nodes[0])) if nodes and nodes[0]["level"] == 1 else ""
        if heading and typeset_text(title) in ("", heading):
            nodes[:1] = untitled(nodes[0])
        meta["title"] = title or heading or posixpath.basename(name), 0
        return {"meta": meta, "nodes": numbered(nodes)}

    @query
    def structure(self, name: str) -> tuple[Outline, list[Problem]]:
        return outline(self.page(name))

    @query
    def outline(self, name: str) -> Outline:
        return self.structure(name)[0]

    # Other pages ask these three rather than the outline, so that a new heading spares them.
    @query
    def has_anchor(self, name: str, anchor: str) -> bool:
        return anchor in self.outline(name).anchors

    @query
    def plate_number(self, name: str, plate: str) -> int:
        return self.outline(name).plates[plate][0]

    @query
    def target(self, name: str, label: str) -> Target:
        return self.outline(name).labels[label]

    @query
    def labels(self) -> dict[str, list[str]]:
        """The pages that have each label."""
        pages: dict[str, list[str]] = {}
        for name in self.pages():
            for label in self.outline(name).labels:
                pages.setdefault(label, []).append(name)
        return pages

    @query
    def navigation(self) -> dict[str, str]:
        """Each page's title, in reading order."""
        return {name: self.outline(name).title for name in self.pages()}

    @query
    def homes(self) -> dict[str, str]:
        """The first page that shows each plate."""
        return {p: name for name in self.pages()[::-1] for p in self.outline(name).plates}

    @query
    def colours(self) -> dict[str, str]:
        """The named colours, as they are in the light theme."""
        css = decode(self.read("static/css/colours.css") or b"")
        return dict(re.findall(r"--([\w-]+):[^;#]*(#\w+)", css)[::-1])


def _only_defines(node: Node) -> bool:
    kinds = {slot["kind"] for slot in node["slots"]}
    return node["kind"] == "#text" and not node["html"] and kinds == {"macro"}
