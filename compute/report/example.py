"""The study that `content/exemple-decathlon.md` shows, which a plate draws when given no other."""

from pathlib import Path

from planches.tables import read_table

from .request import Request
from .study import Study

_TABLE = Path(__file__).parents[2] / "content" / "data" / "decathlon-points.csv"


def example() -> Study:
    return Study.of(read_table(_TABLE, supplementary=["Points"]), Request(response="Points"))
