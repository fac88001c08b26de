"""The whole course on one table: imputation, PCA, the inverse and ridge."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from planches.tables import Table

from ..maths.arrays import Mask, Matrix, Vector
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
from ..maths.scaling import are_equal, constant_columns, standardise, standardise_known
from ..maths.significance.chance_axes import Standing, chance_eigenvalues, standing_axes
from ..maths.significance.chance_weighted import Shuffled
from .request import SHOWN_AXES, Progress, Request, TableError, check_shape, check_square

FILLING_AXES = 2
NAMED_DEPENDENCES = 5
FEWEST_ROWS = 3
# Numbers end near 1e±308. These leave room for sums and ratios, and for unscaled squares.
_REACH, _SQUARED_REACH = 1e290, 1e120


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
    reduced: PCA  # The same, but scaled even if `pca` is not. The inverse is that of its R.
    even: PCA  # `reduced` without the weights: to a verdict, a heavy row is still one observation.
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
        return min(self.reduced.rank, len(self.columns) - len(self.dependences))

    @cached_property
    def known(self) -> Matrix:
        """The active columns, with NaN in their holes."""
        completed = self.imputation.completed
        return np.where(self.missing, np.nan, completed) if self.missing.any() else completed

    @property
    def weighed(self) -> Matrix:
        """The scaled table, with rows so stretched that plain means of products are weighted."""
        z, weights = self.reduced.scaled.values, self.reduced.cloud.weights
        return z if are_equal(weights) else z * np.sqrt(len(z) * weights)[:, None]

    @cached_property
    def standing(self) -> Standing:
        """Which axes stand out, judged on the known cells alone."""
        if shuffled := self._shuffled:
            return shuffled.standing()
        return standing_axes(self.known, self.pca.eigenvalues)

    @cached_property
    def chance(self) -> Vector:
        """What each eigenvalue of `standing` must pass."""
        return self._shuffled.ceiling() if self._shuffled else chance_eigenvalues(self.known)

    @cached_property
    def _shuffled(self) -> Shuffled | None:
        weights, scale = self.pca.cloud.weights, self.pca.is_scaled
        return None if scale and are_equal(weights) else Shuffled(self.known, weights, scale)


def analyse(table: Table, request: Request, progress: Progress | None = None) -> Analysis:
    if np.isinf(table.values).any():
        i, j = np.argwhere(np.isinf(table.values))[0]
        raise TableError(f"cell [{i}, {j}] is {table.values[i, j]}, not a finite number")
    values, labels, names, weights = table.values, table.rows, table.columns, table.weights
    response, axes = request.response, request.axes
    places = {name: j for j, name in enumerate(names)}
    extra, active = table.named("supplementary"), table.named("active")
    check_shape(len(values), len(active), FEWEST_ROWS, "active columns of numbers that vary")
    check_square(len(values), len(active))
    squared = names if not request.scale else [response]
    _check_sizes(values, labels, names, set(squared), response)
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

    filled = impute(take(active), axes, scale=request.scale, progress=filling)
    step(0.7, "finding the axes")
    reduced = pca(filled.completed, weights=weights)
    found = reduced if request.scale else pca(filled.completed, scale=False, weights=weights)
    step(0.8, "inverting")
    even = reduced if weights is None else pca(filled.completed)
    dependences = _dependences(even if even.rank < reduced.rank else reduced, take(active), missing)
    inverse = None if dependences else precision(reduced)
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
        reduced=reduced,
        even=even,
        dependences=dependences,
        precision=inverse,
        vif=None if inverse is None else vif(inverse),
        partial_correlation=None if inverse is None else partial_correlations(inverse),
        mahalanobis_d2=None if inverse is None else mahalanobis(reduced.scaled.values, inverse),
        supplementary=extra,
        supplementary_coord=correlations(take(extra), found.first(SHOWN_AXES).scores, weights),
        ridge=ridge,
    )


def _check_sizes(
    values: Matrix,
    rows: list[str],
    names: list[str],
    squared: set[str | None],
    response: str | None,
) -> None:
    """Refuse a constant column, and one whose results no number could hold."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    reach = np.array([_SQUARED_REACH if name in squared else _REACH for name in names])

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


def correlations(extra: Matrix, scores: Matrix, weights: Vector | None) -> Matrix:
    """Each column's correlations with the axes, over the rows where it is known."""
    found = []
    for column in extra.T:
        known = ~np.isnan(column)
        own = np.ones(known.sum()) if weights is None else weights[known]
        z = standardise(np.column_stack([column, scores])[known], weights=own).values
        found.append((own * z[:, 0]) @ z[:, 1:] / own.sum())
    return np.reshape(found, (-1, scores.shape[1]))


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
