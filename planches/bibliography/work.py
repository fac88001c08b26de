"""One entry of the bibliography, as plain text."""

from dataclasses import dataclass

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
