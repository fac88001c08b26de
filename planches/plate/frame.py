"""A panel's geometry, and the layers, targets and handles laid on it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from planches.plate.axis import Axis
from planches.plate.controls import Discrete, Point
from planches.plate.labels import text_width
from planches.plate.live import Live, Value, live

WIDTH = 320
"""Every panel is drawn this wide, then scaled: its 12 px text stays above 11 px on a phone."""


@dataclass(frozen=True)
class Layer:
    """One Vega-Lite mark (by type, or as an Altair chart), with a column for what varies."""

    mark: Any
    columns: dict[str, Live]
    style: dict[str, Any]

    @property
    def rows(self) -> int:
        return max((column.size for column in self.columns.values()), default=0)


def columns_of(values: Mapping[str, Value]) -> dict[str, Live]:
    """`values` broadcast together and flattened; single values stay single."""
    given = {name: live(value) for name, value in values.items()}
    try:
        shape = np.broadcast_shapes(*(value.shape for value in given.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {value.shape}" for name, value in given.items() if value.ndim)
        raise ValueError(f"these shapes do not go together: {shapes}") from None
    return {
        name: a
        if a.ndim == 0
        else live(a if a.shape == shape else np.broadcast_to(a, shape)).ravel()
        for name, a in given.items()
    }


class Frame:
    """The part of `Panel` that draws nothing."""

    def __init__(
        self,
        title: Value,
        description: str,
        x: Axis,
        y: Axis,
        *,
        height: int = 260,
        equal: bool = False,
        left: int | None = None,
        right: int = 12,
        top: int | None = None,
        bottom: int | None = None,
        table: Mapping[str, Value] | None = None,
    ) -> None:
        self.title, self.description, self.x, self.y = live(title), description, x, y
        self.table = table
        self.variants: list[tuple[Live, Mapping[str, Value]]] = []
        x_labels, y_labels = x.marks()[1], y.marks()[1]
        widest = math.ceil(max(map(text_width, y_labels), default=0))
        self.left = max(12, widest + 8) if left is None else left
        self.top = (8 if y.title is None else 26) if top is None else top
        below = (22 if x_labels else 6) + (0 if x.title is None else 18)
        self.right, self.bottom = right, below if bottom is None else bottom
        self.inner_width = WIDTH - self.left - self.right
        self.inner_height = height - self.top - self.bottom
        if equal:
            self.inner_height = round(self.inner_width * abs((y.high - y.low) / (x.high - x.low)))
        self.height = self.inner_height + self.top + self.bottom
        self.layers: list[Layer] = []
        self.targets: list[dict[str, Any]] = []
        self.handles: list[dict[str, Any]] = []

    def pixels(self, x: Value, y: Value) -> tuple[Value, Value]:
        """Data coordinates as pixels from the panel's top left corner."""
        return (
            self.left + self.inner_width * self.x.share(live(x)),
            self.top + self.inner_height * (1 - self.y.share(live(y))),
        )

    def chart(self, chart: Any, **columns: Value) -> None:
        """Lay an Altair chart on the panel's scales; `columns` are its data, live or not."""
        self.layers.append(Layer(chart, columns_of(columns), {}))

    def table_when(self, condition: Value, table: Mapping[str, Value]) -> None:
        """While `condition` holds, the panel's numbers are `table`, which may have any shape."""
        if live(condition).ndim:
            raise ValueError(f"table_when takes one condition, not {live(condition).shape} of them")
        self.variants.append((live(condition), table))

    def pick(
        self,
        sets: Mapping[Discrete, Value],
        x: Value,
        y: Value,
        x2: Value = None,
        y2: Value = None,
        *,
        reach: float = 24,
        hover: bool = False,
    ) -> None:
        """A tap within `reach` pixels of a point (or segment) gives each control its index.

        So does a tap on the name of one of these positions, wherever the plate writes it.
        With `hover`, the mouse previews a choice before a click makes it.
        """
        ends = {"x": x, "y": y} | ({} if x2 is None else {"x2": x2, "y2": y2})
        columns = columns_of(ends | {f"={c.name}": index for c, index in sets.items()})
        self.targets.append({"columns": columns, "reach": reach, "hover": hover})

    def drag(self, point: Point, at: Value = None, back: Value = ((1, 0), (0, 1))) -> None:
        """Let `point` be dragged. If it is shown elsewhere, `at` is where, and the 2 × 2 matrix
        `back` turns a move on the panel into a move of the point."""
        shown = live(point if at is None else at)
        self.handles.append({"point": point, "at": shown, "back": live(back)})
