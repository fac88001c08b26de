"""Each verdict keeps its false-alarm rate on noise, and still finds real structure."""

import numpy as np
import pytest
from false_alarms import LAWS, alarms, holed, verdicts
from references import gap, load
from scipy.stats import binom

from compute.maths.imputation import impute
from compute.maths.inverse import partial_correlations, precision
from compute.maths.significance import chance, chance_axes, redrawn
from compute.maths.significance.chance_axes import chance_eigenvalues, standing_axes
from compute.maths.significance.verdicts import direct_links
from planches.analyse import analyse

pytestmark = pytest.mark.slow

SHARES = [0, 0.1, 0.2, 0.3]


def most(count):
    """More false alarms than this, in `count` tables, and the rate is not 5 %."""
    return binom.ppf(0.998, count, 0.05)


@pytest.fixture
def few_draws(monkeypatch):
    """The risk of a test by draws does not depend on their number."""
    monkeypatch.setattr(chance, "MOST_DRAWS", 59)
    monkeypatch.setattr(redrawn, "_MOST", 32)


@pytest.mark.parametrize(
    ("law", "shape"), [("Gaussian", (14, 5)), ("exponential", (40, 6)), ("rare 0 or 1", (90, 5))]
)
def test_no_verdict_passes_its_risk_on_noise(few_draws, law, shape):
    counts = [alarms(law, shape, share, 50) for share in SHARES]
    for verdict in counts[0]:
        raised = [found[verdict] for found in counts]
        assert max(raised) <= most(50), verdict
        assert sum(raised) <= most(200), verdict


@pytest.mark.parametrize("share", SHARES)
@pytest.mark.parametrize(
    ("law", "shape"), [("Gaussian", (30, 8)), ("lognormal", (8, 25)), ("1 to 5", (900, 6))]
)
def test_an_axis_of_noise_stands_out_once_in_twenty(few_draws, law, shape, share):
    random, raised = np.random.default_rng(1), []
    while len(raised) < 150:
        table = holed(random, LAWS[law](random, shape), share)
        if (~np.isnan(table)).sum(axis=0).min() > 1:
            raised.append(standing_axes(table).retained > 0)
    assert 1 <= sum(raised) <= most(150)


@pytest.mark.parametrize(("shape", "share"), [((700, 8), 0), ((700, 8), 0.3), ((50, 250), 0)])
def test_the_models_of_large_tables_agree_with_shuffling(monkeypatch, shape, share):
    monkeypatch.setattr(chance, "MOST_DRAWS", 800)
    random = np.random.default_rng(2)
    table = holed(random, random.uniform(size=shape), share)
    table[:70, :4] = np.nan if share else table[:70, :4]
    modelled = chance_eigenvalues(table)
    monkeypatch.setattr(chance, "_SMALL", np.inf)
    shuffled = chance_eigenvalues(table)
    assert 0 < gap(modelled, shuffled) < 0.06 * np.ptp(shuffled)


@pytest.mark.parametrize("shape", [(12, 5), (5, 12)])
def test_the_bound_rests_on_the_true_mean_of_shuffles(shape):
    table = np.random.default_rng(3).lognormal(size=shape)
    table[0, :3] = table[1, 1:5] = np.nan
    squares = np.concatenate(list(chance.independent_squares(table)))
    expected = chance_axes._expected_squares(~np.isnan(table))
    assert (squares**2).sum(axis=(1, 2)).mean() == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize("shape", [(5000, 30), (60, 3000)])
def test_plain_structure_needs_no_draw(monkeypatch, shape):
    monkeypatch.setattr(chance_axes, "independent_squares", pytest.fail)
    random = np.random.default_rng(4)
    table = random.normal(size=(shape[0], 4)) @ random.normal(size=(4, shape[1]))
    assert analyse(table + random.normal(size=shape))["pca"]["retained"] == 4


@pytest.mark.parametrize("seed", range(3))
def test_the_second_axis_of_the_decathlon_narrowly_fails_whatever_the_seed(monkeypatch, seed):
    monkeypatch.setattr(chance, "SEED", seed)
    found = standing_axes(load("decathlon").table)
    assert (found.retained, found.close) == (1, 1)
    assert found.close_p_value == pytest.approx(0.058, abs=0.006)


@pytest.mark.parametrize("law", ["Gaussian", "1 to 5"])
def test_the_order_of_rows_and_columns_changes_no_draw(few_draws, law):
    random = np.random.default_rng(5)
    table = holed(random, LAWS[law](random, (25, 6)), 0.2)
    shuffled = table[random.permutation(25)][:, random.permutation(6)]
    assert gap(chance_eigenvalues(table), chance_eigenvalues(shuffled)) < 1e-10


@pytest.mark.parametrize("share", SHARES)
def test_real_structure_is_found(few_draws, share):
    random, hits = np.random.default_rng(6), []
    for _ in range(12):
        factors = random.normal(size=(120, 2))
        table = np.repeat(factors, 4, axis=1) + 0.5 * random.normal(size=(120, 8))
        table[:, 1] = table[:, 0] + 0.15 * random.normal(size=120)
        table = holed(random, table, share)
        table[7, 4:] = 4.5, -4.5, 0, 0
        found = verdicts(table, (factors[:, 0] > 0) * 1, factors[:, 1] + random.normal(size=120))
        hits.append(
            [
                found["axis"] == 2,
                found["link"][0, 1],
                found["vif"][:2].all(),
                found["row"][7],
                found["group"].any(),
                found["ridge"],
                found["filling"] or not share,
            ]
        )
    assert np.sum(hits, axis=0).min() >= 10, np.sum(hits, axis=0)


@pytest.mark.parametrize("share", SHARES)
def test_holes_in_a_chain_make_no_link_between_its_ends(few_draws, share):
    random, false, true = np.random.default_rng(7), 0, 0
    for _ in range(30):
        table = holed(random, np.cumsum(random.normal(size=(300, 4)), axis=1), share)
        filled = impute(table, tolerance=1e-2).completed
        again = redrawn.redraw(table, filled) if share else None
        links = direct_links(table, partial_correlations(precision(filled)), again)
        false, true = false + np.triu(links, 2).any(), true + links.diagonal(1).all()
    assert false <= most(30)
    assert true >= 27
