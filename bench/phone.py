"""A slow phone: Chromium at 1.6 Mbit/s, 150 ms of latency and a quarter of the processor."""

import gzip
import math
import mimetypes
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Error, Page, sync_playwright

from bench.process import Failure

_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class _Host(ThreadingHTTPServer):
    """Serves a folder, compressed beforehand, and notes the weight of what is asked for."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {
            f"/{path.relative_to(folder).as_posix()}": gzip.compress(path.read_bytes(), 9)
            for path in folder.rglob("*")
            if path.suffix in (".html", ".js", ".css", ".woff", ".woff2")
        }
        self.sent: dict[str, int] = {}

    def handle_error(self, *_: Any) -> None:
        """A visit that has its answer hangs up on the rest of the page."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Host

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if path not in self.server.files:
            return self.send_error(404)
        body = self.server.files[path]
        self.server.sent[path] = len(body)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "font/woff2")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass


@dataclass(frozen=True)
class Reading:
    """One visit, from loading to the end of the page. Times are in milliseconds."""

    kilobytes: float
    figure: float
    blocking: float
    shift: float
    figures: int
    formulas: int
    waking: dict[str, float]  # by plate
    steps: dict[str, tuple[float, str]]  # by plate: the median of its slowest input, and its name


def worst_burst(shifts: Sequence[Sequence[float]]) -> float:
    """Cumulative layout shift: the largest run of shifts under 1 s apart and within 5 s."""
    bursts, start, last = [0.0], -math.inf, -math.inf
    for time, size in shifts:
        if time - last > 1000 or time - start > 5000:
            bursts.append(0)
            start = time
        bursts[-1] += size
        last = time
    return max(bursts)


class Phone:
    """Visits the pages of one folder, each time with an empty cache."""

    def __init__(self, browser: Browser, host: _Host) -> None:
        self._browser, self._host = browser, host

    @contextmanager
    def _visit(self, name: str) -> Iterator[Page]:
        faults: list[str] = []
        self._host.sent.clear()
        with self._browser.new_context(viewport={"width": 390, "height": 844}) as context:
            page = context.new_page()
            page.set_default_timeout(120_000)
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("requestfailed", lambda request: faults.append(f"no answer: {request.url}"))
            page.add_init_script(path=Path(__file__).with_name("probe.js"))
            # Chromium is still drawing the new window's own interface, on the same cores.
            page.wait_for_timeout(700)
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", _NETWORK)
            session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            try:
                address = f"http://127.0.0.1:{self._host.server_port}/{name}.html"
                page.goto(address, wait_until="commit")
                yield page
            except Error as error:
                faults.append(error.message)
            if faults:
                raise Failure(f"{name}.html: {'; '.join(faults[:3])}")

    def read(self, name: str, *, eager: bool = False, steps: bool = True) -> Reading:
        """`eager` says that the page draws all its plates at load."""
        with self._visit(name) as page:
            page.wait_for_load_state()
            loaded = page.evaluate("eager => probe.load(eager)", eager)
            scrolled = page.evaluate("probe.scroll()")
            # Without gliding, a step draws the whole change in its own frame.
            page.emulate_media(reduced_motion="reduce")
            timed = page.evaluate("probe.steps()") if steps else {}
            counted = page.evaluate("probe.count()")
        return Reading(
            kilobytes=sum(self._host.sent.values()) / 1000,
            shift=worst_burst(scrolled["shifts"]),
            waking=scrolled["blocked"],
            steps={
                plate: max((median(times), name) for name, times in inputs.items())
                for plate, inputs in timed.items()
            },
            **loaded,
            **counted,
        )

    def first_answer(self, name: str) -> float:
        """When the first plate has redrawn for a reader who went straight to it."""
        with self._visit(name) as page:
            return float(page.evaluate("probe.respond()"))


@contextmanager
def phone(folder: Path) -> Iterator[Phone]:
    with _Host(folder) as host, sync_playwright() as playwright:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        found = shutil.which("chromium") or shutil.which("chromium-browser")
        try:
            yield Phone(playwright.chromium.launch(executable_path=found, args=_FLAGS), host)
        finally:
            host.shutdown()
