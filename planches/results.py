"""What `planches analyse --json` writes, as arrays. `docs/analyse.md` describes each key."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Sheet = list[tuple[str, Sequence[str] | Sequence[float] | Floats]]  # columns, with their headings


class PcaResults(TypedDict):
    eigenvalues: Floats
    percent: Floats
    retained: int
    axes: Floats
    ind_coord: Floats
    ind_cos2: Floats
    ind_contrib: Floats
    var_coord: Floats
    var_cos2: Floats
    var_contrib: Floats


class ImputationResults(TypedDict):
    cells: NDArray[np.intp]
    values: Floats
    ncp: int
    iterations: int
    converged: bool


class SupplementaryResults(TypedDict):
    columns: list[str]
    var_coord: Floats
    var_cos2: Floats


class RidgeResults(TypedDict):
    response: str
    predictors: list[str]
    k_over_n: Floats
    cv_error: Floats
    best: int
    coef_standardized: Floats
    coef: Floats
    intercept: float


class CaResults(TypedDict):
    eigenvalues: Floats
    percent: Floats
    retained: int | None  # None if the cells are not counts
    row_coord: Floats
    row_cos2: Floats
    row_contrib: Floats
    col_coord: Floats
    col_cos2: Floats
    col_contrib: Floats
    chi2: float
    df: int
    p_value: float


class McaResults(TypedDict):
    eigenvalues: Floats
    percent: Floats
    retained: int
    ind_coord: Floats
    ind_cos2: Floats
    ind_contrib: Floats
    levels: list[list[str]]
    level_coord: Floats
    level_cos2: Floats
    level_contrib: Floats
    eta2: Floats


class SupplementaryRowsResults(TypedDict):
    rows: list[str]
    ind_coord: Floats
    ind_cos2: Floats


class GroupResults(TypedDict):
    levels: list[str]
    coord: Floats
    v_test: Floats
    eta2: Floats


class ClusterResults(TypedDict):
    k: int
    labels: NDArray[np.intp]
    gains: Floats
    centres: int | None


class Results(TypedDict):
    n: int
    p: int
    rows: list[str]
    columns: list[str]
    n_missing: int
    method: str
    mean: Floats | None
    sd: Floats | None
    rank: int
    pca: PcaResults | None
    ca: CaResults | None
    mca: McaResults | None
    vif: Floats | None
    partial_correlation: Floats | None
    mahalanobis_d2: Floats | None
    imputation: ImputationResults | None
    supplementary: SupplementaryResults | None
    supplementary_rows: SupplementaryRowsResults | None
    qualitative: dict[str, GroupResults] | None
    clusters: ClusterResults | None
    ridge: RidgeResults | None
