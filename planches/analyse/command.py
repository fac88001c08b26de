"""`planches analyse`."""

import sys
from argparse import Namespace
from pathlib import Path

import numpy as np

from planches.analyse.account import account, some
from planches.analyse.door import report
from planches.analyse.formats import render
from planches.analyse.outputs import STANDARD_OUTPUT, check_outputs, kind_of, write
from planches.analyse.studying import studied
from planches.progress import Progress
from planches.tables import read_table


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
            method=args.method,
            weights=args.weights,
            qualitative=args.qualitative,
            supplementary_rows=args.supplementary_row,
            progress=lambda share: bar.show(0.5 * share, "reading"),
        )
        request = report.Request(args.response, args.axes, not args.no_scale, args.clusters)
        study, found = studied(table, request, lambda at, step: bar.show(0.5 + at / 2, step))
        results = {args.json: render("json", study, found)} if args.json else {}
        if page:
            results[page] = render(kind_of(page), study, found, lambda at, s: bar.show(1 + at, s))
    check_outputs(args.table, page, args.json)  # A long analysis leaves time to save a file there.
    for path, data in results.items():
        write(path, data)
    # Standard output is kept for the result when it goes there.
    out = sys.stderr if STANDARD_OUTPUT in results else sys.stdout
    results.pop(STANDARD_OUTPUT, None)
    written = [f"wrote {path} ({len(data) / 1000:,.0f} kB)" for path, data in results.items()]
    lines = [*account(table), *_findings(study), *written]
    encoding = out.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), file=out)


def _findings(study: report.AnyStudy) -> list[str]:
    lines = []
    if clusters := study.clusters:
        sizes = ", ".join(f"{size:,}" for size in np.bincount(clusters.labels))
        coarse = (
            f", from a tree on {clusters.tree.leaves} centres of k-means" * clusters.tree.coarse
        )
        lines.append(f"  clusters: {clusters.count}, of {sizes} rows{coarse}")
    if not isinstance(study, report.Study):
        return lines
    analysis = study.analysis
    if report.looks_like_counts(study.table):
        lines.append(
            "  check: this looks like a contingency table; if its cells are counts, "
            "pass --method ca"
        )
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
