"""Serves the last good build from memory, and tells open pages about each new one."""

import errno
import json
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Condition
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from planches.errors import Problem, UserError
from planches.site.cache import digest

_HOST = "127.0.0.1"
_EVENTS = "/.preview/"  # No page's name starts with a dot.
_HEARTBEAT = 1.0  # seconds
_CLIENT = "".join(
    Path(__file__).with_name(f"{n}.js").read_text("utf-8") for n in ("place", "client")
)
# On Windows, `mimetypes` answers from the registry, which any program may have changed.
_MEDIA = {".html": "text/html", ".json": "application/json", ".xml": "application/xml"}
_BLANK = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>planches</title><body>'


class State(NamedTuple):
    """`files` is the last good build, and `problems` are those of the latest attempt.

    `later` has the files that are made only when asked for.
    """

    files: Mapping[str, bytes]
    problems: list[str]
    later: Mapping[str, Callable[[], bytes]]

    def file(self, name: str) -> bytes | None:
        """With no name, the index, or else the first page. A folder has its own index."""
        if name in self.later:
            return self.later[name]()
        home = "index.html" if "index.html" in self.files else next(iter(self.files), "")
        return self.files.get(f"{name}index.html" if name.endswith("/") else name or home)

    def version(self, name: str) -> str:
        data = self.file(name)
        return "" if data is None else digest(data)


class Server(ThreadingTCPServer):
    daemon_threads = True
    # On Windows this option would share a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int, running: Callable[[], list[str]]) -> None:
        self.state, self.running, self.changed = State({}, [], {}), running, Condition()
        try:
            super().__init__((_HOST, port), _Handler)
        except (OSError, OverflowError) as error:
            busy = getattr(error, "errno", 0) == errno.EADDRINUSE
            cause = "is in use (another preview?)" if busy else f"cannot be opened ({error})"
            advice = "choose another with --port, or any free one with --port 0"
            raise UserError(Problem("", 0, f"port {port} {cause}: {advice}")) from None
        self.address = f"http://{_HOST}:{self.server_address[1]}/"

    def show(self, state: State) -> None:
        with self.changed:
            self.state = state
            self.changed.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # The page was closed or reloaded.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged: the terminal is for builds and their errors."""

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        # Another site could otherwise read the draft, by pointing a name of its own at this host.
        if self.headers.get("Host", "").lower().partition(":")[0] not in (_HOST, "localhost"):
            self.send_error(403, f"The preview only answers at {self.server.address}")
        elif path.startswith(_EVENTS):
            self._follow(path.removeprefix(_EVENTS))
        else:
            self._file(path[1:])

    do_HEAD = do_GET

    def _file(self, name: str) -> None:
        state = self.server.state
        found, media = state.file(name), _MEDIA.get(Path(name).suffix)
        if not name or name.endswith("/"):
            media = "text/html"
        elif found is None and f"{name}/index.html" in state.files:
            self.send_response(302)
            self.send_header("Location", f"/{quote(name)}/")
            self.end_headers()
            return
        data = found or b""
        if media == "text/html":
            page = json.dumps([_EVENTS, name, state.version(name)]).replace("<", "\\u003c")
            data = (
                data or _BLANK
            ) + f"<script>'use strict';{{{_CLIENT}\nfollow(...{page})}}</script>".encode()
        self._start(
            200 if found is not None else 404 if state.files else 503, media or "text/plain"
        )
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)

    def _follow(self, name: str) -> None:
        """Server-sent events: the page's version and the problems, now and after each build."""
        self._start(200, "text/event-stream")
        self.end_headers()
        server, state, version = self.server, None, ""
        while self.command == "GET":
            with server.changed:
                if server.state is state:
                    server.changed.wait(_HEARTBEAT)
            if server.state is not state:
                state = server.state
                version = state.version(name)
            news = {"version": version, "built": bool(state.files), "problems": state.problems}
            message = json.dumps(news | {"running": server.running()})
            self.wfile.write(f"retry: 500\ndata: {message}\n\n".encode())

    def _start(self, status: int, media: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{media}; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
