"""Writes a build to its output folder, touching only files that are as this site left them."""

import json
import os
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from planches.errors import Problem, UserError
from planches.loader import BUNDLED, FOLDERS, PACKAGE
from planches.locale import say
from planches.site.cache import digest, write_whole

MANIFEST = ".planches.json"
_COURSE = ":course"  # the place of the bundled site, wherever it is installed
_ENDINGS = (b"\n", b"\r\n")


class _Record(NamedTuple):
    """The manifest. `site` is the site's place from the output folder, and empty if unknown.
    `pending` has the files that an interrupted build may have written."""

    files: dict[str, str]
    pending: dict[str, str]
    site: str
    title: str


def check_destination(out: Path, site: Path) -> None:
    """Refuse an output folder that is the site, or lies among its sources or in the package."""
    target = out.resolve()
    sources = [PACKAGE, *((site / folder).resolve() for folder in FOLDERS)]
    above = [target, *target.parents]
    if _same(target, site) or any(_same(a, source) for a in above for source in sources):
        raise UserError(Problem(str(out), 0, "this folder holds sources: choose another --out"))
    if target.exists() and not target.is_dir():
        raise UserError(Problem(str(out), 0, "this is a file, and --out needs a folder"))


def publish(files: Mapping[str, bytes], out: Path, site: Path = Path(), title: str = "") -> None:
    """Each file is replaced whole, so an interruption leaves every page usable."""
    site, earlier = site.resolve(), _manifest(out)
    written = {name: digest(data) for name, data in files.items()}
    now = _Record(written, {}, _place(site, out.resolve()), title)
    present = {name: _read(out / name) for name in {*files, *earlier.files, *earlier.pending}}
    changed = [name for name, data in files.items() if present[name] != data]
    if earlier == now and not changed:
        return
    ours = _untouched(present, earlier)
    gone = sorted(ours - files.keys())
    if (gone or ours.intersection(changed)) and not _is_heir(now, earlier, site, out):
        cause = "holds the pages of another site: change --out, or empty this folder"
        raise UserError(Problem(str(out), 0, cause))
    if earlier.files == written and not changed and not _is_heir(now, earlier, site, out):
        return  # A copy that builds the same files does not take the folder from its site.
    if problems := {p for name in changed if name not in ours for p in _taken(out, name, earlier)}:
        raise UserError(*sorted(problems))
    try:
        if changed or gone:
            kept = {name: digest(present[name] or b"") for name in ours}
            _record(out, now._replace(files=kept, pending=written))
        # Removals come first: where case is ignored, Acp.html and acp.html are one file.
        for name in gone:
            _remove(out, name)
        for name, data in files.items():
            if name in changed or not (out / name).exists():
                write_whole(out / name, data)
        _record(out, now)
    except OSError as error:
        raise UserError(Problem(str(out), 0, f"cannot be written: {error.strerror}")) from None


def _untouched(present: Mapping[str, bytes | None], earlier: _Record) -> set[str]:
    """The names whose file still holds what a build wrote, under any spelling of that name."""
    known = {(_folded(n), d) for n, d in (*earlier.files.items(), *earlier.pending.items())}
    return {
        name
        for name, data in present.items()
        if data is not None
        # Git may have changed the line endings of an output folder that it carried.
        and any((_folded(name), digest(data.replace(end, b"\n"))) in known for end in _ENDINGS)
    }


def _is_heir(now: _Record, earlier: _Record, site: Path, out: Path) -> bool:
    """Whether the site being built is the one that wrote the manifest, even if it has moved."""
    if earlier.site:
        former = out.resolve() / earlier.site
        if earlier.site == now.site or _same(former, site):
            return True
        if earlier.title != now.title or (former / "content").is_dir():
            return False
    elif out.resolve().is_relative_to(site):
        return True
    # Its place tells nothing, so a site is known by its pages, less the one that all sites have.
    search = f"{say('search.file')}.html"
    before, after = (
        {_folded(name) for name in record.files if name.endswith(".html")} - {search}
        for record in (earlier, now)
    )
    return len(before & after) > len(before - after)


def _taken(out: Path, name: str, earlier: _Record) -> list[Problem]:
    """What stands in the way of writing `name`."""
    advice = "move it, or change --out"
    cause = f"planches did not write this file, and would replace it: {advice}"
    if os.path.lexists(out / name):
        if name in earlier.files:
            cause = f"edited since planches wrote it, and would be replaced: delete it, {advice}"
        return [Problem(str(out / name), 0, cause)]
    folders = [out / folder for folder in Path(name).parents[:-1]]
    return [Problem(str(f), 0, cause) for f in folders if os.path.lexists(f) and not f.is_dir()]


def _remove(out: Path, name: str) -> None:
    if (out / name).parent.resolve().is_relative_to(out.resolve()):
        (out / name).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in Path(name).parents[:-1]:
                (out / folder).rmdir()  # Only succeeds on a folder that this has emptied.


def _place(site: Path, out: Path) -> str:
    if site == BUNDLED and not out.is_relative_to(site):
        return _COURSE
    # Windows has no relative path from one drive to another.
    return Path(os.path.relpath(site, out) if site.drive == out.drive else site).as_posix()


def _same(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except (OSError, ValueError):
        return first == second


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (OSError, ValueError):
        return None


def _manifest(out: Path) -> _Record:
    try:
        found: Any = json.loads(_read(out / MANIFEST) or b"{}")
        site, title = map(str, found.pop(".site", ("", "")))
        pending = found.pop(".pending", {})
        files, pending = ({n: str(d) for n, d in part.items()} for part in (found, pending))
    except (ValueError, AttributeError, TypeError):
        return _Record({}, {}, "", "")
    return _Record(files, pending, site, title)


def _record(out: Path, record: _Record) -> None:
    # No page's name starts with a dot.
    fields: dict[str, Any] = {**record.files, ".site": [record.site, record.title]}
    fields |= {".pending": record.pending} if record.pending else {}
    data = json.dumps(fields, indent=0, sort_keys=True).encode()
    if data != _read(out / MANIFEST):
        write_whole(out / MANIFEST, data)
