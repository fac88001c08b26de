"""The study of a questionnaire, by multiple correspondence analysis."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from planches.tables import Table

from ..maths.arrays import Indices, Matrix
from ..maths.correspondence import MCA, mca
from ..maths.decomposition import Projected
from .analysis import FEWEST_ROWS, correlations
from .factorial import NO_ANSWER, Factorial, as_levels
from .request import SHOWN_AXES, Request, TableError, check_shape, check_square


@dataclass(frozen=True)
class Survey(Factorial):
    levels: dict[str, list[str]]  # of each active question
    answers: Indices  # rows × questions
    mca: MCA

    @classmethod
    def of(cls, table: Table, request: Request) -> "Survey":
        coded = {name: as_levels(table.texts[name]) for name in table.named("question")}
        check_shape(len(table.rows), len(coded), FEWEST_ROWS, "columns whose answers repeat")
        levels = {name: own for name, (own, _) in coded.items()}
        check_square(len(table.rows), sum(map(len, levels.values())), "levels")
        answers = np.column_stack([codes for _, codes in coded.values()])
        return cls(table, request, levels, answers, mca(answers, weights=table.weights))

    @property
    def fit(self) -> MCA:
        return self.mca

    @property
    def n_missing(self) -> int:
        return sum(self.table.texts[name].count("") for name in self.levels)

    @cached_property
    def extra_rows(self) -> Projected:
        extra, answers = self.table.extra, []
        for name, levels in self.levels.items():
            places = {level: k for k, level in enumerate(levels)}
            cells = [cell or NO_ANSWER for cell in extra.texts[name]]
            for row, cell in zip(extra.rows, cells, strict=True):
                if cell not in places:
                    raise TableError(
                        f"the supplementary row '{row}' answers '{cell}' to '{name}', "
                        "as no active row does, so it has no place on the axes"
                    )
            answers.append([places[cell] for cell in cells])
        return self.mca.first(SHOWN_AXES).supplementary_rows(np.transpose(answers))

    @cached_property
    def extra_correlations(self) -> Matrix:
        """Those of the columns of numbers with the axes."""
        return correlations(self.table.values, self.shown.scores, self.table.weights)
