"""The study of a questionnaire, by multiple correspondence analysis."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from planches.tables import Table

from ..maths.arrays import Indices, Mask, Matrix, Vector
from ..maths.correspondence import MCA, mca
from ..maths.decomposition import Projected
from ..maths.significance.chance_axes import Standing
from ..maths.significance.chance_counts import Chance, independent_answers
from .analysis import FEWEST_ROWS, correlations
from .factorial import NO_ANSWER, Factorial, as_levels
from .request import SHOWN_AXES, Request, TableError, check_shape, check_square

RARE = 0.05  # of the individuals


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

    @property
    def rare(self) -> Mask:
        return self.mca.cloud.shares < RARE - 1e-12

    @cached_property
    def eta2(self) -> Matrix:
        """questions × the axes shown."""
        return self.mca.first(SHOWN_AXES).eta2

    @cached_property
    def counts(self) -> Vector | None:
        """The weights, if the file is a cross table laid flat: each row is then a combination of
        answers, with how many gave it. Any other weights may be a survey's, and count nobody."""
        weights = self.table.weights
        if weights is None or (weights % 1).any():
            return None
        columns = [self.table.texts[name] for name in (*self.levels, *self.groupings)]
        if 2 * len(weights) < math.prod(len(set(cells)) for cells in columns):
            return None
        return weights if len(set(zip(*columns, strict=True))) == len(weights) else None

    @cached_property
    def chance(self) -> Chance:
        return independent_answers(self.mca, self.counts)

    @cached_property
    def standing(self) -> Standing:
        return self.chance.standing()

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
