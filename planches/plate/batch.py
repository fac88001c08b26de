"""Live values in many states at once, along a first axis.

Most of a state's cost is Python's, per operation, so a thousand states cost little more than one.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from planches.plate.live import Live, State
from planches.plate.ops import ELEMENTWISE, LINEAR, ON_INTEGERS, Array, compute

_ENTRYWISE = ELEMENTWISE | ON_INTEGERS.keys() | {"cast", "int", "float32", "where"}
_ALONG_AN_AXIS = frozenset("sum max min argmax argsort cumsum cumprod".split())
_LARGE = 1_000  # entries: copying such an argument for each state costs more than a call
_MOST_ENTRIES = 4_000_000  # held at once by `over`


class Batch:
    """Some states. A value has a row for each distinct setting of its own inputs among them."""

    def __init__(self, states: Sequence[State]) -> None:
        self._states = states
        self._rows: dict[frozenset[Any], tuple[Array, Array]] = {}

    def _distinct(self, node: Live) -> tuple[Array, Array]:
        """A state for each row of `node`, and the row for each state."""
        if node.inputs not in self._rows:
            names = sorted(source.name for source in node.inputs)
            seen: dict[tuple[float, ...], int] = {}
            rows = [seen.setdefault(tuple([s[n] for n in names]), len(seen)) for s in self._states]
            self._rows[node.inputs] = np.unique(rows, return_index=True)[1], np.array(rows)
        return self._rows[node.inputs]

    def by_state(self, node: Live, rows: Array) -> Array:
        """The `rows` of `node`, as one for each state."""
        return rows.take(self._distinct(node)[1], axis=0)

    def rows(self, node: Live, args: list[Array]) -> Array:
        """The rows of `node`, from those of its arguments."""
        if not node.inputs:
            return node.now[None]
        firsts = self._distinct(node)[0]
        if not node.args:
            return np.array([node.option.read(self._states[i]) for i in firsts], node.dtype)
        places = [self._distinct(arg)[1][firsts] for arg in node.args]
        pairs = list(zip(args, places, strict=True))
        if all(len(a) in (1, len(firsts)) or a[0].size < _LARGE for a in args):
            aligned = [a if len(a) in (1, len(firsts)) else a[at] for a, at in pairs]
            if (together := _together(node, aligned, len(firsts))) is not None:
                return together
        each = ([a[at[row], ...] for a, at in pairs] for row in range(len(firsts)))
        return np.array([compute(node.op, given, node.option) for given in each])


def _together(node: Live, args: list[Array], count: int) -> Array | None:
    """A primitive on `count` rows in one call, if it can be. A lone row stands for all."""
    op, option, a, b = node.op, node.option, args[0], args[-1]
    shape = (count, *node.shape)
    if op in _ENTRYWISE:
        return compute(op, [_of_rank(arg, len(shape)) for arg in args], option)
    if op in LINEAR:
        return compute(op, [np.broadcast_to(arg, (count, *arg.shape[1:])) for arg in args], None)
    if op == "reshape":
        return a.reshape(shape)
    if op == "broadcast":
        return np.broadcast_to(_of_rank(a, len(shape)), shape)
    if op == "matmul":
        left, right = a[:, None] if a.ndim == 2 else a, b[..., None] if b.ndim == 2 else b
        rank = max(left.ndim, right.ndim)
        return compute(op, [_of_rank(left, rank), _of_rank(right, rank)], None).reshape(shape)
    if op not in _ALONG_AN_AXIS | {"concatenate", "take"} or option is None or a.ndim == 1:
        return None
    axis = option % (a.ndim - 1) + 1
    if op == "concatenate":
        return compute(op, [np.broadcast_to(arg, (count, *arg.shape[1:])) for arg in args], axis)
    if op != "take":
        return compute(op, args, axis)
    index = b.reshape(len(b), *[1] * (axis - 1), b[0].size, *[1] * (a.ndim - axis - 1))
    return np.take_along_axis(a, index, axis).reshape(shape)


def _of_rank(rows: Array, rank: int) -> Array:
    return rows.reshape(len(rows), *[1] * (rank - rows.ndim), *rows.shape[1:])


def over(value: Live, states: Sequence[State]) -> Iterator[Array]:
    """`value` in each of `states`, in order: as many at a time as memory allows."""
    nodes: dict[int, Live] = {}

    def visit(node: Live) -> None:
        if id(node) not in nodes:
            for arg in node.args:
                visit(arg)
            nodes[id(node)] = node

    visit(value)
    most = max(1, _MOST_ENTRIES // (1 + sum(node.size for node in nodes.values() if node.inputs)))
    for start in range(0, len(states), most):
        batch, known = Batch(states[start : start + most]), dict[int, Array]()
        for key, node in nodes.items():
            known[key] = batch.rows(node, [known[id(arg)] for arg in node.args])
        yield batch.by_state(value, known[id(value)])
