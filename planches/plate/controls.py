"""Controls. Each is a live value, and becomes native inputs in the page."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from planches.locale import number, say
from planches.plate.live import Live, apply, is_live, live
from planches.plate.states import Cells, Input
from planches.plate.types import Entries, Names, Numbers, Texts, Value
from planches.plate.values import text

_BUTTONS_FIT = 36  # characters of options that fit a phone's width as buttons
MOST_CELLS = 240  # Each is an input, read at every change.
_FINEST = 6  # decimals


class Control(Live):
    """What every control has. `widget` is what the template needs to draw it."""

    def __init__(self, name: str, label: str, value: Live, shown: Texts, **widget: Any) -> None:
        if not re.fullmatch(r"[a-zA-Z]\w*", name, re.ASCII):
            raise ValueError(f"a control's name is letters, digits and _, not '{name}'")
        super().__init__(value.op, value.args, value.option, value.now)
        self.name, self.label, self.shown, self.widget = name, label, live(shown), widget

    # Unlike an array, a control is a key, for `Panel.pick`.
    __hash__ = object.__hash__  # type: ignore[assignment]


class Discrete(Control):
    """A control with a list of positions: `index` is the current one, `eased` glides to it."""

    def __init__(
        self,
        name: str,
        label: str,
        values: Entries | None,
        start: int,
        shown: Sequence[str],
        **widget: Any,
    ) -> None:
        if not 0 <= start < len(shown):
            raise ValueError(f"{name} starts at position {start}, but has {len(shown)} positions")
        source = Input(name, start, len(shown) - 1)
        self.index: Live = Live("input", (), source, np.array(start))
        self.eased: Live = Live("eased", (), source, np.array(start, float))
        value = self.index if values is None else self.pick(values)
        super().__init__(name, label, value, self.pick(shown), **widget)

    def pick(self, results: Entries) -> Live:
        """The entry of `results` (one per position) for the current position."""
        table = live(results)
        if table.ndim == 0 or len(table) != self.index.option.count:
            raise ValueError(
                f"pick needs one entry for each of {self.index.option.count} positions, "
                f"but got shape {table.shape}"
            )
        return live(table[self.index])


class Slider(Discrete):
    """One of `values`, opening on the nearest to `start`. `play` adds play and step buttons."""

    def __init__(
        self,
        name: str,
        label: str,
        values: Sequence[float] | Value,
        start: float | None = None,
        *,
        format: str = "",
        unit: str = "",
        names: Names | None = None,
        play: float = 0,
    ) -> None:
        self.values = np.array(values)
        at = 0 if start is None else int(np.abs(self.values - float(start)).argmin())
        shown = [] if names is None else list(names)
        shown = shown or [number(value, format) + unit for value in self.values]
        width = max(map(len, shown))
        super().__init__(name, label, values, at, shown, kind="slider", play=play, width=width)


class Choice(Discrete):
    """The index of one of `options`: buttons if they fit on a phone, else a menu."""

    def __init__(self, name: str, label: str, options: Names, start: int = 0) -> None:
        names = [str(option) for option in options]
        few = len(names) <= 5 and sum(len(option) + 2 for option in names) <= _BUTTONS_FIT
        kind = "buttons" if few else "menu"
        super().__init__(name, label, None, int(start), names, kind=kind, options=names)


class Toggle(Discrete):
    """0 or 1."""

    def __init__(self, name: str, label: str, start: bool = False) -> None:
        states = [say("plate.off"), say("plate.on")]
        super().__init__(name, label, None, int(start), states, kind="toggle")


class Point(Control):
    """A position (x, y) within bounds, to drag on a panel: see `Panel.drag`.

    Equal bounds for y keep it on a horizontal line, with one input.
    """

    def __init__(
        self,
        name: str,
        label: str,
        start: tuple[float, float],
        *,
        x: tuple[float, float],
        y: tuple[float, float],
        step: float = 0.01,
        axes: tuple[str, str] | None = None,
    ) -> None:
        axes = axes or (say("plate.x"), say("plate.y"))
        parts = []
        for axis, at, (low, high) in zip("xy", start, (x, y), strict=True):
            if not low <= at <= high:
                raise ValueError(f"{name} starts at {axis} = {at}, outside {low} to {high}")
            # A native input only holds multiples of its step, counted from its lower bound.
            ends = [_snapped(end, step) for end in (at, high, low)]
            source = Input(f"{name}-{axis}", ends[0], ends[1], ends[2], step, discrete=False)
            parts.append(Live("input", (), source, np.array(source.start)))
        spec = f".{max(0, int(np.ceil(-np.log10(step))))}f"
        shown = text(say("plate.point", x=f"{{0:{spec}}}", y=f"{{1:{spec}}}"), *parts)
        width = sum(max(len(number(end, spec)) for end in ends) for ends in (x, y)) + 3
        if y[0] == y[1]:
            parts[1], shown = live(y[0]), text(f"{{:{spec}}}", parts[0])
            width = max(len(number(end, spec)) for end in x)
        super().__init__(name, label, live(parts), shown, kind="point", axes=axes, width=width)


class Grid(Control):
    """A matrix that the reader edits cell by cell, or by dragging its rows: see `Panel.drag`.

    `low` and `high` are for all columns, or for each. `copy=(0, 1)` adds menus, opening on these
    columns, to copy one onto another. A `folded` table opens on demand.
    """

    def __init__(
        self,
        name: str,
        label: str,
        start: Numbers,
        *,
        rows: Names,
        columns: Names,
        low: Numbers,
        high: Numbers,
        step: float = 0.1,
        copy: tuple[int, int] | None = None,
        folded: bool = False,
    ) -> None:
        self.rows, self.columns = [str(row) for row in rows], [str(column) for column in columns]
        cells = _cells(name, start, (len(rows), len(columns)), low, high, step)
        if copy and not (len(set(copy)) == 2 and set(copy) <= set(range(len(columns)))):
            raise ValueError(f"copy takes two columns, from 0 to {len(columns) - 1}, not {copy}")
        opening = np.array(cells.read({}))
        value: Live = Live("input", (), cells, opening)
        digits = next(d for d in range(_FINEST + 1) if round(step, d) == step)
        entry = say("plate.cell", row="{0}", column="{1}", value=f"{{2:.{digits}f}}")
        entries = text(entry, np.array(self.rows)[:, None], self.columns, value)
        edits = apply("join", np.where(value != opening, entries, ""), option=say("plate.cells"))
        written = [[_written(i.start) for i in row] for row in cells.rows]
        super().__init__(
            name,
            label,
            value,
            np.where(edits == "", say("plate.unedited"), edits),
            kind="grid",
            rows=self.rows,
            columns=self.columns,
            cells=written,
            ranges=[[i.low, i.high, step] for i in cells.rows[0]],
            copy_between=copy and list(copy),
            folded=folded,
        )


class Points(Grid):
    """Positions (x, y), one per row, to drag on a panel: see `Panel.drag`."""

    def __init__(
        self,
        name: str,
        label: str,
        start: Numbers,
        *,
        x: tuple[float, float],
        y: tuple[float, float],
        step: float = 0.01,
        names: Names | None = None,
        axes: tuple[str, str] | None = None,
    ) -> None:
        count = len(np.atleast_1d(live(start).now))
        super().__init__(
            name,
            label,
            start,
            rows=[say("plate.nth", number=n + 1) for n in range(count)] if names is None else names,
            columns=axes or (say("plate.x"), say("plate.y")),
            low=(x[0], y[0]),
            high=(x[1], y[1]),
            step=step,
            folded=True,
        )


def _written(value: float) -> str:
    """As one would type it: no trailing zero, and no space between thousands."""
    plain = np.format_float_positional(value, trim="-")
    return plain.replace(".", number(0.5, ".1f")[1]).replace("-", number(-1)[0])


def _cells(
    name: str, start: Numbers, shape: tuple[int, int], low: Numbers, high: Numbers, step: float
) -> Cells:
    if is_live([start, low, high]):
        raise TypeError(f"the opening values and the bounds of {name} cannot depend on a control")
    opening = np.array(live(start).now, float)
    if opening.shape != shape:
        raise ValueError(f"{name} names {shape} rows and columns, but starts as {opening.shape}")
    if not 0 < opening.size <= MOST_CELLS:
        raise ValueError(f"{name} has {opening.size} cells; the limit is 1 to {MOST_CELLS}")
    if not (0 < step < np.inf and round(step, _FINEST) == step):
        raise ValueError(f"the step of {name} must be positive, with {_FINEST} decimals at most")
    ends = [live(end).now for end in (low, high)]
    if any(end.shape not in ((), shape[1:]) or not np.isfinite(end).all() for end in ends):
        raise ValueError(f"each bound of {name} is one finite number, or one for each column")
    bottom, top = (np.broadcast_to(end, shape[1]) for end in ends)

    def cell(i: int, j: int) -> Input:
        if not bottom[j] <= opening[i, j] <= top[j]:
            bounds = f"{bottom[j]:g} to {top[j]:g}"
            raise ValueError(f"{name}[{i}, {j}] starts at {opening[i, j]:g}, outside {bounds}")
        at, most, least = (_snapped(x, step) for x in (opening[i, j], top[j], bottom[j]))
        return Input(f"{name}-{i}-{j}", at, most, least, step, False, (name, i, j))

    return Cells(name, tuple(tuple(cell(i, j) for j in range(shape[1])) for i in range(shape[0])))


def _snapped(value: float, step: float) -> float:
    return round(float(step * round(value / step)), 10)
