import numpy as np
import pytest

from compute.maths.accuracy import correct_digits, singular_values, with_singular_values


@pytest.mark.parametrize("seed", range(5))
def test_both_routes_find_the_values_of_a_well_conditioned_matrix(seed):
    found = singular_values(with_singular_values(np.array([5.0, 2.0, 1.0]), 9, seed))
    assert found.direct == pytest.approx([5, 2, 1], rel=1e-12)
    assert found.squared == pytest.approx([5, 2, 1], rel=1e-12)


def test_squaring_loses_a_value_that_the_svd_keeps():
    found = singular_values([[1, 1e-9, 0], [1, 0, 1e-9]])
    assert found.direct[1] == pytest.approx(1e-9, rel=1e-6, abs=0)
    assert found.squared[1] != pytest.approx(1e-9, rel=0.5, abs=0)


def test_digits_run_from_none_to_all():
    assert correct_digits([2, 2.002, 0, 50], 2) == pytest.approx([16, 3, 0, 0])
