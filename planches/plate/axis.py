"""A panel's axes: fixed bounds, French ticks, and the way from data to pixels."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from planches.locale import current, number
from planches.plate.types import Names, Texts, Value


@dataclass(frozen=True)
class Axis:
    """From `low` (left or bottom) to `high`. `ticks=[]` hides ticks and grid."""

    low: float
    high: float
    title: Texts | None = None
    _: KW_ONLY
    log: bool = False
    ticks: Sequence[float] | Value | None = None
    labels: Names | None = None
    format: str | None = None
    grid: bool = True

    def __post_init__(self) -> None:
        ends = np.array([self.low, self.high], dtype=float)
        if not np.isfinite(ends).all() or ends[0] == ends[1] or (self.log and ends.min() <= 0):
            need = "distinct, finite and positive" if self.log else "distinct and finite"
            raise ValueError(f"an axis's bounds must be {need}, not {self.low} and {self.high}")

    def share(self, value: Value) -> Value:
        """Where `value` lies, from 0 at `low` to 1 at `high`."""
        if self.log:
            return np.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def marks(self) -> tuple[list[float], list[str]]:
        """The tick marks: their places, and their labels."""
        ticks = self._round_ticks() if self.ticks is None else [float(t) for t in self.ticks]
        if self.labels is not None:
            if len(self.labels) != len(ticks):
                raise ValueError(f"an axis has {len(ticks)} ticks but {len(self.labels)} labels")
            return ticks, [str(label) for label in self.labels]
        if self.format is not None:
            return ticks, [number(tick, self.format) for tick in ticks]
        if self.log and not all(1e-3 <= tick <= 1e4 for tick in ticks):
            once = "1" + current().numbers.times
            return ticks, [number(tick, ".0e").removeprefix(once) for tick in ticks]
        digits = [len(f"{tick:.10f}".rstrip("0").partition(".")[2]) for tick in ticks]
        return ticks, [number(tick, f".{n}f") for tick, n in zip(ticks, digits, strict=True)]

    def _round_ticks(self) -> list[float]:
        low, high = sorted((float(self.low), float(self.high)))
        if self.log:
            powers = range(math.ceil(math.log10(low) - 1e-9), int(math.log10(high) + 1e-9) + 1)
            inside = [power for power in powers if 10.0**power <= high * (1 + 1e-9)]
            stride = max(1, math.ceil(len(inside) / 6))
            return [10.0**power for power in inside if power % stride == 0]
        unit = 10.0 ** math.floor(math.log10((high - low) / 7))
        step = next(unit * m for m in (1, 2, 5, 10) if (high - low) / (unit * m) <= 7)
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        return [float(f"{n * step:.12g}") for n in range(first, last + 1)]
