"""From the fields of a BibTeX or biblatex entry to what a list of references shows."""

import re
from typing import NamedTuple

from bibtexparser.middlewares import names

from planches.bibliography.latex import plain
from planches.bibliography.work import BIBTEX, Work
from planches.errors import Problem, UserError
from planches.locale import say

_PUBLISHERS = ("publisher", "school", "institution", "organization", "howpublished")
_THESES = ("phdthesis", "mastersthesis")
_MOST_AUTHORS = 20


class Field(NamedTuple):
    """`mistake` matters only if the field is shown."""

    text: str
    line: int
    mistake: str = ""


def work(kind: str, fields: dict[str, Field], line: int) -> Work:
    try:
        return _Entry(kind, fields).work(line)
    except UserError as error:
        return Work(mistake=(BIBTEX, error.problems[0].line, error.problems[0].cause))


class _Entry:
    def __init__(self, kind: str, fields: dict[str, Field]) -> None:
        self._kind, self._fields = kind, {n: f for n, f in fields.items() if f.text.strip()}

    def work(self, line: int) -> Work:
        title = ". ".join(filter(None, (self._text("title"), self._text("subtitle"))))
        if not title:
            raise UserError(Problem(BIBTEX, line, "this entry is cited, and has no title"))
        cite, authors = self._people()
        source, details = self._place()
        doi = re.sub(r"(?i)^(?:https?://(?:dx\.)?doi\.org/|doi:\s*)", "", self._address("doi"))
        url = self._address("url")
        url = url if url.startswith(("http://", "https://")) else ""
        return Work(cite or title, authors, self._year(), title, source, details, doi, url)

    def _refuse(self, name: str, cause: object) -> UserError:
        return UserError(Problem(BIBTEX, self._fields[name].line, f"in '{name}', {cause}"))

    def _text(self, *choices: str, part: str | None = None) -> str:
        """The first of these fields that the entry has, or a `part` of it."""
        name = next((name for name in choices if name in self._fields), None)
        if name is None:
            return ""
        if self._fields[name].mistake:
            raise self._refuse(name, self._fields[name].mistake)
        try:
            return plain(self._fields[name].text if part is None else part)
        except ValueError as error:
            raise self._refuse(name, error) from None

    def _address(self, name: str) -> str:
        return re.sub(
            r"\\url|[\\{}\s]", "", self._fields[name].text if name in self._fields else ""
        )

    def _year(self) -> int | str:
        typed = self._text("year", "date")
        year = re.search(r"(?<!\d)\d{4}(?!\d)", typed)
        return int(year[0]) if year else typed or say("bibliography.undated")

    def _people(self) -> tuple[str, str]:
        """Their short form, for the text, and their full list."""
        role = next((role for role in ("author", "editor") if role in self._fields), "")
        if not role:
            body = self._text("organization", "institution")
            return body, body
        typed = names.split_multiple_persons_names(" ".join(self._fields[role].text.split()))
        people = [self._person(role, name) for name in typed[:_MOST_AUTHORS] if name != "others"]
        if not people:
            raise self._refuse(role, "no one is named")
        more = len(people) < len(typed)
        families, full = [family for family, _ in people], [name for _, name in people]
        cite = _listed(families[:1], True) if more or len(people) > 2 else _listed(families, False)
        listed = _listed(full, more)
        listed = say("bibliography.editors", names=listed) if role == "editor" else listed
        return self._text("shortauthor") or cite, listed

    def _person(self, role: str, typed: str) -> tuple[str, str]:
        """A family name, alone and with initials. A name in braces is a body's, and stays whole."""
        try:
            parts = names.parse_single_name_into_parts(typed)
        except names.InvalidNameError:
            raise self._refuse(role, f"'{typed}' is not one name: put 'and' between two") from None
        family = self._text(role, part=" ".join([*parts.von, *parts.last]))
        given = self._text(role, part=" ".join(parts.first))
        initials = re.sub(r"([^\W\d_])[^\s.-]*\.?\s*", r"\1. ", given).replace(" -", "-").strip()
        junior = self._text(role, part=" ".join(parts.jr))
        return family, ", ".join(filter(None, (family, initials, junior)))

    def _place(self) -> tuple[str, str]:
        """Where it was published, and the details."""
        pages = re.sub(r"\s*[-–—]+\s*", "-", self._text("pages"))
        if journal := self._text("journal", "journaltitle", "shortjournal"):
            number = self._text("number", "issue")
            issue = self._text("volume") + (f"({number})" if number else "")
            return journal, ", ".join(filter(None, (issue, pages)))
        edition = self._text("edition")
        if edition.isdigit():
            edition = say("bibliography.edition", number=edition) if edition != "1" else ""
        genre = self._text("type") or self._kind * (self._kind in _THESES)
        archive = self._text("eprinttype", "archiveprefix")
        pieces = [
            self._text("booktitle"),
            self._text(*_PUBLISHERS),
            say(f"bibliography.{genre}") if genre in _THESES else genre,
            edition,
            pages and say("bibliography.pages", pages=pages),
            archive and f"{archive}:{self._text('eprint')}",
        ]
        source, *details = [piece for piece in pieces if piece] or [""]
        return source, ", ".join(details).removesuffix(".")


def _listed(people: list[str], more: bool) -> str:
    if more:
        return say("bibliography.others", first=", ".join(people))
    first = ", ".join(people[:-1])
    return say("bibliography.pair", first=first, last=people[-1]) if first else people[0]
