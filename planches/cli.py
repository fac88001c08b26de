"""The command line. Each command imports its code when it runs, so `--help` answers at once."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from planches import __version__


def main(argv: Sequence[str] | None = None) -> int:
    try:
        try:
            return _run(argv)
        finally:
            print(end="", flush=True)  # Else a closed pipe would only show as Python exits.
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has had enough. What is left to flush goes nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141  # as a shell reports any program that a closed pipe stops


def _run(argv: Sequence[str] | None) -> int:
    args = _parser().parse_args(argv)
    from planches.errors import UserError

    # A command keeps nearly all that it makes: looking for garbage would take a tenth of its time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every console can show every file's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args.run(args)
    except UserError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="planches", description="Build interactive explainers as self-contained pages."
    )
    parser.add_argument("--version", action="version", version=f"planches {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    site_help = "the site's folder (default: this one if it has content/, else the bundled site)"

    build = commands.add_parser("build", help="build the site")
    build.add_argument("--site", type=Path, metavar="DIR", help=site_help)
    build.add_argument("--out", type=Path, metavar="DIR", help="where to write (default: dist)")
    build.set_defaults(run=_build)

    serve = commands.add_parser("serve", help="preview the site as you edit it")
    serve.add_argument("--site", type=Path, metavar="DIR", help=site_help)
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    serve.set_defaults(run=_serve)

    new = commands.add_parser("new", help="write a small site to start from")
    new.add_argument("folder", type=Path, metavar="DIR", help="where; no file is ever replaced")
    new.add_argument("--full", action="store_true", help="copy the whole course on PCA instead")
    new.set_defaults(run=_new)

    override = commands.add_parser("override", help="copy a bundled template or style, to edit it")
    override.add_argument("file", metavar="FILE", help="such as static/css/colours.css")
    override.add_argument("--site", type=Path, default=Path(), metavar="DIR", help="default: here")
    override.set_defaults(run=_override)

    _analyse_options(commands.add_parser("analyse", help="report on a table of your own"))
    return parser


def _analyse_options(parser: argparse.ArgumentParser) -> None:
    parser.description = "PCA, CA or MCA on your table, as one French page, a workbook or JSON."
    parser.set_defaults(run=_analyse)
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE", help="a CSV, TSV, xlsx or ods file")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help=".html or .xlsx (default: TABLE.html, here)",
    )
    add("--json", type=Path, metavar="FILE", help="the numbers; - prints them; alone, no report")
    repeated: dict[str, Any] = {"action": "append", "default": [], "metavar": "COL"}
    rows: dict[str, Any] = {**repeated, "metavar": "LABEL"}
    methods = "pca for measurements, ca for counts, mca for answers (default: pca, if it can be)"
    add("--method", choices=["pca", "ca", "mca"], help=methods)
    add("--no-scale", action="store_true", help="centre the columns, but keep their units")
    add("--weights", metavar="COL", help="the column that weighs the rows")
    add("--clusters", type=_clusters, metavar="N|auto", help="cut Ward's tree of the rows")
    add("--qualitative", **repeated, help="take a column of numbers as groups (repeatable)")
    add("--supplementary-row", **rows, help="project a row that shapes no axis (repeatable)")
    add("--supplementary", **repeated, help="project a column that shapes no axis (repeatable)")
    add("--response", metavar="COL", help="predict this column from the others, by ridge")
    add("--axes", type=int, metavar="N", help="axes that fill missing cells (default: 2)")
    add = parser.add_argument_group("reading the table").add_argument
    add("--labels", metavar="COL", help="the column that names the rows, or 'none'")
    add("--ignore", **repeated, help="leave a column out (repeatable)")
    add("--active", **repeated, help="let a column shape the axes, whatever it looks like")
    codes: dict[str, Any] = {**repeated, "metavar": "CODE"}
    add("--ignore-row", **rows, help="leave out the rows so labelled, or line:N (repeatable)")
    add("--keep-row", **rows, help="keep a row that would be set aside (repeatable)")
    add("--missing", **codes, help="a word or number that means no value")
    add("--decimal", choices=[",", "."], metavar="MARK", help="',' or '.', to settle 1,234")
    add("--sheet", metavar="NAME", help="the workbook's sheet (default: the first with a table)")
    add("--header", type=int, metavar="LINE", help="the line of column names; 0 if there is none")


def _clusters(text: str) -> int | str:
    if text != "auto" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number or 'auto', not '{text}'")
    return text if text == "auto" else int(text)


def _analyse(args: argparse.Namespace) -> None:
    from planches.analyse.command import run

    run(args)


def _build(args: argparse.Namespace) -> None:
    from planches.site.command import build

    build(args.site, args.out)


def _serve(args: argparse.Namespace) -> None:
    from planches.serve.command import serve

    serve(args.site, args.port)


def _override(args: argparse.Namespace) -> None:
    from planches.new import override

    override(args.file, args.site)


def _new(args: argparse.Namespace) -> None:
    from planches.new import new

    new(args.folder, args.full)
