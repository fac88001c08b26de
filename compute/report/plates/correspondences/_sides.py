"""The two clouds of a CA or an MCA, and their supplementary points, with names fit for a page."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from planches.locale import say
from planches.plate import Check, Entries, Table

from ....maths.arrays import Matrix, Vector
from ....maths.decomposition import Projected
from ...counts import Counts
from ...factorial import NO_ANSWER
from ...names import printables
from ...survey import Survey

Correspondences = Counts | Survey
Values = dict[str, Entries | Check | Table]


@dataclass(frozen=True)
class Points:
    """A row for each point, and a column for each axis shown."""

    heading: str
    names: NDArray[np.str_]
    coord: Matrix
    cos2: Matrix


@dataclass(frozen=True)
class Active(Points):
    contrib: Matrix  # in percent
    weights: Vector


def rows_of(study: Correspondences) -> Active:
    heading = say("chart.row") if isinstance(study, Counts) else say("chart.individual")
    shown, names = study.shown, study.row_names(study.table.rows)
    cos2 = np.where(shown.squared_distances[:, None] > 0, shown.ind_cos2, np.nan)
    return Active(heading, names, shown.scores, cos2, shown.ind_contrib, shown.cloud.weights)


def columns_of(study: Correspondences) -> Active:
    """In an MCA, the levels."""
    shown = study.shown
    if isinstance(study, Counts):
        heading, names = say("report.column"), printables(study.active.columns)
    else:
        heading, names = say("report.heading.level"), level_names(study.levels)
    cos2 = np.where(shown.cloud.column_squares()[:, None] > 0, shown.var_cos2, np.nan)
    return Active(heading, names, shown.var_coord, cos2, shown.var_contrib, shown.cloud.metric)


def level_names(levels: dict[str, list[str]], *, short: bool = False) -> NDArray[np.str_]:
    """« sexe : féminin ». If `short`, the level comes first, where no cut can take it, and
    stands alone if its words are those of no other question."""
    key = "report.levels.short_name" if short else "report.levels.name"
    uses = Counter(level for own in levels.values() for level in own)
    names = []
    for question, own in zip(printables(list(levels)), levels.values(), strict=True):
        telling = short and all(
            uses[level] == 1 and sum(map(str.isalpha, level)) > 3
            for level in own
            if level != NO_ANSWER
        )
        names += [
            name if telling and name != NO_ANSWER else say(key, question=question, level=name)
            for name in printables(own)
        ]
    return np.array(names)


def _extra(heading: str, names: NDArray[np.str_], placed: Projected) -> Points:
    return Points(heading, names, placed.coord, placed.cos2)


def extra_rows_of(study: Correspondences) -> Points | None:
    if not (rows := study.table.extra.rows):
        return None
    return _extra(say("report.points.extra_row"), study.row_names(rows), study.extra_rows)


def extra_columns_of(study: Correspondences, *, short: bool = False) -> Points | None:
    """In an MCA, the levels of the group columns, placed as the active ones are."""
    if isinstance(study, Counts):
        if not (names := study.table.named("supplementary")):
            return None
        return _extra(say("report.points.extra_column"), printables(names), study.extra_columns)
    if not (groupings := study.groupings):
        return None
    codes = np.column_stack([grouping.codes for grouping in groupings.values()])
    levels = level_names({name: own.levels for name, own in groupings.items()}, short=short)
    placed = study.mca.first(study.shown.rank).supplementary_columns(codes)
    return _extra(say("report.points.extra_level"), levels, placed)


def quoted(name: str) -> str:
    return say("text.quoted", text=name)
