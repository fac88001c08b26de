"""What `a += b` would overwrite in numpy.

A live value never changes: `a += b` gives `a` a new one. In numpy, other names for `a` and its
views would change too. Those are told apart here, so that using one afterwards can be refused.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Memory(NamedTuple):
    """A view of a block of `shape`, through `keys`. It shows the first `seen` of the `writes`."""

    shape: tuple[int, ...]
    writes: list[NDArray[np.bool]]
    seen: int = 0
    keys: tuple[Any, ...] = ()
    exact: bool = True

    @classmethod
    def of(cls, shape: tuple[int, ...]) -> "Memory":
        return cls(shape, [])

    def part(self, key: Any) -> "Memory":
        return self._replace(keys=(*self.keys, key)) if self.exact else self

    def somewhere(self) -> "Memory":
        """A view that may cover any of these entries."""
        return self._replace(exact=False)

    def written(self) -> "Memory":
        """Note a write to this view, and give the view that shows it."""
        self.writes.append(self._covered())
        return self._replace(seen=len(self.writes))

    def overwritten(self) -> bool:
        return any((write & self._covered()).any() for write in self.writes[self.seen :])

    def _covered(self) -> NDArray[np.bool]:
        view = block = np.zeros(self.shape, bool)
        for key in self.keys:
            view = view[key]
        view[...] = True
        return block
