"""Writes a build to its output folder, touching only files that a build wrote."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from planches.errors import Problem, UserError
from planches.loader import FOLDERS, PACKAGE
from planches.site.cache import digest, write_whole

MANIFEST = ".planches.json"


def check_destination(out: Path, site: Path) -> None:
    """Refuse an output folder that is the site, or lies among its sources or in the package."""
    target = out.resolve()
    sources = [PACKAGE, *((site / folder).resolve() for folder in FOLDERS)]
    if target == site or any(target.is_relative_to(folder) for folder in sources):
        raise UserError(Problem(str(out), 0, "this folder holds sources: choose another --out"))
    if target.exists() and not target.is_dir():
        raise UserError(Problem(str(out), 0, "this is a file, and --out needs a folder"))


def publish(files: Mapping[str, bytes], out: Path) -> None:
    """Each file is replaced whole, so an interruption leaves every page usable."""
    earlier = _manifest(out)
    present = {name: _read(out / name) for name in files}
    changed = [name for name, data in files.items() if present[name] != data]
    foreign = [name for name in changed if name not in earlier and (out / name).exists()]
    if foreign:
        cause = "planches did not write this file, and would replace it: move it, or change --out"
        raise UserError(*(Problem(str(out / name), 0, cause) for name in foreign))
    written = {name: digest(data) for name, data in files.items()}
    try:
        # New names are recorded first: after an interruption, they are still known to be ours.
        _record(out, written | earlier)
        for name in changed:
            write_whole(out / name, files[name])
        for name in earlier.keys() - written.keys():
            path, data = out / name, _read(out / name)
            inside = path.resolve().is_relative_to(out.resolve())
            if inside and data is not None and digest(data) == earlier[name]:
                path.unlink()
                with suppress(OSError):
                    path.parent.rmdir()  # Only succeeds on a folder that this has emptied.
        _record(out, written)
    except OSError as error:
        raise UserError(Problem(str(out), 0, f"cannot be written: {error.strerror}")) from None


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _manifest(out: Path) -> dict[str, str]:
    try:
        return dict(json.loads(_read(out / MANIFEST) or b"{}").items())
    except (ValueError, AttributeError):
        return {}


def _record(out: Path, written: Mapping[str, str]) -> None:
    data = json.dumps(written, indent=0, sort_keys=True).encode()
    if data != _read(out / MANIFEST):
        write_whole(out / MANIFEST, data)
