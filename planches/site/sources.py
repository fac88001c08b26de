"""A site's files, parsed: everything that pages are made from."""

import os
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from planches.baked import Baked
from planches.errors import Problem, UserError
from planches.loader import BUNDLED, FOLDERS, PLATES
from planches.markup.tex.macros import bundled
from planches.markup.tex.tokens import TexError
from planches.markup.tree import Definitions, Document, Node, failing, walk, with_children
from planches.settings import (
    BIBLIOGRAPHY,
    SETTINGS,
    Settings,
    Work,
    line_of,
    read_bibliography,
    read_settings,
)
from planches.site.assets.frozen import is_unedited
from planches.site.baking.inputs import Inputs, fingerprint, glance, summary
from planches.site.cache import Cache, digest
from planches.site.inclusion import OUTSIDE, Inclusion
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
from planches.site.memo import Memo, query
from planches.text import decode

CONDITIONS = {"si": True, "sauf": False}
_DEEPEST = 6  # Folders may be links that loop.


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
        parents = {parent.as_posix() for path in changed for parent in path.parents}
        for method in (self.read, self.fingerprint, self.listing, self.outside):
            self.invalidate(method, lambda p, *_: f"{p}/".startswith(prefixes) or p in parents)
        self.invalidate(self.glance)

    def inputs(self) -> set[Path]:
        """Every file and folder that a build has looked for, found or not."""
        methods = (self.read, self.fingerprint, self.listing, self.outside)
        return {self.root / path for method in methods for path in self.asked(method)}

    def suspects(self) -> set[Path]:
        """Every file and folder that a plate may have read unannounced."""
        return {path for name in self.asked(self.glance) for path in self.glance(name)}

    def holds(self, inputs: Inputs) -> bool:
        """Whether a plate's inputs are as they were. All are asked for, and so get watched."""
        reads = {path: self.fingerprint(path) for path in inputs["reads"]}
        glances = {name: self._summary(name) for name in inputs["glances"]}
        return inputs == {"reads": reads, "glances": glances}

    @query
    def outside(self, path: str) -> bool:
        """Whether a path leaves the site, by its name or through a link."""
        if "\0" in path:
            return False
        real = Path(os.path.realpath(self.root / path))
        # Each of the site's own folders may be a link to where it is kept.
        homes = (Path(os.path.realpath(self.root / name)) for name in ("", *FOLDERS))
        return not any(map(real.is_relative_to, homes))

    @query
    def read(self, path: str) -> bytes | None:
        """A file's bytes. Templates and static files that the site lacks are the bundled ones.

        So are those that an earlier `planches new --full` copied, if nobody has edited them.
        All that pages publish comes through here, so nothing outside the site does.
        """
        if self.outside(path):
            raise UserError(Problem(path, 0, OUTSIDE))
        shared = path.startswith(("templates/", "static/"))
        for root in (self.root, BUNDLED) if shared else (self.root,):
            try:
                if (root / path).is_file():
                    data = (root / path).read_bytes()
                    if root == BUNDLED or not is_unedited(path, data):
                        return data
            except OSError as error:
                raise UserError(Problem(path, 0, f"cannot be read: {error.strerror}")) from None
        return None

    @query
    def own(self, path: str) -> bool:
        """Whether a template or static file is the site's, and not the bundled one."""
        data, bundled = self.read(path), BUNDLED / path
        return data is not None and not (bundled.is_file() and data == bundled.read_bytes())

    @query
    def fingerprint(self, path: str) -> str:
        return fingerprint(self.root / path)

    @query
    def glance(self, name: str) -> dict[Path, str]:
        return glance(self.root, name)

    @query
    def _summary(self, name: str) -> str:
        return summary(self.root, self.glance(name))

    @query
    def listing(self, folder: str, suffix: str) -> list[str]:
        """The files of a folder, less hidden ones and editors' lock files."""
        roots = (self.root, BUNDLED) if folder.startswith(("static", "templates")) else (self.root,)
        # A pattern would ignore the suffix's case on Windows alone.
        paths = (path for root in roots for path in (root / folder).glob("*"))
        names = {path.name for path in paths if path.name.endswith(suffix)}
        hidden = (".", "~", "#")
        return sorted(n for n in names if not n.startswith(hidden) and not n.endswith("~"))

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
        """Each plate's file: `pseudo_inverse.py`, in any folder, is the plate `pseudo-inverse`."""
        files: dict[str, list[str]] = {}
        for file in (file for folder in PLATES for file in self.tree(folder, ".py")):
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

    def tree(self, folder: str, suffix: str, depth: int = _DEEPEST) -> list[str]:
        """The paths of the files in a folder and its subfolders, less those named `_…`."""
        names = [name for name in self.listing(folder, "") if not name.startswith("_")]
        files = [f"{folder}/{name}" for name in names if name.endswith(suffix)]
        below = (f"{folder}/{name}" for name in names if "." not in name and depth)
        return files + [file for other in below for file in self.tree(other, suffix, depth - 1)]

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
        return Inclusion(self, file).document()

    @query
    def plates_used(self, name: str) -> frozenset[str]:
        """Every plate that a page mentions, whether or not it exists."""
        used = set()
        for node in walk(self.included(f"content/{name}.md")["nodes"]):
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

        document = self.included(f"content/{name}.md")
        meta, nodes = dict(document["meta"]), decide(document["nodes"])
        title = meta.get("title", ("", 0))[0]
        heading = words(unlinked(nodes[0])) if nodes and nodes[0]["level"] == 1 else ""
        if heading and typeset_text(title) in ("", heading):
            nodes[:1] = untitled(nodes[0])
        meta["title"] = title or heading or name, 0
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
