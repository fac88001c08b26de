"""The marks of a panel. Any `Numbers` or `Texts` may be live."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Unpack, get_args

import numpy as np

from planches.errors import unknown
from planches.plate.frame import Frame, Layer, columns_of
from planches.plate.labels import FONT_SIZE, place
from planches.plate.live import is_live, live
from planches.plate.reach import possible
from planches.plate.states import tabulate
from planches.plate.types import (
    Aligns,
    Entries,
    LabelOptions,
    Numbers,
    RectOptions,
    Shape,
    Shapes,
    StrokeOptions,
    Texts,
    Value,
)
from planches.plate.values import text

_ARROWHEAD = "M0,0L-2.2,0.85L-1.7,0L-2.2,-0.85Z"
_SHAPES = get_args(Shape)
_POSITIONS = ("x", "y", "x2", "y2")


class Panel(Frame):
    """One drawing, with a French `title` and a `description` for those who cannot see it.

    Marks are drawn in the order of the calls. Colours are names from `static/css/colours.css`.
    A mark with a NaN coordinate is not drawn.
    """

    def _add(self, mark: str, style: dict[str, Any], **channels: Entries | None) -> None:
        given = {name: value for name, value in channels.items() if value is not None}
        for name in {"fill", "stroke"} & given.keys():
            self.colours |= set(map(str, possible(given[name], or_sample=True)))
            given[name] = text("var(--{})", given[name])
        columns = columns_of(given)
        for name, column in list(columns.items()):
            if name not in (*_POSITIONS, "url") and column.ndim == 0 and not column.inputs:
                style[name] = columns.pop(name).now.item()
        if all(column.size for column in columns.values()):
            self.layers.append(Layer(mark, columns, style))

    def points(
        self,
        x: Numbers,
        y: Numbers,
        color: Texts = "ink",
        *,
        radius: Numbers = 3.5,
        opacity: Numbers = 1,
        hollow: bool = False,
        shape: Shapes = "circle",
        dash: Sequence[float] = (),
        clip: bool = False,
    ) -> None:
        """Dots; `shape` is circle, square, diamond, triangle or cross."""
        if odd := set(map(str, possible(shape))) - set(_SHAPES):
            raise ValueError(unknown("shape", min(odd), _SHAPES))
        paint = {"stroke": color, "strokeWidth": 1.5} if hollow else {"fill": color}
        style = {"filled": not hollow, "clip": clip} | _dashed(dash)
        size = (2 * live(radius)) ** 2
        self._add("point", style, x=x, y=y, size=size, opacity=opacity, shape=shape, **paint)

    def line(
        self,
        x: Numbers,
        y: Numbers,
        color: Texts = "ink",
        *,
        width: Numbers = 1.8,
        opacity: Numbers = 1,
        dash: Sequence[float] = (),
        clip: bool = True,
    ) -> None:
        """A curve through the points, in order; with matrices, one curve per row."""
        style = {"clip": clip, "strokeJoin": "round"} | _dashed(dash)
        self._add("line", style, **_paths(x, y), stroke=color, strokeWidth=width, opacity=opacity)

    def polygon(
        self, x: Numbers, y: Numbers, color: Texts = "ink", *, opacity: Numbers = 0.15
    ) -> None:
        """A filled shape; with matrices, one per row."""
        style = {"clip": True, "interpolate": "linear-closed", "strokeWidth": 0}
        self._add("line", style, **_paths(x, y), fill=color, stroke=color, opacity=opacity)

    def segments(
        self,
        x: Numbers,
        y: Numbers,
        x2: Numbers,
        y2: Numbers,
        color: Texts = "ink",
        *,
        width: Numbers = 1.2,
        opacity: Numbers = 1,
        dash: Sequence[float] = (),
        clip: bool = False,
    ) -> None:
        """Straight lines from (x, y) to (x2, y2)."""
        ends = {"x": x, "y": y, "x2": x2, "y2": y2}
        style = {"clip": clip} | _dashed(dash)
        self._add("rule", style, **ends, stroke=color, strokeWidth=width, opacity=opacity)

    def hline(self, y: Numbers, color: Texts = "muted", **style: Unpack[StrokeOptions]) -> None:
        """A line across the panel; takes the options of `segments`."""
        style.setdefault("width", 0.8)
        self.segments(self.x.low, y, self.x.high, y, color, **style)

    def vline(self, x: Numbers, color: Texts = "muted", **style: Unpack[StrokeOptions]) -> None:
        """A line down the panel; takes the options of `segments`."""
        style.setdefault("width", 0.8)
        self.segments(x, self.y.low, x, self.y.high, color, **style)

    def arrows(
        self,
        x: Numbers,
        y: Numbers,
        x2: Numbers,
        y2: Numbers,
        color: Texts = "ink",
        *,
        width: Numbers = 1.6,
        opacity: Numbers = 1,
    ) -> None:
        """Arrows from (x, y) whose tips land exactly on (x2, y2)."""
        x, y, x2, y2 = map(live, (x, y, x2, y2))
        (left, top), (right, bottom) = self.pixels(x, y), self.pixels(x2, y2)
        length = np.hypot(right - left, bottom - top)
        head = np.minimum(2.6 + live(width), length / 2.2)
        shaft = 1 - 1.6 * head / np.maximum(length, 1e-9)
        ends = x + (x2 - x) * shaft, y + (y2 - y) * shaft
        self.segments(x, y, *ends, color, width=width, opacity=opacity)
        angle = np.degrees(np.arctan2(bottom - top, right - left))
        style = {"filled": True, "shape": _ARROWHEAD}
        size = 4 * head**2
        self._add("point", style, x=x2, y=y2, angle=angle, size=size, fill=color, opacity=opacity)

    def rects(
        self,
        x: Numbers,
        y: Numbers,
        x2: Numbers,
        y2: Numbers,
        color: Texts = "ink",
        *,
        opacity: Numbers = 1,
        outline: float = 0,
        dash: Sequence[float] = (),
        clip: bool = False,
    ) -> None:
        """Rectangles between two corners: filled, or only outlined `outline` pixels wide."""
        paint = {"stroke": color, "strokeWidth": outline} if outline else {"fill": color}
        style = {"filled": not outline, "clip": clip} | _dashed(dash)
        self._add("rect", style, x=x, y=y, x2=x2, y2=y2, opacity=opacity, **paint)

    def bars(
        self,
        x: Numbers,
        height: Numbers,
        color: Texts = "ink",
        *,
        width: float = 0.7,
        **style: Unpack[RectOptions],
    ) -> None:
        """Bars from zero (from the bottom on a log axis); takes the options of `rects`."""
        base = self.y.low if self.y.log else 0
        self.rects(live(x) - width / 2, base, live(x) + width / 2, height, color, **style)

    def text(
        self,
        x: Numbers,
        y: Numbers,
        words: Entries,
        color: Texts = "ink",
        *,
        align: Aligns = "center",
        dx: Numbers | None = None,
        dy: Numbers | None = None,
        angle: Numbers | None = None,
        size: float = FONT_SIZE,
        bold: Numbers = False,
        halo: bool = False,
        opacity: Numbers = 1,
    ) -> None:
        """Words centred on y, moved by (dx, dy) pixels; `halo` clears lines from behind them."""
        if size < FONT_SIZE:
            raise ValueError(f"text under {FONT_SIZE} px cannot be read on a phone; got {size}")
        style = {"fontSize": size, "baseline": "middle"}
        style |= {"stroke": "var(--paper)", "strokeWidth": 3} if halo else {}
        place = {"x": x, "y": y, "dx": dx, "dy": dy, "angle": angle, "align": align}
        weight = None if bold is False else np.where(live(bold), 700, 400)
        said = text("{}", words)
        self._add("text", style, **place, text=said, fill=color, fontWeight=weight, opacity=opacity)

    def labels(
        self,
        x: Numbers,
        y: Numbers,
        names: Texts,
        color: Texts = "ink",
        *,
        avoid: tuple[Numbers, Numbers] = ((), ()),
        outward: bool = False,
        **style: Unpack[LabelOptions],
    ) -> None:
        """Names set beside their points, first come first served; one with no room is left out.

        `avoid` gives more points (x, y) to keep clear. `outward` prefers the side away from (0, 0),
        as suits the tips of arrows. Takes the options of `text`.
        """
        corner = np.array([self.left if self.y.marks()[0] else 0, self.top])  # clear of the ticks
        points = live(self.pixels(x, y)).T - corner
        obstacles = live(self.pixels(*avoid)).T - corner
        room = self.width - corner[0], self.inner_height
        origin = live(self.pixels(0, 0)).now - corner if outward else None
        spots = tabulate(partial(place, size=room, origin=origin), points, names, obstacles)
        dx, dy, far = spots.T
        if is_live(far) or (far.now == 1).any():
            # Leader lines run under the halo of their label.
            step_x = (self.x.high - self.x.low) / self.inner_width
            step_y = (self.y.low - self.y.high) / self.inner_height
            start, ends = (
                np.where(far == 1, live(x), np.nan),
                (live(x) + dx * step_x, live(y) + dy * step_y),
            )
            opacity = 0.75 * live(style.get("opacity", 1))
            if not (self.x.log or self.y.log):
                self.segments(start, y, *ends, color, width=0.7, opacity=opacity)
        style.setdefault("halo", True)
        self.text(live(x) + 0 * far, y, names, color, dx=dx, dy=dy, **style)

    def images(self, x: Numbers, y: Numbers, x2: Numbers, y2: Numbers, pictures: Texts) -> None:
        """The results of `picture`, each between two fixed corners, under every other mark."""
        if is_live([x, x2]) or is_live([y, y2]):
            raise ValueError("a picture may change with a control, but its corners may not")
        self._add("image", {"smooth": False, "aspect": False}, x=x, y=y, x2=x2, y2=y2, url=pictures)
        self.layers.insert(0, self.layers.pop())


def _dashed(dash: Sequence[float]) -> dict[str, Any]:
    return {"strokeDash": list(dash)} if dash else {}


def _paths(x: Numbers, y: Numbers) -> dict[str, Value]:
    """Rows laid end to end, with a NaN between two, which lifts the pen."""
    ends: dict[str, Value] = {"x": live(x), "y": live(y)}
    shape = np.broadcast_shapes(*(end.shape for end in ends.values()))
    if len(shape) < 2:
        return ends
    gap = np.full((shape[0], 1), np.nan)
    return {k: np.concatenate([np.broadcast_to(v, shape), gap], axis=1) for k, v in ends.items()}
