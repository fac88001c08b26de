"""`planches serve`, from a save to the page that shows it, and `planches new`."""

import json
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from statistics import median

from bench.process import PLANCHES, Failure, run, watched
from bench.report import OURS, Row, compare
from bench.workshop import Workshop, build, edit_prose

PROSE_EDIT = 65  # ms
_PATIENCE = 120  # seconds
_PLATE_EDIT = """

def plate(earlier=plate):
    made = earlier()
    made.panels[0].description += " {}"
    return made
"""


@dataclass
class Server:
    """A preview, followed as an open page follows it: told of each build, it fetches the page."""

    site: Path
    port: int
    start: float = 0  # seconds to the first page
    megabytes: float = 0

    def __post_init__(self) -> None:
        self._events = self._get("/.preview/index.html")
        self._version = ""

    def _get(self, path: str) -> HTTPResponse:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=_PATIENCE)
        connection.request("GET", path)
        return connection.getresponse()

    def wait_for(self, word: bytes, since: float) -> float:
        """Seconds from `since` until the explainer has been received with `word` in it."""
        for line in self._events:
            if time.perf_counter() > since + _PATIENCE:
                break
            if not line.startswith(b"data:"):
                continue
            news = json.loads(line.removeprefix(b"data:"))
            if news["problems"]:
                raise Failure("\n".join(news["problems"]))
            before, self._version = self._version, news["version"]
            if before != self._version and word in self._get("/index.html").read():
                return time.perf_counter() - since
        raise Failure(f"planches serve never showed '{word.decode()}'")


@contextmanager
def serving(site: Path) -> Iterator[Server]:
    started = time.perf_counter()
    command = [str(PLANCHES), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=site, stdout=subprocess.PIPE) as process:
        try:
            address = process.stdout and re.search(rb":(\d+)/", process.stdout.readline())
            if not address:
                raise Failure("planches serve gave no address")
            server = Server(site, int(address[1]))
            server.start = server.wait_for(b"data-plate", started)
            # The server loads its libraries in the background; an author would be typing.
            with watched(process.pid) as idle:
                time.sleep(5)
            server.megabytes = idle.megabytes
            yield server
        finally:
            process.terminate()
            process.communicate()


def prose_edits(server: Server, runs: int) -> list[float]:
    """Milliseconds for each edit. They are quick and vary, so each run makes three."""
    times = []
    for _ in range(3 * runs):
        time.sleep(0.4)
        word = edit_prose(server.site / "content/index.md")
        times.append(1000 * server.wait_for(word, time.perf_counter()))
    return times


def _plate_edit(server: Server, word: str) -> float:
    time.sleep(0.4)
    with (server.site / "compute/plates/index/ridge.py").open("a", encoding="utf-8") as module:
        module.write(_PLATE_EDIT.format(word))
    return 1000 * server.wait_for(word.encode(), time.perf_counter())


def measure(shop: Workshop) -> None:
    site = shop.folder / "served"
    shutil.copytree(shop.site, site)
    with serving(site) as server:
        prose = prose_edits(server, shop.options.runs)
        plate = [_plate_edit(server, f"Variante{n}.") for n in shop.runs]
    new = [run(PLANCHES, "new", f"new-{n}", folder=shop.folder).seconds for n in shop.runs]
    compare(
        "Previewing, and starting a site",
        [
            Row("`serve`, start to first page, once", "s", {OURS: server.start}),
            Row("Preview after a prose edit", "ms", {OURS: median(prose)}, most=PROSE_EDIT),
            Row("Preview after a prose edit, slowest", "ms", {OURS: max(prose)}),
            Row("Preview after a plate edit", "ms", {OURS: median(plate)}),
            Row("`new`", "s", {OURS: median(new)}),
            Row(
                "First build of the new site, once",
                "s",
                {OURS: build(shop.folder / "new-0").seconds},
            ),
        ],
    )
