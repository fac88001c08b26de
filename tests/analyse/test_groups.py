"""Verdicts on groups and clusters, and with weights: their rates on noise, and their power."""

import numpy as np
import pandas as pd
import pytest
from false_alarms import LAWS, holed
from false_alarms_groups import cluster_alarms, group_alarms, weighted_alarms
from scipy.stats import binom, f

from compute.maths.discriminant import recognised
from compute.maths.significance import chance
from compute.maths.significance.groups import centre_covariances, separating_groups
from compute.report import Request, plate, study_of
from planches.tables import read_table

pytestmark = pytest.mark.slow

REACH = -2 * np.log(0.05)


def most(count):
    """More false alarms than this, in `count` tables, and the rate is not 5 %."""
    return binom.ppf(0.998, count, 0.05)


@pytest.fixture(autouse=True)
def few_draws(monkeypatch):
    monkeypatch.setattr(chance, "MOST_DRAWS", 59)


@pytest.mark.parametrize("kind", ["pca", "unscaled", "weighted", "heavy group", "ca", "mca"])
def test_groups_of_noise_seldom_differ(kind):
    assert max(group_alarms(kind, 40)) <= most(40)


@pytest.mark.parametrize("kind", ["pca", "skewed", "linked", "weighted", "ca", "mca"])
def test_noise_is_seldom_said_to_be_cleanly_cut(kind):
    assert cluster_alarms(kind, 20, rows=16) <= most(20)


def test_weights_raise_no_verdict_of_the_inverse():
    assert max(weighted_alarms(40)) <= most(40)


@pytest.mark.parametrize("weighted", [False, True])
def test_the_one_variable_that_separates_is_found(weighted):
    random, hits, others = np.random.default_rng(1), 0, 0
    for _ in range(20):
        codes, table = np.arange(60) % 3, random.normal(size=(60, 6))
        table[:, 2] += 2 * (codes == 1)
        weights = random.uniform(1, 4, 60) if weighted else None
        found = separating_groups(holed(random, table, 0.1), [np.arange(60) // 30, codes], weights)
        hits, others = hits + found[1, 2], others + (found.sum() > found[1, 2])
    assert hits >= 18
    assert others <= most(20)


@pytest.mark.parametrize("method", ["pca", "ca", "mca"])
def test_real_clusters_are_found_and_said_to_be_clean(method):
    random, kinds = np.random.default_rng(2), np.arange(45) % 3
    own = kinds[:, None] == np.arange(6) % 3
    table = {
        "pca": 5 * own + LAWS["Gaussian"](random, own.shape),
        "ca": random.poisson(10 + 25 * own),
        "mca": np.array(list("abc"))[(kinds[:, None] + (random.random(own.shape) < 0.1)) % 3],
    }[method]
    frame = pd.DataFrame(table, columns=list("uvwxyz"))
    study = study_of(read_table(frame, method=method), Request(clusters="auto"))
    assert study.clusters.count == 3
    assert "plus nette" in plate("rapport-classes", study).values["verdict"]


def test_with_equal_weights_an_ellipse_is_hotellings():
    points = np.random.default_rng(3).normal(size=(9, 3))
    found = centre_covariances(points, np.ones(9), np.array([0] * 7 + [1] * 2))
    bound = 2 * 6 / 5 * f.ppf(0.95, 2, 5)
    assert found[0] * REACH == pytest.approx(bound * np.cov(points[:7].T) / 7)
    assert np.isnan(found[1]).all()


@pytest.mark.parametrize(("size", "spread"), [(5, 0), (30, 0), (12, 0.7), (60, 1)])
def test_an_ellipse_holds_the_true_centre_19_times_in_20(size, spread):
    random, codes = np.random.default_rng(4), np.repeat(np.arange(2000), size)
    points, weights = random.normal(size=(len(codes), 2)), random.lognormal(0, spread, len(codes))
    sums = np.column_stack([np.bincount(codes, weights * x) for x in points.T])
    centres = sums / np.bincount(codes, weights)[:, None]
    inverses = np.linalg.inv(centre_covariances(points, weights, codes))
    distances = np.einsum("gi,gij,gj->g", centres, inverses, centres)
    # With unequal weights the law is approximate, and errs on the wide side.
    assert 0.935 < np.mean(distances[~np.isnan(distances)] < REACH) < (0.98 if spread else 0.965)


def test_a_rule_is_not_credited_with_the_rows_that_it_learnt():
    random, codes = np.random.default_rng(5), np.arange(60) % 2
    noise = random.normal(size=(60, 28))
    assert recognised(noise, codes).mean() < 0.65
    assert recognised(noise[:, :3] + 4 * codes[:, None], codes).min() == 1
