"""Controls. Each is a live value, and becomes native inputs in the page."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from planches.locale import number, say
from planches.plate.live import Live, live
from planches.plate.states import Input
from planches.plate.types import Entries, Names, Texts, Value
from planches.plate.values import text

_BUTTONS_FIT = 36  # characters of options that fit a phone's width as buttons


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
            ends = [round(float(step * round(end / step)), 10) for end in (at, high, low)]
            source = Input(f"{name}-{axis}", ends[0], ends[1], ends[2], step, discrete=False)
            parts.append(Live("input", (), source, np.array(source.start)))
        spec = f".{max(0, int(np.ceil(-np.log10(step))))}f"
        shown = text(say("plate.point", x=f"{{0:{spec}}}", y=f"{{1:{spec}}}"), *parts)
        width = sum(max(len(number(end, spec)) for end in ends) for ends in (x, y)) + 3
        if y[0] == y[1]:
            parts[1], shown = live(y[0]), text(f"{{:{spec}}}", parts[0])
            width = max(len(number(end, spec)) for end in x)
        super().__init__(name, label, live(parts), shown, kind="point", axes=axes, width=width)
