"""A study as the tables that `--json` writes. NaN stands for null."""

import numpy as np

from planches import results as keys

from ..maths.arrays import Matrix
from ..maths.decomposition import Decomposition
from ..maths.scaling import standardise
from .analysis import Analysis, Ridge
from .counts import Counts
from .factorial import Factorial
from .request import SHOWN_AXES
from .survey import Survey

_GAINS = 10


def common_results(study: Factorial, columns: list[str], holes: int) -> keys.Results:
    """The keys of every method, with None for the blocks that are some methods' own."""
    table, clusters = study.table, study.clusters
    found: keys.Results = {
        "n": len(table.rows),
        "p": len(columns),
        "rows": table.rows,
        "columns": columns,
        "n_missing": holes,
        "method": table.method,
        "mean": None,
        "sd": None,
        "rank": study.fit.rank,
        "pca": None,
        "ca": None,
        "mca": None,
        "vif": None,
        "partial_correlation": None,
        "mahalanobis_d2": None,
        "imputation": None,
        "supplementary": None,
        "supplementary_rows": None,
        "qualitative": None,
        "clusters": None,
        "ridge": None,
    }
    if table.extra.rows:
        extra = study.extra_rows
        found["supplementary_rows"] = {
            "rows": table.extra.rows,
            "ind_coord": extra.coord,
            "ind_cos2": extra.cos2,
        }
    if study.groupings:
        found["qualitative"] = {
            name: {"levels": g.levels, "coord": g.centres, "v_test": g.v_test, "eta2": g.eta2}
            for name, g in study.groupings.items()
        }
    if clusters:
        found["clusters"] = {
            "k": clusters.count,
            "labels": clusters.labels,
            "gains": clusters.tree.gains[::-1][:_GAINS],
            "centres": clusters.tree.leaves if clusters.tree.coarse else None,
        }
    return found


def _row_cos2(shown: Decomposition) -> Matrix:
    """A row at the very centre makes no angle with any axis."""
    return np.where(shown.squared_distances[:, None] == 0, np.nan, shown.ind_cos2)


def table_results(study: Factorial, analysis: Analysis) -> keys.Results:
    holes, scaled = len(analysis.imputation.cells), analysis.reduced.scaled
    found = common_results(study, analysis.columns, holes)
    found["mean"], found["sd"], found["rank"] = scaled.mean, scaled.deviation, analysis.rank
    found["pca"], found["vif"] = pca_results(analysis), analysis.vif
    found["partial_correlation"] = analysis.partial_correlation
    found["mahalanobis_d2"] = analysis.mahalanobis_d2
    found["imputation"] = _imputation(analysis) if holes else None
    found["ridge"] = _ridge(analysis.ridge) if analysis.ridge else None
    if names := analysis.supplementary:
        r = coord = analysis.supplementary_coord
        if not analysis.pca.is_scaled:
            extra = study.table.values[:, [study.table.columns.index(name) for name in names]]
            coord = r * _deviations(extra, study.fit.cloud.weights)[:, None]
        found["supplementary"] = {"columns": names, "var_coord": coord, "var_cos2": r**2}
    return found


def _deviations(columns: Matrix, weights: Matrix) -> Matrix:
    """Weighted, over the known cells of each column."""
    known = ~np.isnan(columns)
    parts = (
        standardise(c[k, None], weights=weights[k]) for c, k in zip(columns.T, known.T, strict=True)
    )
    return np.concatenate([part.deviation for part in parts])


def pca_results(analysis: Analysis) -> keys.PcaResults:
    shown = analysis.pca.first(SHOWN_AXES)
    return {
        "eigenvalues": shown.eigenvalues,
        "percent": shown.percent,
        "retained": analysis.standing.retained,
        "axes": shown.axes.copy(),
        "ind_coord": shown.scores,
        "ind_cos2": _row_cos2(shown),
        "ind_contrib": shown.ind_contrib,
        "var_coord": shown.var_coord,
        "var_cos2": shown.var_cos2,
        "var_contrib": shown.var_contrib,
    }


def counts_results(study: Counts) -> keys.Results:
    found, shown = common_results(study, study.active.columns, 0), study.shown
    found["ca"] = {
        "eigenvalues": shown.eigenvalues,
        "percent": shown.percent,
        "retained": study.standing.retained if study.standing else None,
        "row_coord": shown.scores,
        "row_cos2": _row_cos2(shown),
        "row_contrib": shown.ind_contrib,
        "col_coord": shown.var_coord,
        "col_cos2": shown.var_cos2,
        "col_contrib": shown.var_contrib,
        "chi2": study.ca.chi2,
        "df": study.ca.degrees_of_freedom,
        "p_value": study.p_value,
    }
    if names := study.table.named("supplementary"):
        extra = study.extra_columns
        found["supplementary"] = {
            "columns": names,
            "var_coord": extra.coord,
            "var_cos2": extra.cos2,
        }
    return found


def survey_results(study: Survey) -> keys.Results:
    found, shown = common_results(study, list(study.levels), study.n_missing), study.shown
    found["mca"] = {
        "eigenvalues": shown.eigenvalues,
        "percent": shown.percent,
        "retained": study.standing.retained,
        "ind_coord": shown.scores,
        "ind_cos2": _row_cos2(shown),
        "ind_contrib": shown.ind_contrib,
        "levels": [[name, level] for name, levels in study.levels.items() for level in levels],
        "level_coord": shown.var_coord,
        "level_cos2": shown.var_cos2,
        "level_contrib": shown.var_contrib,
        "eta2": study.eta2,
    }
    if names := study.table.columns:
        r = study.extra_correlations
        found["supplementary"] = {"columns": names, "var_coord": r, "var_cos2": r**2}
    return found


def _imputation(analysis: Analysis) -> keys.ImputationResults:
    filled = analysis.imputation
    return {
        "cells": filled.cells,
        "values": filled.values,
        "ncp": analysis.filling_axes,
        "iterations": filled.iterations,
        "converged": filled.converged,
    }


def _ridge(ridge: Ridge) -> keys.RidgeResults:
    path, best = ridge.path, ridge.validation.best
    return {
        "response": ridge.response,
        "predictors": ridge.predictors,
        "k_over_n": path.penalties,
        "cv_error": ridge.validation.errors,
        "best": best,
        "coef_standardized": path.coefficients[best],
        "coef": path.original_coefficients[best],
        "intercept": float(path.intercepts[best]),
    }
