"""Among the columns that are not measurements, finds those that name the rows."""

from collections.abc import Collection, Mapping, Sequence
from statistics import median

from .. import words

_LONGEST = 40  # characters of a typical label; a longer text is a comment


def repeats(cells: Sequence[str | float]) -> bool:
    """Whether a column sorts the rows into groups, rather than telling them apart."""
    filled = [cell for cell in cells if cell != ""]
    return 0 < 3 * len(set(filled)) <= 2 * len(filled)


def joined(columns: Sequence[Sequence[str]]) -> list[str]:
    if len(columns) == 1:
        return list(columns[0])
    return [" ".join(filter(None, cells)) for cells in zip(*columns, strict=True)]


def label_columns(
    texts: Mapping[int, Sequence[str]], names: Sequence[str], codes: Collection[int], lead: int
) -> list[int]:
    """The positions of one column, of two that must be read together, or of none.

    `texts` holds the candidates, of which `codes` are numbers. Measurements start at `lead`.
    """
    filled = {j: cells for j, cells in texts.items() if 2 * sum(map(bool, cells)) > len(cells)}
    persons = [j for j in filled if j not in codes and words.PERSON.fullmatch(names[j])][:2]
    if len(persons) == 2 and not repeats(joined([texts[j] for j in persons])):
        return persons
    short = [j for j, cells in filled.items() if median(map(len, cells[:100])) <= _LONGEST]
    varied = [j for j, cells in filled.items() if not repeats(cells)]
    candidates = [
        *(j for j in persons if j in varied),
        *(j for j in varied if j < lead and j not in codes),
        *(j for j in varied if j not in codes and words.SOMEONE.fullmatch(names[j])),
        *(j for j in varied if j < lead),
        *(j for j in varied if j in short and j not in codes and _clashes(texts[j]) == 0),
        *(j for j in varied if j in codes and _clashes(texts[j]) == 0),
    ]
    for j in candidates[:1]:
        # Surnames that first names tell apart.
        for k in (j + 1, j - 1) if _clashes(texts[j]) else ():
            if k in varied and k in short and k not in codes:
                return sorted((j, k))
        return [j]
    # Each country, in each year.
    for k in (k for k in filled if words.YEAR.fullmatch(names[k])):
        for j in short:
            if j < lead and j != k and _clashes(joined([texts[j], texts[k]])) == 0:
                return [j, k]
    return []


def _clashes(cells: Sequence[str]) -> int:
    filled = list(filter(None, cells))
    return len(filled) - len(set(filled))
