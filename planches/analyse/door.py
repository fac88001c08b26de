"""The one way into the bundled `compute/`: its package `report`.

It is loaded by path, since a site's own `compute` may hold that name. A type checker reads the
same files under their plain name.
"""

from typing import TYPE_CHECKING

from planches.loader import bundled

if TYPE_CHECKING:
    from compute import report
else:
    report = bundled("report")

__all__ = ["report"]
