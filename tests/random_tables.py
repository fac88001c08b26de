"""Seeded random tables of every shape, for property tests."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def noise(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape)


def of_rank(n, p, rank, seed=0):
    """A centred n × p table of exactly this rank, with singular values between 1 and 10."""
    rng = np.random.default_rng(seed)
    left = rng.standard_normal((n, rank))
    left = np.linalg.qr(left - left.mean(axis=0)).Q
    right = np.linalg.qr(rng.standard_normal((p, rank))).Q
    return (left * rng.uniform(1, 10, rank)) @ right.T


@st.composite
def tables(draw, kinds=("tall", "wide", "deficient")):
    """A table off the origin, and its rank once centred."""
    kind = draw(st.sampled_from(kinds))
    short = draw(st.integers(3, 8))
    long = short + draw(st.integers(2, 20))
    wide = kind == "wide" or (kind == "deficient" and draw(st.booleans()))
    n, p = (short, long) if wide else (long, short)
    full = min(n - 1, p)
    rank = draw(st.integers(1, full - 1)) if kind == "deficient" else full
    seed = draw(st.integers(0, 2**32))
    return of_rank(n, p, rank, seed) + 3 * noise(p, seed=seed + 1), rank
