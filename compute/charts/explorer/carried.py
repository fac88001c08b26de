"""The points that a page carries: as many as fit, as whole numbers that pack well.

A point's cos² and contributions are not carried. They follow from its coordinates, its distance
from the axes carried, and its weight.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from planches.plate.packing import pack

from ...maths.arrays import Array, Indices, Mask, Matrix, Vector, ratio
from ..cuts import distinct_cuts, shared_start
from ..limits import LABEL_LENGTH, MOST_FOUND, NAME_LENGTH
from .clouds import Cloud

PER_LOG = 100_000  # steps in the logarithm of a weight
_DIGITS = (6, 4, 3, 2)  # after the first of each axis's spread
_OUTERMOST = 0.1  # of the points carried, when some must be left out


@dataclass(frozen=True)
class Carried:
    places: Indices  # among the points of all the clouds, end to end
    total: int
    kinds: Indices  # each one's cloud
    names: NDArray[np.str_]
    short: list[str]  # as the map writes them
    cuts: Array  # how to make those from `names`
    circled: Mask
    # A column for each point: its coordinates and its distance from those axes, in `steps`, then
    # the logarithm of its weight, and its cloud.
    numbers: Array
    steps: Vector
    rough: bool  # whether the rounding can show in a value


def padded(array: Array, count: int) -> Matrix:
    """With `count` axes: a table of rank 1 gets an empty second one, so that it has a map."""
    array = np.asarray(array, float)[..., :count]
    return np.pad(array, [*[(0, 0)] * (array.ndim - 1), (0, count - array.shape[-1])])


def _measures(cloud: Cloud, variances: Vector) -> Matrix:
    """Coordinates, distance from their axes, and weight, for each point."""
    coord, cos2 = (np.nan_to_num(padded(a, len(variances))) for a in (cloud.coord, cloud.cos2))
    squares = (coord**2).sum(axis=1)
    rest = np.sqrt((ratio(squares, cos2.sum(axis=1)) - squares).clip(0))
    weights = np.ones(len(coord))
    if cloud.contrib is not None:
        inertias = padded(cloud.contrib, len(variances)) @ variances / 100
        weights = np.where(squares > 0, ratio(inertias, squares), 1)
    return np.column_stack([coord, rest, weights])


def _in_steps(values: Matrix, steps: Vector) -> Array:
    """Two decimals of these are those of `values`: 1.23496 does not become 1.2350, then 1.24."""
    exact = values / steps
    whole = np.rint(exact)
    half = np.rint(0.005 / steps)
    tie = (half > 1) & (np.abs(whole) % (2 * half).clip(1) == half)
    return np.asarray(whole + tie * np.sign(exact - whole))


def _cut_code(name: str, short: str) -> str:
    """How many characters to keep at each end of `name`, then what goes between. Far lighter."""
    if name == short:
        return ""
    head = shared_start([name, short])
    tail = shared_start([name[::-1], short[head:][::-1]])
    return chr(48 + head) + chr(48 + tail) + short[head : len(short) - tail]


def _chosen(distances: Vector, first: Mask, count: int) -> Indices:
    """Those that come `first` and the farthest, then an even sample: the cloud keeps its shape."""
    if count >= len(distances):
        return np.arange(len(distances))
    order = np.lexsort((-distances, ~first))
    ahead = min(int(first.sum() + _OUTERMOST * count), count // 2)
    sample = np.random.default_rng(0).choice(order[ahead:], count - ahead, replace=False)
    return np.sort(np.concatenate([order[:ahead], sample]))


def carry(clouds: Sequence[Cloud], variances: Vector, codes: Array, room: int) -> Carried:
    """What fits in `room` bytes, with the points' `codes`. Digits are given up before points."""
    measures = np.vstack([_measures(cloud, variances) for cloud in clouds])
    sizes = [len(cloud.names) for cloud in clouds]
    kinds = np.repeat(np.arange(len(clouds)), sizes)
    every_name = [str(name) for cloud in clouds for name in cloud.names]
    marks = [np.zeros(len(c.names), bool) if c.circled is None else c.circled for c in clouds]
    lengths = measures[:, :-1]
    distances = np.hypot.reduce(lengths[:, :-1], axis=1)
    # Columns that keep their units can make one axis a million times longer than the next.
    spreads = np.hypot.reduce(lengths, axis=0) / np.sqrt(len(lengths))
    spreads[-1] = max(spreads[-1], spreads[0] * 1e-4)  # Under that, it may be rounding noise.
    spreads[spreads == 0] = 1
    finest = np.ceil(np.log10(np.maximum(np.abs(lengths).max(axis=0), spreads) / 2e9))
    count = min(len(kinds), MOST_FOUND + sum(sizes) - max(sizes))
    while True:
        places = _chosen(distances, kinds != np.argmax(sizes), count)
        names = distinct_cuts([every_name[i] for i in places], NAME_LENGTH)
        short = distinct_cuts(names, LABEL_LENGTH)
        whole, cuts = np.array(names), np.array(list(map(_cut_code, names, short)))
        circled = np.concatenate(marks)[places]
        words = sum(len(pack(part)) for part in (whole, cuts, circled, codes[:, places]))
        logs = np.rint(PER_LOG * np.log(measures[places, -1].clip(1e-300)))
        for digits in _DIGITS:
            steps = 10 ** np.maximum(np.floor(np.log10(spreads)) - digits, finest)
            rounded = _in_steps(lengths[places], steps).T
            numbers = np.vstack([rounded, logs, kinds[places]]).astype(int)
            size = words + len(pack(numbers))
            # Digits that few readers would see may not fill the page.
            if size <= (room / 4 if digits == _DIGITS[0] else room):
                rough = digits < _DIGITS[0]
                points = kinds[places], whole, short, cuts, circled, numbers
                return Carried(places, len(kinds), *points, steps, rough)
        count = int(0.97 * count * room / size)
