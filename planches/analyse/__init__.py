"""The analysis of a user's own table, as one call. `command.py` is `planches analyse`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Unpack, cast

from numpy.typing import ArrayLike

from planches.analyse import outputs
from planches.analyse.door import report
from planches.analyse.formats import render, to_json
from planches.analyse.studying import studied
from planches.errors import UserError
from planches.results import Results
from planches.tables import Frame, Options, array_table, read_table
from planches.tables.plain import copy_of

__all__ = ["Results", "analyse", "save", "save_table", "to_json"]


class _Found(dict[str, Any]):
    """Results that a notebook displays as their report."""

    study: report.AnyStudy

    def _repr_html_(self) -> str:
        page = escape(render("html", self.study, cast(Results, self)).decode())
        return (
            '<iframe sandbox="allow-scripts allow-downloads" allow="fullscreen" '
            f'style="width: 100%; height: 80vh; border: 0" srcdoc="{page}"></iframe>'
        )


def analyse(
    table: ArrayLike | str | PathLike[str] | Frame,
    *,
    rows: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
    axes: int | None = None,
    scale: bool = True,
    clusters: int | Literal["auto"] | None = None,
    sheet: str | None = None,
    header: int | None = None,
    **options: Unpack[Options],
) -> Results:
    """What `planches analyse --json` writes, as numpy arrays. A notebook shows the report.

    `table` is a path, a pandas or polars DataFrame, or an n × p array with NaN for a missing cell.
    An array's `rows` and `columns` default to "1", "2"… and "V1", "V2"…; the other arguments are
    the command's options. Raises `ValueError` for a table that cannot be analysed.

    >>> analyse([[1, 2], [2, 1], [3, 6]])["pca"]["eigenvalues"].round(3)
    array([1.756, 0.244])
    """
    named = rows is not None or columns is not None
    if isinstance(table, str | PathLike) and named:
        raise ValueError("rows and columns name those of an array; a file has its own")
    request = report.Request(options.get("response"), axes, scale, clusters)
    with _as_value_errors():
        if isinstance(table, str | PathLike) or (isinstance(table, Frame) and not named):
            read = read_table(table, sheet=sheet, header=header, **options)
        else:
            read = array_table(cast(ArrayLike, table), rows, columns, **options)
        study, results = studied(read, request)
    found = _Found(results)
    found.study = study
    return cast(Results, found)


def save(results: Results, path: str | PathLike[str]) -> None:
    """Write what `analyse` returned as a report (.html), a workbook (.xlsx) or JSON (.json)."""
    study, target = _study_of(results), Path(path)
    as_json = target.suffix.lower() == ".json"
    page, json = (None, target) if as_json else (target, None)
    with _as_value_errors():
        outputs.check_outputs(Path(study.table.file), page, json)
        data = render("json" if as_json else outputs.kind_of(target), study, results)
        outputs.write(target, data)


def save_table(results: Results, path: str | PathLike[str]) -> None:
    """Write the table that `analyse` read as plain CSV, for another program.

    A file that holds anything else is not replaced.
    """
    data, target = copy_of(_study_of(results).table).encode(), Path(path)
    if target.is_file() and target.read_bytes() not in (b"", data):
        raise ValueError(f"{target} holds another table: move it, or give another name")
    with _as_value_errors():
        outputs.write(target, data)


def _study_of(results: object) -> report.AnyStudy:
    if not isinstance(results, _Found):
        raise ValueError("save takes the very results that analyse returned")
    return results.study


@contextmanager
def _as_value_errors() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise ValueError(str(error)) from None
