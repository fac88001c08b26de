import numpy as np
import pytest

from compute.maths.glasso import glasso
from compute.maths.graphs import components
from compute.maths.scaling import correlation


def test_a_long_chain_is_one_component_until_it_is_cut():
    chain = np.eye(33, k=1) + np.eye(33, k=-1)
    assert components(chain).tolist() == [0] * 33
    chain[9, 10] = chain[10, 9] = 0
    assert components(chain).tolist() == [0] * 10 + [10] * 23


@pytest.mark.parametrize("penalty", [0.3, 0.5, 0.6, 0.99])
def test_the_graphical_lasso_has_the_components_of_thresholding(penalty):
    r = correlation(np.random.default_rng(0).normal(size=(10, 14)))
    by_lasso = components(glasso(r, penalty).precision)
    assert by_lasso.tolist() == components(np.abs(r) > penalty).tolist()
