"""The types of what authors give to the plate API.

Type checkers see a live value as a numpy array (see `live.py`), so "array" means live or not.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

_T = TypeVar("_T")
# Not recursive: a text is a sequence of texts, so it would pass for a nested list of anything.
_Nested: TypeAlias = _T | Sequence[_T | Sequence[_T | Sequence[_T]]]
_Number: TypeAlias = float | np.number[Any] | np.bool | NDArray[np.number[Any] | np.bool]
_Text: TypeAlias = str | NDArray[np.str_]

Value: TypeAlias = NDArray[Any]
"""An array, live or not: what to compute with."""
Numbers: TypeAlias = _Nested[_Number]
"""A number or a truth value, an array of them, or lists of these."""
Texts: TypeAlias = _Nested[_Text]
"""A text, an array of them, or lists of these. Colours are texts."""
Entries: TypeAlias = _Nested[_Number | _Text]
"""`Numbers` or `Texts`."""
Names: TypeAlias = Sequence[str] | NDArray[np.str_]
"""A list or an array of texts."""
Columns: TypeAlias = Mapping[str, Entries]
"""A table, by heading."""

Shape: TypeAlias = Literal["circle", "square", "diamond", "triangle", "cross"]
Align: TypeAlias = Literal["left", "center", "right"]
Shapes: TypeAlias = _Nested[Shape | NDArray[np.str_]]
Aligns: TypeAlias = _Nested[Align | NDArray[np.str_]]


class FrameOptions(TypedDict, total=False):
    """The options of `Panel` that remain once its height is settled."""

    wide: bool
    left: int
    right: int
    top: int
    bottom: int
    table: Columns


class PanelOptions(FrameOptions, total=False):
    """The options of `Panel`."""

    height: int
    equal: bool


class StrokeOptions(TypedDict, total=False):
    """The options of `Panel.line` and `Panel.segments`."""

    width: Numbers
    opacity: Numbers
    dash: Sequence[float]
    clip: bool


class RectOptions(TypedDict, total=False):
    """The options of `Panel.rects`."""

    opacity: Numbers
    outline: float
    dash: Sequence[float]
    clip: bool


class LabelOptions(TypedDict, total=False):
    """The options of `Panel.text` that `Panel.labels` leaves to its caller."""

    align: Aligns
    angle: Numbers | None
    size: float
    bold: Numbers
    halo: bool
    opacity: Numbers


class TextOptions(LabelOptions, total=False):
    """The options of `Panel.text`."""

    dx: Numbers | None
    dy: Numbers | None
