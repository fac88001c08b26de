"""A progress bar on standard error."""

import shutil
import sys
import time
from types import TracebackType

_WIDTH = 24
_LOG_EVERY = 1.0  # seconds between lines when standard error is not a terminal


class Progress:
    """`with Progress(3) as bar: bar.show(1, "reading")`. Quick work prints nothing to a log."""

    def __init__(self, total: float) -> None:
        self._total = total
        self._terminal = sys.stderr.isatty()
        self._last = time.monotonic()
        self._shown = 0  # characters on the terminal's line

    def show(self, done: float, label: str) -> None:
        """Say that `done` of the total is finished, and what is under way."""
        share = min(1.0, done / self._total) if self._total else 1.0
        line = f"[{'#' * round(share * _WIDTH):-<{_WIDTH}}] {share:4.0%} {label}"
        if self._terminal:
            self._replace(line[: shutil.get_terminal_size().columns - 1])
        elif time.monotonic() - self._last >= _LOG_EVERY:
            self._last = time.monotonic()
            print(line, file=sys.stderr, flush=True)

    def _replace(self, line: str) -> None:
        # With spaces, since the console of Windows prints an escape sequence as it is.
        print(f"\r{' ' * self._shown}\r{line}", end="", file=sys.stderr, flush=True)
        self._shown = len(line)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._terminal:
            self._replace("")
