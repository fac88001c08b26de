"""One entry of the bibliography, as plain text."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import count, product
from string import ascii_lowercase

TOML = "content/bibliography.toml"
BIBTEX = "content/bibliography.bib"


@dataclass(frozen=True)
class Work:
    """`cite` is the short form of its authors. A `mistake` (file, line and cause) is reported
    only if the work is cited, since an exported library holds many that never are."""

    cite: str = ""
    authors: str = ""
    year: int | str = 0
    title: str = ""
    source: str = ""
    details: str = ""
    doi: str = ""
    url: str = ""
    mistake: tuple[str, int, str] | None = None


def told_apart(works: dict[str, Work]) -> dict[str, Work]:
    """Works that would be cited alike get a letter after their year, in the order of titles."""
    alike = defaultdict(list)
    for key in sorted(works, key=lambda key: (works[key].title.casefold(), key)):
        alike[works[key].cite, str(works[key].year)].append(key)
    result = dict(works)
    for (_, year), keys in alike.items():
        stem = year if year.isdigit() else f"{year}-"
        suffixes = ("".join(s) for n in count(1) for s in product(ascii_lowercase, repeat=n))
        if len(keys) > 1:
            result |= {key: replace(works[key], year=stem + next(suffixes)) for key in keys}
    return result
