"""Keeps every plate baked: from memory, from the cache, or afresh on all cores."""

import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from planches.errors import Problem, UserError
from planches.progress import Progress
from planches.site import worker
from planches.site.cache import Cache
from planches.site.watchdog import stamp
from planches.site.worker import Outcome

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

_MOST_WORKERS = 6  # Each holds numpy, Altair and a JavaScript engine: about 250 MB.


class Bakery:
    def __init__(self, root: Path, cache: Cache) -> None:
        self._root, self._cache = root, cache
        self._pool: ProcessPoolExecutor | None = None
        self.outcomes: dict[str, Outcome] = {}
        self.seconds = 120.0  # of processor time, after which a plate is taken to be stuck
        self._jobs: dict[Future[Outcome], str] = {}
        self._started = 0.0

    def refresh(self, modules: Mapping[str, str], fingerprint: Callable[[str], str]) -> list[str]:
        """Bring the plates in `modules` (name to module) up to date; return those baked anew."""
        stale = []
        for name, module in modules.items():
            kept = self.outcomes.get(name) or self._cache.get(f"plate-{name}", module)
            # A failure may come from a file that does not exist yet, so it is always tried again.
            if (
                kept
                and kept["baked"]
                and all(fingerprint(p) == f for p, f in kept["reads"].items())
            ):
                self.outcomes[name] = kept
            else:
                stale.append(name)
        if stale:
            self._bake({name: modules[name] for name in stale})
        return stale

    def _bake(self, modules: Mapping[str, str]) -> None:
        from concurrent.futures import BrokenExecutor, as_completed

        pool = self._workers()
        # Short modules first: one that only gives numbers runs while another worker loads Altair.
        files = {name: self._root / f"compute/plates/{m}.py" for name, m in modules.items()}
        order = sorted(modules, key=lambda name: stamp(files[name]))
        jobs = {pool.submit(worker.run, self._root, n, modules[n], self.seconds): n for n in order}
        self._jobs, self._started = jobs, time.monotonic()
        with Progress(len(jobs)) as bar:
            for done, job in enumerate(as_completed(jobs), 1):
                name = jobs[job]
                try:
                    self.outcomes[name] = job.result()
                except BrokenExecutor:
                    self.close()
                    cause = "Python died while running this plate or one beside it (out of memory?)"
                    raise UserError(
                        Problem(f"compute/plates/{modules[name]}.py", 0, cause)
                    ) from None
                self._cache.put(f"plate-{name}", modules[name], self.outcomes[name])
                bar.show(done, f"plate {name}")

    def running(self) -> list[str]:
        """The plates that a build has been waiting for, if for over a second. For any thread."""
        slow = time.monotonic() - self._started > 1
        return [name for job, name in self._jobs.items() if slow and not job.done()]

    def warm(self) -> None:
        """Start the workers and load their libraries, without waiting."""
        for _ in range(_cores()):
            self._workers().submit(worker.warm)

    def _workers(self) -> "ProcessPoolExecutor":
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        if self._pool and self._pool._broken:  # A worker was killed while idle.
            self.close()
        if not self._pool:
            # Forking is unsafe once a server's threads, or vl-convert's, are running.
            self._pool = ProcessPoolExecutor(_cores(), get_context("spawn"), worker.start)
        return self._pool

    def close(self) -> None:
        """Stop the workers, even one that is busy."""
        if self._pool:
            for process in list(self._pool._processes.values()):
                process.kill()
            self._pool.shutdown(cancel_futures=True)
        self._pool = None


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)
