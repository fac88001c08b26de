"""Ward's tree against scipy, and the laws' tails too."""

import numpy as np
import pytest
from scipy import stats
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from compute.maths.clusters import CENTRES, ward
from compute.maths.significance.tails import chi2_tail, normal_bound


def equal(n):
    return np.full(n, 1 / n)


@pytest.mark.parametrize("seed", range(5))
def test_the_tree_is_scipys(seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(random.integers(6, 90), 4))
    tree, expected = ward(points, equal(len(points))), linkage(points, "ward")
    np.testing.assert_allclose(tree.gains, expected[:, 2] ** 2 / (2 * len(points)))
    assert tree.gains.sum() == pytest.approx(points.var(axis=0).sum())
    for count in (2, 3, 5):
        assert adjusted_rand_score(tree.cut(count), fcluster(expected, count, "maxclust")) == 1


def test_a_weight_of_two_is_two_points_and_order_plays_no_part():
    random = np.random.default_rng(0)
    points, copies = random.integers(0, 4, (30, 3)).astype(float), random.integers(1, 4, 30)
    tree = ward(points, copies / copies.sum())
    rows = random.permutation(np.repeat(np.arange(30), copies))
    other = ward(points[rows], equal(len(rows)))
    np.testing.assert_allclose(other.gains, tree.gains)
    np.testing.assert_array_equal(other.cut(4), tree.cut(4)[rows])


@pytest.mark.parametrize("n", [200, 8000])
def test_clear_groups_are_counted_and_found(n):
    random = np.random.default_rng(1)
    truth = random.choice(4, n, p=[0.4, 0.3, 0.2, 0.1])
    tree = ward(12 * np.eye(4)[truth] + random.normal(size=(n, 4)), equal(n))
    assert tree.leaves == (n if n == 200 else CENTRES)
    assert tree.best_count(10) == 4
    assert adjusted_rand_score(tree.cut(4), truth) == 1


@pytest.mark.parametrize("freedom", [1, 2, 9, 120, 40_000])
def test_the_tail_of_chi2(freedom):
    for tail in (0.999, 0.6, 0.4, 0.05, 1e-8, 1e-200):
        assert chi2_tail(stats.chi2.isf(tail, freedom), freedom) == pytest.approx(tail, 1e-9, 0)
    assert (chi2_tail(0, freedom), chi2_tail(1e9, freedom)) == (1, 0)


def test_the_normal_bound():
    assert normal_bound(0.05) == pytest.approx(stats.norm.isf(0.025))
