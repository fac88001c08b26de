"""What the plates of a report share."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, takewhile
from pathlib import Path

import numpy as np

from planches.french import number, typeset
from planches.plate import Check, Choice, Numbers, Value, live, text
from planches.tables import Table, read_table
from planches.text import decode

from ..charts.crowd import EXTREMES
from ..charts.formats import share, shares
from ..charts.maps import MOST_POINTS
from ..maths.arrays import Array, Indices, Mask, Matrix, Vector
from ..maths.scaling import Scaled, standardise_known
from ..maths.significance.redrawn import Redrawn, redraw
from .analysis import SHOWN_AXES, Analysis, analyse

CONTENT = Path(__file__).parents[2] / "content"
MOST_LISTED = 200  # rows of a sortable table
MOST_BARS = 16
FEW_HOLES = 0.05  # of a row's cells
_MOST_GROUPS = 10


@cache
def _phrases() -> dict[str, str]:
    return tomllib.loads(decode((CONTENT / "_rapport.toml").read_bytes()))


def say(key: str, *words: str) -> str:
    """A phrase of `content/_rapport.toml`. `words` go in as they are, and are never parsed."""
    return typeset(_phrases()[key]).format(*words)


def listed(words: Iterable[str], most: int = 8) -> str:
    """« a, b et c », or « a, b et 7 autres »."""
    items = list(words)
    if len(items) > most + 1:
        items[most:] = [say("others", number(len(items) - most))]
    return say("and", ", ".join(items[:-1]), items[-1]) if len(items) > 1 else "".join(items)


def spelt(count: int) -> str:
    """A small count in words."""
    words = say("counts").split()
    return words[count] if count < len(words) else number(count)


def counted(key: str, count: int, *words: str) -> str:
    """The phrase `key_0`, `key_1` or `key_n`. Its {0} is `count`, spelt out."""
    return say(f"{key}_{count if count < 2 else 'n'}", spelt(count), *words)


def in_words(part: float, digits: int = 1) -> str:
    """A `share` for a sentence: « moins de 0,1 % »."""
    return share(part, digits).replace("<", say("under")).replace(">", say("over"))


def printable(name: str, longest: int = 80) -> str:
    """A name of bounded length, without the control characters that SVG forbids."""
    name = name if name.isprintable() else "".join(filter(str.isprintable, name))
    return name if len(name) <= longest else f"{name[: longest - 13]}…{name[-12:]}"


def _shared(sentences: Iterable[list[str]]) -> int:
    """How many first words these all have in common."""
    places = zip(*sentences, strict=False)
    return len(list(takewhile(lambda words: len(set(words)) == 1, places)))


def printables(names: Sequence[str]) -> Value:
    """An array of names. Many are cut shorter, since the page repeats each several times."""
    longest = 60 if len(names) <= 100 else 32
    long = {name: name.split() for name in names if len(name) > longest}
    # Long names, such as a survey's questions, lose first the words that they all share.
    start = _shared(long.values())
    end = _shared(words[start:][::-1] for words in long.values())
    short = {
        name: "…" * bool(start) + " ".join(own) + "…" * bool(end)
        for name, words in long.items()
        if (own := words[start : len(words) - end])
    }
    return np.array([printable(short.get(name, name), longest) for name in names])


def largest(sizes: Array, count: int) -> Indices:
    """The positions of the `count` largest, largest first."""
    return np.argsort(-sizes, kind="stable")[:count]


def foremost(sizes: Array, count: int) -> Indices:
    """The positions of the `count` largest, in their own order."""
    return np.sort(largest(sizes, count))


def _two_axes(array: Array) -> Array:
    """The axes shown. A table of rank 1 gets an empty second one, so that it has a map."""
    shown = array[..., :SHOWN_AXES]
    return shown if shown.shape[-1] > 1 else np.concatenate([shown, 0 * shown], axis=-1)


@dataclass(frozen=True)
class Study:
    table: Table
    analysis: Analysis

    @property
    def file(self) -> str:
        return printable(Path(self.table.file).name)

    @cached_property
    def rows(self) -> Value:
        return np.char.add(
            "" if self.table.labels else say("numbered"), printables(self.analysis.rows)
        )

    @cached_property
    def columns(self) -> Value:
        return printables(self.analysis.columns)

    @cached_property
    def supplementary(self) -> list[str]:
        return list(map(printable, self.analysis.supplementary))

    @property
    def axes(self) -> int:
        return min(SHOWN_AXES, self.analysis.pca.rank)

    @cached_property
    def first(self) -> dict[str, Matrix]:
        """The tables of `--json`, such as `ind_coord`, on at least two axes."""
        tables = self.analysis.tables()["pca"]
        tables["supplementary"] = self.analysis.supplementary_coord
        del tables["retained"]
        tables["percent"] = tables["percent"][: self.axes]
        return {key: _two_axes(array) for key, array in tables.items()}

    @cached_property
    def measured(self) -> Scaled:
        """The active columns, standardised on their known cells."""
        return standardise_known(self.analysis.known)

    @cached_property
    def redrawn(self) -> Redrawn | None:
        """What verdicts on the inverse use in place of the filled cells, if there are any."""
        analysis = self.analysis
        return redraw(analysis.known, analysis.imputation.completed) if self.holes.any() else None

    def check(self, first: Numbers, second: Numbers) -> Check:
        """Two routes to numbers of size 1. Each loses the digits that the smallest axis costs."""
        variances = self.analysis.pca.variances
        return Check(first, second, 1e-9 + 1e-12 * variances[0] / variances[-1])

    @cached_property
    def points(self) -> Matrix:
        """The individuals' coordinates, rounded: the page carries every digit of them."""
        return self.first["ind_coord"].round(6)

    @cached_property
    def holes(self) -> Vector:
        """How many cells of each row were filled."""
        return np.asarray(self.analysis.missing.sum(axis=1))

    @cached_property
    def circled(self) -> Mask:
        """The rows marked as having filled cells: if most have some, those that have many."""
        return self.holes >= (len(self.columns) * FEW_HOLES if self.holes_abound else 1)

    @property
    def holes_abound(self) -> bool:
        return bool(np.mean(self.holes > 0) > 0.5 and len(self.columns) * FEW_HOLES > 1)

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """Each group column's classes, the rare ones merged. Those asked for come first."""
        columns = [column for column in self.table.column_roles if column.role == "group"]
        found, rare = {}, say("rare")
        for column in sorted(columns, key=lambda column: column.reason != "asked"):
            cells = self.table.texts[column.name]
            common = [cell for cell, _ in Counter(cells).most_common(_MOST_GROUPS)]
            kept = {cell: printable(cell) or say("blank") for cell in common}
            found[printable(column.name)] = [kept.get(cell, rare) for cell in cells]
        return found

    @property
    def planes(self) -> list[tuple[int, int]]:
        return sorted(combinations(range(max(2, self.axes)), 2), key=lambda pair: pair[::-1])

    def plane(self) -> tuple[list[Choice], Value, Value]:
        """The choice of plane if there is one, its two axes, and their titles."""
        names = [f"Axes {a + 1} et {b + 1}" for a, b in self.planes]
        controls = [Choice("plan", "Plan", names)] if len(names) > 1 else []
        axes = controls[0].pick(self.planes) if controls else live(self.planes[0])
        parts = live(shares(self.first["percent"] / 100))[axes]
        return controls, axes, text(say("axis_title", "{:d}", "{}"), axes + 1, parts)

    @cached_property
    def drawn(self) -> Indices:
        """The rows that some map shows as points."""
        scores = self.points
        if len(scores) <= MOST_POINTS:
            return np.arange(len(scores))
        outermost = [
            largest(np.hypot(scores[:, a], scores[:, b]), EXTREMES) for a, b in self.planes
        ]
        return np.unique(outermost)

    def individual(self) -> Choice:
        """The choice of one of the rows `drawn`, opening on the farthest in the first plane."""
        start = np.hypot(*self.points[self.drawn, :2].T).argmax()
        return Choice("individu", "Individu", self.rows[self.drawn], int(start))


def example() -> Study:
    """The study that `content/exemple-decathlon.md` shows."""
    table = read_table(CONTENT / "data" / "decathlon-points.csv", supplementary=["Points"])
    names = {"rows": table.rows, "columns": table.columns, "supplementary": ["Points"]}
    return Study(table, analyse(table.values, response="Points", **names))  # type: ignore[arg-type]
