"""The works that a site's pages may cite."""

from collections.abc import Mapping

from planches.bibliography.work import BIBTEX, TOML, Work, told_apart
from planches.errors import Problem, UserError
from planches.settings import checked, line_of, parse_toml
from planches.text import decode

__all__ = ["BIBLIOGRAPHIES", "Work", "read_bibliography", "told_apart"]

BIBLIOGRAPHIES = (TOML, BIBTEX)


def read_bibliography(files: Mapping[str, bytes]) -> dict[str, Work]:
    """The works of both files, by key."""
    text, works = decode(files.get(TOML, b"")), {}
    if BIBTEX in files:
        from planches.bibliography.bibtex import read_bibtex  # Its libraries are slow to import.

        works = read_bibtex(decode(files[BIBTEX]))
    defaults = {name: value for name, value in vars(Work()).items() if name != "mistake"}
    for key, entry in parse_toml(text, TOML).items():
        line = line_of(key, text)
        if key in works:
            raise UserError(Problem(TOML, line, f"'{key}' is also in {BIBTEX}: remove one"))
        if not isinstance(entry, dict) or not all(map(entry.get, ("authors", "year", "title"))):
            cause = f"'{key}' must be a table with authors, year and title"
            raise UserError(Problem(TOML, line, cause))
        fields = checked(entry, defaults, text, TOML, line)
        works[key] = Work(**{"cite": entry["authors"], **fields})
    return works
