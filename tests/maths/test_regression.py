import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from random_tables import noise, quick, tables
from references import COMPLETE, TOLERANCE, gap, load
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from compute.maths.inverse import SingularError, precision, vif
from compute.maths.regression import (
    kernel,
    least_squares,
    on_components,
    penrose_gaps,
    pseudo_inverse,
    pseudo_inverse_by_transpose,
    ridge_by_solve,
    ridge_path,
    shrink_factors,
)
from compute.maths.scaling import standardise


@pytest.mark.parametrize("name", COMPLETE)
def test_least_squares_matches_r(name):
    data = load(name)
    expected = data.expected["regression"]
    fit = least_squares(data.predictors(), expected["y"])
    found = {"ols_intercept": fit.intercept, "ols_coef": fit.coefficients, "r2": fit.r2}
    for key, value in (found | {"vif": vif(precision(data.predictors()))}).items():
        assert gap(value, expected[key]) < TOLERANCE["regression"]


def test_each_longley_coefficient_matches_nist():
    data = load("longley")
    certified = data.expected["published"]["values"]
    fit = least_squares(data.predictors(), data.expected["regression"]["y"])
    assert_allclose(fit.coefficients, certified["ols_coef"], rtol=1e-11)
    assert_allclose([fit.intercept, fit.r2], [certified["ols_intercept"], certified["r2"]], 1e-11)


@pytest.mark.parametrize("name", COMPLETE)
def test_ridge_matches_mass(name):
    data = load(name)
    x, y, runs = data.predictors(), data.expected["regression"]["y"], data.expected["ridge"]
    penalties = [run["k_over_n"] for run in runs]
    path = ridge_path(x, y, penalties)
    for key, found in [
        ("coef_standardized", path.coefficients),
        ("coef_standardized", ridge_by_solve(x, y, penalties)),
        ("coef", path.original_coefficients),
        ("intercept", path.intercepts),
    ]:
        for value, run in zip(found, runs, strict=True):
            assert gap(value, run[key]) < TOLERANCE["ridge"]


@pytest.mark.parametrize("name", COMPLETE)
def test_pseudo_inverse_matches_mass(name):
    data = load(name)
    block = data.expected["pseudo_inverse"]
    raw, y = data.predictors()[block["rows"]], np.array(block["y"])
    for key, x in {"raw": raw, "standardized": standardise(raw).values}.items():
        beta = pseudo_inverse(x) @ y
        assert gap(beta, block[key]["beta"]) < TOLERANCE["pseudo_inverse"]
        assert x.shape[1] - kernel(x).shape[1] == block[key]["rank"]
        assert np.linalg.norm(x @ beta - y) == pytest.approx(block[key]["residual_norm"], abs=1e-6)


@quick
@given(tables())
def test_ridge_identities(case):
    x, rank = case
    y, penalties = noise(len(x)), [0, 0.01, 1, 100]
    path, fit = ridge_path(x, y, penalties), least_squares(x, y)
    assert fit.rank == len(path.eigenvalues) == rank
    assert gap(path.coefficients[0], fit.standardised) < 1e-10
    assert gap(path.coefficients[1:], ridge_by_solve(x, y, penalties[1:])) < 1e-10
    assert (np.diff(np.linalg.norm(path.coefficients, axis=1)) < 0).all()
    assert (np.diff(path.errors(x, y)) > 0).all()
    assert_allclose(path.factors[2], path.eigenvalues / (path.eigenvalues + 1))


@pytest.mark.parametrize("shape", [(20, 4), (8, 30), (6, 5)])
def test_cross_validation_equals_refitting_with_scikit_learn(shape):
    x, y, n = noise(*shape), noise(shape[0], seed=1), shape[0]
    z, penalties = standardise(x).values, [1e-9, 0.01, 1, 10]

    def miss(row, k):
        model = Ridge(alpha=n * k, solver="svd").fit(np.delete(z, row, 0), np.delete(y, row))
        return model.predict(z[[row]])[0] - y[row]

    expected = [np.mean([miss(row, k) ** 2 for row in range(n)]) for k in penalties]
    result = ridge_path(x, y, penalties).cross_validate()
    assert_allclose(result.errors, expected, rtol=1e-7)
    assert result.penalty == penalties[np.argmin(expected)]


def test_the_default_penalties_surround_the_best():
    x = noise(40, 1) + 0.1 * noise(40, 5, seed=1)
    y = x.sum(axis=1) + noise(40, seed=2)
    assert ridge_path(x, y).cross_validate().interior
    assert not ridge_path(x, y, [100, 1000, 10000]).cross_validate().interior


def test_new_rows_use_the_training_means_and_deviations():
    x, y, rows = noise(30, 3), noise(30, seed=1), 5 + 2 * noise(4, 3, seed=2)
    model = Ridge(alpha=30 * 0.5).fit((x - x.mean(0)) / x.std(0), y)
    expected = model.predict((rows - x.mean(0)) / x.std(0))
    assert_allclose(ridge_path(x, y, 0.5).predict(rows)[0], expected)


@pytest.mark.parametrize("difference", [0, 1e-13, 1e-9, 1e-5])
def test_nearly_equal_columns_at_the_smallest_penalty(difference):
    a, b, c, y = noise(4, 30)
    x = np.c_[a, a + difference * b, c]
    path = ridge_path(x, y)
    model = Ridge(alpha=30 * path.penalties[0], solver="svd").fit(standardise(x).values, y)
    assert gap(path.coefficients[0], model.coef_) < 1e-6
    assert np.isfinite(path.cross_validate().errors).all()


@quick
@given(tables())
def test_pseudo_inverse_identities(case):
    x, rank = standardise(case[0]).values, case[1]
    plus, null = pseudo_inverse(x), kernel(x)
    assert max(penrose_gaps(x, plus)) < 1e-10
    assert_allclose(null.T @ null, np.eye(x.shape[1] - rank), atol=1e-12)
    assert_allclose(x @ null, 0, atol=1e-10)
    assert_allclose(null.T @ plus, 0, atol=1e-10)
    assert_allclose(kernel(x, 1), null[:, :1], atol=1e-12)


@pytest.mark.parametrize("shape", [(6, 10), (10, 6)])
def test_the_transpose_trick_needs_full_rank(shape):
    x = noise(*shape)
    assert gap(pseudo_inverse_by_transpose(x), pseudo_inverse(x)) < 1e-12
    with pytest.raises(SingularError, match="rank 5"):
        pseudo_inverse_by_transpose(x - x.mean(axis=np.argmin(shape), keepdims=True))


def test_each_penrose_gap_sees_its_own_condition():
    a = np.diag([1.0, 0])
    wrong = [[[0, 0], [0, 0]], [[1, 0], [0, 1]], [[1, 1], [0, 0]], [[1, 0], [1, 0]]]
    assert_allclose([penrose_gaps(a, np.array(b)) for b in wrong], np.eye(4))


def test_bad_input_is_refused():
    x, y = noise(5, 2), noise(5)
    with pytest.raises(ValueError, match="expected 5 values"):
        least_squares(x, y[:4])
    with pytest.raises(ValueError, match="negative"):
        ridge_path(x, y, -1)
    with pytest.raises(ValueError, match="constant"):
        ridge_path(np.ones((5, 2)), y)
    with pytest.raises(ValueError, match="positive penalties"):
        ridge_path(x, y, 0).cross_validate()


@pytest.mark.parametrize("k", range(1, 7))
def test_the_first_components_predict_new_rows_like_scikit_learn(k):
    data = load("longley")
    x, y = data.predictors(), np.array(data.expected["regression"]["y"])
    model = make_pipeline(StandardScaler(), PCA(k, svd_solver="full"), LinearRegression())
    found = on_components(x[:10], y[:10]).predict(x, np.arange(6) < k)
    assert gap(found, model.fit(x[:10], y[:10]).predict(x)) < 1e-10


@pytest.mark.parametrize("shape", [(20, 4), (5, 9)])
def test_factors_on_the_components_give_least_squares_and_ridge(shape):
    random = np.random.default_rng(0)
    x, y = random.normal(size=shape), random.normal(size=shape[0])
    fit, penalties = on_components(x, y), [0.01, 1, 50]
    assert_allclose(fit.coefficients(1), least_squares(x, y).standardised)
    factors = shrink_factors(fit.analysis.variances, penalties)
    assert_allclose(fit.coefficients(factors), ridge_by_solve(x, y, penalties))
    assert_allclose(fit.predict(x, 0), y.mean())
