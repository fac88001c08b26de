"""A biplot of a table that the reader changes. Nothing on it depends on an eigenvector's sign."""

import numpy as np

from planches.plate import Axis, Names, Panel, Value, fixed, live, text, text_width
from planches.plate.frame import WIDTH
from planches.plate.labels import place

from ...charts.heatmap import LINE
from ...charts.names import shortened

_SHAPE = 0.86  # height over width
_FILLED = 0.93  # of the half width or height: past this, the whole map shrinks
_TINY = 1e-9


def steady_turn(axes: Value) -> Value:
    """The rotation or reflection that brings two `axes` closest to what they were at first.

    It is the orthogonal factor of m, which for a 2 × 2 matrix is along m ± its cofactors.
    """
    m = axes.T @ np.round(fixed(axes), 3)
    cofactors = m.ravel()[::-1].reshape(2, 2) * [[1, -1], [-1, 1]]
    turn = m + np.where((m * cofactors).sum() < 0, -1.0, 1.0) * cofactors
    size = np.sqrt((turn * turn).sum() / 2)
    return np.where(size > _TINY, turn / size, np.eye(2))


def _name(
    panel: Panel, spots: Value, words: Value, widest: Names, colours: Names, first: Value
) -> None:
    """Each name keeps the side that suits it at first, and hides while an earlier one is there.

    The one at the index `first` never hides.
    """
    scale = panel.inner_width / (panel.x.high - panel.x.low)
    room = np.array([WIDTH, panel.height])
    pixels = spots * [scale, -scale] + room / 2
    opening = fixed(pixels)
    shafts = opening[np.array(colours) == "variable"] - room / 2
    obstacles = (np.linspace(0.2, 0.9, 5)[:, None, None] * shafts).reshape(-1, 2) + room / 2
    halves = np.ceil([[text_width(name) / 2 + 1, LINE / 2] for name in widest])
    # The two axes come first, and are named beside their ends.
    beside = np.array([[0, -10], [halves[1, 0], 0]])
    titles = np.clip(opening[:2] + beside, halves[:2], room - halves[:2])
    across = np.linspace(-1, 1, 9)[:, None, None] * halves[:2] * [1, 0]
    obstacles = np.concatenate([obstacles, (titles + across).reshape(-1, 2)])
    others = place(opening[2:], np.array(widest[2:]), obstacles, size=tuple(room))
    found = np.concatenate([beside, others[:, :2]])
    at = np.clip(pixels + np.nan_to_num(found).round(), halves, room - halves)
    close = (np.abs(at[:, None] - at) < halves[:, None] + halves).all(axis=2)
    order = np.where(np.arange(len(at)) == first, -1, np.arange(len(at)))
    hidden = (close & (order[:, None] > order)).any(axis=1)
    x, y = ((at - room / 2) / [scale, -scale]).T
    panel.text(x, y, np.where(hidden, "", words), colours, halo=True)


def moving_biplot(
    z: Value, axes: Value, shares: Value, rows: Names, columns: Names, moved: Value
) -> tuple[Panel, Value, Value]:
    """The panel, its points, and the matrix that turns a move on it into a move of a row of `z`.

    The plane is that of `axes`, seen as it was at first: the axes turn in it, not the cloud.
    The row `moved` is always named.
    """
    turn = steady_turn(axes)
    frame = axes @ turn
    scores = z @ frame
    reach = (np.abs(fixed(scores)) / [1, _SHAPE]).max()
    half = round(1.25 * float(reach), 1) or 1.0
    corner = np.array([half, round(half * _SHAPE, 2)])
    factor = round(0.6 / float((np.abs(fixed(frame)) / corner).max()), 1)
    placed = np.concatenate([factor * frame, scores])
    zoom = 1 / np.maximum((np.abs(placed) / (_FILLED * corner).round(2)).max(), 1)
    spots = zoom * placed
    tips, points = spots[: len(columns)], spots[len(columns) :]
    both = np.concatenate([axes, z @ axes])
    panel = Panel(
        "Le biplot : tirez un élève",
        "Les élèves et les matières dans le plan des deux premiers axes, qui suivent les notes.",
        Axis(-corner[0], corner[0], ticks=[]),
        Axis(-corner[1], corner[1], ticks=[]),
        equal=True,
        left=0,
        right=0,
        top=0,
        bottom=0,
        table={"Nom": [*columns, *rows], "Axe 1": both[:, 0], "Axe 2": both[:, 1]},
    )
    ends = turn / (np.abs(turn) / corner).max(axis=1, keepdims=True)
    panel.segments(-ends[:, 0], -ends[:, 1], ends[:, 0], ends[:, 1], "grey", width=0.8)
    panel.arrows(0, 0, tips[:, 0], tips[:, 1], "variable", width=1.4)
    names = [*shortened(columns, 56), *shortened(rows, 56)]
    _name(
        panel,
        np.concatenate([ends, spots]),
        np.concatenate([text("Axe {} ({:.0%})", [1, 2], shares), live(names)]),
        ["Axe 1 (100 %)"] * 2 + names,
        ["muted"] * 2 + ["variable"] * len(columns) + ["individual"] * len(rows),
        2 + len(columns) + moved,
    )
    panel.points(points[:, 0], points[:, 1], "individual", radius=4.5)
    return panel, points, frame / zoom
