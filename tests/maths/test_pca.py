import tracemalloc
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from random_tables import noise, of_rank, quick, tables
from references import COMPLETE, TOLERANCE, gap, load
from sklearn.decomposition import PCA

from compute.maths.eigen import axis_signs, symmetric_eigen
from compute.maths.pca import covariance_product, pca, power_iteration


@pytest.mark.parametrize("route", ["variables", "individuals"])
@pytest.mark.parametrize("name", COMPLETE)
def test_matches_factominer(name, route):
    data = load(name)
    result = pca(data.table, route=route)
    for key in data.expected["pca"].keys() - {"factominer_signs"}:
        value = getattr(result, "scores" if key == "ind_coord" else key)
        assert gap(value if value.ndim == 1 else value[:, :3], data.pca(key)) < TOLERANCE["pca"]


@pytest.mark.parametrize("shape", [(30, 6), (6, 30)])
def test_unscaled_matches_scikit_learn(shape):
    table = noise(*shape) * np.arange(1, shape[1] + 1)
    ours, theirs = pca(table, scale=False), PCA(4).fit(table)
    assert_allclose(ours.percent[:4], 100 * theirs.explained_variance_ratio_)
    assert_allclose(ours.reconstruct(4), theirs.inverse_transform(theirs.transform(table)))


@quick
@given(tables())
def test_identities(case):
    table, rank = case
    result = pca(table)
    z, (n, p) = result.scaled.values, table.shape
    assert result.rank == rank
    assert len(result.spectrum) == min(n, p)
    assert len(result.eigenvalues) == min(n - 1, p)
    assert_allclose(result.eigenvalues.sum(), p)
    assert_allclose(result.axes.T @ result.axes, np.eye(rank), atol=1e-10)
    assert_allclose(z.T @ result.scores, n * result.variances * result.axes, atol=1e-9)
    assert_allclose(result.reconstruct(rank), table, atol=1e-9)
    assert_allclose(
        np.sum((z - result.approximate(1)) ** 2) / n, p - result.variances[0], atol=1e-9
    )
    assert_allclose([*result.ind_cos2.sum(axis=1), *result.var_cos2.sum(axis=1)], 1)
    assert_allclose([result.ind_contrib.sum(axis=0), result.var_contrib.sum(axis=0)], 100)
    assert_allclose(result.supplementary(5 * table + 1), result.var_coord, atol=1e-9)
    assert_allclose(result.project(table), result.scores, atol=1e-9)


@quick
@given(tables())
def test_both_routes_and_any_row_order_give_the_same_axes(case):
    table, _ = case
    shuffled = np.random.default_rng(0).permutation(table)
    assert_allclose(
        pca(table, route="variables").axes, pca(shuffled, route="individuals").axes, atol=1e-8
    )


@pytest.mark.parametrize(
    "table",
    [noise(20, 2), np.array(list(product([0.1, 0.2, 0.7], repeat=3))), np.eye(5)],
    ids=["loadings sum to zero", "all eigenvalues equal", "equal and rank-deficient"],
)
def test_ties_do_not_depend_on_row_order(table):
    for seed in range(20):
        shuffled = np.random.default_rng(seed).permutation(table)
        assert_allclose(pca(shuffled).axes, pca(table).axes, atol=1e-10)


def test_sign_rule():
    axes = np.array([[0.8, -0.6, -0.6], [1e-17, -0.7, 0.7], [0.0, 0.7, -0.7]]).T
    assert axis_signs(axes).tolist() == [-1, -1, 1]


def test_a_constant_column_and_a_central_row_give_no_nan():
    result = pca([[0.1, 5, 1], [0.2, 5, 2], [0.3, 5, 3]])
    assert_allclose(result.percent, [100, 0])
    assert_allclose(result.ind_cos2[:, 0], [1, 0, 1])
    assert_allclose(result.var_cos2[:, 0], [1, 0, 1])


@pytest.mark.parametrize("shape", [(1, 3), (4, 2)])
def test_a_table_with_no_spread_has_no_axis(shape):
    result = pca(np.ones(shape))
    assert result.rank == 0
    assert_allclose(result.reconstruct(2), 1)


def test_a_large_offset_does_not_raise_the_rank():
    assert pca(of_rank(500, 6, 2) + 1e7).rank == 2


@pytest.mark.parametrize("shape", [(10, 5000), (5000, 10)])
def test_the_larger_matrix_is_never_formed(shape):
    table = noise(*shape)
    tracemalloc.start()
    result = pca(table)
    assert result.ind_cos2.shape[1] == result.var_cos2.shape[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * table.nbytes


def test_symmetric_eigen_takes_an_indefinite_matrix():
    eigen = symmetric_eigen([[1, 2], [2, 1]])
    assert_allclose(eigen.values, [3, -1])
    assert_allclose(eigen.vectors * np.sqrt(2), [[1, 1], [1, -1]])


def test_power_iteration_finds_the_first_axis():
    result = pca(noise(12, 400) + 3 * noise(12, 1, seed=1), scale=False)
    power = power_iteration(covariance_product(result.scaled.values), 400)
    assert power.converged
    assert_allclose(power.value, result.eigenvalues[0], rtol=1e-12)
    assert_allclose(power.vector, result.axes[:, 0], atol=1e-10)


def test_power_iteration_reports_that_it_did_not_converge():
    power = power_iteration(lambda u: u * [1, 0.99], 2, max_iterations=5)
    assert (power.converged, power.iterations) == (False, 5)
    assert power.gap > 1e-4
