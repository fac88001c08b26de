"""The class's grades, as the explainer's plates name, write and offer them."""

from functools import cached_property

import numpy as np

from planches.french import number
from planches.plate import Choice, Columns, Value

from ...charts.names import distinct
from ...datasets.grades import Grades, read_grades

FULL_COLOUR = 2.2  # standard deviations from the mean


def _written(grade: float) -> str:
    return "?" if np.isnan(grade) else number(grade, ".2f").rstrip("0").rstrip(",")


class Classroom(Grades):
    @cached_property
    def pupils(self) -> list[str]:
        return distinct(self.source.rows)

    @property
    def words(self) -> Value:
        """Each grade as written in a cell."""
        return np.array([[_written(grade) for grade in row] for row in self.source.values])

    def columns(self, values: Value) -> Columns:
        """A pupils × subjects array, as a panel's table."""
        return dict(zip(distinct(["Élève", *self.subjects]), [self.pupils, *values.T], strict=True))

    def choices(self) -> tuple[Choice, Choice]:
        """A pupil and a subject, opening on a high grade whose point stands clear of its arrow."""
        points, arrows = self.fit.scores[:, :2], self.fit.axes[:, :2]
        along, across = points @ arrows.T, points @ (arrows[:, ::-1] * [1, -1]).T
        clarity = np.where(np.isnan(self.source.values), -np.inf, np.minimum(along, np.abs(across)))
        i, j = divmod(int(clarity.argmax()), len(arrows))
        pupil = Choice("eleve", "Élève", self.pupils, i)
        return pupil, Choice("matiere", "Matière", self.subjects, j)


def read_classroom() -> Classroom:
    grades = read_grades()
    return Classroom(grades.source, grades.table, grades.fit)
