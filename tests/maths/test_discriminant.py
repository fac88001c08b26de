import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from references import BUNDLED, gap
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from compute.maths.discriminant import correlation_ratios, discriminant, scatter
from compute.maths.inverse import SingularError

SEEDS = range(8)


def grouped(seed):
    """Two to five groups of unequal sizes, in one to six correlated columns."""
    random = np.random.default_rng(seed)
    count, p = random.integers(2, 6), random.integers(1, 7)
    groups = random.permutation(np.repeat(np.arange(count), random.integers(6, 20, count)))
    table = random.normal(size=(len(groups), p)) + random.normal(size=(count, p))[groups]
    return table @ random.normal(size=(p, p)) + 50, groups


def test_the_irises_match_r():
    x, groups = load_iris(return_X_y=True)
    expected = json.loads((BUNDLED / "factor" / "iris-lda.json").read_bytes())
    fit = discriminant(x, groups)
    scaling = fit.axes * np.sqrt((len(x) - 3) / len(x))
    signs = np.sign((scaling * expected["scaling"]).sum(axis=0))
    assert gap(scaling * signs, expected["scaling"]) < 1e-10
    assert gap(fit.ratios / fit.ratios.sum(), expected["share"]) < 1e-10
    assert (fit.classify(x) != groups).sum() == expected["errors"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_axes_diagonalise_both_parts_of_the_covariance(seed):
    x, groups = grouped(seed)
    fit = discriminant(x, groups)
    within, between, a = fit.scatter.within, fit.scatter.between, fit.axes
    assert_allclose(within + between, np.atleast_2d(np.cov(x.T, ddof=0)))
    assert a.shape[1] == min(x.shape[1], groups.max())
    assert_allclose(a.T @ within @ a, np.eye(a.shape[1]), atol=1e-9)
    assert_allclose(a.T @ between @ a, np.diag(fit.ratios), atol=1e-9)
    best = correlation_ratios(x @ a, groups)
    assert_allclose(best, fit.ratios / (1 + fit.ratios))
    others = x @ np.random.default_rng(seed).normal(size=(x.shape[1], 200))
    assert correlation_ratios(others, groups).max() <= best[0] + 1e-12


@pytest.mark.parametrize("seed", SEEDS)
def test_new_rows_are_classed_like_scikit_learn_with_equal_priors(seed):
    x, groups = grouped(seed)
    rows = x + np.random.default_rng(seed).normal(size=x.shape)
    count = groups.max() + 1
    model = LinearDiscriminantAnalysis(priors=np.full(count, 1 / count)).fit(x, groups)
    assert (discriminant(x, groups).classify(rows) == model.predict(rows)).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_no_unit_moves_a_point(seed):
    x, groups = grouped(seed)
    other = x * np.geomspace(1e-9, 1e9, x.shape[1])
    assert gap(other @ discriminant(other, groups).axes, x @ discriminant(x, groups).axes) < 1e-8


def test_past_n_less_g_columns_only_a_penalty_gives_an_axis():
    x, groups = np.random.default_rng(0).normal(size=(10, 9)), np.arange(10) % 2
    assert discriminant(x[:, :8], groups).axes.shape == (8, 1)
    with pytest.raises(SingularError, match="rank 8"):
        discriminant(x, groups)
    fit = discriminant(x, groups, penalty=0.5)
    apart = fit.scatter.centres[1] - fit.scatter.centres[0]
    wanted = np.linalg.solve(fit.scatter.within + 0.5 * np.eye(9), apart)
    assert_allclose(fit.axes[:, 0] / fit.axes[0, 0], wanted / wanted[0])


def test_a_column_that_is_constant_in_each_group_is_singular():
    groups = np.arange(12) % 3
    with pytest.raises(SingularError):
        discriminant(0.1 * groups[:, None], groups)


@pytest.mark.parametrize("groups", [[0, 0, 0, 0], [1, 1, 2, 2], [0, 1, 0], [0, 0.5, 1, 1]])
def test_groups_are_numbered_from_zero_with_one_for_each_row(groups):
    with pytest.raises(ValueError, match="expected"):
        scatter(np.eye(4), groups)
