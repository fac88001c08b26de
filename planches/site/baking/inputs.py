"""The present state of what a plate depends on, to compare with the state that it was baked in."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from stat import S_ISREG
from typing import TypedDict

from planches.site.cache import digest
from planches.site.libraries import stamp
from planches.site.publish import MANIFEST

SITE = "*"  # stands for all the site's files
VARIABLE = "$"  # starts the name of an environment variable

_SMALL = 32_000  # bytes; a larger file is judged by its size and dates
_MOST_OUTSIDE = 1000  # files looked at in a folder outside the site
# Hidden files, what editors keep beside an open file, and what tools generate.
_SCRATCH = re.compile(r"[.~#].*|.*~|__pycache__|node_modules")
# What pages are made of, and the plates' own modules: an edit there must spare other plates.
_SOURCES = re.compile(
    r"content/(.*\.(md|markdown)|bibliography\.\w+)|templates|static/(css|js)"
    r"|compute/(report/)?plates/([^_/][^/]*/)*[^_/][^/]*\.py",
    re.IGNORECASE,
)


class Inputs(TypedDict):
    """`reads` has the `fingerprint` of what a plate opened. `glances` has the `summary` of what it
    may have read unannounced. Paths are relative to the site where possible."""

    reads: dict[str, str]
    glances: dict[str, str]


def fingerprint(path: Path) -> str:
    """A digest of a file's bytes or a folder's names; empty if there is neither."""
    with suppress(OSError, ValueError):
        if S_ISREG(path.stat().st_mode):
            return digest(path.read_bytes())
        return digest(repr(sorted(entry.name for entry in path.iterdir())).encode())
    return ""


def glance(root: Path, name: str) -> dict[Path, str]:
    """The state of each file behind `name`: the `SITE`, a `VARIABLE`, a file or a folder."""
    if name.startswith(VARIABLE):
        return {root: repr(os.environ.get(name.removeprefix(VARIABLE)))}
    if name == SITE:
        paths = [root, *_walk(root, "", {root})]
    else:
        paths = [path := root / name]
        if not path.is_relative_to(root) and not root.is_relative_to(path):
            paths += islice(_walk(path, "/", {path}), _MOST_OUTSIDE)
    return {path: _state(path) for path in paths}


def summary(root: Path, states: dict[Path, str]) -> str:
    """One digest for a `glance`, which moving the site leaves as it is."""
    named = [(str(path).removeprefix(str(root)), state) for path, state in states.items()]
    return digest(repr(named).encode())


def _state(path: Path) -> str:
    if os.path.isdir(path):  # noqa: PTH112
        return "folder"
    found = stamp(path)
    return fingerprint(path) if found and found[0] <= _SMALL else repr(found)


def _walk(folder: Path, prefix: str, above: set[Path]) -> Iterator[Path]:
    """What lies under `folder`, through links too. `above` ends the links that loop."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted((entry.name, os.path.isdir(entry)) for entry in listing)  # noqa: PTH112
    except OSError:
        return
    for name, is_folder in entries:
        path = folder / name
        if _SCRATCH.fullmatch(name) or _SOURCES.fullmatch(prefix + name):
            continue
        if not is_folder:
            yield path
        # An output folder and a Python environment are not the author's.
        elif not any(stamp(path / sign) for sign in (MANIFEST, "pyvenv.cfg", "conda-meta")):
            yield path
            if (real := path.resolve()) not in above:
                yield from _walk(path, f"{prefix}{name}/", above | {real})
