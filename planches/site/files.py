"""A site's files and folders, each read once until it changes."""

import os
import posixpath
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from planches.errors import Problem, UserError
from planches.loader import BUNDLED, FOLDERS
from planches.site.assets.frozen import is_unedited
from planches.site.baking.inputs import Inputs, fingerprint, glance, summary
from planches.site.cache import Cache
from planches.site.memo import Memo, query

OUTSIDE = "leads outside the site, and would be published: copy the file into content/"


def composed(name: str) -> str:
    """macOS may store « é » as a letter and an accent, where a keyboard types one character."""
    return unicodedata.normalize("NFC", name)


class Files(Memo):
    """Paths are relative to the site, with forward slashes."""

    def __init__(self, root: Path, cache: Cache) -> None:
        super().__init__()
        self.root, self.cache = root, cache

    def touch(self, paths: Iterable[Path]) -> None:
        """Say that these files or folders have changed since they were read."""
        changed = {p.relative_to(self.root) if p.is_relative_to(self.root) else p for p in paths}
        prefixes = tuple(f"{path.as_posix()}/" for path in changed)
        parents = {parent.as_posix() for path in changed for parent in path.parents}
        for method in (self.read, self.fingerprint, self.listing, self.outside):
            self.invalidate(method, lambda p, *_: f"{p}/".startswith(prefixes) or p in parents)
        self.invalidate(self.glance)

    def inputs(self) -> set[Path]:
        """Every file and folder that a build has looked for, found or not."""
        methods = (self.read, self.fingerprint, self.listing, self.outside)
        return {self.root / path for method in methods for path in self.asked(method)}

    def suspects(self) -> set[Path]:
        """Every file and folder that a plate may have read unannounced."""
        return {path for name in self.asked(self.glance) for path in self.glance(name)}

    def holds(self, inputs: Inputs) -> bool:
        """Whether a plate's inputs are as they were. All are asked for, and so get watched."""
        reads = {path: self.fingerprint(path) for path in inputs["reads"]}
        glances = {name: self._summary(name) for name in inputs["glances"]}
        return inputs == {"reads": reads, "glances": glances}

    @query
    def outside(self, path: str) -> bool:
        """Whether a path leaves the site, by its name or through a link."""
        if "\0" in path:
            return False
        real = Path(os.path.realpath(self.root / path))
        # Each of the site's own folders may be a link to where it is kept.
        homes = (Path(os.path.realpath(self.root / name)) for name in ("", *FOLDERS))
        return not any(map(real.is_relative_to, homes))

    @query
    def read(self, path: str) -> bytes | None:
        """A file's bytes. Templates and static files that the site lacks are the bundled ones.

        So are those that an earlier `planches new --full` copied, if nobody has edited them.
        All that pages publish comes through here, so nothing outside the site does.
        """
        if self.outside(path):
            raise UserError(Problem(path, 0, OUTSIDE))
        shared = path.startswith(("templates/", "static/"))
        for root in (self.root, BUNDLED) if shared else (self.root,):
            try:
                if (root / path).is_file():
                    data = (root / path).read_bytes()
                    if root == BUNDLED or not is_unedited(path, data):
                        return data
            except OSError as error:
                raise UserError(Problem(path, 0, f"cannot be read: {error.strerror}")) from None
        return None

    @query
    def own(self, path: str) -> bool:
        """Whether a template or static file is the site's, and not the bundled one."""
        data, bundled = self.read(path), BUNDLED / path
        return data is not None and not (bundled.is_file() and data == bundled.read_bytes())

    @query
    def fingerprint(self, path: str) -> str:
        return fingerprint(self.root / path)

    @query
    def glance(self, name: str) -> dict[Path, str]:
        return glance(self.root, name)

    @query
    def _summary(self, name: str) -> str:
        return summary(self.root, self.glance(name))

    @query
    def listing(self, folder: str, suffix: str) -> list[str]:
        """The files of a folder, less hidden ones and editors' lock files.

        The suffix `/` gives its subfolders.
        """
        roots = (self.root, BUNDLED) if folder.startswith(("static", "templates")) else (self.root,)
        # A pattern would ignore the suffix's case on Windows alone.
        paths = (path for root in roots for path in (root / folder).glob("*"))
        if suffix == "/":
            names = {f"{path.name}/" for path in paths if path.is_dir()}
        else:
            names = {path.name for path in paths if path.name.endswith(suffix)}
        hidden = (".", "~", "#")
        return sorted(n for n in names if not n.startswith(hidden) and not n.endswith("~"))

    @query
    def stored(self, path: str) -> str:
        """A path as the disk spells it, however its accents were typed."""
        if path.isascii() or self.outside(path):
            return path
        folder, name = posixpath.split(path)
        names = self.listing(folder := self.stored(folder), "")
        alike = (other for other in names if composed(other) == composed(name))
        return posixpath.join(folder, name if name in names else next(alike, name))

    def below(self, folder: str, above: tuple[str, ...] = ()) -> list[str]:
        """The paths of the files in a folder, then in its subfolders, less those named `_…`."""
        real = os.path.realpath(self.root / folder)
        # A link may loop, or lead to a whole disk of data, where no page can be.
        if real in above or (folder.startswith("content/") and self.outside(folder)):
            return []
        folders = [name[:-1] for name in self.listing(folder, "/")]
        files = [n for n in self.listing(folder, "") if n not in folders and n[0] != "_"]
        inner = (self.below(f"{folder}/{n}", (*above, real)) for n in folders if n[0] != "_")
        return [f"{folder}/{name}" for name in files] + [path for ps in inner for path in ps]
