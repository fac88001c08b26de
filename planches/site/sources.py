"""A site's files, parsed: everything that pages are made from."""

import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from planches.baked import Baked
from planches.errors import Problem, UserError, unknown
from planches.loader import BUNDLED
from planches.markup.tree import Document, Mark, Node, walk
from planches.settings import (
    BIBLIOGRAPHY,
    SETTINGS,
    Settings,
    Work,
    read_bibliography,
    read_settings,
)
from planches.site.cache import Cache, digest
from planches.site.memo import Memo, query
from planches.site.outline import Outline, outline, typeset_text, words
from planches.site.worker import fingerprint
from planches.text import decode

CONDITIONS = {"si": True, "sauf": False}


class Sources(Memo):
    """Paths are relative to the site, with forward slashes."""

    def __init__(self, root: Path, cache: Cache) -> None:
        super().__init__()
        self.root, self.cache = root, cache
        self.plates: dict[str, Baked | None] = {}

    def touch(self, paths: Iterable[Path]) -> None:
        """Say that these files or folders have changed since they were read."""
        changed = {p.relative_to(self.root) if p.is_relative_to(self.root) else p for p in paths}
        prefixes = tuple(f"{path.as_posix()}/" for path in changed)
        parents = {path.parent.as_posix() for path in changed}
        for method in (self.read, self.fingerprint, self.listing):
            self.invalidate(method, lambda p, *_: f"{p}/".startswith(prefixes) or p in parents)

    def inputs(self) -> set[Path]:
        """Every file and folder that a build has looked for, found or not."""
        asked = (self.asked(method) for method in (self.read, self.fingerprint, self.listing))
        return {self.root / path for paths in asked for path in paths}

    @query
    def read(self, path: str) -> bytes | None:
        """A file's bytes. Templates and static files that the site lacks are the bundled ones."""
        shared = path.startswith(("templates/", "static/"))
        for root in (self.root, BUNDLED) if shared else (self.root,):
            try:
                return (root / path).read_bytes()
            except (FileNotFoundError, NotADirectoryError, IsADirectoryError, ValueError):
                continue
            except OSError as error:
                raise UserError(Problem(path, 0, f"cannot be read: {error.strerror}")) from None
        return None

    @query
    def fingerprint(self, path: str) -> str:
        return fingerprint(self.root / path)

    @query
    def listing(self, folder: str, suffix: str) -> list[str]:
        """The files of a folder, less hidden ones and editors' lock files."""
        roots = (self.root, BUNDLED) if folder.startswith(("static", "templates")) else (self.root,)
        names = {path.name for root in roots for path in (root / folder).glob(f"*{suffix}")}
        hidden = (".", "~", "#")
        return sorted(n for n in names if not n.startswith(hidden) and not n.endswith("~"))

    @query
    def settings(self) -> Settings:
        return read_settings(self.read(SETTINGS) or b"")

    @query
    def bibliography(self) -> dict[str, Work]:
        return read_bibliography(self.read(BIBLIOGRAPHY) or b"")

    @query
    def pages(self) -> list[str]:
        """Page names in reading order. A file whose name starts with `_` is not a page."""
        names = [name.removesuffix(".md") for name in self.listing("content", ".md")]
        order = self.settings().order or ["index"]
        found = [name for name in names if not name.startswith("_")]
        return sorted(found, key=lambda n: order.index(n) if n in order else len(order))

    @query
    def modules(self) -> dict[str, str]:
        """Each plate's module: `pseudo_inverse.py` is the plate `pseudo-inverse`."""
        names = [name.removesuffix(".py") for name in self.listing("compute/plates", ".py")]
        return {name.replace("_", "-"): name for name in names if not name.startswith("_")}

    @query
    def baked(self, name: str) -> Baked | None:
        return self.plates.get(name)

    @query
    def document(self, file: str) -> Document | None:
        data = self.read(file)
        if data is None:
            return None

        def parsed() -> Document:
            from planches.markup.blocks import parse  # Markdown is slow to import.

            document, runs = parse(decode(data), file, self.cache.get(f"runs-{file}") or {})
            self.cache.put(f"runs-{file}", "", runs)
            return document

        return self.cache.fetch(file, digest(data), parsed)

    @query
    def included(self, file: str) -> Document:
        """A file with each `inclure` block replaced by the file that it names."""

        def expand(nodes: list[Node], chain: tuple[str, ...]) -> list[Node]:
            result: list[Node] = []
            for node in nodes:
                other = posixpath.normpath(f"content/{node['arg']}")
                if node["kind"] != "inclure":
                    result.append(_with(node, expand(node["children"], chain)))
                elif node["children"]:
                    result.append(_error(node, "an inclure block holds nothing: close it at once"))
                elif other in chain:
                    result.append(_error(node, f"'{node['arg']}' includes itself"))
                elif part := self.document(other):
                    result += expand(part["nodes"], (*chain, other))
                else:
                    names = self.listing("content", ".md")
                    result.append(_error(node, unknown("file", node["arg"], names)))
            return result

        document = self.document(file) or {"meta": {}, "nodes": []}
        return {"meta": document["meta"], "nodes": expand(document["nodes"], (file,))}

    @query
    def plates_used(self, name: str) -> frozenset[str]:
        """Every plate that a page mentions, whether or not it exists."""
        used = set()
        for node in walk(self.included(f"content/{name}.md")["nodes"]):
            if node["kind"] in ("planche", "calcul", *CONDITIONS):
                used.add(node["arg"].partition(".")[0])
            targets = [(mark["kind"], mark["target"]) for mark in node["marks"]]
            used |= {t.partition(".")[0] for k, t in targets if k in ("value", "span") and "." in t}
        return frozenset(used)

    @query
    def page(self, name: str) -> Document:
        """A page with a title, and with only the `si` and `sauf` blocks that apply."""

        def decide(nodes: list[Node]) -> list[Node]:
            result: list[Node] = []
            for node in nodes:
                if node["kind"] not in CONDITIONS:
                    result.append(_with(node, decide(node["children"])))
                    continue
                plate, _, key = node["arg"].partition(".")
                baked = self.baked(plate)
                if not baked or key not in baked["values"]:  # Linking says why.
                    result.append(_error(node, node["arg"], "value"))
                elif bool(baked["values"][key]["now"]) == CONDITIONS[node["kind"]]:
                    result += decide(node["children"])
            return result

        document = self.included(f"content/{name}.md")
        meta, nodes = dict(document["meta"]), decide(document["nodes"])
        title = meta.get("title", ("", 0))[0]
        heading = words(nodes[0]["html"]) if nodes and nodes[0]["level"] == 1 else ""
        if heading and typeset_text(title) in ("", heading):
            del nodes[0]
        meta["title"] = title or heading or name, 0
        return {"meta": meta, "nodes": nodes}

    @query
    def structure(self, name: str) -> tuple[Outline, list[Problem]]:
        return outline(self.page(name), f"content/{name}.md")

    @query
    def outline(self, name: str) -> Outline:
        return self.structure(name)[0]

    # Other pages ask these two rather than the outline, so that a new heading spares them.
    @query
    def has_anchor(self, name: str, anchor: str) -> bool:
        return anchor in self.outline(name).anchors

    @query
    def plate_number(self, name: str, plate: str) -> int:
        return self.outline(name).plates[plate][0]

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


def _with(node: Node, children: list[Node]) -> Node:
    return {**node, "children": children} if node["children"] else node


def _error(node: Node, target: str, kind: str = "error") -> Node:
    """An empty node in the place of `node`, whose one mark fails when the page is linked."""
    mark: Mark = {"kind": kind, "target": target, "line": 0, "text": ""}
    return {**node, "kind": "#text", "html": "", "marks": [mark], "children": []}
