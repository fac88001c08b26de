"""Names and colours that several plates share."""

from collections import Counter
from collections.abc import Sequence

from planches.plate import Names, text_width

from .cuts import distinct_cuts

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
NAME_WIDTH = 104  # pixels: a longer name is shortened
GROUPS = [f"group{n}" for n in range(1, 7)]


def indexed(letter: str, count: int) -> list[str]:
    """X₁, X₂, …"""
    return [letter + str(n).translate(_SUBSCRIPTS) for n in range(1, count + 1)]


def distinct(names: Sequence[str]) -> list[str]:
    """The same names, with a number after each repeat: Léa, Léa (2)."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return numbered


def shortened(names: Names, width: float) -> list[str]:
    """Names cut to `width` pixels. Those that start alike keep their ends, or where they differ."""

    def cut(name: str, tail: int) -> str:
        if text_width(name) <= width:
            return name
        head, end = name[:-1][:40], name[len(name) - tail :]
        while len(head) > 1 and text_width(f"{head}…{end}") > width:
            head = head[:-1]
        return f"{head.rstrip()}…{end.lstrip()}"

    plain = [cut(str(name), 0) for name in names]
    counts = Counter(plain)
    pairs = zip(names, plain, strict=True)
    ended = [short if counts[short] == 1 else cut(str(name), 4) for name, short in pairs]
    if len(set(ended)) == len(set(names)):
        return ended
    for longest in range(24, 11, -1):
        cuts = distinct_cuts(list(map(str, names)), longest)
        if max(map(text_width, cuts)) <= width:
            return cuts
    return ended
