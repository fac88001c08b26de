"""`planches new`."""

import os
import shlex
from pathlib import Path

from planches.errors import Problem, UserError
from planches.loader import BUNDLED, FOLDERS, PACKAGE


def new(folder: Path, full: bool) -> None:
    """Write the starter site, or with `full` the bundled one, without replacing any file."""
    source = BUNDLED if full else PACKAGE / "starter"
    found = sorted(path for name in FOLDERS for path in (source / name).rglob("*"))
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
    try:
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            path.write_bytes(data)
    except OSError as error:
        cause = f"cannot be written: {error.strerror}"
        raise UserError(Problem(str(error.filename or folder), 0, cause)) from None
    print(f"Wrote {len(files)} files. Edit {folder / 'content/index.md'} while this runs:")
    print(f"    planches serve --site {shlex.quote(str(folder))}")
