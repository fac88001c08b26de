"""An analysis as the tables that `--json` writes. NaN stands for null."""

import numpy as np

from planches.results import (
    ImputationResults,
    PcaResults,
    Results,
    RidgeResults,
    SupplementaryResults,
)

from .analysis import SHOWN_AXES, Analysis, Ridge


def results(analysis: Analysis) -> Results:
    holes, scaled = len(analysis.imputation.cells), analysis.pca.scaled
    return {
        "n": len(analysis.rows),
        "p": len(analysis.columns),
        "rows": analysis.rows,
        "columns": analysis.columns,
        "n_missing": holes,
        "mean": scaled.mean,
        "sd": scaled.deviation,
        "rank": analysis.rank,
        "pca": pca_results(analysis),
        "vif": analysis.vif,
        "partial_correlation": analysis.partial_correlation,
        "mahalanobis_d2": analysis.mahalanobis_d2,
        "imputation": _imputation(analysis) if holes else None,
        "supplementary": _supplementary(analysis) if analysis.supplementary else None,
        "ridge": _ridge(analysis.ridge) if analysis.ridge else None,
    }


def pca_results(analysis: Analysis) -> PcaResults:
    found = analysis.pca
    shown = found.first(SHOWN_AXES)
    # A row at the very centre makes no angle with any axis.
    cos2 = np.where(found.squared_distances[:, None] == 0, np.nan, shown.ind_cos2)
    return {
        "eigenvalues": found.eigenvalues,
        "percent": found.percent,
        "retained": analysis.standing.retained,
        "axes": shown.axes.copy(),
        "ind_coord": shown.scores,
        "ind_cos2": cos2,
        "ind_contrib": shown.ind_contrib,
        "var_coord": shown.var_coord,
        "var_cos2": shown.var_cos2,
        "var_contrib": shown.var_contrib,
    }


def _imputation(analysis: Analysis) -> ImputationResults:
    filled = analysis.imputation
    return {
        "cells": filled.cells,
        "values": filled.values,
        "ncp": analysis.filling_axes,
        "iterations": filled.iterations,
        "converged": filled.converged,
    }


def _supplementary(analysis: Analysis) -> SupplementaryResults:
    coord = analysis.supplementary_coord
    return {"columns": analysis.supplementary, "var_coord": coord, "var_cos2": coord**2}


def _ridge(ridge: Ridge) -> RidgeResults:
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
