"""Long names, cut so that those that differ still do."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

_HEAD = 5  # characters kept of a start that several names share


def shared_start(names: Iterable[Sequence[str]]) -> int:
    """How many first letters, or first words, these all have in common."""
    places = zip(*names, strict=False)
    return len(list(takewhile(lambda items: len(set(items)) == 1, places)))


def _cut(name: str, longest: int) -> str:
    tail = longest // 4
    return name if len(name) <= longest else f"{name[: longest - tail - 1]}…{name[-tail:]}"


def _shared(names: list[str], most_back: int) -> int:
    """The length of their common start, less the word that it ends in, unless that is long."""
    start = names[0][: shared_start(names)]
    word = len(start) - start.rfind(" ") - 1
    return len(start) - min(word, most_back)


def _around_difference(names: list[str], longest: int) -> list[str]:
    room = longest - _HEAD - 1
    start = _shared(names, room // 3)
    head, start = (f"{names[0][:_HEAD].rstrip()}…", start) if start > _HEAD else ("", 0)
    cuts = (head + name[start:] for name in names)
    return [cut if len(cut) <= longest else f"{cut[: longest - 1].rstrip()}…" for cut in cuts]


def distinct_cuts(names: Sequence[str], longest: int) -> list[str]:
    """Names of at most `longest` characters, which is 12 or more. Only equal names come out equal.

    Those that would be alike show where they differ. If that fails too, they are numbered.
    """
    cuts = {name: _cut(name, longest) for name in names}
    for _ in range(3):
        alike = defaultdict(list)
        for name, cut in cuts.items():
            alike[cut].append(name)
        groups = [group for group in alike.values() if len(group) > 1]
        if not groups:
            break
        for group in groups:
            pairs = zip(group, _around_difference(group, longest), strict=True)
            cuts |= {name: cut for name, cut in pairs if len(name) > longest}
    uses, numbers = Counter(cuts.values()), Counter[str]()
    for name, cut in cuts.items():
        if uses[cut] > 1 and cut != name:
            stem = cut[: longest - 9].rstrip("… ")
            while cuts[name] in uses:
                numbers[stem] += 1
                cuts[name] = f"{stem}… ({numbers[stem]})"
    return [cuts[name] for name in names]
