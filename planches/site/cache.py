"""Results kept on disk between builds. A damaged or unwritable cache only costs time."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar, cast
from urllib.parse import quote

from planches.loader import PACKAGE

_LIBRARIES = """altair fontTools jinja2 markdown math_core numpy pygments pymdownx uharfbuzz
    vl_convert"""
_CODE = "*.py draw/*.py markup/*.py plate/*.py site/*.py tables/*.py"
_T = TypeVar("_T")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def write_whole(path: Path, data: bytes) -> None:
    """Write `path` so that a reader, or a crash, finds the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@cache
def engine() -> str:
    """Changes with the engine's code, and whenever one of its libraries is reinstalled."""
    sources = sorted(path for pattern in _CODE.split() for path in PACKAGE.glob(pattern))
    specs = [find_spec(name) for name in _LIBRARIES.split()]
    installed = [Path(spec.origin).stat().st_mtime_ns for spec in specs if spec and spec.origin]
    return digest(b"".join(path.read_bytes() for path in sources) + repr(installed).encode())


class Cache:
    """One JSON file per name, holding the latest result only. With no folder, it holds nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def get(self, name: str, key: str = "") -> Any:
        """What was stored under `name` and `key` by this very engine, else None."""
        if self._folder:
            with suppress(OSError):
                seal, _, body = (self._folder / quote(name, safe="")).read_bytes().partition(b"\n")
                if seal == self._seal(key, body):
                    return json.loads(body)
        return None

    def put(self, name: str, key: str, value: Any) -> None:
        if self._folder:
            body = json.dumps(value).encode()
            with suppress(OSError):
                write_whole(
                    self._folder / quote(name, safe=""), self._seal(key, body) + b"\n" + body
                )

    def fetch(self, name: str, key: str, make: Callable[[], _T]) -> _T:
        value = self.get(name, key)
        if value is None:
            self.put(name, key, value := make())
        return cast(_T, value)

    @staticmethod
    def _seal(key: str, body: bytes) -> bytes:
        return digest(f"{engine()} {key} ".encode() + body).encode()
