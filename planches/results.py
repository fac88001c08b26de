"""What `planches analyse --json` writes, as arrays. `docs/analyse.md` describes each key."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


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


class Results(TypedDict):
    n: int
    p: int
    rows: list[str]
    columns: list[str]
    n_missing: int
    mean: Floats
    sd: Floats
    rank: int
    pca: PcaResults
    vif: Floats | None
    partial_correlation: Floats | None
    mahalanobis_d2: Floats | None
    imputation: ImputationResults | None
    supplementary: SupplementaryResults | None
    ridge: RidgeResults | None
