"""`planches serve`."""

import gc
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from threading import Thread

from planches.errors import UserError
from planches.preview.server import Server
from planches.preview.watch import changes
from planches.site.build import Site


def serve(folder: Path | None, port: int) -> None:
    """Preview the site in `folder` until interrupted. Nothing is written but the cache."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Site.at(folder) as site, Server(port, site.bakery.running) as server:
        site.compress_fonts = False
        Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        print(f"Serving {site.root} at {server.address} (Ctrl-C to stop)", flush=True)
        with suppress(KeyboardInterrupt):
            _rebuild(site, server)
            site.warm()
            gc.freeze()  # A full collection of all that is loaded would delay some edit by 50 ms.
            for paths in changes(site.inputs):
                site.touch(paths)
                _rebuild(site, server)
        server.shutdown()


def _rebuild(site: Site, server: Server) -> None:
    started, before = time.perf_counter(), server.state
    files, problems = before.files, []
    try:
        files = site.build()
    except UserError as error:
        problems = [str(problem) for problem in error.problems]
    except Exception:  # A fault of the engine must not end the preview.
        problems = [traceback.format_exc()]
    server.show(files, problems)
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
