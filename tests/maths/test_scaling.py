import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from random_tables import noise, quick, tables
from references import COMPLETE, TOLERANCE, gap, load

from compute.maths.arrays import numerical_rank
from compute.maths.scaling import centre, constant_columns, correlation, covariance, standardise


@pytest.mark.parametrize("name", COMPLETE)
def test_matches_r(name):
    data = load(name)
    scaled = standardise(data.table)
    found = {"mean": scaled.mean, "sd": scaled.deviation, "correlation": correlation(data.table)}
    for key, value in found.items():
        assert gap(value, data.expected[key]) < TOLERANCE["correlation"]


@quick
@given(tables())
def test_standardising_can_be_undone_and_applied_again(case):
    table, _ = case
    scaled = standardise(table)
    assert_allclose(scaled.values.mean(axis=0), 0, atol=1e-14)
    assert_allclose(scaled.values.std(axis=0), 1)
    assert_allclose(scaled.restore(scaled.values), table, atol=1e-12)
    assert_allclose(scaled.apply(table[:2]), scaled.values[:2], atol=1e-9)
    assert_allclose(covariance(table), np.cov(table.T, bias=True), atol=1e-12)


def test_twelve_times_a_tenth_is_constant():
    table = np.c_[np.full(12, 0.1), [0.3, 0.1 + 0.2] * 6, np.zeros(12), noise(12)]
    assert constant_columns(table).tolist() == [True, True, True, False]
    assert not standardise(table).values[:, :3].any()


def test_small_or_far_columns_are_not_constant():
    table = np.c_[1e-200 * noise(12), 1e200 * noise(12), 1e12 + np.arange(12)]
    assert not constant_columns(table).any()
    assert_allclose(standardise(table).values.std(axis=0), 1)


def test_holes_do_not_hide_a_constant_column():
    table = [[np.nan, 1, np.nan], [2, np.nan, np.nan], [2, 3, np.nan]]
    assert constant_columns(table).tolist() == [True, False, True]


def test_the_input_is_left_alone():
    table = noise(5, 3)
    standardise(table)
    assert (table == noise(5, 3)).all()


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_rank_is_relative(unit):
    assert numerical_rank(unit * np.array([1, 1e-9, 1e-15, -1e-16])) == 2


@pytest.mark.parametrize(
    ("table", "cause"),
    [([1, 2], "shape"), ([[]], "shape"), ([[1, np.nan]], r"\[0, 1\]"), ([[1], [np.inf]], "inf")],
)
def test_bad_tables_are_refused(table, cause):
    with pytest.raises(ValueError, match=cause):
        centre(table)
