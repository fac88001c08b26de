"""Mistakes that a user can fix, reported with file, line and cause."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, order=True)
class Problem:
    """One mistake. `line` counts from 1, and is 0 when the whole file is at fault."""

    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.cause}" if place else self.cause


class UserError(Exception):
    """Ends a command with its problems, exit status 1 and no traceback."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """The cause to give for a name that does not exist, with the nearest one that does."""
    nearest = get_close_matches(name, sorted(valid), n=1, cutoff=0)
    return f"unknown {kind} '{name}'" + (f"; did you mean '{nearest[0]}'?" if nearest else "")
