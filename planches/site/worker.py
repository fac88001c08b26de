"""Runs one plate's module in a worker process, noting every file that it reads."""

import gc
import os
import sys
import traceback
from pathlib import Path
from threading import current_thread
from typing import Any, TypedDict

from planches import loader
from planches.baked import Baked
from planches.errors import Problem, UserError
from planches.site.cache import digest
from planches.site.watchdog import NAME, Edited, Stuck, Watchdog

_LOOKED_FOR = "planches.stat"


class Outcome(TypedDict):
    """`reads` maps each path, relative to the site where possible, to its `fingerprint`."""

    baked: Baked | None
    problems: list[tuple[str, int, str]]
    reads: dict[str, str]


def fingerprint(path: Path) -> str:
    """A digest of a file's bytes or a folder's names; empty if there is neither."""
    try:
        if path.is_dir():
            return digest(repr(sorted(entry.name for entry in path.iterdir())).encode())
        return digest(path.read_bytes()) if path.is_file() else ""
    except OSError:
        return ""


class _Spy:
    """An audit hook. Hooks cannot be removed, so it is installed once and switched on by `root`."""

    def __init__(self) -> None:
        self.root: Path | None = None
        self.reads: dict[str, str] = {}
        self.foreign = (
            sys.prefix,
            sys.base_prefix,
            str(loader.PACKAGE),
            "/proc/",
            "/sys/",
            "/dev/",
        )

    def __call__(self, event: str, args: tuple[Any, ...]) -> None:
        if self.root is None or event not in ("open", "os.listdir", "os.scandir", _LOOKED_FOR):
            return
        if current_thread().name == NAME:
            return
        if isinstance(args[0], int) or (event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)):
            return
        root, self.root = self.root, None  # Fingerprinting opens files too.
        try:
            path = Path(os.path.normpath(root / os.fsdecode(args[0] or ".")))
            own = any(path.is_relative_to(root / folder) for folder in ("compute", "content"))
            # Python lists folders to find modules: a new plate must not outdate the others.
            listing = event != "open" and "importlib" in sys._getframe(1).f_code.co_filename
            if event == _LOOKED_FOR and path.is_dir():
                return
            if path.suffix == ".pyc":
                path = path.parent.parent / (path.name.partition(".")[0] + ".py")
            if not listing and (own or not str(path).startswith(self.foreign)):
                name = path.relative_to(root) if path.is_relative_to(root) else path
                if own and path.suffix == ".py":
                    _watchdog.follow(path)
                # Taken before the read: a save during the run then shows as a change.
                self.reads.setdefault(name.as_posix(), fingerprint(path))
        finally:
            self.root = root


_spy, _watchdog = _Spy(), Watchdog()


def start() -> None:
    """Prepare a worker process."""
    _watchdog.start()
    gc.set_threshold(50_000)  # Importing Altair would start hundreds of useless collections.
    # Each core has its own worker, and a fixed thread count keeps the last digits reproducible.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    sys.addaudithook(_spy)
    stat = os.stat

    # Python announces no `path.exists()`, on which a plate may depend as much as on a read.
    def announced(path: Any, **options: Any) -> os.stat_result:
        sys.audit(_LOOKED_FOR, path)
        return stat(path, **options)

    os.stat = announced


def warm() -> None:
    """Load the drawing libraries now, so that the first edit of a plate does not wait for them."""
    from planches.draw.bake import bake
    from planches.plate import Axis, Panel, Plate

    bake("warm", Plate([Panel("", "", Axis(0, 1, "x"), Axis(0, 1))]))


def run(root: Path, name: str, module: str, seconds: float) -> Outcome:
    """Bake the plate `name`, from `compute/plates/{module}.py`, whose code may run `seconds`."""
    from planches.draw.bake import bake
    from planches.plate import Plate

    os.chdir(root)
    loader.forget("compute")
    outcome: Outcome = {"baked": None, "problems": [], "reads": {}}
    file, line = f"compute/plates/{module}.py", 1
    _spy.reads, _spy.root = outcome["reads"], root
    try:
        with _watchdog.guarding(seconds):
            make = getattr(loader.load(root, f"plates.{module}", "compute"), "plate", None)
            line = make.__code__.co_firstlineno if hasattr(make, "__code__") and make else 1
            plate = make() if callable(make) else None
        if not isinstance(plate, Plate):
            raise TypeError("this module needs a function plate() that returns a Plate")
        _spy.root = None
        outcome["baked"] = bake(name, plate)
    except Edited:
        _spy.root = None
        return run(root, name, module, seconds)
    except (Exception, SystemExit, Stuck) as error:
        _spy.root = None
        problems = _problems(error, root, file, line)
        outcome["problems"] = [(p.file, p.line, p.cause) for p in problems]
    sys.stdout.flush()  # What the author prints would be lost when the worker is stopped.
    return outcome


def _problems(error: BaseException, root: Path, file: str, line: int) -> tuple[Problem, ...]:
    """The error at the author's own last line, rather than with the engine's stack."""
    if isinstance(error, UserError):
        return error.problems
    places = [(f.filename, f.lineno, f.line) for f in traceback.extract_tb(error.__traceback__)]
    cause = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, (error.text or "").strip()))
        cause = error.msg
    own = [
        (Path(path).relative_to(root).as_posix(), number or 1, code)
        for path, number, code in places
        if Path(path).is_relative_to(root / "compute")
    ]
    if not own:
        return (Problem(file, line, cause.strip().partition("\n    at ")[0]),)
    path, number, code = own[-1]
    callers = "".join(f"\n    called from {p}:{n}" for p, n, _ in own[:1] if p != path)
    return (Problem(path, number, f"{type(error).__name__}: {cause}\n    {code}{callers}"),)
