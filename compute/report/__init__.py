"""The study of a user's table: all that `planches analyse` asks of `compute/`.

A `Table` becomes a `Study` through `Study.of`. Its `analysis` gives the `results` of `--json`, and
each of the `plate`s that the prose names draws it. Importing this loads nothing that draws.
"""

from typing import TYPE_CHECKING

from .analysis import Analysis, TableError, analyse
from .results import results
from .study import Study

if TYPE_CHECKING:
    from planches.plate import Plate

__all__ = ["Analysis", "Study", "TableError", "analyse", "plate", "results"]


def plate(name: str, study: Study) -> "Plate":
    """The report's plate `name`, on `study`."""
    from .drawing import PLATES

    return PLATES[name](study)
