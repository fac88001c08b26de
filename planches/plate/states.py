"""The states that a reader can reach, and functions precomputed over them."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from planches.plate.live import Live, State, is_live, live
from planches.plate.types import Entries, Value

TABLE_LIMIT = 20_000
_MOST_ON_EDGES = 2_000
_Result = float | str | np.generic | Value | list[Any]


@dataclass(frozen=True)
class Input:
    """One native input. A discrete one holds an index, from 0 to `high`."""

    name: str
    start: float
    high: float
    low: float = 0
    step: float = 1
    discrete: bool = True

    @property
    def count(self) -> int:
        return round((self.high - self.low) / self.step) + 1

    def nth(self, n: int) -> float:
        return n if self.discrete else round(self.low + n * self.step, 10)


def inputs_of(*values: Entries) -> list[Input]:
    """The inputs on which any of `values` depends, by name."""
    return sorted({i for value in values for i in live(value).inputs}, key=lambda i: i.name)


def count(inputs: Iterable[Input]) -> float:
    """How many states `inputs` have; infinitely many if one is continuous."""
    return math.prod(i.count if i.discrete else math.inf for i in inputs)


def states(inputs: list[Input], most: int) -> list[State]:
    """Every state if there are at most `most`; else the opening one, both ends and a sample."""
    if count(inputs) <= most:
        return _grid({i: range(i.count) for i in inputs}, most)
    at_random = random.Random(0).randrange
    return [
        {i.name: i.start for i in inputs},
        {i.name: i.low for i in inputs},
        {i.name: i.high for i in inputs},
        *({i.name: i.nth(at_random(i.count)) for i in inputs} for _ in range(most - 3)),
    ]


def listable(value: Live, most: int) -> bool:
    """Whether `states` gives all that `value` goes through, in `most` states or fewer."""
    return not value.glides and count(value.inputs) <= most


def trials(inputs: list[Input], most: int) -> list[State]:
    """States in which to try a claim: all if there are at most `most`.

    Otherwise a sample of `most`, and the places where claims tend to fail: the corners, a Point's
    edges, and where it has a zero coordinate.
    """
    if math.prod(i.count for i in inputs) <= most:
        return _grid({i: [i.nth(n) for n in range(i.count)] for i in inputs}, most)
    ends = {i: sorted({i.low, i.high} | ({0} if i.low < 0 < i.high else set())) for i in inputs}
    found = [*states(inputs, most), *_grid(ends, most)]
    sliding = [i for i in inputs if not i.discrete]
    for i in sliding:
        steps = [i.nth(n) for n in range(0, i.count, math.ceil(i.count / _MOST_ON_EDGES))]
        others = {j: range(j.count) for j in inputs if j.discrete}
        # Enough for every step of a lone Point's three lines each way.
        found += _grid(ends | others | {i: steps}, 6 * max(len(steps), 400) // len(sliding))
    corners = {i: range(i.count) if i.discrete else ends[i] for i in inputs}
    return found + (_grid(corners, _MOST_ON_EDGES) if sliding else [])


def _grid(values: Mapping[Input, Sequence[float]], most: int) -> list[State]:
    """Every combination of `values`, or a sample of `most`."""
    rows: Iterable[Sequence[float]] = itertools.product(*values.values())
    if math.prod(map(len, values.values())) > most:
        at_random = random.Random(0).choice
        rows = ([at_random(options) for options in values.values()] for _ in range(most))
    return [{i.name: value for i, value in zip(values, row, strict=True)} for row in rows]


def described(state: State) -> str:
    """The end of an error message: where it happens."""
    places = (f"{k} at {v:g}" if "-" in k else f"{k} in position {v:g}" for k, v in state.items())
    return f" with {', '.join(places)}" if state else ""


@overload
def tabulate(function: Callable[..., _Result], *values: Entries) -> Live: ...
@overload
def tabulate(
    function: Callable[..., tuple[Entries, ...]], *values: Entries
) -> tuple[Live, ...]: ...
def tabulate(function: Callable[..., Any], *values: Entries) -> Live | tuple[Live, ...]:
    """`function(*values)` run now, in Python, for every state: the page looks the result up.

    The function receives plain arrays, and returns an array of one shape or a tuple of them.
    """
    args = [live(value).current() for value in values]
    inputs = inputs_of(*args)
    if count(inputs) > TABLE_LIMIT:
        raise ValueError(
            f"tabulate takes at most {TABLE_LIMIT} states, and no Point; "
            f"{', '.join(i.name for i in inputs)} have {count(inputs)}"
        )
    # The function may write into what it is given, and into what it returned before.
    results = [
        _kept(function(*(a.at(state).copy()[()] for a in args)))
        for state in states(inputs, TABLE_LIMIT)
    ]
    index: Any = 0
    for i in inputs:
        index = index * i.count + Live("input", (), i, np.array(i.start))
    if isinstance(results[0], tuple):
        return tuple(live(live(list(column))[index]) for column in zip(*results, strict=True))
    return live(live(results)[index])


def _kept(result: Any) -> Any:
    if isinstance(result, tuple):
        return tuple(map(_kept, result))
    return result if is_live(result) else np.array(result)
