"""Writes live values as a list of nodes for `static/js/values/graph.js`, as briefly as is safe."""

import json
import math
from typing import Any

import numpy as np

from planches.draw.digits import DRAWN, EXACT, LOOKED_UP, TABLED, Nodes, constants, shortened
from planches.plate.live import Live, live
from planches.plate.ops import Array
from planches.plate.packing import pack, packable
from planches.plate.types import Entries

__all__ = ["DRAWN", "EXACT", "LOOKED_UP", "TABLED", "Graph", "compact", "plain"]


def plain(array: Array, digits: int = EXACT) -> Any:
    """`array` as nested lists of strict JSON: null for NaN and infinities, 3 for 3.0."""
    if array.dtype.kind != "f":
        return array.tolist()

    def one(item: float) -> float | None:
        if item - item != 0:
            return None
        item = item if digits == EXACT else shortened(item, digits)
        return int(item) if item.is_integer() and abs(item) < 1e15 else item

    flat = np.array([one(item) for item in array.ravel().tolist()], dtype=object)
    return flat.reshape(array.shape).tolist()


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


class Graph:
    """Collects values, each after its arguments. Equal nodes are written once.

    With `packs`, long constants are packed: only a page that has a map can read them.
    """

    def __init__(self, packs: bool = False) -> None:
        self._packs = packs
        self._nodes: Nodes = []
        self._wanted: dict[int, int] = {}
        self._places: dict[Any, int] = {}
        self._seen: dict[int, tuple[Live, int]] = {}  # Holding a value keeps its id its own.

    def add(self, value: Entries, digits: int = DRAWN) -> int:
        """The position of `value` in the list."""
        place = self._place(live(value))
        self._wanted[place] = max(self._wanted.get(place, 0), digits)
        return place

    def _place(self, node: Live) -> int:
        if id(node) not in self._seen:
            args = [self._place(arg) for arg in node.args]
            idle = node.op in ("cast", "reshape", "broadcast") and node.shape == node.args[0].shape
            self._seen[id(node)] = node, args[0] if idle else self._enter(node, args)
        return self._seen[id(node)][1]

    def _enter(self, node: Live, args: list[int]) -> int:
        what = repr(node.option) if node.inputs else node.now.tobytes()
        key = (node.op, node.shape, node.dtype.str, tuple(args), what)
        if key not in self._places:
            self._places[key] = len(self._nodes)
            self._nodes.append((node, args))
        return self._places[key]

    def nodes(self) -> list[Any]:
        """Each node as [operation, shape, arguments, option]; a constant is [shape, entries]."""
        carried = constants(self._nodes, self._wanted)
        return [
            [node.op, node.shape, args, *_option(node)]
            if node.inputs
            else [node.shape, self._written(carried[place])]
            for place, (node, args) in enumerate(self._nodes)
        ]

    def _written(self, array: Array) -> str | list[Any]:
        return pack(array) if self._packs and packable(array) else _entries(array)


def _option(node: Live) -> list[Any]:
    if node.option is None or node.op in ("reshape", "broadcast"):  # The shape says it all.
        return []
    return [node.option if node.args else node.option.name]


def _entries(array: Array) -> list[Any]:
    """As `plain`, but with nothing lost: [1] and [-1] for the infinities, and −0 as it is."""
    flat = (array.astype(int) if array.dtype == bool else array).ravel()
    entries: list[Any] = plain(flat)
    if flat.dtype.kind == "f":
        for i in np.flatnonzero(np.isinf(flat) | (flat == 0) & np.signbit(flat)):
            entries[i] = [int(math.copysign(1, flat[i]))] if flat[i] else -0.0
    return entries
