from itertools import product

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from random_tables import noise, quick, tables

from compute.maths.geometry import cosine, gram_schmidt, plane_svd, project, rotation, svd
from compute.maths.pca import pca
from compute.maths.scaling import centre


def test_correlation_is_a_cosine():
    table = noise(20, 2)
    assert cosine(*centre(table).values.T) == pytest.approx(np.corrcoef(table.T)[0, 1])
    assert cosine([0, 0], [1, 2]) == 0


def test_projection_on_a_line_and_on_a_plane():
    assert_allclose(project([3, 1], [2, 2]), [2, 2])
    assert_allclose(
        project([[1, 2, 3]], [[1, 1, 0], [2, 2, 0], [0, 1, 0]]), [[1, 2, 0]], atol=1e-14
    )
    assert_allclose(project([3, 1], [0, 0]), [0, 0])


@quick
@given(tables())
def test_gram_schmidt_steps(case):
    rows, rank = centre(case[0]).values, case[1]
    result = gram_schmidt(rows)
    assert_allclose(result.basis @ result.basis.T, np.eye(rank), atol=1e-12)
    for row, step in zip(rows, result.steps, strict=True):
        assert_allclose(step.shadows.sum(axis=0) + step.remainder, row, atol=1e-12)
        assert_allclose(step.shadows @ step.remainder, 0, atol=1e-10)
        direction = 0 if step.unit is None else step.unit
        assert_allclose(step.remainder, np.linalg.norm(step.remainder) * direction, atol=1e-10)


@quick
@given(tables())
def test_svd_gives_the_pca_and_the_best_approximations(case):
    analysis = pca(case[0])
    z = analysis.scaled.values
    parts = svd(z)
    assert parts.rank == case[1]
    assert_allclose(parts.right, analysis.axes, atol=1e-8)
    assert_allclose(parts.left * parts.values, analysis.scores, atol=1e-8)
    for k in range(parts.rank + 1):
        assert np.linalg.norm(z - parts.approximate(k)) == pytest.approx(parts.error(k), abs=1e-10)


def test_any_plane_map_is_a_rotation_a_stretch_and_a_rotation():
    for entries in product([-1, 0, 1, 2.5], repeat=4):
        matrix = np.reshape(entries, (2, 2))
        moves = plane_svd(matrix)
        rebuilt = rotation(moves.last) @ np.diag(moves.stretch) @ rotation(moves.first)
        assert_allclose(rebuilt, matrix, atol=1e-14)
        assert_allclose(np.abs(moves.stretch), np.linalg.svdvals(matrix), atol=1e-14)
        assert abs(moves.first) <= np.pi / 2
