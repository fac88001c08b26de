"""Where Python's libraries are installed, and what shows that one of them has changed."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_RECORDS = (".dist-info", ".egg-info")


def stamp(path: Path | str) -> tuple[int, ...]:
    """A file's size and dates. Copying tools keep the first date, but cannot set the second."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def folders() -> dict[Path, list[str]]:
    """Each folder of the import path where an installer has put packages, with its names."""
    found = {}
    for folder in map(Path, sys.path):
        with suppress(OSError):
            names = sorted(os.listdir(folder))  # noqa: PTH208
            # A project under development has an .egg-info too, beside files that it edits.
            kinds = _RECORDS if folder.name.endswith("-packages") else _RECORDS[0]
            if any(name.endswith(kinds) for name in names):
                found[folder.absolute()] = names
    return found


def installed() -> str:
    """Changes with Python, and whenever any package is installed, upgraded or removed."""
    found: list[object] = [sys.version]
    for folder, names in folders().items():
        for name in names:
            if name.endswith((*_RECORDS, ".pth", ".py")):
                found.append((name, stamp(f"{folder}/{name}")[:2]))
            elif start := stamp(f"{folder}/{name}/__init__.py"):
                found.append((name, start[:2]))
    return repr(found)
