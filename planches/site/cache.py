"""Results kept on disk between builds. A damaged or unwritable cache only costs time."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from planches.loader import PACKAGE
from planches.site.libraries import installed

_NOT_CODE = ("__pycache__", "bundled", "starter")
# Windows refuses to replace a file while a server, an indexer or an antivirus has it open.
_RETRIES = (0.05, 0.2, 0.5, 1) if sys.platform == "win32" else ()  # seconds before each
_T = TypeVar("_T")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def write_whole(path: Path, data: bytes) -> None:
    """Write `path` so that a reader, or a crash, finds the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        for delay in _RETRIES:
            with suppress(PermissionError):
                partial.replace(path)
                return
            time.sleep(delay)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@cache
def engine() -> str:
    """Changes with the engine's code, and with any library."""
    sources = []
    for folder, inner, names in os.walk(PACKAGE):
        inner[:] = sorted(name for name in inner if name not in _NOT_CODE)
        sources += [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
    return digest(b"".join(path.read_bytes() for path in sources) + installed().encode())


class Cache:
    """One JSON file per name, holding the latest result only. With no folder, it holds nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def get(self, name: str, key: str = "") -> Any:
        """What was stored under `name` and `key` by this very engine, else None."""
        if self._folder:
            with suppress(OSError):
                seal, _, body = (self._folder / _file(name)).read_bytes().partition(b"\n")
                if seal == self._seal(key, body):
                    return json.loads(body)
        return None

    def put(self, name: str, key: str, value: Any) -> None:
        if self._folder:
            body = json.dumps(value).encode()
            with suppress(OSError):
                write_whole(self._folder / _file(name), self._seal(key, body) + b"\n" + body)

    def fetch(self, name: str, key: str, make: Callable[[], _T]) -> _T:
        value = self.get(name, key)
        if value is None:
            self.put(name, key, value := make())
        return cast(_T, value)

    @staticmethod
    def _seal(key: str, body: bytes) -> bytes:
        return digest(f"{engine()} {key} ".encode() + body).encode()


def _file(name: str) -> str:
    """A name that every file system takes, and tells from the others whatever their case."""
    return digest(os.fsencode(name))
