import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from random_tables import noise, quick, tables
from references import COMPLETE, TOLERANCE, gap, load
from sklearn.covariance import EmpiricalCovariance

from compute.maths import inverse
from compute.maths.inverse import SingularError, dependencies, gauss_jordan, precision
from compute.maths.pca import pca
from compute.maths.scaling import correlation, covariance, standardise


def every_route(table):
    """Each quantity by R⁻¹ from a QR, by R⁻¹ from Gauss-Jordan, and with no inverse at all."""
    z = standardise(table).values
    both = precision(table), gauss_jordan(correlation(table)).inverse
    return {
        "vif": [*map(inverse.vif, both), inverse.vif_by_regressions(table)],
        "partial_correlation": [
            *map(inverse.partial_correlations, both),
            inverse.partial_correlations_by_residuals(table),
        ],
        "mahalanobis_d2": [
            *(inverse.mahalanobis(z, p) for p in both),
            (inverse.whiten(pca(table)) ** 2).sum(axis=1),
        ],
    }


@pytest.mark.parametrize("name", COMPLETE)
def test_every_route_matches_r(name):
    data = load(name)
    for key, results in every_route(data.table).items():
        for result in results:
            assert gap(result, data.expected[key]) < TOLERANCE[key]


def test_matches_whittaker():
    data = load("marks")
    published, p = data.expected["published"]["values"], precision(data.table)
    assert_allclose(correlation(data.table), published["correlation"], atol=0.005)
    assert_allclose(inverse.vif(p), published["vif"], atol=0.005)
    assert_allclose(inverse.partial_correlations(p), published["partial_correlation"], atol=0.005)


@quick
@given(tables(["tall"]))
def test_routes_agree(case):
    for first, *others in every_route(case[0]).values():
        for other in others:
            assert gap(other, first) < 1e-10


def test_mahalanobis_of_new_rows_matches_scikit_learn():
    table, rows = noise(40, 3) @ noise(3, 3, seed=1), noise(5, 3, seed=2)
    expected = EmpiricalCovariance().fit(table).mahalanobis(rows)
    assert_allclose((inverse.whiten(pca(table), rows) ** 2).sum(axis=1), expected)
    assert_allclose(inverse.mahalanobis(standardise(table).apply(rows), precision(table)), expected)


@quick
@given(tables())
def test_whitening(case):
    table, rank = case
    analysis = pca(table)
    white = inverse.whiten(analysis)
    assert_allclose(covariance(white), np.eye(rank), atol=1e-10)


def test_steps_replay_to_the_inverse():
    matrix = np.array([[0.0, 2, 1], [1, 1, 0], [3, 0, 1]])
    result = gauss_jordan(matrix, keep_steps=True)
    work = np.hstack([matrix, np.eye(3)])
    for step in result.steps:
        if step.operation == "swap":
            work[[step.row, step.source]] = work[[step.source, step.row]]
        elif step.operation == "divide":
            work[step.row] /= step.factor
        else:
            work[step.row] -= step.factor * work[step.source]
        assert_allclose(step.augmented, work)
    assert_allclose(work, np.hstack([np.eye(3), np.linalg.inv(matrix)]), atol=1e-14)
    assert_allclose(abs(result.pivots.prod()), 5)


@quick
@given(tables())
def test_gauss_jordan_finds_the_rank_whatever_the_units(case):
    table, rank = case
    units = np.geomspace(1e-9, 1e9, table.shape[1])
    assert gauss_jordan(covariance(table)).rank == rank
    assert gauss_jordan(covariance(table * units)).rank == rank


def test_gauss_jordan_inverts_a_large_matrix():
    matrix = noise(120, 120)
    assert_allclose(gauss_jordan(matrix).inverse @ matrix, np.eye(120), atol=1e-9)


def test_rounding_noise_is_no_pivot():
    result = gauss_jordan([[1, 1, 1e-17], [1, 1, 3e-17], [1e-17, 3e-17, 1]])
    assert result.smallest_pivot < 1e-15
    with pytest.raises(SingularError, match="rank 2"):
        _ = result.inverse


@quick
@given(tables(["wide", "deficient"]))
def test_dependent_columns_get_relations_and_no_vif(case):
    table, rank = case
    for route in precision, inverse.vif_by_regressions, inverse.partial_correlations_by_residuals:
        with pytest.raises(SingularError, match=f"rank {rank},"):
            route(table)
    found = dependencies(table)
    assert len(found) == table.shape[1] - rank
    for relation in found:
        rebuilt = table[:, relation.on] @ relation.coefficients + relation.intercept
        assert_allclose(rebuilt, table[:, relation.column], atol=1e-5)


def test_a_sum_and_a_constant_are_named():
    a, b, c, d = noise(4, 12)
    total, constant = dependencies(np.c_[a, b, c, a + 100 * c + 7, d, np.full(12, 0.1)])
    assert (total.column, total.on) == (3, (0, 2))
    assert_allclose([*total.coefficients, total.intercept], [1, 100, 7])
    assert (constant.column, constant.on, constant.intercept) == (5, (), pytest.approx(0.1))


def test_dependencies_can_be_absent_or_limited():
    assert dependencies(load("longley").table) == ()
    assert [found.column for found in dependencies(noise(5, 1000), limit=2)] == [4, 5]


def test_one_or_two_columns():
    assert_allclose(inverse.vif_by_regressions(noise(9, 1)), [1])
    pair = noise(9, 2)
    assert_allclose(inverse.partial_correlations_by_residuals(pair), correlation(pair))
