"""Remembers each result with what it read, and recomputes it only if one of those has changed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

_Key = tuple[Callable[..., Any], tuple[Hashable, ...]]
_FAILED = object()  # what is noted for a query that raised
_Method = TypeVar("_Method", bound=Callable[..., Any])


@dataclass
class _Entry:
    value: Any = None
    reads: dict[_Key, Any] = field(default_factory=dict)
    checked: int = -1
    stale: bool = True


class Memo:
    """A base class whose `@query` methods are remembered. A query that calls no other is an
    input: it is run again only after `invalidate`."""

    def __init__(self) -> None:
        self._entries: dict[_Key, _Entry] = {}
        self._running: list[dict[_Key, Any]] = []
        self._revision = 0

    def invalidate(self, method: Any, which: Callable[..., bool] = lambda *_: True) -> None:
        """Run `method` again, for the arguments that `which` accepts, when it is next needed."""
        self._revision += 1
        for (function, args), entry in self._entries.items():
            if function is method.__wrapped__ and which(*args):
                entry.stale = True

    def asked(self, method: Any) -> list[Any]:
        """The first argument of every call of `method` so far."""
        return [args[0] for function, args in self._entries if function is method.__wrapped__]

    def _current(self, key: _Key) -> Any:
        entry = self._entries.get(key) or self._entries.setdefault(key, _Entry())
        if entry.checked != self._revision:
            # Reads are checked in order, so none is tried that an earlier change made needless.
            if entry.stale or any(self._changed(k, v) for k, v in entry.reads.items()):
                entry.stale = True  # Stays so if the query raises.
                self._running.append({})
                try:
                    value = key[0](self, *key[1])
                finally:
                    entry.reads = self._running.pop()
                # An equal result keeps its identity, which spares whatever read it.
                entry.value = entry.value if _same(value, entry.value) else value
                entry.stale = False
            entry.checked = self._revision
        return entry.value

    def _changed(self, key: _Key, value: Any) -> bool:
        try:
            return self._current(key) is not value
        except Exception:  # Raised again inside the query that reads it, which may handle it.
            return True


def _same(first: Any, second: Any) -> bool:
    """Equality, where the order of a dict counts: that of the navigation is shown."""
    return bool(first == second) and (not isinstance(first, dict) or list(first) == list(second))


def query(method: _Method) -> _Method:
    """Remember a `Memo` method's results by its positional arguments."""

    @wraps(method)
    def remembered(self: Memo, *args: Hashable) -> Any:
        reads = self._running[-1] if self._running else {}
        reads[method, args] = _FAILED
        value = reads[method, args] = self._current((method, args))
        return value

    return cast(_Method, remembered)
