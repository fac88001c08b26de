"""Notes what a running plate depends on. Each state is taken before the plate can read it, so that
a save during the run shows as a change."""

import glob
import os
import re
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from threading import local
from typing import Any
from urllib.parse import unquote

from planches.loader import PACKAGE
from planches.site import libraries
from planches.site.baking.inputs import SITE, VARIABLE, Inputs, fingerprint, glance, summary
from planches.site.baking.reach import reach

_READS = ("open", "os.listdir", "os.scandir")
# The arguments of these may name files outside the site, or pages.
_HANDS_OVER = ("sqlite3.connect", "subprocess.Popen", "os.system", "os.posix_spawn", "ctypes.dl")
_PATH = re.compile(r"(?=.*[./\\])[^\0\n$]{1,250}")
_WORD = re.compile(r"""[^\s"'<>|;=(),]+""")


class Spy:
    """An audit hook. Hooks cannot be removed, so it is installed once, and works in `watching`."""

    def __init__(self, on_code: Callable[[Path], None]) -> None:
        self._on_code, self._thread = on_code, local()
        self._active, self._root = False, Path()
        self._inputs: Inputs = {"reads": {}, "glances": {}}
        self._imported: set[str] = set()
        self._texts: set[str] = set()
        self._kept: dict[tuple[Path, str], dict[str, str]] = {}  # reads outside, by library
        standard = [sysconfig.get_path("stdlib"), Path(sys.base_exec_prefix, "DLLs")]
        folders = [*standard, *libraries.folders(), PACKAGE, "/proc", "/sys", "/dev"]
        self._foreign = tuple(os.path.normcase(f"{folder}/") for folder in folders)

    @contextmanager
    def watching(self, root: Path, inputs: Inputs) -> Iterator[None]:
        """Fill `inputs` during this block, then forget the author's modules."""
        self._root, self._inputs, self._imported, self._texts = root, inputs, set(), set()
        modules, path = set(sys.modules), list(sys.path)
        self._active = True
        try:
            yield
        finally:
            self._active, sys.path[:] = False, path
            self._forget(sys.modules.keys() - modules)
            for name in self._imported - sys.stdlib_module_names:
                self._library(name)

    def __call__(self, event: str, args: tuple[Any, ...]) -> None:
        if not self._active or not (event in _READS or event.startswith(_HANDS_OVER)):
            return
        if getattr(self._thread, "busy", False):  # Taking a state opens files too.
            return
        self._thread.busy = True
        try:
            if event not in _READS:
                self._named(_texts(args[:2]))
            elif event != "open":
                # Python lists folders to find modules: a new plate must not outdate the others.
                if "importlib" not in sys._getframe(1).f_code.co_filename:
                    self._read(args[0] or ".")
            elif not args[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
                self._read(args[0])
        finally:
            self._thread.busy = False

    def _read(self, given: Any) -> None:
        if isinstance(given, int) or not self._own(os.path.abspath(os.fsdecode(given))):  # noqa: PTH100
            return
        path = Path(os.fsdecode(given)).absolute()
        if path.suffix == ".pyc" and path.parent.name == "__pycache__":
            path = path.parent.parent / (path.name.partition(".")[0] + ".py")
        if self._note(path) and path.suffix == ".py":
            self._on_code(path)
            # Any of these files, once written, changes what this import means.
            packages = [folder for folder in path.parents if self._root in folder.parents]
            for folder in (path.with_suffix(""), *packages):
                self._note(folder / "__init__.py")
            self._inspect(path)
        elif SITE in self._inputs["glances"] and path.is_dir():
            # What it lists may be handed to a library, and lie beyond the glance at the site.
            for listed in (path, *path.glob("*.md")):
                self._glance(self._name(listed))

    def _note(self, path: Path) -> bool:
        name, reads = self._name(path), self._inputs["reads"]
        if name not in reads:
            reads[name] = fingerprint(path)
        return bool(reads[name])

    def _inspect(self, module: Path) -> None:
        with suppress(OSError):
            found = reach(module.read_bytes())
            self._imported |= found.libraries
            self._texts |= found.texts
            if found.blind:
                self._glance(SITE)
        if SITE in self._inputs["glances"]:
            texts, self._texts = self._texts, set()
            self._named(texts)

    def _named(self, texts: Iterable[str]) -> None:
        """Note the variables and the paths that these texts may name, in whole or by a word."""
        for text in texts:
            if re.fullmatch(r"[A-Z][A-Z0-9_]+", text):
                self._glance(VARIABLE + text)
            for word in filter(_PATH.fullmatch, {text, *_WORD.findall(text)}):
                if word.startswith("file:"):
                    word = unquote(word.removeprefix("file:").partition("?")[0])
                if word.startswith(("//", "\\\\")):  # Windows would ask the network.
                    continue
                word = os.path.expanduser(word)  # noqa: PTH111
                paths = [word, f"content/{word}"]
                if re.search(r"\*\.\w+$", word):
                    paths = [match for path in paths for match in glob.glob(path)]  # noqa: PTH207
                for path in paths:
                    # A missing file matters too, but most texts are no path at all.
                    likely = path == word and re.fullmatch(r"\S*/\S*\w", word)
                    full = Path(path).absolute()
                    if (likely or os.path.lexists(path)) and self._own(str(full)):
                        self._glance(self._name(full))

    def _library(self, name: str) -> None:
        """A library stays loaded, and may keep what it has read for an earlier plate."""
        if files := _files(name):
            reads, earlier = self._inputs["reads"], self._kept.setdefault((self._root, name), {})
            earlier |= {path: f for path, f in reads.items() if Path(path).is_absolute()}
            reads |= earlier
            for file in files:
                self._glance(self._name(Path(file)))

    def _glance(self, name: str) -> None:
        if name not in self._inputs["glances"]:
            self._inputs["glances"][name] = summary(self._root, glance(self._root, name))

    def _name(self, path: Path) -> str:
        if ".." in path.parts:  # After a link, it does not mean the folder written before.
            path = Path(os.path.normpath(Path(os.path.realpath(path.parent), path.name)))
        return (
            path.relative_to(self._root) if path.is_relative_to(self._root) else path
        ).as_posix()

    def _own(self, path: str) -> bool:
        """Whether a file is the author's, rather than Python's, a library's or the engine's."""
        path = os.path.normcase(f"{path}/")
        # The bundled site lies inside the engine.
        site = tuple(os.path.normcase(f"{self._root}/{name}/") for name in ("compute", "content"))
        return path.startswith(site) or not path.startswith(self._foreign)

    def _forget(self, new: set[str]) -> None:
        """The next plate then reads the author's modules itself, wherever they are."""
        for name in new & {name.partition(".")[0] for name in new}:
            files = _files(name)
            places = files or list(getattr(sys.modules[name], "__path__", ()))
            # Compiled code cannot be loaded twice.
            compiled = any(file.endswith(tuple(EXTENSION_SUFFIXES)) for file in files)
            if places and all(map(self._own, places)) and not compiled:
                for module in _family(name):
                    del sys.modules[module]


def _family(package: str) -> list[str]:
    return [name for name in list(sys.modules) if name.partition(".")[0] == package]


def _files(package: str) -> list[str]:
    # Asking a lazy module for an attribute would load it.
    found = (
        getattr(sys.modules[name], "__dict__", {}).get("__file__") for name in _family(package)
    )
    return [file for file in found if isinstance(file, str)]


def _texts(value: Any) -> list[str]:
    if isinstance(value, list | tuple):
        return [text for item in value for text in _texts(item)]
    return [os.fsdecode(value)] if isinstance(value, str | bytes | os.PathLike) else []
