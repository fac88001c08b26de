"""Kinds of value beyond plain numbers: texts, pictures, two-route checks and tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import Formatter

import numpy as np

from planches.locale import number
from planches.plate.functions.casting import carried
from planches.plate.live import Live, apply, live
from planches.plate.types import Columns, Entries, Numbers

Palette = Sequence[tuple[int, int, int, int]]
GREYS: Palette = [(0, 0, 0, 255), (255, 255, 255, 255)]
# Red, clear, blue: clear in the middle, so that it suits both themes.
SIGNED: Palette = [
    (*((214, 69, 65) if level < 0 else (43, 116, 214)), abs(level) * 51) for level in range(-5, 6)
]


def text(template: str, *values: Entries) -> Live[np.str_]:
    """`template.format(*values)` with French numbers, entry by entry, and live if a value is."""
    pieces = [""]
    slots: list[int] = []
    for literal, slot, spec, conversion in Formatter().parse(template):
        pieces[-1] += literal
        if slot is None:
            continue
        if conversion or not (slot == "" or slot.isdecimal()):
            raise ValueError(f"a slot of '{template}' is not like {{}}, {{0}} or {{:.2f}}")
        if spec != "s":
            number(0, spec or "")  # Texts ignore a format, so they would let a wrong one through.
        pieces += [spec or "", ""]
        slots.append(int(slot) if slot else len(slots))
    if set(slots) != set(range(len(values))):
        raise ValueError(f"'{template}' has {len(set(slots))} slots for {len(values)} values")
    return apply("text", *carried(*(live(values[slot]) for slot in slots)), option=pieces)


def picture(levels: Numbers, palette: Palette = GREYS) -> Live[np.str_]:
    """For `Panel.images`: one picture per matrix of `levels`, from 0 to 1 along `palette`."""
    return apply("picture", levels, option=[list(stop) for stop in palette])


@dataclass(frozen=True)
class Check:
    """The largest gap between two routes to one result. Past `tolerance`, the build fails."""

    first: Numbers
    second: Numbers
    tolerance: float = 1e-10


@dataclass(frozen=True)
class Table:
    """A sortable table for the prose: columns by heading, with number formats by heading."""

    columns: Columns
    formats: Mapping[str, str] = field(default_factory=dict)
    caption: str = ""
