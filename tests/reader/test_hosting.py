"""A page works wherever it is put, and asks for nothing more."""

import html
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browsing import awake, set_state
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from reader.saved import save

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:"
)


@pytest.fixture
def host(browser):
    """`host(files, headers)` serves `files` by path, and opens the first.

    The test fails if the page throws, or asks for any other path.
    """
    files, headers, faults = {}, {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in files else 404)
            for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            body = files.get(self.path, b"")
            self.wfile.writelines([body] if isinstance(body, bytes) else body)

        def log_request(self, code):
            if code != 200:
                faults.append(f"request for {self.path}")

    def open_first(given, sent=(), wait="load"):
        files.update(given)
        headers.update(sent)
        page.goto(f"http://127.0.0.1:{server.server_port}{next(iter(files))}", wait_until=wait)
        return page

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, browser.new_context() as context:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        yield open_first
        server.shutdown()
    assert not faults


def assert_works(page):
    figure = awake(page, "wave")
    figure.locator("[name=height]").press("End")
    expect(figure.locator("output").first).to_have_text("2,0")
    bar = figure.locator("path[fill='var(--high)']").first
    assert bar.evaluate("e => e.getBBox().height") == pytest.approx(115, abs=0.1)
    curve = figure.locator("path[stroke='var(--variable)']")  # Vega redraws this one.
    assert curve.evaluate("e => e.getBBox().height") == pytest.approx(194, abs=1)
    return figure


def test_alone_on_disk_and_offline(visit, sample, tmp_path):
    (tmp_path / "copie été.html").write_bytes(sample.read_bytes())
    page = visit(tmp_path / "copie été.html", offline=True)
    assert_works(page)
    page.get_by_text("Refaire le calcul").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="pick.json").click()
    assert b'"marks":[[4,5],' in download.value.path().read_bytes()


def test_under_a_path(host, sample):
    annex = sample.with_name("annexe.html").read_bytes()
    page = host({"/cours/acp/": sample.read_bytes(), "/cours/acp/annexe.html": annex})
    assert_works(page)
    page.wait_for_url("**/cours/acp/?wave.height=20")
    page.locator("[rel=next]").click()
    expect(page).to_have_title("Une annexe")


def test_the_first_plate_works_before_the_rest_has_arrived(host, sample):
    start, mark, rest = sample.read_bytes().partition(b'id="planche-pick"')
    late = b'<output id="late" data-value="drag.length" data-format=".1f">1,1</output></main>'
    worked = threading.Event()

    def slowly():
        yield start + mark
        worked.wait(60)
        yield rest.replace(b"</main>", late)

    page = host({"/": slowly()}, wait="commit")
    figure = awake(page, "drag")
    set_state(figure, {"p-x": -3, "p-y": 0})
    expect(figure.locator("output").first).to_have_text("3,00")
    assert page.evaluate("document.readyState") == "loading"
    worked.set()
    expect(page.locator("#late")).to_have_text("3,0")
    page.wait_for_url("**/?drag.p-x=-3&drag.p-y=0")
    assert_works(page)


def test_under_a_policy_that_forbids_eval(host, sample):
    page = host({"/": sample.read_bytes()}, {"Content-Security-Policy": POLICY})
    assert save(assert_works(page), "png").startswith(b"\x89PNG")
    figure = awake(page, "pick")
    set_state(figure, {"pupil": 2})
    fills = figure.locator("path[fill^=var]").evaluate_all(
        "all => all.map(e => e.attributes.fill.value)"
    )
    assert fills.index("var(--pick)") == 2


@pytest.mark.parametrize("attribute", ["src", "srcdoc"])
def test_in_a_sandboxed_frame(host, sample, attribute):
    source = "page.html" if attribute == "src" else html.escape(sample.read_text("utf-8"))
    outer = f"""<link rel="icon" href="data:,">
      <iframe sandbox="allow-scripts" width="1000" height="650" {attribute}="{source}"></iframe>"""
    frame = host({"/": outer.encode(), "/page.html": sample.read_bytes()}).frames[1]
    figure = assert_works(frame)

    frame.locator(".contents [href='#blocs']").click()
    expect(frame.locator("#blocs")).to_be_in_viewport()
    expect(figure.locator("output").first).to_have_text("2,0")
    frame.locator(".theme").click()
    expect(frame.locator(":root")).to_have_css("background-color", "rgb(22, 24, 28)")
    # The frame has no clipboard, so the link is shown instead.
    figure.get_by_role("button", name="Copier le lien").click()
    link = figure.get_by_label("Lien à copier").input_value()
    assert link.endswith("?wave.height=20#planche-wave")


@pytest.mark.parametrize(
    "suffix",
    [
        "?wave.height=21&wave.step=-1&wave.flip=2&pick.pupil=6&pick.column=0.5&drag.p-x=3.01",
        "?wave.height=abc&wave.step=&wave.nope=1&nope.k=1&drag.p-x=1e999&drag.p-y=0.505&%#%E9%",
    ],
)
def test_an_unknown_or_out_of_range_state_gives_the_opening_one(visit, sample, suffix):
    page = visit(sample, suffix)
    for name in ("drag", "pick", "wave"):
        awake(page, name)
    opening = BeautifulSoup(sample.read_bytes(), "html.parser")("output")
    assert page.locator("output").all_text_contents() == [output.text for output in opening]
