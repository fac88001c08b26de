"""A panel's geometry, and the layers, targets and handles laid on it."""

import math
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np

from planches.plate.altair.spec import layer_of
from planches.plate.axis import Axis
from planches.plate.controls import Discrete, Grid, Point
from planches.plate.labels import text_width
from planches.plate.live import Live, live
from planches.plate.types import Columns, Entries, Numbers, Texts, Value

WIDTH = 320
"""Every panel is drawn this wide, then scaled: its 12 px text stays above 11 px on a phone."""
WIDE = 660
"""A wide one is also drawn across two panels and the gap between them, as in `wide.css`."""
ROOMY = ContextVar("roomy", default=False)
"""Whether the plate is being made for a wide screen."""
_TALLEST = 460  # Past this, a wide plot at equal scale would not fit a laptop's screen.
# The keys of a mapping are invariant: without this, a dict of `Choice`s would be refused.
_Control = TypeVar("_Control", bound=Discrete)


@dataclass(frozen=True)
class Layer:
    """One Vega-Lite mark (by type, or as an Altair chart's spec), with a column for what varies."""

    mark: Any
    columns: dict[str, Live]
    style: dict[str, Any]

    @property
    def rows(self) -> int:
        return max((column.size for column in self.columns.values()), default=0)


def panel_width(wide: bool = False) -> int:
    """The `width`, in pixels, that a panel made now with this `wide` will have."""
    return WIDE if wide and ROOMY.get() else WIDTH


def columns_of(values: Columns) -> dict[str, Live]:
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
        else live(np.ravel(a if a.shape == shape else np.broadcast_to(a, shape)))
        for name, a in given.items()
    }


class Frame:
    """The part of `Panel` that draws nothing."""

    def __init__(
        self,
        title: Texts,
        description: str,
        x: Axis,
        y: Axis,
        *,
        height: int = 260,
        equal: bool = False,
        wide: bool = False,
        left: int | None = None,
        right: int = 12,
        top: int | None = None,
        bottom: int | None = None,
        table: Columns | None = None,
    ) -> None:
        self.title, self.description, self.x, self.y = live(title), description, x, y
        self.table, self.wide, self.width = table, wide, panel_width(wide)
        self.twin: Self | None = None  # the same panel, as a wide screen shows it
        self.variants: list[tuple[Live, Columns]] = []
        x_labels, y_labels = x.marks()[1], y.marks()[1]
        widest = math.ceil(max(map(text_width, y_labels), default=0))
        self.left = max(12, widest + 8) if left is None else left
        self.top = (8 if y.title is None else 26) if top is None else top
        below = (22 if x_labels else 6) + (0 if x.title is None else 18)
        self.right, self.bottom = right, below if bottom is None else bottom
        self.inner_width = self.width - self.left - self.right
        self.inner_height = height - self.top - self.bottom
        self.spare = 0  # what each side margin gains when a plot cannot take the whole width
        if equal:
            slope = abs((y.high - y.low) / (x.high - x.low))
            widest = max(WIDTH - self.left - self.right, int(_TALLEST / slope))
            spare = max(0, self.inner_width - widest) // 2
            self.left, self.right = self.left + spare, self.right + spare
            self.inner_width, self.spare = self.inner_width - 2 * spare, spare
            self.inner_height = round(self.inner_width * slope)
        self.height = self.inner_height + self.top + self.bottom
        self.layers: list[Layer] = []
        self.colours: set[str] = set()  # in any state
        self.targets: list[dict[str, Any]] = []
        self.knobs: dict[str, Live] = {}
        self.handles: list[dict[str, Any]] = []
        self.explored: dict[str, Any] = {}  # a `MapPlan` of types.d.ts, with live values for nodes
        self.grips: list[dict[str, Any]] = []  # the same, for the rows of a grid

    def pixels(self, x: Numbers, y: Numbers) -> tuple[Value, Value]:
        """Data coordinates as pixels from the panel's top left corner."""
        return (
            self.left + self.inner_width * self.x.share(live(x)),
            self.top + self.inner_height * (1 - self.y.share(live(y))),
        )

    def chart(self, chart: Any, **columns: Entries) -> None:
        """Lay an Altair chart on the panel's scales; `columns` are its data, live or not."""
        self.layers.append(Layer(layer_of(chart, bool(columns)), columns_of(columns), {}))

    def table_when(self, condition: Numbers, table: Columns) -> None:
        """While `condition` holds, the panel's numbers are `table`, which may have any shape."""
        if live(condition).ndim:
            raise ValueError(f"table_when takes one condition, not {live(condition).shape} of them")
        self.variants.append((live(condition), table))

    def pick(
        self,
        sets: Mapping[_Control, Numbers],
        x: Numbers,
        y: Numbers,
        x2: Numbers | None = None,
        y2: Numbers | None = None,
        *,
        reach: float = 24,
        hover: bool = False,
    ) -> None:
        """A tap within `reach` pixels of a point (or segment) gives each control its index.

        So does a tap on the name of one of these positions, wherever the plate writes it.
        With `hover`, the mouse previews a choice before a click makes it.
        """
        if (x2 is None) != (y2 is None):
            raise ValueError("a segment's end needs both x2 and y2")
        given = {"x": x, "y": y, "x2": x2, "y2": y2}
        ends = {name: end for name, end in given.items() if end is not None}
        columns = columns_of(ends | {f"={c.name}": index for c, index in sets.items()})
        self.targets.append({"columns": columns, "reach": reach, "hover": hover})

    def knob(self, x: Numbers, y: Numbers) -> None:
        """Handles at these places, which a finger can drag to the nearest target of `pick`."""
        if not self.targets:
            raise ValueError("a knob is dragged to the targets of pick: call pick first")
        self.knobs = columns_of({"x": x, "y": y})

    def drag(
        self, point: Point | Grid, at: Numbers | None = None, back: Numbers = ((1, 0), (0, 1))
    ) -> None:
        """Let `point` be dragged. If it is shown elsewhere, `at` is where, and the 2 × 2 matrix
        `back` turns a move on the panel into a move of the point.

        For `Points` or a `Grid`, `at` has a row for each of its rows, and `back` for each column.
        """
        shown, turn, several = (
            live(point if at is None else at),
            live(back),
            isinstance(point, Grid),
        )
        wanted = (len(point), 2), (point.shape[-1], 2)
        if several and (shown.shape, turn.shape) != wanted:
            raise ValueError(
                f"to drag {point.name}, at and back need the shapes {wanted[0]} and {wanted[1]}, "
                f"not {shown.shape} and {turn.shape}"
            )
        (self.grips if several else self.handles).append(
            {"point": point, "at": shown, "back": turn}
        )
