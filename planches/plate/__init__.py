"""What a plate's module imports. Its `plate()` function returns a `Plate`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from planches.plate import functions as functions  # Importing it gives live values their numpy.
from planches.plate.altair.panel import ChartPanel
from planches.plate.axis import Axis
from planches.plate.controls import Choice, Control, Discrete, Grid, Point, Points, Slider, Toggle
from planches.plate.frame import panel_width
from planches.plate.labels import text_width
from planches.plate.live import Live, fixed, live
from planches.plate.panel import Panel
from planches.plate.states import tabulate
from planches.plate.types import (
    Aligns,
    Columns,
    Entries,
    FrameOptions,
    LabelOptions,
    Names,
    Numbers,
    PanelOptions,
    RectOptions,
    Shape,
    Shapes,
    StrokeOptions,
    TextOptions,
    Texts,
    Value,
)
from planches.plate.values import GREYS, SIGNED, Check, Table, picture, text
from planches.settings import SETTINGS, read_settings

if TYPE_CHECKING:
    from altair import TopLevelMixin

__all__ = [
    "GREYS",
    "SIGNED",
    "Aligns",
    "Axis",
    "ChartPanel",
    "Check",
    "Choice",
    "Columns",
    "Control",
    "Discrete",
    "Entries",
    "FrameOptions",
    "Grid",
    "LabelOptions",
    "Live",
    "Names",
    "Numbers",
    "Panel",
    "PanelOptions",
    "Plate",
    "Point",
    "Points",
    "RectOptions",
    "Shape",
    "Shapes",
    "Slider",
    "StrokeOptions",
    "Table",
    "TextOptions",
    "Texts",
    "Toggle",
    "Value",
    "data_file",
    "fixed",
    "live",
    "panel_width",
    "picture",
    "tabulate",
    "text",
    "text_width",
]


@dataclass(frozen=True)
class Plate:
    """Panels and their controls, `values` for the prose, and `data` for readers to download.

    Its CSV and JSON files repeat `note`, which says what they lack.
    """

    panels: Sequence["Panel | ChartPanel | TopLevelMixin"] = ()
    controls: Sequence[Control] = ()
    values: Mapping[str, Entries | Check | Table] = field(default_factory=dict)
    data: Mapping[str, Entries] = field(default_factory=dict)
    note: str = ""

    def __post_init__(self) -> None:
        # Done here, so that a chart's faults are reported at the author's line.
        panels = [p if isinstance(p, Panel | ChartPanel) else ChartPanel(p) for p in self.panels]
        object.__setattr__(self, "panels", panels)


def data_file(name: str) -> Path:
    """The file that `content/site.toml` gives for `name` under `[data]`."""
    return Path("content") / read_settings(Path(SETTINGS).read_bytes()).file(name)
