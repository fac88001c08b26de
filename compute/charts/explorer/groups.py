"""The looks of a map's points under each colouring, with the groups' centres and ellipses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planches.locale import say
from planches.plate import Live, Shape, Value, live

from ...maths.arrays import Array, Indices
from ..cuts import distinct_cuts
from ..limits import LABEL_LENGTH, MOST_CENTRES, MOST_COLOURS
from .carried import padded
from .clouds import Cloud, Colouring

_SHAPES: list[Shape] = ["circle", "square", "triangle", "diamond", "cross"]
_REACH = -2 * np.log(0.05)  # the χ² with two degrees of freedom that 5 % pass


@dataclass(frozen=True)
class Look:
    """How some points are drawn. One that has a name is in the legend."""

    name: str
    colour: str
    shape: Shape = "circle"
    hollow: bool = False
    arrow: bool = False
    dashed: bool = False


def _commonest(colouring: Colouring, count: int) -> Indices:
    sizes = np.bincount(colouring.codes, minlength=len(colouring.levels))
    return np.sort(np.argsort(-sizes, kind="stable")[:count])


def looks_of(clouds: Sequence[Cloud], colouring: Colouring | None) -> tuple[list[Look], Indices]:
    """The look of each cloud, then of the groups; and which is that of each level."""
    looks = []
    for k, cloud in enumerate(clouds):
        named = len(clouds) > 1 and not (colouring and k == 0)
        extra = cloud.contrib is None
        style = cloud.colour, cloud.shape, extra, cloud.arrows, extra and cloud.arrows
        looks.append(Look(cloud.legend * named, *style))
    places = np.zeros(0, np.intp)
    if colouring:
        names = distinct_cuts(colouring.levels, LABEL_LENGTH)
        coloured = _commonest(colouring, MOST_COLOURS)
        places = np.full(len(names), len(looks) + len(coloured))
        places[coloured] = len(looks) + np.arange(len(coloured))
        for k, level in enumerate(coloured):
            shape = _SHAPES[k % len(_SHAPES)]
            looks.append(Look(names[level], f"group{k + 1}", shape, arrow=clouds[0].arrows))
        if others := len(names) - len(coloured):
            looks.append(Look(say("chart.explorer.others", count=others), "muted"))
    if any(cloud.circled is not None and cloud.circled.any() for cloud in clouds):
        looks.append(Look(say("chart.explorer.circled"), "grey", hollow=True))
    return looks, places


def _stacked(parts: Sequence[Value], shape: tuple[int, ...], fill: float | str) -> Value:
    """One table for all the colourings, which do not have as many groups."""
    most = max(1, *map(len, parts))
    ends = [np.full((most - len(part), *shape), fill) for part in parts]
    pairs = zip(parts, ends, strict=True)
    return np.array([np.concatenate([part, end]) if len(part) else end for part, end in pairs])


def centres_and_ellipses(
    colourings: Sequence[Colouring | None],
    places: Sequence[Indices],
    chosen: Value,
    axes: Value,
    count: int,
) -> tuple[dict[str, Live], dict[str, Live]]:
    """Their columns, for the colouring `chosen` and the two `axes` among `count`."""
    names, looks, centres, spreads = [], [], [], []
    for colouring, look in zip(colourings, places, strict=True):
        if colouring is None or colouring.centres is None:
            colouring = Colouring("", [], look[:0], np.zeros((0, count)))
        assert colouring.centres is not None
        shown = _commonest(colouring, MOST_CENTRES)
        names.append(np.array(distinct_cuts(colouring.levels, LABEL_LENGTH), str)[shown])
        looks.append(look[shown])
        centres.append(padded(colouring.centres[shown], count))
        spread = np.full((len(shown), count, count), np.nan)
        if colouring.covariances is not None:
            spread = padded(padded(colouring.covariances[shown], count).swapaxes(1, 2), count)
        spreads.append(spread)
    at = live(_significant(_stacked(centres, (count,), np.nan)))[chosen][:, axes]
    x, y, look = at[:, 0], at[:, 1], live(_stacked(looks, (), 0))[chosen]
    matrices = live(_significant(_stacked(spreads, (count, count), np.nan)))[chosen]
    rows = matrices[:, axes][:, :, axes]
    a, b, c = rows[:, 0, 0], rows[:, 0, 1], rows[:, 1, 1]
    mean, gap = (a + c) / 2, np.hypot((a - c) / 2, b)
    shape = {
        "long": np.sqrt(_REACH * (mean + gap)),
        "short": np.sqrt(_REACH * np.maximum(mean - gap, 0)),
        "angle": np.arctan2(2 * b, a - c) / 2,
    }
    both = {"x": live(x), "y": live(y), "look": live(look)}
    named = both | {"name": live(live(_stacked(names, (), ""))[chosen])}
    return named, both | {key: live(column) for key, column in shape.items()}


def _significant(array: Array) -> Array:
    """To five digits: the page carries every one."""
    return np.array([float(f"{x:.5g}") for x in array.ravel()]).reshape(array.shape)
