"""A page's name is its path under `content/` without the suffix: `td/un` gives `td/un.html`."""

import posixpath

from planches.site.files import composed

_SUFFIXES = (".md", ".markdown")


def page_name(path: str) -> str:
    """Empty if this path under `content/` is not that of a Markdown file."""
    name, suffix = posixpath.splitext(composed(path))
    return name if suffix.lower() in _SUFFIXES else ""


def covers(entry: str, name: str) -> bool:
    """Whether an entry of `order` names this page, or a folder that holds it."""
    entry = page_name(entry) or composed(entry).rstrip("/")
    return f"{name}/".startswith(f"{entry}/")


def rank(order: list[str], name: str) -> tuple[int, list[str], str]:
    """Sorts pages by the entry that is closest to them; then by folder, with its index first."""
    entries = [(len(entry.rstrip("/")), -n) for n, entry in enumerate(order) if covers(entry, name)]
    *folders, last = name.split("/")
    listed = -max(entries)[1] if entries else len(order)
    return listed, folders, "" if folders and last == "index" else f"{last}.md"


def places(path: str, page: str, file: str) -> list[str]:
    """Where, under `content/`, a path typed in `file` may lead: from the folder of the file of its
    `page`, from its own, or from `content/`."""
    folders = [posixpath.dirname(f.removeprefix("content/")) for f in (page, file)]
    starts = [""] if path.startswith("/") else [*folders, ""]
    found = (posixpath.normpath(posixpath.join(start, path.lstrip("/"))) for start in starts)
    return list(dict.fromkeys(found))


def seen_from(page: str, path: str) -> str:
    """The way from `page` to a path of the output folder."""
    return posixpath.relpath(f"/{path}.x", posixpath.dirname(f"/{page}"))[:-2]
