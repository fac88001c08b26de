"""The states that a reader can reach, and functions precomputed over them."""

import itertools
import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from planches.plate.live import Live, State, Value, live

TABLE_LIMIT = 20_000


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


def inputs_of(*values: Value) -> list[Input]:
    """The inputs on which any of `values` depends, by name."""
    return sorted({i for value in values for i in live(value).inputs}, key=lambda i: i.name)


def count(inputs: Iterable[Input]) -> float:
    """How many states `inputs` have; infinitely many if one is continuous."""
    return math.prod(i.count if i.discrete else math.inf for i in inputs)


def states(inputs: list[Input], most: int) -> list[State]:
    """Every state if there are at most `most`; else the opening one, both ends and a sample."""
    if count(inputs) <= most:
        rows = [list(row) for row in itertools.product(*(range(i.count) for i in inputs))]
        return [{i.name: n for i, n in zip(inputs, row, strict=True)} for row in rows]
    draw = random.Random(0).randrange
    return [
        {i.name: i.start for i in inputs},
        {i.name: i.low for i in inputs},
        {i.name: i.high for i in inputs},
        *({i.name: i.nth(draw(i.count)) for i in inputs} for _ in range(most - 3)),
    ]


def tabulate(function: Callable[..., Any], *values: Value) -> Value:
    """`function(*values)` run now, in Python, for every state: the page looks the result up.

    The function receives plain arrays, and returns an array of one shape or a tuple of them.
    """
    args = [live(value) for value in values]
    inputs = inputs_of(*args)
    if count(inputs) > TABLE_LIMIT:
        raise ValueError(
            f"tabulate takes at most {TABLE_LIMIT} states, and no Point; "
            f"{', '.join(i.name for i in inputs)} have {count(inputs)}"
        )
    results = [function(*(a.at(s)[()] for a in args)) for s in states(inputs, TABLE_LIMIT)]
    index: Value = 0
    for i in inputs:
        index = index * i.count + Live("input", (), i, np.array(i.start))
    if isinstance(results[0], tuple):
        return tuple(live(list(column))[index] for column in zip(*results, strict=True))
    return live(results)[index]
