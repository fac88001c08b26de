"""A table or a matrix as coloured cells, with its numbers and headings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from planches.locale import say
from planches.plate import (
    SIGNED,
    Axis,
    Discrete,
    FrameOptions,
    Numbers,
    Panel,
    RectOptions,
    TextOptions,
    Texts,
    Value,
    live,
    panel_width,
    picture,
    text,
    text_width,
)

from .names import NAME_WIDTH, distinct, shortened

LINE = 13  # pixels that a line of text needs
DEEPEST = 0.55  # the opacity of the strongest cell: its number must stay readable
_MOST_RECTANGLES = 600  # past this, the cells are one picture


def shading(levels: Value) -> tuple[Value, Value]:
    """Colour and opacity for levels from −1 (red) to 1 (blue). NaN is left clear."""
    levels = live(levels)
    strength = np.where(np.isnan(levels), 0, np.minimum(np.abs(levels), 1))
    return np.where(levels < 0, "low", "high"), DEEPEST * strength


@dataclass(frozen=True)
class Heatmap:
    """Cell (i, j) is centred on x = j, y = i of `panel`, which takes any further marks."""

    panel: Panel
    shape: tuple[int, int]

    def frame(
        self,
        row: Numbers | None = None,
        column: Numbers | None = None,
        color: Texts = "pick",
        **style: Unpack[RectOptions],
    ) -> None:
        """Outline a row, a column or (given both) a cell; arrays outline several, NaN none."""
        top, bottom = (0, self.shape[0] - 1) if row is None else (live(row), live(row))
        left, right = (0, self.shape[1] - 1) if column is None else (live(column), live(column))
        corners = left - 0.5, top - 0.5, right + 0.5, bottom + 0.5
        self.panel.rects(*corners, color, **RectOptions(outline=2) | style)

    def pick(
        self, row: Discrete | None = None, column: Discrete | None = None, hover: bool = False
    ) -> None:
        """A tap on a cell sets the control of its row, of its column, or both; a tap on a
        heading, that of its own line."""
        i, j = np.indices(self.shape)
        sets = {c: index for c, index in ((row, i), (column, j)) if c is not None}
        self.panel.pick(sets, j, i, reach=self.reach, hover=hover)
        # A heading counts as one more cell, so that the first real one keeps all its area.
        if row is not None:
            self.panel.pick({row: i[:, 0]}, -1, i[:, 0], reach=self.panel.left, hover=hover)
        if column is not None:
            self.panel.pick({column: j[0]}, j[0], -1, reach=self.panel.top, hover=hover)

    @property
    def reach(self) -> float:
        """Pixels from the centre of a cell to its corner."""
        rows, columns = self.shape
        return math.hypot(self.panel.inner_width / columns, self.panel.inner_height / rows) / 2 + 1


def heatmap(
    title: Texts,
    description: str,
    values: Value,
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    levels: Value | None = None,
    format: str = ".2f",
    words: Texts | None = None,
    row_height: float = 22,
    tallest: int = 640,
    colours: tuple[Texts, Texts] = ("ink", "ink"),
    **options: Unpack[FrameOptions],
) -> Heatmap:
    """`values` (live or not; NaN is blank) under the headings `rows` and `columns`.

    `levels`, from −1 to 1, colour the cells: by default, the values themselves. `words` replaces
    the numbers written. `colours` are those of the row and column headings. Numbers and headings
    with no room are left out. `options` go to `Panel`.
    """
    values = live(values)
    n, p = len(rows), len(columns)
    levels = values if levels is None else live(levels)
    room = panel_width(options.get("wide", False))
    row_height = min(row_height, tallest / n)
    if row_height < LINE:
        row_height = min(row_height, room / min(n, p))  # unnamed rows need no more than a square
    row_names = shortened(rows, 84) if row_height >= LINE else []
    left = options.setdefault("left", math.ceil(max(map(text_width, row_names), default=0)) + 8)
    width = (room - left - options.setdefault("right", 2)) / p
    column_names = shortened(columns, max(width, NAME_WIDTH)) if width >= LINE else []
    widest = max(map(text_width, column_names), default=0)
    upright = widest > width + 1
    top = options.setdefault("top", math.ceil(widest) + 8 if upright else 20)
    bottom = options.setdefault("bottom", 3)
    if "table" not in options:
        headings = distinct([say("chart.row"), *columns])
        options["table"] = dict(zip(headings, [list(rows), *values.T], strict=True))
    panel = Panel(
        title,
        description,
        Axis(-0.5, p - 0.5, ticks=[]),
        Axis(n - 0.5, -0.5, ticks=[]),
        height=round(n * row_height) + top + bottom,
        **options,
    )
    i, j = np.arange(n)[:, None], np.arange(p)
    if n * p > _MOST_RECTANGLES:
        panel.images(-0.5, -0.5, p - 0.5, n - 0.5, picture((levels + 1) / 2, SIGNED))
    else:
        panel.rects(-0.5, -0.5, p - 0.5, n - 0.5, "wash", opacity=0.6)
        colour, opacity = shading(levels)
        dx, dy = 0.5 - 0.5 / width, 0.5 - 0.5 / row_height  # a pixel between two cells
        panel.rects(j - dx, i - dy, j + dx, i + dy, colour, opacity=opacity)
    if row_height >= LINE and width >= LINE:
        if words is None:
            words = np.where(np.isnan(values), "", text(f"{{:{format}}}", values))
        if max(map(text_width, live(words).now.ravel())) <= width + 1:
            panel.text(j, i, words)
    if row_names:
        panel.text(-0.5, i[:, 0], row_names, colours[0], align="right", dx=-5)
    if column_names:
        turned: TextOptions = {"angle": 270, "align": "left", "dx": 5} if upright else {"dy": -10}
        panel.text(j, -0.5, column_names, colours[1], **turned)
    return Heatmap(panel, (n, p))
