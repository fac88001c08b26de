"""A tab of WebKitGTK, the engine of Safari, over classic WebDriver and on a screen of its own."""

import base64
import contextlib
import json
import os
import socket
import subprocess
from http.client import HTTPConnection

import psutil
import pytest
from reader.tabs import PATIENCE, DrivenTab, until

# The driver reports no errors, so the page keeps its own.
_WATCH = """() => {
  if (window.faults) return;
  window.faults = [];
  addEventListener("error", event => faults.push(event.message));
  addEventListener("unhandledrejection", event => faults.push(String(event.reason)));
  console.error = (...words) => faults.push(words.join(" "));
}"""


def watched(page, folder):
    """A copy of a page whose errors WebKit reports from its first line, not only once loaded."""
    copy, watch = folder / page.name, f"<head><script>({_WATCH})()</script>"
    copy.write_text(page.read_text("utf-8").replace("<head>", watch, 1), "utf-8")
    return copy


class WebKitTab(DrivenTab):
    def __init__(self, folder):
        self.faults, self._session = [], ""
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        settings = folder / "gtk-3.0/settings.ini"
        settings.parent.mkdir()
        settings.write_text("[Settings]\ngtk-enable-animations=0\n")  # Reduced motion.
        # Else the toolbar keeps the window wider than a phone.
        settings.with_name("gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
        homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "DATA", "CACHE")}
        plain = {"GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1100x24"]
        self.process = psutil.Popen(
            [*screen, "WebKitWebDriver", f"--port={self._port}"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | homes | plain,
        )

    def connect(self):
        def listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self._port)) == 0

        until(listening, True)
        wanted = {"timeouts": {"script": 1000 * PATIENCE}}
        self._session = "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def quit(self):
        """End the driver, its browser and its screen. `xvfb-run` then cleans up."""
        for child in self.process.children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                child.terminate()
        self.process.wait()

    def send(self, command, method="POST", **params):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE)
        try:
            body = json.dumps(params) if method == "POST" else None
            connection.request(method, f"/session{self._session}{command}", body)
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        finally:
            connection.close()
        assert reply.status == 200, value
        return value

    def open(self):
        self.goto("about:blank")
        self.resize(1280, 900)
        self.faults.clear()

    def close(self):
        self._collect()
        self.send("/actions", "DELETE")
        self.js("() => { localStorage.clear(); sessionStorage.clear(); }")

    def _collect(self):
        self.faults += self.js("() => window.faults?.splice(0) ?? []")

    def resize(self, width, height):
        outer = self.send("/window/rect", "GET")
        bars = outer["height"] - self.js("() => innerHeight")
        self.send("/window/rect", width=width, height=height + bars)
        until(lambda: self.js("() => [innerWidth, innerHeight]"), [width, height])

    def goto(self, address):
        self._collect()
        self.send("/url", url=address)
        self.js(_WATCH)

    def js(self, function, *args):
        script = f"return (async () => JSON.stringify(await ({function})(...arguments) ?? null))()"
        return json.loads(self.send("/execute/sync", script=script, args=args))

    def _act(self, device, actions):
        self.send("/actions", actions=[{"type": device, "id": device, "actions": actions}])

    def screenshot(self):
        return base64.b64decode(self.send("/screenshot", "GET"))

    def save(self, selector):
        pytest.skip("WebKit's driver cannot answer the dialogue that saves a file")

    def pdf(self):
        pytest.skip("WebKit's driver cannot print")
