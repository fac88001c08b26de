"""One way to drive a tab of any browser, so that a test runs in them all."""

import base64
import itertools
import json
import subprocess
import time

from websocket import create_connection

PATIENCE = 60  # seconds

# Where a panel shows the point (x, y) of its data, on the screen. Linear axes only.
_PLACE = """(name, n, x, y) => {
  const narrow = JSON.parse(document.querySelector(`[data-payload=${name}]`).text).panels[n];
  const drawings = [...document.querySelectorAll(`#planche-${name} .marks`)];
  const svg = drawings.filter(e => e.getClientRects().length)[n];
  const plan = svg.closest(".wide") ? narrow.wide : narrow, box = svg.getBoundingClientRect();
  const along = (value, [from, to, start, length]) =>
    (start + (length * (value - from)) / (to - from)) * box.width / plan.size[0];
  return [box.left + along(x, plan.x), box.top + along(y, plan.y)];
}"""


class Tab:
    """A subclass supplies `goto`, `js`, `mouse`, `press`, `resize`, `screenshot`, `save`, `pdf`."""

    def get(self, selector, expression="e.textContent"):
        """`expression` for each element `e` that matches."""
        return self.js(f"s => [...document.querySelectorAll(s)].map(e => {expression})", selector)

    def expect(self, selector, wanted, expression="e.textContent"):
        until(lambda: self.get(selector, expression), wanted)

    def show(self, plate):
        self.get(f"#planche-{plate}", "e.scrollIntoView()")
        self.expect(f"#planche-{plate}", [""], "e.dataset.ready")

    def centre(self, selector):
        self.get(selector, "e.scrollIntoView({block: 'nearest'})")
        ((x, y, width, height),) = self.get(
            selector, "Object.values(e.getClientRects()[0].toJSON()).slice(0, 4)"
        )
        return x + width / 2, y + height / 2

    def place(self, plate, panel, x, y):
        return self.js(_PLACE, plate, panel, x, y)

    def click(self, selector):
        self.mouse(self.centre(selector))

    def type(self, selector, *keys):
        self.get(selector, "e.focus()")
        for key in keys:
            self.press(key)


def until(read, wanted):
    """Wait for `read()` to give `wanted`."""
    deadline = time.monotonic() + PATIENCE
    while (found := read()) != wanted and time.monotonic() < deadline:
        time.sleep(0.05)
    assert found == wanted, f"{found!r} instead of {wanted!r}"


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page, self.goto, self.press = page, page.goto, page.keyboard.press

    def js(self, function, *args):
        return self.page.evaluate(f"args => ({function})(...args)", list(args))

    def mouse(self, first, *rest, down=True):
        """Press at `first`, move through `rest`, and let go."""
        self.page.mouse.move(*first)
        if down:
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point)
            self.page.mouse.up()

    def save(self, selector):
        """Click, and return the name and bytes of the file that this downloads."""
        with self.page.expect_download() as event:
            self.click(selector)
        return event.value.suggested_filename, event.value.path().read_bytes()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def screenshot(self):
        return self.page.screenshot()

    def pdf(self):
        return self.page.pdf(prefer_css_page_size=True)


class DrivenTab(Tab):
    """Mouse and keys as WebDriver's actions, which a subclass performs in `_act`."""

    KEYS = "Tab Enter Escape Space End Home ArrowLeft ArrowUp ArrowRight ArrowDown"
    CODES = "\ue004\ue007\ue00c\ue00d\ue010\ue011\ue012\ue013\ue014\ue015"

    def mouse(self, *points, down=True):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        press, release = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, press, *rest, release] if down else [first])

    def press(self, key):
        code = key if len(key) == 1 else self.CODES[self.KEYS.split().index(key)]
        self._act("key", [{"type": kind, "value": code} for kind in ("keyDown", "keyUp")])


class FirefoxTab(DrivenTab):
    """The system's Firefox over WebDriver BiDi. Playwright only drives a build of its own."""

    def __init__(self, program, folder):
        self.downloads, self.faults, self._ids = folder / "downloads", [], itertools.count()
        self.downloads.mkdir()
        preferences = {
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "ui.prefersReducedMotion": 1,
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "browser.download.alwaysOpenPanel": False,
            "browser.download.viewableInternally.enabledTypes": "",
        }
        lines = (f'user_pref("{name}", {json.dumps(v)});' for name, v in preferences.items())
        (folder / "user.js").write_text("\n".join(lines))
        options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", folder]
        self.process = subprocess.Popen(
            [program, *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self._server = folder / "WebDriverBiDiServer.json"

    def connect(self):
        until(lambda: self._server.exists() and self._server.read_text().endswith("}"), True)
        address = "ws://127.0.0.1:{ws_port}/session".format(**json.loads(self._server.read_text()))
        self._socket = create_connection(
            address, PATIENCE, suppress_origin=True, http_no_proxy=["127.0.0.1"]
        )
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def quit(self):
        self.process.terminate()
        self.process.wait()

    def open(self):
        """Start afresh, in a tab with its own history and storage."""
        self._user = self.send("browser.createUserContext")["userContext"]
        created = self.send("browsingContext.create", type="tab", userContext=self._user)
        self.context = created["context"]
        self.resize(1280, 900)
        self.faults.clear()

    def close(self):
        self.send("browser.removeUserContext", userContext=self._user)

    def send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv())).get("id") != number:
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, address):
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def js(self, function, *args):
        call = f"(async () => JSON.stringify(await ({function})(...{json.dumps(args)}) ?? null))()"
        target = {"context": self.context}
        reply = self.send("script.evaluate", expression=call, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def screenshot(self):
        reply = self.send("browsingContext.captureScreenshot", context=self.context)
        return base64.b64decode(reply["data"])

    def save(self, selector):
        for old in self.downloads.iterdir():
            old.unlink()
        self.click(selector)
        # A download has a ".part" file until it is whole.
        until(lambda: [file.suffix == ".part" for file in self.downloads.iterdir()], [False])
        (file,) = self.downloads.iterdir()
        return file.name, file.read_bytes()

    def pdf(self):
        return base64.b64decode(self.send("browsingContext.print", context=self.context)["data"])
