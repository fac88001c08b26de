"""Watches exactly what a build has read, wherever it is."""

import os
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from watchfiles import watch

from planches.site.libraries import stamp

_QUIET_MS = 4  # The events of one save come closer together than this.
_IDLE_MS = 100
_MID_SAVE = 0.1  # seconds that an emptied or missing file is given to come back
_ECHOES = 4  # runs in a row that change a file, before it is taken for their output
_LISTEN = 0.5  # seconds between those runs, in which any other writer gives itself away

_Targets = Mapping[Path, set[Path]]


def changes(inputs: Callable[[], set[Path]]) -> Iterator[set[Path]]:
    """The changed paths, save after save. `inputs` gives the files and folders that matter now."""
    while True:
        targets = _targets(inputs())
        # Folders, not files, since editors save by replacing the file.
        folders = {f for t in targets for f in (t, t.parent) if os.path.isdir(f)}  # noqa: PTH112
        batches = watch(
            *folders,
            recursive=False,
            step=_QUIET_MS,
            debounce=_IDLE_MS,
            rust_timeout=_IDLE_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            next(batches)
        except FileNotFoundError:  # A folder has just been removed.
            continue
        # Anything may have changed while nothing was watching.
        yield set().union(*targets.values())
        built = True
        for batch in batches:
            seen = {Path(path) for _, path in batch}
            if any(_looks_half_saved(path) for path in seen & targets.keys()):
                time.sleep(_MID_SAVE)
            if seen & folders:  # A folder that was replaced is no longer watched.
                break
            if changed := _named(seen, targets):
                yield changed
                built = True
            elif built and not seen:  # Left for an idle moment, so as not to delay the page.
                if _targets(inputs()) != targets:
                    break
                built = False
        batches.close()


class Echoes:
    """Knows the files that plates write anew at each run, which would make them run for ever."""

    def __init__(self) -> None:
        self.run = 0, 0  # when plates last started and stopped, in nanoseconds
        self._counts: Counter[Path] = Counter()

    def are(self, paths: set[Path]) -> bool:
        if all(map(self._during, paths)):
            time.sleep(_LISTEN)
        for path in paths:
            self._counts[path] = self._counts[path] + 1 if self._during(path) else 0
        return all(self._counts[path] >= _ECHOES for path in paths)

    def _during(self, path: Path) -> bool:
        """A file that is gone was a temporary one, or has been removed since: its folder says."""
        found = stamp(path) or stamp(path.parent)
        return bool(found) and self.run[0] <= found[1] <= self.run[1]


def _targets(inputs: set[Path]) -> _Targets:
    """Where on disk a change would show, and the paths by which the site knows that place."""
    targets = defaultdict(set)
    for path in inputs:
        targets[Path(os.path.realpath(path))].add(path)
        # The link itself if it is one; the first missing folder if there is one.
        entry = next((p for p in (path, *path.parents) if os.path.isdir(p.parent)), path)  # noqa: PTH112
        targets[entry.parent.resolve() / entry.name].add(path)
    return dict(targets)


def _named(seen: set[Path], targets: _Targets) -> set[Path]:
    known = {name for path in seen for name in targets.get(path, ())}
    return known | {folder / path.name for path in seen for folder in targets.get(path.parent, ())}


def _looks_half_saved(path: Path) -> bool:
    try:
        return not path.stat().st_size
    except OSError:
        return True
