"""Figures, ratios and verdicts as Markdown tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

OURS = "planches"
_DECIMALS = {"s": 2, "": 3}


def amount(value: float | None, unit: str) -> str:
    return "" if value is None else f"{value:,.{_DECIMALS.get(unit, 0)}f} {unit}".strip()


def verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [headings, ["---"] * len(headings), *rows]
    print(f"\n### {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


@dataclass(frozen=True)
class Row:
    """One measure, by builder. The target is `most`, a `share` of the better peer's, or both."""

    name: str
    unit: str
    values: Mapping[str, float]
    most: float | None = None
    share: str | None = None  # such as "1/6"
    either: bool = False  # one of the two bounds is enough
    against: tuple[str, Mapping[str, float]] | None = None  # if not the peers' own `values`

    def cells(self, builders: Sequence[str]) -> list[str]:
        whose, others = self.against or ("the better peer’s", self.values)
        ours = self.values[OURS]
        best = min((value for name, value in others.items() if name != OURS), default=None)
        bounds: dict[str, bool | None] = {}
        if self.share:
            met = None if best is None else ours <= best * Fraction(self.share)
            bounds[f"≤ {self.share} of {whose}"] = met
        if self.most is not None:
            bounds[f"≤ {self.most:g} {self.unit}".strip()] = ours <= self.most
        # One bound can settle the matter, even when a missing peer leaves the other unknown.
        if self.either in bounds.values():
            outcome = verdict(self.either)
        elif None in bounds.values():
            outcome = "no peer"
        else:
            outcome = verdict(not self.either) if bounds else ""
        return [
            self.name,
            *(amount(self.values.get(name), self.unit) for name in builders),
            f"{ours / best:.2f}" if best else "",
            (", or " if self.either else ", and ").join(bounds),
            outcome,
        ]


def compare(title: str, rows: Sequence[Row]) -> None:
    builders = list(dict.fromkeys(name for row in rows for name in row.values))
    headings = ["Measure", *builders, "Ratio", "Target", "Met"]
    table(title, headings, (row.cells(builders) for row in rows))
