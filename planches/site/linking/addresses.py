"""Where a page's links lead, and the files that it carries."""

import posixpath
import re
from html import escape
from urllib.parse import quote, unquote

from planches.errors import unknown
from planches.site.assets.images import LARGEST_FILE, data_address
from planches.site.files import composed
from planches.site.names import page_name, places, seen_from
from planches.site.sources import Sources

_REMOTE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")


class Unresolved(Exception):
    """A slot that cannot be resolved. With no cause, it has been reported elsewhere."""


class Addresses:
    """Those of the page `name`. They start from `viewer`, which differs in a preview."""

    def __init__(self, site: Sources, name: str, viewer: str) -> None:
        self._site, self._name, self._viewer = site, name, viewer
        self.file = site.file(name)  # the one that is being read, which the page may include
        self.previews: dict[str, tuple[str, str]] = {}  # address to page and anchor

    def output(self, path: str) -> str:
        return quote(seen_from(self._viewer, path))

    def of(self, page: str, anchor: str) -> str:
        fragment = f"#{quote(anchor, ':')}" if anchor else ""
        if page == self._name and anchor:
            return fragment
        address = self.output(f"{page}.html") + fragment
        self.previews[address] = page, anchor
        return address

    def page(self, path: str) -> str:
        """The page that a typed path names. A folder stands for its index."""
        names = [page_name(p) or composed(p).removesuffix(".html") for p in self._places(path)]
        for name in (*names, *(posixpath.normpath(f"{name}/index") for name in names)):
            if name == self._name or name in self._site.pages():
                return name
        known = (f"{seen_from(self._name, page)}.md" for page in self._site.pages())
        raise Unresolved(unknown("page", f"{seen_from(self._name, names[0])}.md", known))

    def link(self, target: str) -> str:
        if _REMOTE.match(target):
            return escape(target)
        path, _, anchor = map(unquote, target.partition("#"))
        if page_name(path) or posixpath.splitext(path)[1] in (".html", ""):
            page = self.page(path) if path else self._name
            if anchor and not self._site.has_anchor(page, anchor):
                anchors = (f"#{name}" for name in self._site.outline(page).anchors)
                raise Unresolved(unknown(f"anchor in {page}.md", f"#{anchor}", anchors))
            return self.of(page, anchor)
        for place in self._places(path):
            if re.fullmatch(r"data/([\w-]+)\.json", place) and place[5:-5] in self._site.homes():
                return self.output(place)
        # The page stands alone, so a file that it links to travels inside it.
        data = inlined(self._site, self._places(path), path, "file")
        return f'{data}" download="{escape(posixpath.basename(path))}'

    def asset(self, target: str) -> str:
        if target.startswith(("data:", "#")):
            return escape(target)
        path = unquote(target).replace("\\", "/")
        return inlined(self._site, self._places(path), path, "image")

    def _places(self, path: str) -> list[str]:
        return places(path, self._site.file(self._name), self.file)


def inlined(site: Sources, paths: list[str], typed: str, kind: str) -> str:
    """The `data:` address of the first of these paths under `content/` that is a file."""
    if _REMOTE.match(typed):
        cause = "is remote, and pages are self-contained: save it under content/"
        raise Unresolved(f"'{typed}' {cause}")
    inside = [path for path in paths if not re.match(r"\.\./|[a-zA-Z]:/", path)]
    for path in inside:
        if (data := site.read(site.stored(f"content/{path}"))) is None:
            continue
        if len(data) > LARGEST_FILE:
            raise Unresolved(f"'{path}' is over {LARGEST_FILE // 10**6} MB: too large for a page")
        return data_address(path, data)
    typed = posixpath.normpath(typed)
    if not inside or typed.startswith("/"):
        raise Unresolved(f"'{typed}' is outside content/: move the {kind} there")
    folders = (posixpath.normpath(f"content/{posixpath.dirname(path)}") for path in inside)
    names = (name for folder in folders for name in site.listing(site.stored(folder), ""))
    near = (posixpath.join(posixpath.dirname(typed), name) for name in names)
    raise Unresolved(unknown(kind, typed, near))
