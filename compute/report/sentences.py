"""Lists, counts and shares, as a sentence gives them."""

from collections.abc import Iterable

from planches.locale import Shown, number, say

from ..charts.formats import share


def listed(words: Iterable[str], most: int = 8) -> str:
    """« a, b et c », or « a, b et 7 autres »."""
    items = list(words)
    if len(items) > most + 1:
        items[most:] = [say("report.others", count=len(items) - most)]
    if len(items) < 2:
        return "".join(items)
    return say("report.and", first=say("report.comma").join(items[:-1]), last=items[-1])


def spelt(count: int) -> str:
    """A small count in words."""
    words = say("report.counts").split()
    return words[count] if count < len(words) else number(count)


def counted(key: str, count: int, /, **values: Shown) -> str:
    """The form of the words at `key` that goes with `count`, which `{spelt}` spells out."""
    return say(key, count=int(count), spelt=spelt(count), **values)


def in_words(part: float, digits: int = 1) -> str:
    """A `share` for a sentence: « moins de 0,1 % »."""
    return share(part, digits).replace("<", say("report.under")).replace(">", say("report.over"))
