"""Reads a BibTeX file into entries whose fields are whole, and know their line."""

import logging
import re
import unicodedata

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from planches.bibliography.entries import Field, work
from planches.bibliography.work import BIBTEX, Work
from planches.errors import Problem, UserError

_LONGEST = 1_000_000
_WORD = re.compile(r"""[^\s#{}",=]+""")
_DELIMITERS = re.compile(r'(?s)\\.|[{}"]')
_LOST_ENTRY = re.compile(r"(?m)^[ \t]*(?:@\w+|(?i:article|book|misc|in[a-z]+)\s*\{.*,\s*$)")

logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # Its warnings become our errors.


def read_bibtex(text: str) -> dict[str, Work]:
    """Raises UserError for what breaks the file's syntax, and so may hide an entry."""
    text = re.sub(r"(?m)^[ \t]*%.*", "", unicodedata.normalize("NFC", text))
    strings: dict[str, str] = {}
    entries: dict[str, tuple[int, str, dict[str, Field]]] = {}
    problems = []
    # With no middleware: the library's own neither joins values nor notices a missing comma.
    for block in parse_string(text, parse_stack=[]).blocks:
        line = (block.start_line or 0) + 1
        if isinstance(block, model.ParsingFailedBlock):
            block = block.ignore_error_block or block
        try:
            if isinstance(block, model.String):
                strings[block.key.lower()] = _field(block.key, block.value, line, strings).text
            elif isinstance(block, model.Entry):
                if not block.key or block.key in entries:
                    cause = f"the key '{block.key}' is used twice" if block.key else "no key here"
                    raise UserError(Problem(BIBTEX, line, cause))
                entries[block.key] = line, block.entry_type.lower(), _fields(block, strings)
            elif isinstance(block, model.ParsingFailedBlock):
                cause = "this entry cannot be read: check its key, commas, braces and quotes"
                problems.append(Problem(BIBTEX, line, cause))
            elif isinstance(block, model.ImplicitComment):
                problems += _stray(block.comment, line)
        except UserError as error:
            problems += error.problems
    if problems:
        raise UserError(*problems)
    works = {}
    for key, (line, kind, fields) in entries.items():
        if "crossref" in fields and (parent := entries.get(fields["crossref"].text.strip())):
            inherited = {"booktitle" if n == "title" else n: f for n, f in parent[2].items()}
            fields = {n: f for n, f in inherited.items() if n not in ("doi", "url")} | fields
        works[key] = work(kind, fields, line)
    return works


def _stray(text: str, line: int) -> list[Problem]:
    """BibTeX takes any text between entries for a comment, even a mistyped entry."""
    if lost := _LOST_ENTRY.search(text):
        cause = "an entry starts as in @article{key,"
    elif lost := re.search(r'(?m)^[ \t,]*\w+\s*=\s*[{"\d]', text):
        cause = "this field is outside any entry: a brace above it closes too much"
    else:
        return []
    return [Problem(BIBTEX, line + text.count("\n", 0, lost.start()), cause)]


def _fields(entry: model.Entry, strings: dict[str, str]) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for typed in entry.fields:
        name, line = typed.key.lower(), typed.start_line + 1
        if len(name.split()) != 1:
            raise UserError(Problem(BIBTEX, line, f"'{name.split()[0]}' lacks its = sign"))
        field = _field(name, str(typed.value), line, strings)
        if name in fields and fields[name].text != field.text:
            field = field._replace(mistake="it is given twice")
        fields[name] = field
    return fields


def _field(name: str, typed: str, line: int, strings: dict[str, str]) -> Field:
    """A value is made of texts, numbers and names of `@string`, joined by `#`."""
    text, mistake, rest = "", "", typed.strip()
    while rest:
        if word := _WORD.match(rest):
            if not word[0][0].isdigit() and word[0].lower() not in strings:
                mistake = f"no @string defines '{word[0]}': for text, write {{{word[0]}}}"
            text, end = text + strings.get(word[0].lower(), word[0]), word.end()
        else:
            end = _closing(rest)
            text += rest[1 : end - 1]
        rest = rest[end:].lstrip()
        if not end or rest[:1] not in ("", "#"):
            cause = f"'{name}' must be a value in braces or quotes, then a comma"
            raise UserError(Problem(BIBTEX, line, cause))
        if len(text) > _LONGEST:  # Each @string could otherwise double the one before.
            raise UserError(Problem(BIBTEX, line, f"'{name}' is over {_LONGEST} characters long"))
        rest = rest[1:].lstrip()
    return Field(text, line, mistake)


def _closing(value: str) -> int:
    """Where the text in braces or quotes that starts `value` ends, or 0."""
    depth, closing = 0, {"{": "}", '"': '"'}.get(value[0])
    for found in _DELIMITERS.finditer(value, 1):
        if found[0] == closing and not depth:
            return found.end()
        depth += (found[0] == "{") - (found[0] == "}")
    return 0
