"""What the report says about chance and about filled cells, against simulation and refitting."""

import numpy as np
import pytest
from references import gap, load

from compute.maths.significance.chance_axes import chance_eigenvalues
from compute.maths.significance.filling_trial import hide_and_fill
from compute.maths.significance.groups import Spread
from compute.maths.significance.unusual import distance_threshold, surprises
from compute.report import Request, Study
from planches.tables import array_table


def analyse(values):
    return Study.of(array_table(values, None, None), Request()).analysis


def test_chance_bounds_the_first_eigenvalue_of_noise_19_times_in_20():
    noise = np.random.default_rng(5).normal(size=(1000, 30, 6))
    first = np.array([np.linalg.eigvalsh(np.corrcoef(table.T))[-1] for table in noise])
    assert np.mean(first > chance_eigenvalues(noise[0])[0]) == pytest.approx(0.05, abs=0.025)


@pytest.mark.parametrize(("n", "p"), [(4, 2), (12, 10), (41, 10), (100_000, 50), (1_000_000, 2)])
def test_the_threshold_is_a_beta_quantile(n, p):
    from scipy.stats import beta

    expected = (n - 1) * beta.ppf(0.975, p / 2, (n - p - 1) / 2)
    assert distance_threshold(n, p, 0.975) == pytest.approx(expected, rel=1e-4)


def test_a_surprise_is_what_the_distance_loses_without_that_variable():
    table = load("decathlon").table
    whole, without = analyse(table), analyse(np.delete(table, 3, axis=1))
    found = np.array(
        [np.divide(*surprises(z, whole.precision))[3] for z in whole.pca.scaled.values]
    )
    assert gap(found**2, whole.mahalanobis_d2 - without.mahalanobis_d2) < 1e-10


def test_a_surprise_ignores_the_holes_of_its_row():
    table = load("decathlon").table
    whole, without = analyse(table), analyse(table[:, 2:])
    row = np.r_[np.nan, np.nan, whole.pca.scaled.values[5, 2:]]
    found = np.array(surprises(row, whole.precision))
    assert np.isnan(found[:, :2]).all()
    assert gap(found[:, 2:], surprises(row[2:], without.precision)) < 1e-10


def test_filled_cells_hide_none_of_many_dependences():
    random = np.random.default_rng(3)
    table = random.normal(size=(40, 3)) @ random.normal(size=(3, 12))
    table[np.arange(12), np.arange(12)] = np.nan
    assert analyse(table).rank == 3


def test_with_two_groups_the_correlation_ratio_is_a_squared_correlation():
    scores, codes = analyse(load("decathlon").table).pca.scores, (np.arange(41) < 13) * 1
    ratios = Spread(scores, np.ones(41)).ratios(codes, 2)
    assert gap(ratios, np.corrcoef(codes, scores.T)[0, 1:] ** 2) < 1e-12


@pytest.mark.parametrize(("signal", "low", "high"), [(10, 0, 0.4), (0, 0.95, 1.2)])
def test_the_trial_tells_structure_from_noise(signal, low, high):
    random = np.random.default_rng(2)
    table = signal * random.normal(size=(60, 2)) @ random.normal(size=(2, 8))
    table += random.normal(size=table.shape)
    table[0, 0] = np.nan
    trial = hide_and_fill(table, 2)
    assert low < trial.error / trial.mean_error < high


def test_a_filled_cell_does_not_hide_a_dependence():
    table = np.random.default_rng(3).normal(size=(20, 5))
    table[:, 4] = table[:, 0] + 2 * table[:, 2]
    table[5, 0] = np.nan
    found = analyse(table)
    assert (found.rank, found.vif, found.dependences[0].on) == (4, None, (0, 2))


def test_a_column_that_varies_only_beside_holes_is_no_dependence():
    table = np.random.default_rng(3).normal(size=(20, 4))
    table[2:, 3], table[:2, 0] = 1, np.nan
    assert analyse(table).vif is not None
