"""Worker processes that start when needed, and can be stopped while busy."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing.process import BaseProcess

_MOST_WORKERS = 6  # Each holds numpy, Altair and a JavaScript engine: about 250 MB.
_T = TypeVar("_T")


class Pool:
    def __init__(self, start: Callable[[], None]) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.size = min(cores or 1, _MOST_WORKERS)
        self._start = start
        self._executor: ProcessPoolExecutor | None = None
        self._children: set[BaseProcess] = set()

    def submit(self, job: Callable[..., _T], *args: Any) -> "Future[_T]":
        from concurrent.futures import BrokenExecutor

        try:
            return self._submit(job, *args)
        except BrokenExecutor:  # A worker was killed while idle.
            self.close()
            return self._submit(job, *args)

    def _submit(self, job: Callable[..., _T], *args: Any) -> "Future[_T]":
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import active_children, get_context

        if not self._executor:
            # Forking is unsafe once a server's threads, or vl-convert's, are running.
            self._executor = ProcessPoolExecutor(self.size, get_context("spawn"), self._start)
        others = active_children()
        try:
            return self._executor.submit(job, *args)
        finally:  # The executor starts a worker when it is handed a job, and does not say which.
            self._children.update(set(active_children()).difference(others))

    def close(self) -> None:
        """Stop the workers. The next job starts new ones."""
        while self._children:
            self._children.pop().kill()
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
        self._executor = None
