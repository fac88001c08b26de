"""From a table to its study and results, or to a refusal that says how the table was read."""

from collections.abc import Callable
from dataclasses import replace

from planches.analyse.account import roles, why
from planches.analyse.door import report
from planches.errors import Problem, UserError
from planches.results import Results
from planches.tables import Table, find_column


def studied(
    table: Table, request: report.Request, progress: Callable[[float, str], None] | None = None
) -> tuple[report.AnyStudy, Results]:
    if request.response is not None and table.method == "pca":
        request = replace(request, response=_response(table, request.response))
    try:
        study = report.study_of(table, request, progress)
        return study, report.results(study)
    except report.TableError as error:
        # What was set aside may be why too little is left.
        raise UserError(Problem(table.file, 0, "\n".join([str(error), *roles(table)]))) from None


def _response(table: Table, name: str) -> str:
    """The exact name of the column to predict, which must hold numbers."""
    names = [column.name for column in table.column_roles]
    column = table.column_roles[find_column(table.file, names, name, "--response")]
    if column.name not in table.columns:
        cause = f"--response: the column '{column.name}' holds no measurements ({why(column)})"
        raise UserError(Problem(table.file, 0, cause))
    return column.name
