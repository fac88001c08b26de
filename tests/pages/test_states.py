"""On every plate, with the controls at their ends: nothing is blank, dead, lost or undefined."""

from collections import defaultdict

import numpy as np
import pytest
from plate_states import NAMES, load, marks, walk

from planches.plate import Axis, Check, Panel, Plate, Slider, Table, Toggle, live
from planches.plate.frame import WIDTH
from planches.plate.states import inputs_of

pytestmark = pytest.mark.slow


def moving(panel):
    return [layer for layer in panel.layers if inputs_of(*layer.columns.values())]


def off_panel(panel, layer, shown):
    """Whether a mark that is not clipped on purpose has an end outside the drawing."""
    if layer.style.get("clip") or "x" not in shown or "y" not in shown:
        return False
    ends = [(shown["x"], shown["y"]), (shown.get("x2", shown["x"]), shown.get("y2", shown["y"]))]
    x, y = (live(a).now for a in panel.pixels(*np.concatenate(ends, axis=1)))
    return bool(np.any((x < -1) | (x > WIDTH + 1) | (y < -1) | (y > panel.height + 1)))


def fingerprint(column):
    """Equal for columns that only differ by rounding errors."""
    return (column.round(6) + 0.0 if column.dtype.kind == "f" else column).tobytes()


def faults(plate):
    """Each kind of fault found, with a state that shows it."""
    found, pictures = {}, defaultdict(set)
    panels = [(panel, moving(panel)) for panel in plate.panels if isinstance(panel, Panel)]
    readouts = {k: live(v) for k, v in plate.values.items() if not isinstance(v, Check | Table)}
    owned = {c.name: {i.name for i in inputs_of(c)} for c in plate.controls}
    for state in walk(plate):
        known, picture = {}, []
        for n, (panel, layers) in enumerate(panels):
            drawn = [marks(layer, state, known) for layer in layers]
            picture.append(str(panel.title.at(state, known)))
            picture += [fingerprint(column) for shown in drawn for column in shown.values()]
            if drawn and not any(column.size for shown in drawn for column in shown.values()):
                found[f"panel {n} is blank"] = state
            if any(off_panel(panel, *pair) for pair in zip(layers, drawn, strict=True)):
                found[f"a mark is off panel {n}"] = state
        for key, readout in readouts.items():
            now = readout.at(state, known)
            if readout.inputs and now.dtype.kind == "f" and not np.isfinite(now).all():
                found[f"{key} is not a number"] = state
        for name, own in owned.items():
            others = tuple(item for item in state.items() if item[0] not in own)
            pictures[name, others].add(hash(tuple(picture)))
    dead = {f"{name} is dead": dict(at) for (name, at), seen in pictures.items() if len(seen) == 1}
    return found | dead


@pytest.mark.parametrize("name", NAMES)
def test_no_state_is_empty_or_false(name):
    assert faults(load(name)) == {}


def test_each_kind_of_fault_is_found():
    k, hide = Slider("k", "k", range(20), start=3), Toggle("hide", "hide")
    panel = Panel("", "", Axis(0, 10), Axis(0, 10))
    panel.rects(0, 0, 10, 10, "grey")
    panel.points(k, 5, opacity=1 - hide)
    assert faults(Plate([panel], [k, hide], {"ratio": np.where(k > 0, k, np.nan)})) == {
        "panel 0 is blank": {"hide": 1, "k": 19},
        "a mark is off panel 0": {"hide": 0, "k": 19},
        "ratio is not a number": {"hide": 1, "k": 0},
        "k is dead": {"hide": 1},
    }
