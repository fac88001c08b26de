"""The study of a user's table: all that `planches analyse` asks of `compute/`.

A `Table` becomes the study of its method through `study_of`. That gives the `results` of `--json`,
and each `plate` that the prose names draws it. Importing this loads nothing that draws.
"""

from contextvars import copy_context
from typing import TYPE_CHECKING

from planches.results import Results
from planches.tables import Table

from ..charts.limits import MAP_BYTES, ROOM_LEFT
from .analysis import Analysis
from .counts import Counts, looks_like_counts
from .request import Progress, Request, TableError
from .results import counts_results, survey_results, table_results
from .sheets import sheets
from .study import Study
from .survey import Survey

if TYPE_CHECKING:
    from planches.plate import Plate

__all__ = ["Analysis", "AnyStudy", "Counts", "Request", "Study", "Survey", "TableError"]
__all__ += ["looks_like_counts", "plate", "results", "sheets", "study_of"]

AnyStudy = Study | Counts | Survey


def study_of(table: Table, request: Request, progress: Progress | None = None) -> AnyStudy:
    """Raises `TableError` if the table cannot be analysed, or not as asked."""
    method, weighted = table.method, table.weights is not None
    clashes = {
        "--response": request.response is not None and (method != "pca" or weighted),
        "--axes": request.axes is not None and method != "pca",
        "--no-scale": not request.scale and method != "pca",
        "--weights": weighted and method == "ca",
    }
    for option in (option for option, clashing in clashes.items() if clashing):
        if method == "pca":
            raise TableError(f"{option} cannot go with --weights: ridge weighs all rows alike")
        raise TableError(f"{option} is for a PCA, and this is {_METHODS[method]}")
    if method == "pca":
        return Study.of(table, request, progress)
    return Counts.of(table, request) if method == "ca" else Survey.of(table, request)


_METHODS = {
    "ca": "a correspondence analysis, where the margins give the weights and the scale",
    "mca": "a multiple correspondence analysis, of answers rather than numbers",
}


def results(study: AnyStudy) -> Results:
    """Raises `TableError` if the clusters or the supplementary rows cannot be had."""
    if isinstance(study, Study):
        return table_results(study, study.analysis)
    return counts_results(study) if isinstance(study, Counts) else survey_results(study)


def plate(name: str, study: AnyStudy, room: int = MAP_BYTES) -> "Plate":
    """The report's plate `name`, on `study`. A map's points take `room` bytes at most."""
    from .drawing import draw

    context = copy_context()
    context.run(ROOM_LEFT.set, room)
    return context.run(draw, name, study)
