"""Bakes a plate's values, and runs its two-route checks in every state."""

from typing import Any

import numpy as np

from planches.baked import BakedValue
from planches.draw.graph import plain
from planches.locale import number
from planches.plate import Check, Control, Entries, Live, Table, live, tabulate
from planches.plate.batch import over
from planches.plate.ops import Array
from planches.plate.states import count, described, inputs_of, trials

_ALL_STATES = 600  # Up to this many states, all are tried and a check's gaps are looked up.


def resolve(name: str, value: Entries | Check) -> Live:
    """`value` as an array; for a `Check`, its gap, once that has passed."""
    if not isinstance(value, Check):
        return value if isinstance(value, Control) else live(value).current()
    first, second = (live(route).astype(float) for route in (value.first, value.second))
    gap = live(np.max(np.abs(first - second)))
    inputs = inputs_of(gap)

    def verified(measured: float, where: Any = "") -> float:
        if not measured <= value.tolerance:
            raise ValueError(
                f"the two routes of '{name}' differ by {measured:.1e}{where}, "
                f"more than {value.tolerance:.0e}"
            )
        return float(f"{measured:.1e}")

    if count(inputs) <= _ALL_STATES:
        return live(tabulate(verified, gap))
    tried = trials(inputs, _ALL_STATES // 4)
    gaps = np.concatenate(list(over(gap, tried)))
    for place in np.flatnonzero(~(gaps <= value.tolerance)):
        verified(gaps[place], described(tried[place]))
    return gap


def bake_value(value: Live, given: Entries | Check | Table) -> BakedValue:
    """`value` is what `resolve` made of `given`."""
    baked: BakedValue = {
        "now": _shown(value.now),
        "live": bool(value.inputs),
        "format": "",
    }
    if isinstance(given, Check):
        # A gap that passed may have been rounded up.
        baked["tolerance"] = max(given.tolerance, float(f"{given.tolerance:.1e}"))
        baked["format"] = ".1e"
    if value.now.dtype == bool:
        baked["holds"] = all(
            part.all() for part in over(value, trials(inputs_of(value), _ALL_STATES))
        )
    return baked


def _shown(array: Array) -> Any:
    """As `plain`, with the infinities written out: they are not missing values."""
    if array.dtype.kind != "f" or not np.isinf(array).any():
        return plain(array)
    entries = np.array(plain(array), dtype=object)
    for infinity in (np.inf, -np.inf):
        entries[array == infinity] = number(infinity)
    return entries.tolist()


def bake_table(table: Table) -> BakedValue:
    columns = {heading: live(column) for heading, column in table.columns.items()}
    if any(c.inputs or c.ndim != 1 for c in columns.values()):
        raise ValueError("the columns of a Table are lists that depend on no control")
    if len({len(column) for column in columns.values()}) > 1:
        raise ValueError("the columns of a Table must have one length")
    now = {
        "caption": table.caption,
        "headings": list(columns),
        "formats": [table.formats.get(heading) for heading in columns],
        "columns": [plain(column.now) for column in columns.values()],
    }
    return {"now": now, "live": False, "format": "", "table": True}
