"""numpy's functions on live values, written with the primitives of `planches.plate.ops`.

Each module enters its own in `planches.plate.live.FUNCTIONS`.
"""

from planches.plate.functions import (
    algebra,
    arranging,
    entrywise,
    indexing,
    matrices,
    ordering,
    reductions,
)

__all__ = ["algebra", "arranging", "entrywise", "indexing", "matrices", "ordering", "reductions"]
