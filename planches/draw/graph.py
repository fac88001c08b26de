"""Writes live values as a list of nodes for `static/js/graph.js`, as briefly as is safe."""

import json
import re
from typing import Any

import numpy as np

from planches.plate.live import Live, Value, live
from planches.plate.ops import STRUCTURAL, Array

# Significant digits shipped for a constant, by the most demanding use that it has.
DRAWN, LOOKED_UP, EXACT = 5, 7, 17


def plain(array: Array, digits: int = EXACT) -> Any:
    """`array` as nested lists of strict JSON: null for NaN and infinities, 3 for 3.0."""
    if array.dtype.kind != "f":
        return array.tolist()

    def one(item: float) -> float | None:
        if item - item != 0:
            return None
        item = item if digits == EXACT else _shortened(item, digits)
        return int(item) if item.is_integer() and abs(item) < 1e15 else item

    flat = np.array([one(item) for item in array.ravel().tolist()], dtype=object)
    return flat.reshape(array.shape).tolist()


def _shortened(item: float, digits: int) -> float:
    """`item` to `digits` significant digits, or to `digits` − 3 decimals if that keeps more."""
    if abs(item) >= 1000:
        return round(item, digits - 3)
    text = f"{item:.{digits - 1}e}"
    # Rounding 1.2349999 to 1.235 would make a readout show 1,24: near a tie, keep every digit.
    return item if re.search("50+e", text) else float(text)


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


class Graph:
    """Collects values, each after its arguments. Equal nodes are written once."""

    def __init__(self) -> None:
        self._nodes: list[tuple[Live, list[int]]] = []
        self._digits: list[int] = []
        self._places: dict[Any, int] = {}
        self._seen: dict[Live, int] = {}

    def add(self, value: Value, digits: int = DRAWN) -> int:
        """The position of `value` in the list."""
        place = self._place(live(value))
        self._digits[place] = max(self._digits[place], digits)
        return place

    def _place(self, node: Live) -> int:
        if node not in self._seen:
            args = [self._place(arg) for arg in node.args]
            if node.op == "reshape" and node.shape == node.args[0].shape:
                return args[0]
            what = (
                (node.now.dtype.str, node.now.tobytes()) if not node.inputs else repr(node.option)
            )
            key = (node.op, node.shape, tuple(args), what)
            if key not in self._places:
                self._places[key] = len(self._nodes)
                self._nodes.append((node, args))
                self._digits.append(DRAWN)
            self._seen[node] = self._places[key]
        return self._seen[node]

    def nodes(self) -> list[Any]:
        """Each node as [operation, shape, arguments, option]; a constant is [shape, entries]."""
        for place in reversed(range(len(self._nodes))):
            node, args = self._nodes[place]
            need = self._digits[place]
            # Arithmetic can cancel leading digits, and equality needs them all.
            if (need > DRAWN and node.op not in STRUCTURAL) or node.op in ("equal", "not_equal"):
                need = EXACT
            for arg in args:
                self._digits[arg] = max(self._digits[arg], need)
        return [
            [node.op, node.shape, args, node.option if args else node.option.name]
            if node.inputs
            else [node.shape, _entries(node.now, digits)]
            for (node, args), digits in zip(self._nodes, self._digits, strict=True)
        ]


def _entries(array: Array, digits: int) -> Any:
    return plain((array.astype(int) if array.dtype == bool else array).ravel(), digits)
