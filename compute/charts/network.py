"""A graph of signed, weighted links between 2 to about 20 named variables.

Links are listed pair by pair, in the order of `pairs`. Coordinates are pixels from the centre.
"""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from planches.locale import say
from planches.plate import Columns, Discrete, Panel, StrokeOptions, Texts, Value, live, text_width

from ..maths.arrays import Indices, Matrix
from .names import shortened
from .sheet import sheet

_HALF = 160  # of a panel's width
_SHORT = 24  # a name this wide at most fits in a disc, or around a ring
_DISC, _DOT = 15, 4
_DISC_RING, _DOT_RING = 115, 128
_LINE = 24  # between two names of one side


def pairs(count: int) -> tuple[Indices, Indices]:
    """The two ends of every link: (0, 1), (0, 2), … (1, 2), …"""
    first, second = np.triu_indices(count, 1)
    return first, second


def pair_names(names: Sequence[str]) -> list[str]:
    ends = zip(*pairs(len(names)), strict=True)
    return [say("chart.network.ends", first=names[i], second=names[j]) for i, j in ends]


def links(matrix: Value) -> Value:
    """The entries of a symmetric matrix, live or not, pair by pair."""
    first, second = pairs(len(matrix))
    entries: Value = matrix.ravel()[first * len(matrix) + second]
    return entries


def ring(count: int, radius: float) -> Matrix:
    """Places for `network`, clockwise from the top."""
    angles = 2 * np.pi * np.arange(count) / count - (np.pi / 2 if count == 2 else 0)
    places: Matrix = radius * np.column_stack([np.sin(angles), np.cos(angles)])
    return places


def _two_arcs(count: int, widest: float) -> Matrix:
    """Down the right of an ellipse and up its left, a line apart, so that names stay level."""
    right, left = (count + 1) // 2, count // 2
    y = np.concatenate([1 - (2 * np.arange(n) + 1) / n for n in (right, left)])
    side = np.repeat([1, -1], [right, left])
    across, tall = np.clip(_HALF - 10 - widest, 66, 110), max(110, _LINE * right / 2)
    return np.column_stack([side * across * np.sqrt(1 - y**2), side * tall * y])


def _strokes(places: Matrix, clearance: float) -> tuple[Indices, Matrix]:
    """Each straight stroke's link, and its x, y, x2, y2 (4 × strokes).

    A link that would graze a third node bows towards the centre, in several strokes.
    """
    owners, strokes = [], []
    for link, ends in enumerate(zip(*pairs(len(places)), strict=True)):
        start, end = places[list(ends)]
        others, along = np.delete(places, ends, axis=0) - start, end - start
        share = np.clip(others @ along / (along @ along), 0, 1)
        gap = np.linalg.norm(others - share[:, None] * along, axis=1).min(initial=np.inf)
        t = np.linspace(0, 1, 6 if gap < clearance else 2)[:, None]
        inward = -(start + end) / max(float(np.linalg.norm(start + end)), 1)
        bow = max(1.6 * clearance, 0.13 * float(np.linalg.norm(along)))
        path = start + t * along + 4 * t * (1 - t) * bow * inward
        owners += [link] * (len(path) - 1)
        strokes.append(np.hstack([path[:-1], path[1:]]))
    return np.array(owners), np.vstack(strokes).T.round(1)


def _canvas(title: Texts, description: str, places: Matrix, table: Columns) -> Panel:
    low, high = np.floor(places[:, 1].min() - 26), np.ceil(places[:, 1].max() + 26)
    return sheet(title, description, (-_HALF, _HALF), (low, high), table)


def _name_nodes(panel: Panel, places: Matrix, names: Sequence[str], discs: bool) -> None:
    x, y = places.T
    if discs:
        panel.points(x, y, "paper", radius=_DISC)
        panel.points(x, y, "variable", radius=_DISC, hollow=True)
        panel.text(x, y, names, "variable", size=13, bold=True)
        return
    panel.points(x, y, "variable", radius=_DOT)
    if max(map(text_width, names)) <= _SHORT:
        outward = 17 / np.hypot(x, y)
        dx, dy = (outward * x).round(), (-outward * y).round()
        # Links cross the inside of the ring, and would bury a name that lies there.
        inside = np.hypot(x, y) < _DOT_RING / 2
        panel.points((x + dx)[inside], (y - dy)[inside], "paper", radius=_SHORT / 2, opacity=0.9)
        panel.text(x, y, names, "variable", dx=dx, dy=dy, halo=True)
        return
    shown = [shortened(names, _HALF - 9 - abs(at))[i] for i, at in enumerate(x)]
    align = np.where(x > 0, "left", "right")
    panel.text(x, y, shown, "variable", align=align, dx=8 * np.sign(x), halo=True)


def network(
    title: Texts,
    description: str,
    names: Sequence[str],
    weights: Value,
    *,
    heading: str | None = None,
    threshold: Value | float = 0,
    faded: float = 0.16,
    thickest: float = 8,
    pair: Discrete | None = None,
    offered: Indices | None = None,
    known: Value | None = None,
    places: Matrix | None = None,
) -> Panel:
    """Positive links solid and blue, negative ones dashed and red, `thickest` pixels wide at ±1.

    `weights` is a matrix, or its `links`; those of 0 are not drawn, and those under `threshold`
    have opacity `faded`. `known` marks pairs with a grey band. All three may be live. A tap sets
    `pair`, which has a position for each pair, or for each of those `offered`; that link is lit.
    `places` (nodes × 2) replaces the ring. `heading` names the weights in the table.
    """
    weights = links(live(weights)) if live(weights).ndim == 2 else live(weights)
    widest = max(map(text_width, names))
    discs = widest <= _SHORT and len(names) <= 8
    if places is None:
        radius = _DISC_RING if discs else _DOT_RING
        places = ring(len(names), radius) if widest <= _SHORT else _two_arcs(len(names), widest)
    heading = heading or say("chart.partial_correlation")
    panel = _canvas(
        title, description, places, {say("chart.pair"): pair_names(names), heading: weights}
    )
    owners, strokes = _strokes(places, _DISC + 2 if discs else _DOT + 3)
    x, y, x2, y2 = strokes

    def draw(shown: Value, colour: str, **style: Unpack[StrokeOptions]) -> None:
        panel.segments(np.where(live(shown)[owners], x, np.nan), y, x2, y2, colour, **style)

    size = np.abs(weights)
    width = (0.9 + (thickest - 0.9) * size)[owners]
    if known is not None:
        draw(known, "grey", width=thickest + 2, opacity=0.4)
    if pair is not None:
        choices = np.arange(len(weights)) if offered is None else np.asarray(offered)
        lit = np.arange(len(weights)) == pair.pick(choices)
        draw(lit, "pick", width=thickest + 10, opacity=0.26)
        positions, taps = np.nonzero(choices[:, None] == owners)
        panel.pick({pair: positions}, *strokes[:, taps])
    opacity = np.where(size >= threshold, 0.92, faded)[owners]
    visible = (size >= threshold) | (faded > 0)
    draw(visible & (weights > 0), "high", width=width, opacity=opacity)
    draw(visible & (weights < 0), "low", width=width, opacity=opacity, dash=(6, 3))
    _name_nodes(panel, places, names, discs)
    return panel


def causal_graph(title: Texts, description: str, names: Sequence[str], arrows: Value) -> Panel:
    """Arrows [cause, effect], live or not, between a few short names placed as in `network`."""
    places = ring(len(names), _DISC_RING)
    causes, effects = live(arrows).T
    table = {
        say("chart.network.cause"): live(names)[causes],
        say("chart.network.effect"): live(names)[effects],
    }
    panel = _canvas(title, description, places, table)
    start, end = live(places.T)[:, causes], live(places.T)[:, effects]
    clear = (_DISC + 4) * (end - start) / np.linalg.norm(end - start, axis=0)
    (x, y), (x2, y2) = start + clear, end - clear
    panel.arrows(x, y, x2, y2, "ink", width=2.4)
    _name_nodes(panel, places, names, discs=True)
    return panel
