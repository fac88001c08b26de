"""The class's table of marks, which a teacher may replace with their own."""

from dataclasses import dataclass

import numpy as np

from planches.errors import Problem, UserError
from planches.french import number
from planches.plate import Choice, Columns, Value, data_file
from planches.tables import Table, read_table

from ..charts.names import distinct
from ..maths.arrays import Matrix
from ..maths.imputation import impute
from ..maths.pca import PCA, pca

# What a panel can show legibly, and the least that two axes can summarise.
PUPILS, SUBJECTS = (5, 40), (3, 12)
MOST_MISSING = 0.2
FULL_COLOUR = 2.2  # standard deviations from the mean


def _written(mark: float) -> str:
    return "?" if np.isnan(mark) else number(mark, ".2f").rstrip("0").rstrip(",")


@dataclass(frozen=True)
class Marks:
    source: Table  # its values are NaN where a mark is missing
    pupils: list[str]
    table: Matrix  # with missing marks estimated
    fit: PCA

    @property
    def subjects(self) -> list[str]:
        return self.source.columns

    @property
    def words(self) -> Value:
        """Each mark as written in a cell."""
        return np.array([[_written(mark) for mark in row] for row in self.source.values])

    def columns(self, values: Value) -> Columns:
        """A pupils × subjects array, as a panel's table."""
        return dict(zip(distinct(["Élève", *self.subjects]), [self.pupils, *values.T], strict=True))

    def choices(self) -> tuple[Choice, Choice]:
        """A pupil and a subject, opening on a high mark whose point stands clear of its arrow."""
        points, arrows = self.fit.scores[:, :2], self.fit.axes[:, :2]
        along, across = points @ arrows.T, points @ (arrows[:, ::-1] * [1, -1]).T
        clarity = np.where(np.isnan(self.source.values), -np.inf, np.minimum(along, np.abs(across)))
        i, j = divmod(int(clarity.argmax()), len(arrows))
        pupil = Choice("eleve", "Élève", self.pupils, i)
        return pupil, Choice("matiere", "Matière", self.subjects, j)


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


def read_marks() -> Marks:
    """The file named `notes` in the site's settings, or a `UserError` if it cannot be shown."""
    source = read_table(data_file("notes")).active()
    if cause := _refusal(source):
        raise UserError(Problem(source.file, 0, cause))
    table = impute(source.values).completed
    fit = pca(table)
    if fit.rank < 2:
        cause = "all the subjects are perfectly correlated, so there is no second axis to draw"
        raise UserError(Problem(source.file, 0, cause))
    return Marks(source, distinct(source.rows), table, fit)
