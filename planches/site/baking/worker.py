"""Runs one plate's module in a worker process, noting every file that it reads."""

import gc
import io
import os
import sys
import traceback
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from planches import loader
from planches.baked import Baked
from planches.errors import Problem, UserError
from planches.site.baking.inputs import Inputs
from planches.site.baking.watchdog import Edited, Stuck, Watchdog

if TYPE_CHECKING:
    from planches.site.baking.spy import Spy


class Outcome(TypedDict):
    baked: Baked | None
    problems: list[tuple[str, int, str]]
    inputs: Inputs


_watchdog = Watchdog()


@cache
def _spy() -> "Spy":
    from planches.site.baking.spy import Spy  # Only a worker needs it.

    sys.addaudithook(spy := Spy(_watchdog.follow))
    return spy


def start() -> None:
    """Prepare a worker process."""
    _watchdog.start()
    gc.set_threshold(50_000)  # Importing Altair would start hundreds of useless collections.
    # Each core has its own worker, and a fixed thread count keeps the last digits reproducible.
    libraries = ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "VECLIB_MAXIMUM")
    os.environ.update({f"{library}_THREADS": "1" for library in libraries})
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every console can show what a plate prints.
        sys.stdout.reconfigure(errors="backslashreplace")


def warm() -> None:
    """Load the drawing libraries now, so that the first edit of a plate does not wait for them."""
    from planches.draw.bake import bake
    from planches.plate import Axis, Panel, Plate

    bake("warm", Plate([Panel("", "", Axis(0, 1, "x"), Axis(0, 1))]))


def run(root: Path, name: str, file: str, seconds: float) -> Outcome:
    """Bake the plate `name`, from its `file`, whose code may run `seconds`."""
    from planches.draw.bake import bake
    from planches.draw.wide import widen
    from planches.plate import Plate

    os.chdir(root)
    loader.forget("compute")
    outcome: Outcome = {"baked": None, "problems": [], "inputs": {"reads": {}, "glances": {}}}
    line = 1
    try:
        with (
            _spy().watching(root, outcome["inputs"]),
            loader.no_bytecode(),
            _watchdog.guarding(seconds),
        ):
            make = getattr(loader.load(root, loader.module_of(file), "compute"), "plate", None)
            line = make.__code__.co_firstlineno if hasattr(make, "__code__") and make else 1
            plate = make() if callable(make) else None
            if make and isinstance(plate, Plate):
                widen(plate, make)
        if not isinstance(plate, Plate):
            raise TypeError("this module needs a function plate() that returns a Plate")
        outcome["baked"] = bake(name, plate)
    except Edited:
        return run(root, name, file, seconds)
    except (Exception, SystemExit, Stuck) as error:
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
