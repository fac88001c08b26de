"""Measure planches, beside its peers, and print Markdown tables."""

import argparse
import os
import platform
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from bench import analyse, builds, pages, preview, scale
from bench.process import Failure
from bench.workshop import Workshop

PARTS: dict[str, Callable[[Workshop], None]] = {
    "pages": pages.explainer,
    "builds": builds.measure,
    "plates": pages.every_plate,
    "serve": preview.measure,
    "analyse": analyse.measure,
    "scale": scale.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    add("--runs", type=int, default=3, help="runs behind each median (default: 3)")
    add("--page", action="append", default=[], help="limit `plates` to this page (repeatable)")
    add("--times", type=int, default=10, help="how much larger `scale` makes the site")
    add("--no-peers", action="store_true", help="measure planches alone")
    add("--keep", type=Path, metavar="DIR", help="work in this new folder, and leave it there")
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"unknown part '{unknown[0]}': choose among {', '.join(PARTS)}")
    if options.runs < 1 or options.times < 2:
        parser.error("--runs is at least 1, and --times at least 2")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists: --keep needs a new folder")

    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB, Python {platform.python_version()}, "
        f"load {psutil.getloadavg()[0]:.1f} at the start, medians of {options.runs}."
    )
    failed = False
    with tempfile.TemporaryDirectory(prefix="planches-bench-") as temporary:
        shop = Workshop((options.keep or Path(temporary)).resolve(), options)
        for part in options.parts or PARTS:
            started = time.perf_counter()
            try:
                PARTS[part](shop)
            except Failure as error:
                failed = True
                print(f"\n`{part}` failed: {error}")
            print(f"{part}: {time.perf_counter() - started:.0f} s", file=sys.stderr)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
