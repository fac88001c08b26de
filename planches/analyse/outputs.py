"""Writes the results of `analyse`, and never over a file that it did not write."""

import re
import sys
from pathlib import Path
from typing import Literal

from planches.errors import Problem, UserError
from planches.site.cache import digest, write_whole

Kind = Literal["html", "xlsx", "json"]
STANDARD_OUTPUT = Path("-")
_TABLES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"}
_PAGES = {".html", ".htm"}
_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".pptx", ".odp", ".png", ".svg", ".md", ".tex"}
_SEAL = re.compile(rb"<!-- planches analyse (\w+) -->\n\Z")
_JSON = re.compile(rb'\{"n":\d+,"p":\d+,"rows":\[.*\],"n_missing":\d+,.*\}\n', re.DOTALL)
# Reports of version 0.1 have no seal.
_UNSEALED = re.compile(
    rb"<!doctype html>.{0,200}<title>Analyse du tableau .*data-payload=\"rapport-", re.DOTALL
)


def sealed(page: bytes) -> bytes:
    """A report with its own digest, which shows later that nobody has edited it."""
    return page + f"<!-- planches analyse {digest(page)} -->\n".encode()


def sealed_workbook(book: bytes) -> bytes:
    """The seal is the archive's comment, which a spreadsheet drops when it saves."""
    return sealed(book[:-2] + len(sealed(b"")).to_bytes(2, "little"))


def kind_of(page: Path) -> Kind:
    """The format that `-o` writes under this name."""
    return "xlsx" if page.suffix.lower() == ".xlsx" else "html"


def check_outputs(table: Path, page: Path | None, json: Path | None) -> None:
    if page and json and page.resolve() == json.resolve():
        raise UserError(Problem(str(page), 0, "-o and --json need different files"))
    for path in (page, json):
        if path and path != STANDARD_OUTPUT and (cause := _objection(table, path, path == page)):
            raise UserError(Problem(str(path), 0, cause))


def _objection(table: Path, path: Path, is_page: bool) -> str:
    suffix = path.suffix.lower()
    try:
        if path.exists() and table.exists() and path.samefile(table):
            return "this is the table itself, which is never overwritten: choose another name"
        is_workbook = is_page and kind_of(path) == "xlsx"
        if suffix in _TABLES and not is_workbook:
            return "this name is a table's: end it in .html or .xlsx for -o, and .json for --json"
        if path.is_dir():
            return "this is a folder: name a file"
        if is_page and suffix and suffix not in _PAGES and not is_workbook:
            return "end the name in .html for the report (a browser prints it as PDF), or .xlsx"
        if not is_page and suffix in _PAGES | _DOCUMENTS:
            return "--json writes JSON: end the name in .json"
        if path.is_file() and (cause := _foreign(path.read_bytes())):
            return f"{cause}, so it is not replaced: move it, or give another name to " + (
                "-o" if is_page else "--json"
            )
    except OSError as error:
        return f"cannot be written: {error.strerror}"
    return ""


def _foreign(data: bytes) -> str:
    """Why these bytes would be a loss, if they would."""
    if seal := _SEAL.search(data, max(0, len(data) - 100)):
        intact = digest(data[: seal.start()]).encode() == seal[1]
        return "" if intact else "this result has been edited"
    ours = b"<!-- planches analyse " not in data and _UNSEALED.match(data)
    return "" if not data or ours or _JSON.fullmatch(data) else "analyse did not write this file"


def write(path: Path, data: bytes) -> None:
    try:
        if path == STANDARD_OUTPUT:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        elif path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            path.write_bytes(data)
        else:
            write_whole(path.resolve(), data)
    except OSError as error:
        raise UserError(Problem(str(path), 0, f"cannot be written: {error.strerror}")) from None
