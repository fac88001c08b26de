"""A table's names, made fit for a page."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..charts.cuts import distinct_cuts, shared_start


def legible(name: str) -> str:
    """Without the control characters that SVG forbids."""
    if name.isprintable():
        return name
    return "".join(" " if c.isspace() else c for c in name if c.isprintable() or c.isspace())


def printable(name: str, longest: int = 80) -> str:
    """The same, of bounded length."""
    name = legible(name)
    return name if len(name) <= longest else f"{name[: longest - 13]}…{name[-12:]}"


def printables(names: Sequence[str]) -> NDArray[np.str_]:
    """An array of names. Many are cut shorter, since the page repeats each several times."""
    longest = 60 if len(names) <= 100 else 32
    long = {name: name.split() for name in names if len(name) > longest}
    # Long names, such as a survey's questions, lose first the words that they all share.
    start = shared_start(long.values())
    end = shared_start(words[start:][::-1] for words in long.values())
    if start and len(long) > 1:  # So do the shorter ones that begin alike.
        lead = next(iter(long.values()))[:start]
        long |= {name: name.split() for name in names if name.split()[:start] == lead}
        end = shared_start(words[start:][::-1] for words in long.values())
    short = {
        name: "…" * bool(start) + " ".join(own) + "…" * bool(end)
        for name, words in long.items()
        if (own := words[start : len(words) - end])
    }
    return np.array(distinct_cuts([legible(short.get(name, name)) for name in names], longest))
