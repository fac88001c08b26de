"""`planches serve`."""

import gc
import os
import signal
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from threading import Thread

from planches.errors import UserError
from planches.serve.server import Server, State
from planches.serve.watch import Echoes, changes
from planches.site import libraries
from planches.site.build import Site

_INSTALLING = 2.0  # seconds without a change, after which an installer is taken to have finished


def serve(folder: Path | None, port: int) -> None:
    """Preview the site in `folder` until interrupted. Nothing is written but the cache."""
    # Closing the console, or Ctrl-Break, is how Windows asks a program to stop.
    signal.signal(getattr(signal, "SIGBREAK", signal.SIGTERM), signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        with Site.at(folder) as site, Server(port, site.bakery.running) as server:
            site.compress_fonts = False
            Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
            try:
                print(f"Serving {site.root} at {server.address} (Ctrl-C to stop)", flush=True)
                _follow(site, server)
            finally:
                server.shutdown()
        _start_again(folder, server.server_address[1])


def _follow(site: Site, server: Server) -> None:
    """Rebuild at each change, until a library is among them."""
    installed, folders = libraries.installed(), set(libraries.folders())
    _rebuild(site, server)
    site.warm()
    gc.freeze()  # A full collection of all that is loaded would delay some edit by 50 ms.
    echoes = Echoes()
    for paths in changes(lambda: site.inputs() | site.suspects() | folders):
        if (
            any({path, path.parent} & folders for path in paths)
            and libraries.installed() != installed
        ):
            return
        site.touch(paths)
        if not paths & site.inputs() and echoes.are(paths):
            print(
                f"{min(paths)} changes each time that plates run: they now wait for an edit",
                flush=True,
            )
            continue
        start = time.time_ns()
        _rebuild(site, server)
        if site.rebaked:
            echoes.run = start, time.time_ns()


def _start_again(folder: Path | None, port: int) -> None:
    """Python cannot unload a library, so a new process takes over, at the same address."""
    print("A library has changed: starting again", flush=True)
    before = None
    while before != (before := libraries.installed()):
        time.sleep(_INSTALLING)
    command = [sys.executable, "-m", "planches", "serve", f"--port={port}"]
    command += [f"--site={folder}"] if folder else []
    if sys.platform == "win32":  # There, exec would hand the console back to the shell.
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def _rebuild(site: Site, server: Server) -> None:
    started, before = time.perf_counter(), server.state
    files, later, problems = before.files, before.later, []
    try:
        files, later = site.draft()
    except UserError as error:
        problems = [str(problem) for problem in error.problems]
    except Exception:  # A fault of the engine must not end the preview.
        problems = [traceback.format_exc()]
    server.show(State(files, problems, later))
    elapsed = time.perf_counter() - started
    if problems:
        if problems != before.problems:
            print(*problems, sep="\n", file=sys.stderr, flush=True)
        return
    pages = [n for n in files if n.endswith(".html") and files[n] != before.files.get(n)]
    if pages or before.problems:
        plates = f" ({_listed(site.rebaked, 'plates')} computed)" if site.rebaked else ""
        print(f"{_listed(pages, 'pages')} rebuilt in {elapsed * 1000:.0f} ms{plates}", flush=True)


def _listed(names: list[str], kind: str) -> str:
    return ", ".join(names) if 0 < len(names) < 4 else f"{len(names)} {kind}"
