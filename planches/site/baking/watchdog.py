"""Keeps a worker from outliving its build, or from running for ever."""

import _thread
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from types import FrameType

from planches.site.libraries import stamp

_TICK = 0.2  # seconds
_PATIENCE = 25  # ticks that a plate gets to stop, before its process does


class Edited(BaseException):
    """The plate's code was saved again while it ran. `except Exception` lets this through."""


class Stuck(BaseException):
    """The plate ran past its time."""


class Watchdog:
    """A thread that interrupts the author's code where it is, so an error can name the line."""

    def __init__(self) -> None:
        self._limit: tuple[float, float] | None = None  # when the plate started, and its seconds
        self._found: BaseException | None = None
        self._stamps: dict[Path, tuple[int, ...]] = {}

    def start(self) -> None:
        signal.signal(signal.SIGINT, self._interrupted)
        Thread(target=self._watch, daemon=True).start()

    def follow(self, module: Path) -> None:
        """Note a file of code that the running plate is about to read."""
        self._stamps = {module: stamp(module)} | self._stamps

    @contextmanager
    def guarding(self, seconds: float) -> Iterator[None]:
        """Raise `Edited` or `Stuck` inside this block when the time comes."""
        self._found, self._stamps, self._limit = None, {}, (time.process_time(), seconds)
        try:
            yield
        finally:
            self._limit = None

    def _reason(self) -> BaseException | None:
        if not (limit := self._limit):
            return None
        spent = time.process_time() - limit[0]
        if spent > limit[1]:
            return Stuck(f"still running here after {limit[1]:g} s: is this an endless loop?")
        # A short run is left to finish: it may be in the middle of importing a library.
        edited = spent > 1 and any(stamp(path) != was for path, was in self._stamps.items())
        return Edited() if edited else None

    def _interrupted(self, number: int, frame: FrameType | None) -> None:
        """With no reason, this is Ctrl-C, which the main process answers."""
        if self._limit and (reason := self._found):
            self._found = None
            raise reason

    def _watch(self) -> None:
        from multiprocessing import parent_process

        parent, ignored = parent_process(), 0
        while parent and parent.is_alive() and ignored < _PATIENCE:
            parent.join(_TICK)
            self._found = self._reason()
            ignored = ignored + 1 if self._found else 0
            if ignored:
                _thread.interrupt_main()
        os._exit(1)
