"""Gives wide panels their second drawing, by making their plate again with more room.

An author may compute with a panel's pixels in any way, so only their own code can lay it out anew.
"""

from collections.abc import Callable

import numpy as np

from planches.plate import Check, Panel, Plate, Table, live
from planches.plate.frame import ROOMY


def widen(plate: Plate, make: Callable[[], Plate]) -> None:
    """`plate` is what `make` gave. It is only called again if a panel is wide."""
    if not any(panel.wide for panel in _own(plate)):
        return
    token = ROOMY.set(True)
    try:
        again = make()
    finally:
        ROOMY.reset(token)
    first, second = _substance(plate), _substance(again)
    if changed := [key for key in first | second if first.get(key) != second.get(key)]:
        raise ValueError(
            f"a plate with a wide panel is made once for each width, and {changed[0]} changed: "
            "only its marks may depend on the width, and random numbers need a seed"
        )
    for panel, twin in zip(_own(plate), _own(again), strict=True):
        panel.twin = twin if panel.wide else None


def _own(plate: Plate) -> list[Panel]:
    """An Altair chart is laid out again from its spec alone."""
    return [panel for panel in plate.panels if isinstance(panel, Panel)]


def _substance(plate: Plate) -> dict[str, object]:
    """What both drawings share in the page, and must therefore agree on."""
    numbers = {f"the data '{key}'": value for key, value in plate.data.items()}
    for key, value in plate.values.items():
        if not isinstance(value, Check | Table):
            numbers[f"the value '{key}'"] = value
    return {
        "its list of panels": [panel.wide for panel in _own(plate)],
        "its list of controls": [control.inputs for control in plate.controls],
    } | {key: np.array2string(live(value).now, precision=6) for key, value in numbers.items()}
