"""`planches analyse`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from planches.analyse import to_json
from planches.analyse.account import account, some
from planches.errors import Problem, UserError
from planches.loader import bundled
from planches.progress import Progress
from planches.site.cache import write_whole
from planches.tables import Table, find_column, read_table

STANDARD_OUTPUT = Path("-")
_TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"}


def run(args: Namespace) -> None:
    """Every result is made before any is written, so a failure leaves earlier files intact."""
    page = args.output or (None if args.json else Path(f"{args.table.stem}.html"))
    _check_outputs(args.table, [path for path in (page, args.json) if path])
    # Reading and computing are all the work of --json, and half that of a report.
    with Progress(2 if page else 1) as bar:
        bar.show(0, "reading")
        table = read_table(
            args.table,
            labels=args.labels,
            decimal=args.decimal,
            sheet=args.sheet,
            header=args.header,
            ignore=args.ignore,
            progress=lambda share: bar.show(0.5 * share, "reading"),
        )
        numeric, groups = _supplementary(table, args.supplementary)
        analysis = _analyse(table, args, numeric, lambda at, step: bar.show(0.5 + at / 2, step))
        results = {args.json: to_json(analysis.tables())} if args.json else {}
        if page:
            from planches.analyse.report import report  # Slow to import.

            results[page] = report(table, analysis, groups, lambda at, s: bar.show(1 + at, s))
    for path, data in results.items():
        _write(path, data)
    # Standard output is kept for the result when it goes there.
    out = sys.stderr if STANDARD_OUTPUT in results else sys.stdout
    results.pop(STANDARD_OUTPUT, None)
    written = [f"wrote {path} ({len(data) / 1000:,.0f} kB)" for path, data in results.items()]
    lines = [*account(table), *_findings(analysis), *written]
    encoding = out.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), file=out)


def _check_outputs(table: Path, outputs: list[Path]) -> None:
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise UserError(Problem(str(outputs[0]), 0, "-o and --json need different files"))
    for path in outputs:
        cause = ""
        if path.exists() and table.exists() and path.samefile(table):
            cause = "this is the table itself, which is never overwritten: choose another name"
        elif path.suffix.lower() in _TABLE_SUFFIXES:
            cause = "this name is a table's: end it in .html for a report, or .json"
        elif path.is_dir():
            cause = "this is a folder: name a file"
        if cause and path != STANDARD_OUTPUT:
            raise UserError(Problem(str(path), 0, cause))


def _column(table: Table, name: str, option: str, texts: bool = False) -> str:
    """The exact name of the column that `option` asks for, which must be usable."""
    aside = {column.name: column.reason for column in table.columns_aside}
    names = [*table.columns, *aside, *filter(None, [table.labels])]
    found = names[find_column(table.file, names, name, option)]
    if found in table.columns or (texts and found in table.texts):
        return found
    why = f"was set aside ({aside[found]})" if found in aside else "gives the labels"
    raise UserError(Problem(table.file, 0, f"{option}: the column '{found}' {why}"))


def _supplementary(table: Table, names: list[str]) -> tuple[list[str], list[str]]:
    """The supplementary columns of numbers, and those of text, which colour the individuals."""
    found = [_column(table, name, "--supplementary", texts=True) for name in names]
    return [n for n in found if n not in table.texts], [n for n in found if n in table.texts]


def _analyse(
    table: Table, args: Namespace, extra: list[str], progress: Callable[[float, str], None]
) -> Any:
    maths = bundled("analysis")
    try:
        return maths.analyse(
            table.values,
            rows=table.rows,
            columns=table.columns,
            supplementary=extra,
            response=args.response and _column(table, args.response, "--response"),
            axes=args.axes,
            progress=progress,
        )
    except maths.TableError as error:
        taken = [f"'{table.labels}' (labels)"] if table.labels else []
        taken += [f"'{column.name}' ({column.reason})" for column in table.columns_aside[:5]]
        aside = f" (set aside: {', '.join(taken)})" if taken and len(table.columns) < 2 else ""
        raise UserError(Problem(table.file, 0, f"{error}{aside}")) from None


def _findings(analysis: Any) -> list[str]:
    lines = []
    if analysis.supplementary:
        lines.append(f"  supplementary: {', '.join(map(repr, analysis.supplementary))}")
    if not analysis.imputation.converged:
        lines.append(
            f"  warning: the filled values had not settled after "
            f"{analysis.imputation.iterations:,} iterations; try fewer --axes"
        )
    if analysis.dependences:
        first, names = analysis.dependences[0], analysis.columns
        on = some([repr(names[j]) for j in first.on])
        lines += [
            f"  rank {analysis.rank:,} for {len(names):,} columns: "
            f"'{names[first.column]}' follows from {on}",
            "  so there is no VIF, partial correlation or Mahalanobis distance",
        ]
    return lines


def _write(path: Path, data: bytes) -> None:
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
