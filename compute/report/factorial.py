"""What the studies of all three methods share: axes, groups, clusters and supplementary rows."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from planches.locale import say
from planches.tables import Table

from ..maths.arrays import Indices, Matrix, Vector, ratio
from ..maths.clusters import Tree, centres_of, ward
from ..maths.decomposition import Decomposition, Projected
from .names import printables
from .request import SHOWN_AXES, Request, TableError

NO_ANSWER = "NA"  # the level of the blank cells, as in FactoMineR
MOST_CLUSTERS = 50
_MOST_FOUND = 10  # by `--clusters auto`


@dataclass(frozen=True)
class Grouping:
    """The levels of one column, and where each stands on the first axes."""

    levels: list[str]
    codes: Indices  # each row's level
    shares: Vector  # of the rows' weight
    centres: Matrix
    v_test: Matrix  # each centre, in deviations of that of as many rows drawn at random
    eta2: Vector


@dataclass(frozen=True)
class Clusters:
    tree: Tree
    labels: Indices  # from 0, along the first axis
    among: range  # the counts from which this one was chosen

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1


def as_levels(cells: Sequence[str]) -> tuple[list[str], Indices]:
    """The distinct cells, sorted with 9 before 10 and blanks last, and each cell's place."""

    def order(cell: str) -> tuple[bool, list[str | int], str]:
        parts = re.split(r"([0-9]{1,18})", cell.casefold())
        return not cell, [int(part) if k % 2 else part for k, part in enumerate(parts)], cell

    places = {cell: k for k, cell in enumerate(sorted(set(cells), key=order))}
    codes = np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
    return [cell or NO_ANSWER for cell in places], codes


@dataclass(frozen=True)
class Factorial(ABC):
    table: Table
    request: Request

    @property
    @abstractmethod
    def fit(self) -> Decomposition:
        """With all its axes."""

    @property
    @abstractmethod
    def extra_rows(self) -> Projected:
        """The table's supplementary rows, on the axes `shown`. There must be some."""

    @property
    def size(self) -> float:
        """How many individuals the rows stand for."""
        weights = self.table.weights
        total = 0 if weights is None else float(weights.sum())
        return total if total > 1 + 1e-9 else len(self.table.rows)

    @property
    def row_prefix(self) -> str:
        """What goes before a row's label, when that is only a number."""
        return "" if self.table.named_rows else say("report.numbered")

    def row_names(self, labels: Sequence[str]) -> NDArray[np.str_]:
        return np.char.add(self.row_prefix, printables(labels))

    @cached_property
    def rows(self) -> NDArray[np.str_]:
        return self.row_names(self.table.rows)

    @cached_property
    def shown(self) -> Decomposition:
        return self.fit.first(SHOWN_AXES)

    def grouping(self, levels: list[str], codes: Indices) -> Grouping:
        found = self.shown.groups(codes)
        shares = found.weights[:, None]
        chance = self.shown.variances * (1 - shares).clip(0) / (shares * (self.size - 1))
        v_test = ratio(found.centres, np.sqrt(chance))
        return Grouping(levels, codes, found.weights, found.centres, v_test, found.eta2)

    @cached_property
    def groupings(self) -> dict[str, Grouping]:
        """Those of the group columns. The ones that were asked for come first."""
        columns = [column for column in self.table.column_roles if column.role == "group"]
        columns.sort(key=lambda column: column.reason != "asked")
        return {c.name: self.grouping(*as_levels(self.table.texts[c.name])) for c in columns}

    @cached_property
    def clusters(self) -> Clusters | None:
        """Ward's tree on the axes `shown`, cut as asked, and not consolidated."""
        asked = self.request.clusters
        if asked is None:
            return None
        scores, weights = self.shown.scores, self.shown.cloud.weights
        tree = ward(scores, weights)
        most = min(tree.leaves, MOST_CLUSTERS)
        found = max(2, min(_MOST_FOUND, tree.leaves // 2))
        count = tree.best_count(found) if asked == "auto" else asked
        among = range(2, found + 1) if asked == "auto" else range(count, count + 1)
        if not 2 <= count <= most:
            raise TableError(f"--clusters: this table has from 2 to {most} clusters, not {count}")
        labels = tree.cut(count)
        places = np.argsort(np.argsort(centres_of(scores, weights, labels)[0][:, 0]))
        return Clusters(tree, places[labels], among)
