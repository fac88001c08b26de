"""Longley's series: employment in the United States, and six nearly collinear predictors."""

from dataclasses import dataclass

from planches.tables import read_table

from ..maths.arrays import Matrix, Vector


@dataclass(frozen=True)
class Longley:
    years: list[str]
    names: list[str]  # of the predictors
    predictors: Matrix
    employment: Vector  # in millions of people


def read_longley() -> Longley:
    table = read_table("content/data/longley.csv", labels="Date", active=["Année"])
    return Longley(table.rows, table.columns[1:], table.values[:, 1:], table.values[:, 0] / 1000)
