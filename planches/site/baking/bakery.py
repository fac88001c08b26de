"""Keeps every plate baked: from memory, from the cache, or afresh on all cores."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from planches.errors import Problem, UserError
from planches.progress import Progress
from planches.site.baking import worker
from planches.site.baking.inputs import Inputs
from planches.site.baking.pool import Pool
from planches.site.baking.worker import Outcome
from planches.site.cache import Cache
from planches.site.libraries import stamp

if TYPE_CHECKING:
    from concurrent.futures import Future

_WAIT = 0.2  # seconds; on Windows, Ctrl-C is only heard between two waits


class Bakery:
    def __init__(self, root: Path, cache: Cache) -> None:
        self._root, self._cache = root, cache
        self.pool = Pool(worker.start)
        self.outcomes: dict[str, Outcome] = {}
        self.seconds = 120.0  # of processor time, after which a plate is taken to be stuck
        self._jobs: dict[Future[Outcome], str] = {}
        self._started = 0.0
        # What a library may have kept in the workers' memory: its own code, or a file that it read.
        self._held: Inputs = {"reads": {}, "glances": {}}

    def refresh(self, modules: Mapping[str, str], holds: Callable[[Inputs], bool]) -> list[str]:
        """Bring the plates in `modules` (name to file) up to date; return those baked anew."""
        stale = []
        for name, module in modules.items():
            kept = self.outcomes.get(name) or self._cache.get(f"plate-{name}", module)
            # A failure may come from a file that does not exist yet, so it is always tried again.
            if kept and kept["baked"] and holds(kept["inputs"]):
                self.outcomes[name] = kept
            else:
                stale.append(name)
        if stale:
            if not holds(self._held):
                self.close()
            self._bake({name: modules[name] for name in stale})
        return stale

    def _bake(self, modules: Mapping[str, str]) -> None:
        from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait

        # Short modules first: one that only gives numbers runs while another worker loads Altair.
        order = sorted(modules, key=lambda name: stamp(self._root / modules[name]))
        submit = self.pool.submit
        jobs = {submit(worker.run, self._root, n, modules[n], self.seconds): n for n in order}
        self._jobs, self._started = jobs, time.monotonic()
        waiting = set(jobs)
        with Progress(len(jobs)) as bar:
            while waiting:
                done, waiting = wait(waiting, _WAIT, FIRST_COMPLETED)
                for job in done:
                    name = jobs[job]
                    try:
                        self._keep(name, modules[name], job.result())
                    except BrokenExecutor:
                        self.close()
                        cause = "Python died while running this plate or one beside it"
                        problem = Problem(modules[name], 0, f"{cause} (out of memory?)")
                        raise UserError(problem) from None
                    bar.show(len(jobs) - len(waiting), f"plate {name}")

    def _keep(self, name: str, module: str, outcome: Outcome) -> None:
        self.outcomes[name] = outcome
        self._cache.put(f"plate-{name}", module, outcome)
        if glances := outcome["inputs"]["glances"]:
            reads = {p: f for p, f in outcome["inputs"]["reads"].items() if not p.endswith(".py")}
            held = self._held
            self._held = {"reads": reads | held["reads"], "glances": glances | held["glances"]}

    def running(self) -> list[str]:
        """The plates that a build has been waiting for, if for over a second. For any thread."""
        slow = time.monotonic() - self._started > 1
        return [name for job, name in self._jobs.items() if slow and not job.done()]

    def warm(self) -> None:
        """Start the workers and load their libraries, without waiting."""
        for _ in range(self.pool.size):
            self.pool.submit(worker.warm)

    def close(self) -> None:
        """Stop the workers, even one that is busy."""
        self.pool.close()
        self._held = {"reads": {}, "glances": {}}
