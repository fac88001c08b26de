"""The course's plates as Python objects, and what they draw in a state. No browser."""

import itertools
import re
from contextlib import chdir
from functools import cache
from pathlib import Path

import numpy as np

from planches import loader
from planches.plate import live
from planches.plate.states import inputs_of, trials
from planches.site.build import Site

ROOT = Path(__file__).parents[1]
FEW = 6  # a control with no more positions than this is tried in each
NAMES = sorted(
    {
        name
        for page in (ROOT / "content").glob("*.md")
        for name in re.findall(r"^/// planche \| ([\w-]+)", page.read_text("utf-8"), re.MULTILINE)
    }
)


@cache
def load(name):
    with chdir(ROOT):
        return loader.bundled(loader.module_of(Site(ROOT, None).modules()[name])).plate()


def stops(source):
    """An input's two ends, its middle and its opening value."""
    if source.count <= FEW:
        return [source.nth(n) for n in range(source.count)]
    return sorted({source.start, *map(source.nth, (0, source.count // 2, source.count - 1))})


def walk(plate):
    """Every combination of the inputs' stops; a grid has too many, so some of its trials."""
    inputs = inputs_of(*plate.controls)
    if any(source.cell for source in inputs):
        return trials(inputs, 20)[::3]
    names = [source.name for source in inputs]
    return [dict(zip(names, row, strict=True)) for row in itertools.product(*map(stops, inputs))]


def value(plate, key, **state):
    return live(plate.values[key]).at(state)[()]


def marks(layer, state, known=None):
    """A layer's columns in `state`, for the marks that can be seen."""
    columns = {
        key: np.broadcast_to(column.at(state, known), layer.rows)
        for key, column in layer.columns.items()
    }
    given = layer.style | columns
    seen = np.ones(layer.rows, dtype=bool) & (given.get("opacity", 1) > 0.03)
    seen &= given.get("text") != ""
    for key in columns.keys() & {"x", "y", "x2", "y2"}:
        seen &= np.isfinite(columns[key])
    return {key: column[seen] for key, column in columns.items()}


def words(panel, **state):
    """All that is written on a panel, axes apart."""
    found = []
    for layer in panel.layers:
        if layer.mark == "text":
            shown = marks(layer, state)
            found += np.broadcast_to(
                shown.get("text", layer.style.get("text")), len(shown["x"])
            ).tolist()
    return found


def read(written):
    """The number that a reader sees in French digits."""
    return float(written.replace("−", "-").replace(",", "."))
