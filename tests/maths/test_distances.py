import numpy as np
from hypothesis import given
from numpy.testing import assert_allclose
from random_tables import noise, quick, tables

from compute.maths.distances import aligned, classical_scaling, pairwise_distances
from compute.maths.pca import pca


@quick
@given(tables())
def test_distances_alone_give_the_principal_components(case):
    table, rank = case
    found, fit = classical_scaling(pairwise_distances(table), rank), pca(table, scale=False)
    assert_allclose(found.eigenvalues, np.pad(fit.variances, (0, len(table) - rank)), atol=1e-10)
    assert_allclose(np.abs(found.points), np.abs(fit.scores), atol=1e-7)


def test_impossible_distances_give_a_negative_eigenvalue_and_no_nan():
    found = classical_scaling([[0, 1, 5], [1, 0, 1], [5, 1, 0]], 3)
    assert found.eigenvalues[-1] < -1
    assert not found.points[:, 2].any()


def test_a_mirrored_and_turned_map_is_brought_back():
    points = noise(7, 2)
    assert_allclose(aligned(points @ [[0.6, 0.8], [0.8, -0.6]], points), points)
