"""What a live value can be in the states that a reader can reach, gliding included.

Where numpy would raise or overflow in some state, the page would go on silently. So such
operations are only recorded once they are proved safe: by bounds, or by trying every state.
"""

from typing import Any

import numpy as np

from planches.plate.batch import over
from planches.plate.bounds import Bounds, propagate
from planches.plate.live import Live, State, live
from planches.plate.ops import STRUCTURAL
from planches.plate.states import TABLE_LIMIT, described, inputs_of, listable, states, trials
from planches.plate.types import Entries, Value

_CLIP = "np.clip(np.nan_to_num(value), low, high)"
_SAMPLE = 600
_ROUNDING = ("floor", "ceil", "trunc", "rint", "sign", "floor_divide")
_KEEP_WHOLE = STRUCTURAL | set(
    "add subtract multiply remainder negative absolute minimum maximum where sum max min".split()
)


def require(value: Value, low: float, high: float, rule: str, advice: str = _CLIP) -> None:
    """Raise unless every entry of `value` stays from `low` to `high`, as `rule` says in words."""

    def within(found: Bounds) -> bool:
        return bool(((found.low >= low) & (found.high <= high) & ~found.nan).all())

    node = live(value)
    if within(_bounds(node)) or within(_tight(node, {})):
        return
    inputs = inputs_of(node)
    for state in trials(inputs, TABLE_LIMIT if listable(node, TABLE_LIMIT) else 100):
        entries = node.at(state).ravel()
        if len(wrong := entries[~((entries >= low) & (entries <= high))]):
            raise ValueError(f"{rule}, but reaches {wrong[0]:g}{described(state)}: use {advice}")
    names = ", ".join(i.name for i in inputs)
    raise ValueError(f"{rule}, which is not sure wherever {names} may move or glide: use {advice}")


def _bounds(node: Live) -> Bounds:
    if node.bounds is None:
        if node.inputs:
            node.bounds = propagate(node, [_bounds(arg) for arg in _numeric(node)])
        else:
            node.bounds = Bounds.of(node.now[None])
    found: Bounds = node.bounds
    return found


def _tight(node: Live, done: dict[int, Bounds]) -> Bounds:
    """Slower and narrower than `_bounds`: exact for each part whose states can be listed."""
    if id(node) not in done:
        if listable(node, TABLE_LIMIT):
            low, high, nan = np.inf, -np.inf, False
            for state in states(inputs_of(node), TABLE_LIMIT):
                now = node.at(state).astype(float)
                low, high, nan = np.fmin(low, now), np.fmax(high, now), nan | np.isnan(now)
            found = Bounds(np.minimum(low, high), np.maximum(low, high), np.asarray(nan))
        else:
            found = propagate(node, [_tight(arg, done) for arg in _numeric(node)])
        done[id(node)] = node.bounds = found
    return done[id(node)]


def _numeric(node: Live) -> tuple[Live, ...]:
    return () if node.dtype == bool else node.args


def is_whole(node: Live) -> bool:
    """Whether `node` is sure to have no fractional part."""
    if node.dtype.kind != "f" or node.op in _ROUNDING:
        return True
    if node.op in _KEEP_WHOLE and all(map(is_whole, node.args)):
        return True
    return listable(node, TABLE_LIMIT) and all(x.is_integer() for x in possible(node))


def possible(value: Entries, *, or_sample: bool = False) -> set[Any]:
    """Every entry that `value` can hold, and perhaps more if its states cannot be listed.

    Entries computed from such states are unknown. With `or_sample`, a claim's trials stand in.
    """
    node = live(value)
    if listable(node, TABLE_LIMIT):
        return _entries(node, states(inputs_of(node), TABLE_LIMIT))
    if node.op not in STRUCTURAL | {"where"}:
        if or_sample:
            return _entries(node, trials(inputs_of(node), _SAMPLE))
        raise ValueError("what this value may hold cannot be listed: choose it with np.where")
    sources = {"where": node.args[1:], "take": node.args[:1]}.get(node.op, node.args)
    return set().union(*(possible(source, or_sample=or_sample) for source in sources))


def _entries(node: Live, tried: list[State]) -> set[Any]:
    return set().union(*(part.ravel().tolist() for part in over(node, tried)))
