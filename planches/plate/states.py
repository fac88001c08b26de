"""The states that a reader can reach, and functions precomputed over them."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from planches.plate.live import Live, State, is_live, live
from planches.plate.types import Entries, Value

TABLE_LIMIT = 20_000
_MOST_ON_EDGES = 2_000
_MOST_COPIES = 150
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
    cell: tuple[str, int, int] | None = None  # in a grid: its name, the row and the column

    @property
    def parts(self) -> tuple["Input", ...]:
        return (self,)

    def read(self, state: State) -> float:
        return state.get(self.name, self.start)

    def nearest(self, value: float) -> float:
        """The value that this input holds when it is given `value`."""
        return self.nth(min(max(round((value - self.low) / self.step), 0), self.count - 1))

    @property
    def count(self) -> int:
        return round((self.high - self.low) / self.step) + 1

    def nth(self, n: int) -> float:
        return n if self.discrete else round(self.low + n * self.step, 10)


@dataclass(frozen=True)
class Cells:
    """The inputs of a grid, by row. They make one node of the graph, however many they are."""

    name: str
    rows: tuple[tuple[Input, ...], ...]

    @property
    def parts(self) -> tuple[Input, ...]:
        return tuple(itertools.chain(*self.rows))

    @property
    def low(self) -> Value:
        return np.array([i.low for i in self.rows[0]])

    @property
    def high(self) -> Value:
        return np.array([i.high for i in self.rows[0]])

    def read(self, state: State) -> list[list[float]]:
        return [[i.read(state) for i in row] for row in self.rows]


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
    edges, where it has a zero coordinate, and a grid's `_edits`.
    """
    if math.prod(i.count for i in inputs) <= most:
        return _grid({i: [i.nth(n) for n in range(i.count)] for i in inputs}, most)
    ends = {i: sorted({i.low, i.high} | ({0} if i.low < 0 < i.high else set())) for i in inputs}
    found = [*states(inputs, most), *_grid(ends, most)]
    if edits := list(_edits([i for i in inputs if i.cell])):
        opening = {i.name: i.start for i in inputs}
        others_at = itertools.cycle(states([i for i in inputs if not i.cell], most))
        found += [{**opening, **next(others_at), **edit} for edit in edits]
    sliding = [i for i in inputs if not (i.discrete or i.cell)]
    for i in sliding:
        steps = [i.nth(n) for n in range(0, i.count, math.ceil(i.count / _MOST_ON_EDGES))]
        others = {j: range(j.count) for j in inputs if j.discrete}
        # Enough for every step of a lone Point's three lines each way.
        found += _grid(ends | others | {i: steps}, 6 * max(len(steps), 400) // len(sliding))
    corners = {i: range(i.count) if i.discrete else ends[i] for i in inputs}
    return found + (_grid(corners, _MOST_ON_EDGES) if sliding else [])


def _edits(cells: list[Input]) -> Iterator[State]:
    """What readers do to a grid, and chance never does: a cell, a row or a column at an end, and
    a line copied onto another, exactly or but for one step."""
    lines: dict[tuple[str, int], dict[int, list[Input]]] = {}
    for place, i in sorted((i.cell, i) for i in cells if i.cell):
        for axis in (0, 1):
            lines.setdefault((place[0], axis), {}).setdefault(place[1:][axis], []).append(i)
    yield from ({i.name: end} for i in cells for end in (i.low, i.high))
    for parallel in lines.values():
        for line in parallel.values():
            yield from ({i.name: i.low for i in line}, {i.name: i.high for i in line})
        pairs = list(itertools.permutations(parallel.values(), 2))
        for source, line in random.Random(0).sample(pairs, min(len(pairs), _MOST_COPIES)):
            copy = {i.name: i.nearest(j.start) for i, j in zip(line, source, strict=True)}
            first, at = line[0], copy[line[0].name]
            nudged = first.nearest(at + (first.step if at < first.high else -first.step))
            yield from (copy, copy | {first.name: nudged})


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
            f"tabulate takes at most {TABLE_LIMIT} states, and no Point or Grid; "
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
