import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from random_tables import noise, quick, tables
from references import COMPLETE, TOLERANCE, gap, load
from sklearn.covariance import graphical_lasso

from compute.maths.glasso import MAX_VARIABLES, glasso, glasso_path, largest_penalty
from compute.maths.scaling import correlation, covariance


@pytest.mark.parametrize("name", COMPLETE)
def test_matches_r(name):
    data = load(name)
    runs = [run for run in data.expected["glasso"] if not run["penalize_diagonal"]]
    path = glasso_path(correlation(data.table), [run["rho"] for run in runs])
    for fit, run in zip(path, runs, strict=True):
        assert fit.converged
        assert gap(fit.precision, run["precision"]) < TOLERANCE["glasso"]
        assert len(fit.edges) == run["n_edges"]


def test_a_covariance_matrix_matches_scikit_learn():
    s = covariance(noise(30, 6).cumsum(axis=1))
    _, expected = graphical_lasso(s, 0.2, tol=1e-14, enet_tol=1e-14, max_iter=1000)
    assert gap(glasso(s, 0.2).precision, expected) < 1e-6


@quick
@given(tables())
def test_optimality_conditions_hold_along_the_path(case):
    r = correlation(case[0])
    for fit in glasso_path(r, [0.6, 0.02, 0.2]):
        assert fit.converged
        assert np.linalg.eigvalsh(fit.precision)[0] > 0
        shift, edges = np.linalg.inv(fit.precision) - r, tuple(fit.edges.T)
        assert_allclose(shift.diagonal(), 0, atol=1e-6)
        assert np.abs(shift).max() < fit.penalty + 1e-4
        assert_allclose(shift[edges], fit.penalty * np.sign(fit.precision[edges]), atol=1e-5)


def test_the_path_runs_from_the_inverse_to_no_edge():
    r = correlation(noise(30, 5))
    top = largest_penalty(r)
    full, sparse, empty, beyond = glasso_path(r, [0, 0.99 * top, top, 2])
    assert_allclose(full.precision, np.linalg.inv(r))
    assert [len(fit.edges) for fit in (full, sparse, empty, beyond)] == [10, 1, 0, 0]


def test_a_correlation_just_under_the_penalty_makes_no_edge():
    fit = glasso([[1, 0.4999999], [0.4999999, 1]], 0.5)
    assert (fit.converged, len(fit.edges)) == (True, 0)


@pytest.mark.parametrize("penalty", [1e-3, 1e-4])
def test_a_wide_table_with_a_small_penalty_is_positive_definite(penalty):
    fit = glasso(correlation(noise(8, 20)), penalty)
    assert fit.converged
    assert np.linalg.eigvalsh(fit.precision)[0] > 0


@pytest.mark.parametrize("penalty", [1e-9, 0])
def test_a_wide_table_with_no_real_penalty_gets_a_message(penalty):
    with pytest.raises(ValueError, match="is too small"):
        glasso(correlation(noise(8, 20)), penalty)


def test_stopping_early_is_reported():
    (fit,) = glasso_path(correlation(noise(15, 20)), [0.2], max_iterations=0)
    assert not fit.converged
    assert 1e-3 < fit.gap < np.inf
    assert np.linalg.eigvalsh(fit.precision)[0] > 0


@pytest.mark.parametrize(
    ("matrix", "penalty", "cause"),
    [
        (np.eye(2), -1, "negative"),
        (np.diag([1, 0]), 0.1, "variable 1 is constant"),
        ([[1, 2], [2, 1]], 0.1, "covariance or correlation"),
        (np.ones((2, 3)), 0.1, "square"),
        (np.eye(MAX_VARIABLES + 1), 0.1, f"up to {MAX_VARIABLES}"),
    ],
)
def test_bad_input_is_refused(matrix, penalty, cause):
    with pytest.raises(ValueError, match=cause):
        glasso(matrix, penalty)
