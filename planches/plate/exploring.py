"""The controls of a map that can be explored. `static/js/map/` works them."""

import numpy as np

from planches.locale import say
from planches.plate.controls import Control, Discrete
from planches.plate.live import Live, live
from planches.plate.states import Input
from planches.plate.types import Names
from planches.plate.values import text

_CLOSEST = 1000  # hundredths of a doubling
_ACROSS = 1_000_000  # steps from the middle of the cloud to its edge


class Search(Discrete):
    """The index of one of `names`, however many, which the reader finds by typing."""

    def __init__(self, name: str, label: str, names: Names, start: int = 0) -> None:
        super().__init__(name, label, None, start, list(names), kind="search")


class Only(Discrete):
    """What stands for a choice that has one option: it has an input, and nothing to operate."""

    def __init__(self, name: str, label: str, option: str) -> None:
        super().__init__(name, label, None, 0, [option], kind="unseen")


class View(Control):
    """How far a map is enlarged, and around which point."""

    def __init__(self, name: str, label: str) -> None:
        sources = [Input(name, 0, _CLOSEST, discrete=False)]
        sources += [Input(f"{name}-{axis}", 0, _ACROSS, -_ACROSS, discrete=False) for axis in "xy"]
        parts: list[Live] = [Live("input", (), source, np.array(0.0)) for source in sources]
        shown = text(say("plate.zoom", factor="{:.1f}"), 2 ** (parts[0] / 100))
        super().__init__(name, label, live(parts), shown, kind="unseen")
