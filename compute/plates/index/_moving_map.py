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


class _Tags:
    """The names of the two axes, then of the arrows, then of the points."""

    def __init__(self, corner: Value, columns: Names, rows: Names) -> None:
        self.names, self.arrows = [*shortened(columns, 56), *shortened(rows, 56)], len(columns)
        self.scale = np.array([1, -1]) * WIDTH / (2 * corner[0])
        self.room = np.round(np.abs(self.scale) * corner)  # from the centre, in pixels
        widest = ["Axe 1 (100 %)"] * 2 + self.names
        self.halves = np.ceil([[text_width(name) / 2 + 1, LINE / 2] for name in widest])

    def _inside(self, pixels: Value) -> Value:
        edge = self.room - self.halves[: len(pixels)]
        return np.clip(pixels, -edge, edge)

    def sides(self, spots: Value) -> Value:
        """From each plain spot to its name, in pixels; NaN if there is no room beside it."""
        pixels = spots * self.scale
        beside = np.array([[0, -10], [self.halves[1, 0], 0]])
        across = np.linspace(-1, 1, 9)[:, None, None] * self.halves[:2] * [1, 0]
        titles = self._inside(beside + self.room * [[1, 0], [0, -1]]) + across
        shafts = np.linspace(0.2, 0.9, 5)[:, None, None] * pixels[: self.arrows]
        obstacles = np.concatenate([titles.reshape(-1, 2), shafts.reshape(-1, 2)])
        size = tuple(2 * self.room)
        found = place(pixels + self.room, np.array(self.names), obstacles + self.room, size)
        return np.concatenate([beside, np.where(found[:, 2:] == 0, found[:, :2].round(), np.nan)])

    def write(self, panel: Panel, ends: Value, spots: Value, shares: Value, first: Value) -> None:
        """Each name keeps its opening side, and hides under an earlier one, or the `first`."""
        sides = self.sides(fixed(spots))
        sides = np.where(np.isnan(sides), (0, LINE), sides)
        at = self._inside(np.concatenate([ends, spots]) * self.scale + sides)
        close = (np.abs(at[:, None] - at) < self.halves[:, None] + self.halves).all(axis=2)
        order = np.where(np.arange(len(at)) == 2 + first, -1, np.arange(len(at)))
        hidden = (close & (order[:, None] > order)).any(axis=1)
        words = np.concatenate([text("Axe {} ({:.0%})", [1, 2], shares), live(self.names)])
        counts = [2, self.arrows, len(self.names) - self.arrows]
        colours = np.repeat(["muted", "variable", "individual"], counts)
        x, y = (at / self.scale).T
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
    tags = _Tags(corner, columns, rows)

    def crowding(factor: float) -> float:
        sides = tags.sides(np.concatenate([factor * fixed(frame), fixed(scores)]))
        return float(np.nan_to_num(np.hypot(*sides.T), nan=WIDTH).sum())

    lengths = np.linspace(0.5, 0.8, 7) / (np.abs(fixed(frame)) / corner).max()
    factor = min(lengths.round(1), key=crowding)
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
    tags.write(panel, ends, spots, shares, len(columns) + moved)
    panel.points(points[:, 0], points[:, 1], "individual", radius=4.5)
    return panel, points, frame / zoom
