"""The time and memory of a command, with all the processes that it starts."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
PLANCHES = Path(sys.executable).with_name("planches")
_SAMPLING = 0.05  # seconds


class Failure(Exception):
    """What was measured did not do its work, so its figures would mean nothing."""


@dataclass
class Cost:
    seconds: float = 0
    megabytes: float = 0


@contextmanager
def watched(pid: int) -> Iterator[Cost]:
    """Fills in the block's duration, and the peak resident memory of a process and its children."""
    cost, done, started = Cost(), threading.Event(), time.perf_counter()

    def sample() -> None:
        while not done.wait(_SAMPLING):
            with suppress(psutil.Error):  # A process may end between two questions.
                parent = psutil.Process(pid)
                family = [parent, *parent.children(recursive=True)]
                resident = sum(process.memory_info().rss for process in family)
                cost.megabytes = max(cost.megabytes, resident / 1e6)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - started
        done.set()


def run(*command: str | Path, folder: Path, env: Mapping[str, str] | None = None) -> Cost:
    """Run a command in `folder`, where it can import `bench`. Raises Failure if it fails."""
    # Python keeps its bytecode, as it does unless told otherwise.
    env = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "", **(env or {})}
    started = time.perf_counter()
    with (
        subprocess.Popen(
            command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process,
        watched(process.pid) as cost,
    ):
        said = process.communicate()[0].decode(errors="replace")
    if process.returncode:
        raise Failure(f"{' '.join(map(str, command))}\n{said[-2000:]}")
    return Cost(time.perf_counter() - started, cost.megabytes)
