import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from random_tables import noise, of_rank, quick, tables
from references import NAMES, TOLERANCE, gap, load

from compute.maths.imputation import impute
from compute.maths.pca import pca


def punch(table):
    holed = table.copy()
    holed[[0, 2], [1, 0]] = np.nan
    return holed


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("method", ["em", "regularized"])
@pytest.mark.parametrize("name", NAMES)
def test_matches_missmda(name, method, scale):
    data = load(name)
    block, table = data.expected["imputation"], data.with_holes()
    (run,) = (r for r in block["runs"] if (r["method"], r["scale"]) == (method, scale))
    result = impute(table, regularised=method == "regularized", scale=scale)
    assert result.converged
    assert result.cells.tolist() == block["cells"]
    misses = (result.values - run["values"]) / np.nanstd(table, axis=0)[result.cells[:, 1]]
    assert np.abs(misses).max() < TOLERANCE["imputation"]
    assert gap(pca(result.completed).eigenvalues, run["eigenvalues"]) < TOLERANCE["imputation"]


@pytest.mark.parametrize("shape", [(30, 8), (12, 40)])
def test_a_table_of_rank_two_is_recovered(shape):
    table = of_rank(*shape, 2) + 10
    assert_allclose(impute(punch(table), regularised=False).completed, table, atol=1e-6)


@quick
@given(tables())
def test_each_plain_iterate_is_the_reconstruction_of_the_one_before(case):
    table = punch(case[0])
    holes = np.isnan(table)
    result = impute(table, 1, regularised=False, max_iterations=4, keep_iterates=True)
    assert len(result.iterates) == result.iterations + 1
    expected = np.where(holes, np.nanmean(table, axis=0), table)
    for iterate in result.iterates:
        assert_allclose(iterate, expected[holes], atol=1e-9)
        expected[holes] = pca(expected).reconstruct(1)[holes]
    assert (result.completed[~holes] == table[~holes]).all()
    assert (result.values == result.iterates[-1]).all()


def test_units_offsets_and_row_order_do_not_matter():
    table = load("decathlon").with_holes()
    units = np.geomspace(1e-6, 1e6, 10)
    moved = impute((table[::-1] + 1e6) * units)
    assert moved.converged
    assert_allclose(moved.completed[::-1] / units - 1e6, impute(table).completed, atol=1e-6)


def test_a_constant_column_keeps_its_value_and_changes_nothing():
    table = load("decathlon").with_holes()
    result = impute(np.c_[[np.nan] + [0.1] * 40, table])
    assert (result.completed[:, 0] == 0.1).all()
    assert_allclose(result.completed[:, 1:], impute(table).completed)


def test_stopping_early_is_reported_with_the_distance_left():
    table, calls = load("decathlon").with_holes(), []
    early = impute(table, max_iterations=8, progress=lambda *call: calls.append(call))
    left = np.nanmax(np.abs(early.completed - impute(table).completed) / np.nanstd(table, axis=0))
    assert not early.converged
    assert left < early.gap < 10 * left
    assert (len(calls), calls[-1]) == (8, (8, early.gap))


def test_no_hole_no_axis_or_an_empty_row():
    table = noise(6, 4)
    assert impute(table).iterations == 0
    assert_allclose(impute(punch(table), 0).values, np.nanmean(punch(table), axis=0)[[1, 0]])
    assert_allclose(impute(np.r_[table, [[np.nan] * 4]]).values, table.mean(axis=0))


def test_what_cannot_be_filled_is_refused():
    with pytest.raises(ValueError, match="column 3 has no value"):
        impute(np.c_[noise(6, 3), [np.nan] * 6])
    with pytest.raises(ValueError, match="0 to 1 axes, not 2"):
        impute(punch(noise(6, 2)))
