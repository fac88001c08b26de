"""The command line. Each command imports its code when it runs, so `--help` answers at once."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from planches import __version__


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    from planches.errors import UserError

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
    return parser


def _build(args: argparse.Namespace) -> None:
    from planches.site.command import build

    build(args.site, args.out)
