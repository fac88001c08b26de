"""`planches analyse`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from planches.analyse import to_json
from planches.analyse.account import account, roles, some, why
from planches.analyse.door import report
from planches.analyse.outputs import STANDARD_OUTPUT, check_outputs, sealed, write
from planches.errors import Problem, UserError
from planches.progress import Progress
from planches.tables import Table, find_column, read_table


def run(args: Namespace) -> None:
    """Every result is made before any is written, so a failure leaves earlier files intact."""
    page = args.output or (None if args.json else Path(f"{args.table.stem}.html"))
    check_outputs(args.table, page, args.json)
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
            active=args.active,
            supplementary=args.supplementary,
            response=args.response,
            ignore_rows=args.ignore_row,
            keep_rows=args.keep_row,
            missing=args.missing,
            progress=lambda share: bar.show(0.5 * share, "reading"),
        )
        study = _study(table, args, lambda at, step: bar.show(0.5 + at / 2, step))
        results = {args.json: to_json(report.results(study.analysis))} if args.json else {}
        if page:
            from planches.analyse.page import report_page  # Slow to import.

            results[page] = sealed(report_page(study, lambda at, s: bar.show(1 + at, s)))
    check_outputs(args.table, page, args.json)  # A long analysis leaves time to save a file there.
    for path, data in results.items():
        write(path, data)
    # Standard output is kept for the result when it goes there.
    out = sys.stderr if STANDARD_OUTPUT in results else sys.stdout
    results.pop(STANDARD_OUTPUT, None)
    written = [f"wrote {path} ({len(data) / 1000:,.0f} kB)" for path, data in results.items()]
    lines = [*account(table), *_findings(study.analysis), *written]
    encoding = out.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), file=out)


def _response(table: Table, name: str | None) -> str | None:
    """The exact name of the column to predict, which must hold numbers."""
    if name is None:
        return None
    names = [column.name for column in table.column_roles]
    column = table.column_roles[find_column(table.file, names, name, "--response")]
    if column.name not in table.columns:
        cause = f"--response: the column '{column.name}' holds no measurements ({why(column)})"
        raise UserError(Problem(table.file, 0, cause))
    return column.name


def _study(table: Table, args: Namespace, progress: Callable[[float, str], None]) -> report.Study:
    response = _response(table, args.response)
    try:
        return report.Study.of(table, response=response, axes=args.axes, progress=progress)
    except report.TableError as error:
        # What was set aside may be why too little is left.
        raise UserError(Problem(table.file, 0, "\n".join([str(error), *roles(table)]))) from None


def _findings(analysis: report.Analysis) -> list[str]:
    lines = []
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
