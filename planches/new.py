"""`planches new` and `planches override`."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from planches.errors import Problem, UserError, unknown
from planches.loader import BUNDLED, PACKAGE

_COPIED = ("content", "compute")  # The rest comes from planches, and is upgraded with it.
_OVERRIDABLE = ("templates/*.html", "static/css/**/*.css", "static/fonts/*.ttf")


def new(folder: Path, full: bool) -> None:
    """Write the starter site, or with `full` the bundled one, without replacing any file."""
    source = BUNDLED if full else PACKAGE / "starter"
    found = sorted(path for name in _COPIED for path in (source / name).rglob("*"))
    names = [path.relative_to(source) for path in found if path.is_file()]
    files = {
        folder / name: (source / name).read_bytes()
        for name in names
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }
    if taken := [path for path in files if os.path.lexists(path)]:
        cause = "already exists, so nothing was written: choose another folder"
        raise UserError(Problem(str(taken[0]), 0, cause))
    if not os.path.lexists(folder / ".gitignore"):
        files[folder / ".gitignore"] = b"/.cache/\n/.venv/\n/dist/\n__pycache__/\n"
    _write(files)
    print(f"Wrote {len(files)} files. Edit {folder / 'content/index.md'} while this runs:")
    site = os.path.join(os.curdir, folder) if str(folder).startswith("-") else str(folder)  # noqa: PTH118
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    print(f"    {join([*_command(), 'serve', '--site', site])}")


def override(name: str, folder: Path) -> None:
    """Copy a bundled template, style sheet or font into the site in `folder`, to be edited."""
    if not (folder / "content").is_dir():
        raise UserError(Problem(str(folder), 0, "not a site: it has no content/ folder"))
    found = (path for pattern in _OVERRIDABLE for path in BUNDLED.glob(pattern))
    files = {path.relative_to(BUNDLED).as_posix(): path for path in found}
    name = Path(name).as_posix()
    if name not in files:
        raise UserError(Problem("", 0, unknown("bundled file", name, files)))
    if os.path.lexists(folder / name):
        raise UserError(Problem(str(folder / name), 0, "already exists, so nothing was written"))
    _write({folder / name: files[name].read_bytes()})
    print(f"Wrote {folder / name}, which now stands for the bundled one.")


def _write(files: dict[Path, bytes]) -> None:
    try:
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            path.write_bytes(data)
    except OSError as error:
        cause = f"cannot be written: {error.strerror}"
        raise UserError(Problem(str(error.filename or path), 0, cause)) from None


def _command() -> list[str]:
    """The shortest words that start this very planches from the current folder."""
    script = shutil.which("planches", path=sysconfig.get_path("scripts"))
    on_path = shutil.which("planches")
    if on_path and any(
        Path(on_path).resolve() == Path(s).resolve() for s in (script or "", sys.argv[0])
    ):
        return ["planches"]
    program = Path(script or sys.executable)
    if Path.cwd() in program.parent.parents:
        program = program.relative_to(Path.cwd())
    return [str(program)] if script else [str(program), "-m", "planches"]
