"""What a plate's module imports. Its `plate()` function returns a `Plate`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from planches.plate import functions as functions  # Importing it gives live values their numpy.
from planches.plate.axis import Axis
from planches.plate.controls import Choice, Control, Discrete, Point, Slider, Toggle
from planches.plate.labels import text_width
from planches.plate.live import Live, Value, fixed, live
from planches.plate.panel import Panel
from planches.plate.states import tabulate
from planches.plate.values import GREYS, SIGNED, Check, Table, picture, text
from planches.settings import SETTINGS, read_settings

__all__ = [
    "GREYS",
    "SIGNED",
    "Axis",
    "Check",
    "Choice",
    "Control",
    "Discrete",
    "Live",
    "Panel",
    "Plate",
    "Point",
    "Slider",
    "Table",
    "Toggle",
    "Value",
    "data_file",
    "fixed",
    "live",
    "picture",
    "tabulate",
    "text",
    "text_width",
]


@dataclass(frozen=True)
class Plate:
    """Panels and their controls, `values` for the prose, and `data` for readers to download."""

    panels: Sequence[Panel] = ()
    controls: Sequence[Control] = ()
    values: Mapping[str, Value] = field(default_factory=dict)
    data: Mapping[str, Value] = field(default_factory=dict)


def data_file(name: str) -> Path:
    """The file that `content/site.toml` gives for `name` under `[data]`."""
    return Path("content") / read_settings(Path(SETTINGS).read_bytes()).file(name)
