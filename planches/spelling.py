"""Tells a misspelt name from another word."""

from collections.abc import Iterable
from difflib import SequenceMatcher


def near_miss(typed: str, names: Iterable[str]) -> str | None:
    """The name that is one slip away from `typed`, or two if it is long. Case is no slip."""
    typed = typed.lower()
    allowed = 0 if len(typed) < 3 else 1 if len(typed) < 8 else 2
    close = (name for name in names if abs(len(name) - len(typed)) <= allowed)
    slips, name = min(((_slips(typed, n.lower()), n) for n in close), default=(0, None))
    return name if slips <= allowed else None


def _slips(typed: str, name: str) -> int:
    """How many letters were added, left out, changed or moved."""
    same = sum(block.size for block in SequenceMatcher(None, typed, name).get_matching_blocks())
    return max(len(typed), len(name)) - same
