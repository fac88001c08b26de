"""Imports a site's `compute/` folder by its path, since it is not an installed package."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the site inside the package; a checkout has it beside.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
FOLDERS = ("content", "compute", "templates", "static")  # all that a site is made of
PLATES = ("compute/plates", "compute/report/plates")


@contextmanager
def no_bytecode() -> Iterator[None]:
    """Bytecode would be written into the site, and goes stale on two saves within a second."""
    previous, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = previous


def load(root: Path, module: str, package: str) -> ModuleType:
    """Import `module` (such as `plates.ridge`) from `root/compute`, under the name `package`."""
    with no_bytecode():
        if package not in sys.modules:
            start = root / "compute" / "__init__.py"
            found = spec_from_file_location(package, start) if start.is_file() else None
            spec = found or ModuleSpec(package, None)
            spec.submodule_search_locations = [str(start.parent)]
            sys.modules[package] = module_from_spec(spec)
            if spec.loader:
                spec.loader.exec_module(sys.modules[package])
        return importlib.import_module(f"{package}.{module}")


def module_of(file: str) -> str:
    """`compute/plates/ridge.py` is the module `plates.ridge`."""
    return file.removeprefix("compute/").removesuffix(".py").replace("/", ".")


def bundled(module: str) -> ModuleType:
    """A module of the bundled site's `compute/`, under a name that cannot clash with a user's."""
    return load(BUNDLED, module, "planches_bundled")


def forget(package: str) -> None:
    """Make the next `load` read every module of `package` again."""
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]
    importlib.invalidate_caches()
