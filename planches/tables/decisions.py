"""The role of a row or a column, the reason for it, and what the user has asked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from ..errors import Problem, UserError, unknown
from .numbers import shown
from .words import plain

Method = Literal["pca", "ca", "mca"]
Role = Literal["active", "supplementary", "labels", "group", "question", "weights", "aside"]
Statistic = Literal["sum", "mean", "median", "spread", "min", "max", "count", "quartile"]
Reason = (
    Statistic
    | Literal["asked", "ignored", "empty", "zeros"]
    # Of columns.
    | Literal["numbers", "durations", "maybe-identifier", "weighted", "rank", "names", "identifier"]
    | Literal["repeats", "coded", "text", "date", "constant", "sparse", "uncomputed", "measured"]
    # Of rows.
    | Literal["note", "stray", "scale", "maybe-scale", "named", "weightless"]
)


@dataclass(frozen=True)
class Decision:
    """What became of a column, or of the row on `line`.

    `span` is the first and last line of the block that a row sums up, if not the whole table.
    """

    name: str
    reason: Reason
    line: int = 0
    role: Role = "aside"
    span: tuple[int, int] | None = None

    @property
    def is_summary(self) -> bool:
        """Whether `reason` is the statistic of other rows, or columns, that this one equals."""
        return self.reason in get_args(Statistic)


@dataclass(frozen=True)
class Choices:
    """What overrules the guesses: the options of `planches analyse`."""

    labels: str | None = None
    decimal: str | None = None
    ignore: Collection[str] = ()
    active: Collection[str] = ()
    supplementary: Collection[str] = ()
    response: str | None = None
    ignore_rows: Collection[str] = ()
    keep_rows: Collection[str] = ()
    missing: Collection[str] = ()
    method: Method | None = None
    weights: str | None = None
    qualitative: Collection[str] = ()
    supplementary_rows: Collection[str] = ()

    def as_options(self) -> dict[str, str | list[str] | None]:
        """In Python's plainest types."""
        return {
            key: value and str(value) if isinstance(value, str | None) else list(map(str, value))
            for key, value in vars(self).items()
        }


def find_column(file: str, names: Sequence[str], name: str, option: str) -> int:
    """The position of the column that `option` names, whatever its case and accents."""
    found = matching(names, name)
    if len(found) != 1:
        raise UserError(Problem(file, 0, f"{option}: {unknown('column', name, names)}"))
    return found[0]


def matching(names: Sequence[str], name: str) -> list[int]:
    """Where `name` stands as typed or, failing that, in another case or without its accents."""
    wanted = shown(name)
    exact = [i for i, other in enumerate(names) if other == wanted]
    wanted = plain(wanted)
    return exact or [i for i, other in enumerate(names) if plain(other) == wanted]
