import numpy as np
import pytest

from compute.maths import moments

ROUTES = [
    moments.covariance_by_deviations,
    moments.covariance_by_raw_products,
    moments.covariance_by_pairs,
]
X, Y = np.random.default_rng(0).normal(5, 3, size=(2, 12))


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_gives_the_covariance_with_divisor_n(route):
    assert route(X, Y) == pytest.approx(np.cov(X, Y, bias=True)[0, 1])
    assert route(X, X) == pytest.approx(X.var())


@pytest.mark.parametrize("r", [0, 0.3, 0.95])
@pytest.mark.parametrize("build", [moments.with_correlation, moments.with_outlier])
def test_a_cloud_is_standardised_and_has_the_correlation_asked(build, r):
    cloud = build(X, Y, r)
    assert cloud.mean(axis=0) == pytest.approx([0, 0], abs=1e-12)
    assert cloud.T @ cloud / len(cloud) == pytest.approx(np.array([[1, r], [r, 1]]), abs=1e-12)


def test_a_series_is_unchanged_at_its_own_correlation():
    cloud = moments.with_correlation(X, Y, np.corrcoef(X, Y)[0, 1])
    assert cloud[:, 1] == pytest.approx((Y - Y.mean()) / Y.std())


def test_no_correlation_is_left_without_the_outlier():
    assert np.corrcoef(moments.with_outlier(X, Y, 0.8)[:-1].T)[0, 1] == pytest.approx(0, abs=1e-12)


def test_impossible_clouds_are_refused():
    with pytest.raises(ValueError, match="not linear in each other"):
        moments.with_correlation(X, 2 * X + 1, 0.5)
    with pytest.raises(ValueError, match="between -1 and 1"):
        moments.with_correlation(X, Y, 1.5)
    with pytest.raises(ValueError, match="under 1"):
        moments.with_outlier(X, Y, 1)
