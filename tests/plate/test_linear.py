"""Live eigenvectors, inverses and determinants against numpy, in Python and in the page."""

import numpy as np
import pytest
from plate.replaying import replay

from planches.plate import Point, Slider, live
from planches.plate.batch import over

SIZES = [1, 2, 3, 6, 16]


def sides(function, *stacks):
    """`function` of each entry of `stacks` by the three routes. The plate opens on the first."""
    k = Slider("k", "", range(len(stacks[0])))
    value = live(function(*(k.pick(stack) for stack in stacks)))
    states = [{"k": n} for n in range(len(stacks[0]))]
    [page], _ = replay([value], states)
    batch = np.concatenate(list(over(value, states)))
    return np.array([value.at(state) for state in states]), batch, np.array(page)


def with_spectra(random, spectra):
    turns = np.linalg.qr(random.normal(size=(*spectra.shape, spectra.shape[-1]))).Q
    return turns * spectra[:, None] @ turns.swapaxes(1, 2)


def packed(a):
    values, vectors = np.linalg.eigh(a)
    return np.concatenate([values[..., None, :], vectors], axis=-2)


@pytest.mark.parametrize("n", SIZES)
def test_eigh_is_numpys_up_to_a_choice_that_both_sides_make_alike(n):
    random = np.random.default_rng(n)
    spread = random.normal(size=(20, n))
    repeated = random.integers(-1, 3, (30, n)).astype(float)
    nearly_singular = spread * np.where(np.arange(n), 1, 1e-9)
    whole = random.integers(-1, 2, (20, n, n))
    matrices = np.concatenate(
        [
            with_spectra(random, np.concatenate([spread, repeated, nearly_singular])),
            whole + whole.swapaxes(1, 2),
            [np.eye(n), np.zeros((n, n)), np.ones((n, n)), np.diag(np.arange(n)[::-1])],
        ]
    )
    scales = 10.0 ** random.choice([0, 0, 9, -9, 140, -140], (len(matrices), 1, 1))
    wanted, numpys = np.linalg.eigh(matrices)
    apart = np.abs(wanted[:, None] - wanted[..., None]) + np.eye(n) > 1e-4
    python, *others = sides(packed, matrices * scales)
    for found in (python, *others):
        values, vectors = found[:, 0] / scales[:, 0], found[:, 1:]
        assert np.allclose(values, wanted, 0, 1e-12)
        assert np.array_equal(values == 0, np.abs(wanted) < 1e-14)
        assert np.allclose(vectors.swapaxes(1, 2) @ vectors, np.eye(n), 0, 1e-12)
        assert np.allclose(matrices @ vectors, vectors * values[:, None], 0, 1e-11)
        assert np.allclose(np.abs((vectors * numpys).sum(1))[apart.all(1)], 1, 0, 1e-12)
        assert np.allclose(vectors, python[:, 1:], 0, 1e-8)


def test_an_axis_keeps_its_side_for_a_quarter_turn_each_way():
    angles = np.radians([40, *range(-49, 130, 2)])
    u = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    for vectors in sides(lambda a: np.linalg.eigh(a)[1], np.eye(2) + u[:, None] * u[..., None]):
        assert np.allclose(vectors[:, :, 1], u)
        assert np.allclose(vectors[:, :, 0], u[:, ::-1] * [-1, 1])  # its sum is positive at first


def test_the_identity_opens_on_itself_and_a_null_sum_on_a_positive_first_entry():
    p = Point("p", "", (1, 0), x=(0, 1), y=(0, 1))
    assert np.array_equal(np.linalg.eigh(p[0] * np.eye(3)).eigenvectors.now, np.eye(3))
    vectors = np.linalg.eigh(p[0] * np.array([[2, 1], [1, 2]])).eigenvectors.now
    assert np.allclose(vectors * np.sqrt(2), [[1, 1], [-1, 1]])


@pytest.mark.parametrize("triangle", "LU")
def test_one_triangle_is_read(triangle):
    matrices = np.random.default_rng(0).normal(size=(3, 2, 4, 4))
    matrices[..., *((0, 3) if triangle == "L" else (3, 0))] = np.nan
    for found in sides(lambda a: np.linalg.eigvalsh(a, triangle), matrices):
        assert np.allclose(found, np.linalg.eigvalsh(matrices, triangle), 0, 1e-13)


@pytest.mark.parametrize("n", SIZES)
def test_inv_solve_and_det_are_numpys_as_far_as_the_condition_allows(n):
    random = np.random.default_rng(n)
    spectra = np.ones((40, n))
    spectra[:, 0] = 10.0 ** -random.integers(0, 11, 40)
    plain = with_spectra(random, spectra) @ np.linalg.qr(random.normal(size=(40, n, n))).Q
    units = 10.0 ** random.integers(-7, 8, (40, n, 1))  # No unit makes a matrix singular.
    b, error = random.normal(size=(40, n, 2)), 1e-12 / spectra[:, 0]
    for a in (plain, plain * units, plain * units.swapaxes(1, 2)):
        for function, given in [
            (np.linalg.inv, [a]),
            (np.linalg.det, [a]),
            (np.linalg.solve, [a, b]),
            (np.linalg.solve, [a, b[..., 0]]),
        ]:
            wanted = np.array([function(*args) for args in zip(*given, strict=True)])
            for found in sides(function, *given):
                gaps, sizes = (np.abs(x).reshape(40, -1).max(1) for x in (found - wanted, wanted))
                assert (gaps <= error * sizes).all()


@pytest.mark.parametrize("n", SIZES)
def test_a_singular_matrix_has_nan_for_an_inverse_and_0_for_a_determinant(n):
    random = np.random.default_rng(n)
    ranks = np.arange(n) < random.integers(0, n, (30, 1, 1))
    reals = random.normal(size=(30, n, n)) * ranks @ random.normal(size=(30, n, n))
    whole = random.integers(-1, 2, (60, n, n)) * (random.random((60, n, n)) < 0.5)
    matrices = np.concatenate([reals, 0.1 * whole, [np.eye(n)]])
    singular = np.linalg.matrix_rank(matrices) < n
    assert singular[0]  # The plate opens there, where numpy may raise.
    for function in (np.linalg.inv, lambda a: np.linalg.solve(a, np.eye(n))):
        for found in sides(function, matrices):
            assert np.isnan(found[singular]).all()
            assert np.allclose(found[~singular], np.linalg.inv(matrices[~singular]))
    for found in sides(np.linalg.det, matrices):
        assert np.array_equal(found == 0, singular)


@pytest.mark.parametrize("function", [packed, np.linalg.inv, np.linalg.det])
def test_what_is_not_finite_gives_nan_throughout_its_own_matrix(function):
    matrices = np.tile(np.eye(3), (4, 2, 1, 1))
    matrices[:, 0, 2, 1] = [np.nan, np.inf, -np.inf, 0]
    for found in sides(function, matrices):
        assert np.isnan(found[:3, 0]).all()
        assert np.allclose(found[:, 1], function(np.eye(3)))
        assert np.allclose(found[3], function(matrices[3]))


def test_a_column_that_is_not_finite_spoils_no_other():
    b = np.array([[[1, 2], [np.nan, 4]], [[np.inf, 2], [1, 4]]])
    for found in sides(lambda b: np.linalg.solve(2 * np.eye(2), b), b):
        assert np.array_equal(found, [[[np.nan, 1], [np.nan, 2]]] * 2, equal_nan=True)


@pytest.mark.parametrize("name", ["eigh", "eigvalsh", "inv", "det"])
def test_too_large_or_not_square_is_refused(name):
    k, function = Slider("k", "", range(3)), getattr(np.linalg, name)
    with pytest.raises(TypeError, match=r"\(17, 17\) \(the limit is 1 to 16 rows\).*tabulate"):
        function(k * np.eye(17))
    with pytest.raises(np.linalg.LinAlgError, match="square"):
        function(k * np.ones((2, 3)))
