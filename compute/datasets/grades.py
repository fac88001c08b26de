"""The class's table of grades, which a teacher may replace with their own."""

from dataclasses import dataclass

import numpy as np

from planches.errors import Problem, UserError
from planches.plate import data_file
from planches.tables import Table, read_table

from ..maths.arrays import Matrix
from ..maths.imputation import impute
from ..maths.pca import PCA, pca

# What a panel can show legibly, and the least that two axes can summarise.
PUPILS, SUBJECTS = (5, 40), (3, 12)
MOST_MISSING = 0.2


@dataclass(frozen=True)
class Grades:
    source: Table  # its values are NaN where a grade is missing
    table: Matrix  # with missing grades estimated
    fit: PCA

    @property
    def subjects(self) -> list[str]:
        return self.source.columns


def _refusal(source: Table) -> str | None:
    n, p = source.values.shape
    if not PUPILS[0] <= n <= PUPILS[1]:
        return f"the explainer takes {PUPILS[0]} to {PUPILS[1]} pupils, one per row; found {n}"
    if not SUBJECTS[0] <= p <= SUBJECTS[1]:
        aside = ", ".join(f"'{column.name}' ({column.reason})" for column in source.columns_aside)
        return (
            f"the explainer takes {SUBJECTS[0]} to {SUBJECTS[1]} subjects, one per column; "
            f"found {p}" + (f" after leaving out {aside}" if aside else "")
        )
    missing = int(np.isnan(source.values).sum())
    if missing > MOST_MISSING * n * p:
        return f"{missing} of {n * p} marks are missing; the limit is {MOST_MISSING:.0%}"
    return None


def read_grades() -> Grades:
    """The file named `notes` in the site's settings, or a `UserError` if it cannot be shown."""
    source = read_table(data_file("notes")).active()
    if cause := _refusal(source):
        raise UserError(Problem(source.file, 0, cause))
    table = impute(source.values).completed
    fit = pca(table)
    if fit.rank < 2:
        cause = "all the subjects are perfectly correlated, so there is no second axis to draw"
        raise UserError(Problem(source.file, 0, cause))
    return Grades(source, table, fit)
