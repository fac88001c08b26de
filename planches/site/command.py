"""`planches build`."""

import gzip
import time
from functools import partial
from pathlib import Path

from planches.site.build import Site
from planches.site.cache import digest
from planches.site.publish import check_destination, publish


def build(folder: Path | None, out: Path | None) -> None:
    """Build the site in `folder` into `out` (by default its `dist/`), and print a summary."""
    started = time.perf_counter()
    out = out or (folder or Path()) / "dist"
    with Site.at(folder) as site:
        check_destination(out, site.root)
        files = site.build()
    publish(files, out, site.root, site.settings().title)
    pages = {name: data for name, data in files.items() if name.endswith(".html")}
    width = max(map(len, pages))
    for name, data in pages.items():
        packed = site.cache.fetch(f"weight-{name}", digest(data), partial(_weight, data))
        print(f"{name:<{width}} {len(data) / 1000:6.0f} kB {packed / 1000:6.0f} kB gzip")
    print(
        f"{len(pages)} page{'s' * (len(pages) > 1)} in {out}, {len(site.rebaked)} of "
        f"{len(site.plates)} plates computed, {time.perf_counter() - started:.2f} s"
    )


def _weight(data: bytes) -> int:
    return len(gzip.compress(data, 9))
