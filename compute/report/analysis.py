"""The whole course on one table: imputation, PCA, the inverse and ridge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..maths.arrays import Mask, Matrix, Vector, as_matrix
from ..maths.imputation import Imputation, impute, most_axes
from ..maths.inverse import (
    Dependence,
    dependencies,
    mahalanobis,
    partial_correlations,
    precision,
    vif,
)
from ..maths.pca import PCA, pca
from ..maths.regression import CrossValidation, RidgePath, ridge_path
from ..maths.scaling import constant_columns, correlation, standardise_known
from ..maths.significance.chance_axes import Standing, standing_axes

SHOWN_AXES = 5  # As in FactoMineR.
FILLING_AXES = 2
NAMED_DEPENDENCES = 5
FEWEST_ROWS, FEWEST_COLUMNS = 3, 2
LARGEST_SQUARE = 2_000  # The side of the one square matrix that is diagonalised.
# Numbers end near 1e±308. These leave room for sums and ratios, and for a response's squares.
_REACH, _RESPONSE_REACH = 1e290, 1e120

Progress = Callable[[float, str], None]  # The share done, and the step under way.


class TableError(ValueError):
    """This table cannot be analysed, or not with these options."""


@dataclass(frozen=True)
class Ridge:
    """The ridge path of one column, on the rows where it is known."""

    response: str
    predictors: list[str]
    path: RidgePath
    validation: CrossValidation


@dataclass(frozen=True)
class Analysis:
    """Everything after `imputation` is computed on the completed table. None: does not exist."""

    rows: list[str]
    columns: list[str]  # The active ones, which shape the axes.
    missing: Mask  # n × p
    filling_axes: int
    imputation: Imputation
    pca: PCA
    dependences: list[Dependence]  # At least the first few. With any, R⁻¹ does not exist.
    precision: Matrix | None  # R⁻¹
    vif: Vector | None
    partial_correlation: Matrix | None
    mahalanobis_d2: Vector | None
    supplementary: list[str]
    supplementary_coord: Matrix  # Their correlations with the first axes.
    ridge: Ridge | None

    @property
    def rank(self) -> int:
        """That of the known values: filled cells can hide a dependence from `pca`."""
        return min(self.pca.rank, len(self.columns) - len(self.dependences))

    @cached_property
    def known(self) -> Matrix:
        """The active columns, with NaN in their holes."""
        completed = self.imputation.completed
        return np.where(self.missing, np.nan, completed) if self.missing.any() else completed

    @cached_property
    def standing(self) -> Standing:
        """Which axes stand out, judged on the known cells alone."""
        return standing_axes(self.known, self.pca.eigenvalues)


def analyse(
    table: ArrayLike,
    *,
    rows: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
    supplementary: Sequence[str] = (),
    response: str | None = None,
    axes: int | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Analyse an n × p table, with NaN for a missing cell. See `planches.analyse.analyse`."""
    values = as_matrix(table, holes=True)
    labels = _names(rows, len(values), "", "rows")
    names = _names(columns, values.shape[1], "V", "columns")
    places = {name: j for j, name in enumerate(names)}
    extra = list(dict.fromkeys(supplementary))
    active = [name for name in names if name not in extra]
    _check(values, names, len(active), [*extra, *filter(None, [response])])
    _check_sizes(values, labels, names, response)
    step = progress or (lambda share, label: None)

    def take(wanted: list[str]) -> Matrix:
        return values if wanted == names else values[:, [places[name] for name in wanted]]

    most = most_axes(len(values), len(active))
    missing = np.isnan(take(active))
    if axes is not None and missing.any() and not 0 <= axes <= most:
        raise TableError(f"this table can be filled from 0 to {most} axes, not {axes}")
    axes = min(FILLING_AXES, most) if axes is None else axes

    def filling(iteration: int, gap: float) -> None:
        # The gap shrinks geometrically towards 1e-8, so its logarithm measures the way done.
        step(0.7 * float(np.clip(-np.log10(gap + 1e-9) / 8, 0, 1)), "filling missing cells")

    filled = impute(take(active), axes, progress=filling)
    step(0.7, "finding the axes")
    found = pca(filled.completed)
    step(0.8, "inverting")
    dependences = _dependences(found, take(active), missing)
    inverse = None if dependences else precision(found)
    ridge = None
    if response is not None:
        step(0.9, "ridge")
        predictors = [name for name in active if name != response]
        ridge = _ridge(take(predictors), values[:, places[response]], predictors, response, axes)
    return Analysis(
        rows=labels,
        columns=active,
        missing=missing,
        filling_axes=axes,
        imputation=filled,
        pca=found,
        dependences=dependences,
        precision=inverse,
        vif=None if inverse is None else vif(inverse),
        partial_correlation=None if inverse is None else partial_correlations(inverse),
        mahalanobis_d2=None if inverse is None else mahalanobis(found.scaled.values, inverse),
        supplementary=extra,
        supplementary_coord=_correlations(take(extra), found.first(SHOWN_AXES).scores),
        ridge=ridge,
    )


def _names(given: Sequence[str] | None, count: int, prefix: str, kind: str) -> list[str]:
    if given is not None and len(given) != count:
        raise TableError(f"the table has {count} {kind}, but {len(given)} names for them")
    return [f"{prefix}{i + 1}" for i in range(count)] if given is None else list(map(str, given))


def _check(values: Matrix, names: list[str], active: int, chosen: list[str]) -> None:
    n = len(values)
    if len(set(names)) < len(names):
        raise TableError("two columns have the same name")
    if unknown := [name for name in chosen if name not in names]:
        raise TableError(f"there is no column '{unknown[0]}'")
    if n < FEWEST_ROWS:
        raise TableError(f"at least {FEWEST_ROWS} rows of numbers are needed; found {n}")
    if active < FEWEST_COLUMNS:
        raise TableError(
            f"at least {FEWEST_COLUMNS} active columns of numbers that vary are needed; "
            f"found {active}"
        )
    if min(n, active) > LARGEST_SQUARE:
        raise TableError(
            f"too large: {n:,} rows and {active:,} columns; "
            f"one of the two must be at most {LARGEST_SQUARE:,}"
        )


def _check_sizes(values: Matrix, rows: list[str], names: list[str], response: str | None) -> None:
    """Refuse a constant column, and one whose results no number could hold."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    reach = np.array([_RESPONSE_REACH if name == response else _REACH for name in names])

    def refuse(columns: Mask, cause: str) -> None:
        if columns.any():
            j = int(columns.argmax())
            i = int(np.nanargmax(np.abs(values[:, j])))
            raise TableError(
                f"column '{names[j]}' holds {values[i, j]:.3g} in row '{rows[i]}', {cause}"
                f"{' as a response' * (names[j] == response)}: correct it, or change its unit"
            )

    refuse(np.maximum(high, -low) > reach, "which is too large to compute with")
    if (constant := constant_columns(values)).any():
        raise TableError(f"column '{names[constant.argmax()]}' does not vary: leave it out")
    spread = high - low
    refuse(spread < 1 / reach, "and varies too little to compute with")
    smallest = names[spread.argmin()]
    refuse(spread / _REACH > spread.min(), f"which is too large beside column '{smallest}'")


def _dependences(found: PCA, table: Matrix, missing: Mask) -> list[Dependence]:
    """Exact relations among the columns, including those that only the filled cells break."""
    complete = table[~missing.any(axis=1)] if missing.any() else table
    if table.shape[1] + 1 < len(complete) < len(table):
        seen = dependencies(complete)  # All of them: their number gives the rank.
        if exact := [dependence for dependence in seen if _holds(dependence, table)]:
            return exact
    singular = found.rank < table.shape[1]
    return list(dependencies(found, limit=NAMED_DEPENDENCES)) if singular else []


def _holds(dependence: Dependence, table: Matrix) -> bool:
    """Whether a relation is true of every row in which its columns are known."""
    column = table[:, dependence.column]
    given = table[:, list(dependence.on)] @ dependence.coefficients + dependence.intercept
    deviation = standardise_known(column[:, None]).deviation[0]
    return bool(np.nanmax(np.abs(given - column)) <= 1e-5 * deviation)


def _correlations(extra: Matrix, scores: Matrix) -> Matrix:
    """Each column's correlations with the axes, over the rows where it is known."""
    both = (np.column_stack([column, scores])[~np.isnan(column)] for column in extra.T)
    return np.reshape([correlation(part)[0, 1:] for part in both], (-1, scores.shape[1]))


def _ridge(x: Matrix, y: Vector, predictors: list[str], response: str, axes: int) -> Ridge:
    known = ~np.isnan(y)
    if known.sum() < FEWEST_ROWS:
        raise TableError(f"the response '{response}' needs at least {FEWEST_ROWS} known values")
    # Filled without the response, which would otherwise leak into its own predictors.
    x = impute(x, min(axes, most_axes(*x.shape))).completed[known]
    if constant_columns(x).all():
        raise TableError(f"no other column varies on the rows where '{response}' is known")
    path = ridge_path(x, y[known])
    return Ridge(response, predictors, path, path.cross_validate())
