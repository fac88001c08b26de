"""`planches serve`, as a process, over HTTP and in Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest
from browsing import awake, set_state
from engine.tiny import COMMAND, DRAWN, ENVIRONMENT, PLATE_BLOCK, giving, run, write
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

PATIENCE = 90  # seconds; only a failing test waits this long
FILES = {"content/index.md": "# Un\n\nDébut.", "compute/plates/carre.py": DRAWN}
LOOP = "open('../looping', 'w').close()\nwhile True:\n    pass\n"


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Preview:
    def __init__(self, root, process):
        self.root, self.process = root, process
        self.address, self.port = re.search(r"http://\S+:(\d+)/", process.stdout.readline()).group(
            0, 1
        )

    @contextmanager
    def open(self, path, **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers=headers)
            yield connection.getresponse()

    def get(self, path="/", **headers):
        with self.open(path, **headers) as response:
            return response.status, response.read().decode()

    def news(self):
        with self.open("/.preview/index.html") as events:
            return json.loads(next(line[6:] for line in events if line.startswith(b"data: ")))

    def shows(self, text, files=None, path="/"):
        write(self.root, files or {})
        until(lambda: text in self.get(path)[1])


@contextmanager
def serving(root, files, environment=ENVIRONMENT):
    write(root, files)
    command = [*COMMAND, "serve", "--site", root, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as process:
        try:
            yield Preview(root, process)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("preview") / "site", FILES) as preview:
        yield preview


@pytest.fixture
def preview(shared):
    shared.shows("<p>Début.</p>", FILES)
    return shared


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1000, "height": 700}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        yield page
    assert not faults


def has(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE * 1000)


def restored(page):
    page.wait_for_load_state()
    expect(page.locator("html[data-restoring]")).to_have_count(0, timeout=PATIENCE * 1000)


def test_only_the_output_is_served_and_only_to_this_machine(preview):
    assert preview.address.startswith("http://127.0.0.1:")
    for path in ("/content/index.md", "/../content/index.md", "/.cache/", "/data/", "/x.html"):
        assert preview.get(path)[0] == 404
    assert preview.get("/index.html?a=1", Host=f"localhost:{preview.port}")[0] == 200
    for path in ("/", "/.preview/index.html"):
        status, body = preview.get(path, Host=f"elsewhere.test:{preview.port}")
        assert status == 403 and "Début" not in body


def test_the_preview_is_the_build_plus_a_script(preview, tmp_path):
    assert not (preview.root / "dist").exists()
    run("build", "--site", preview.root, "--out", tmp_path)
    built, served = (tmp_path / "index.html").read_text("utf-8"), preview.get()[1]
    assert served.startswith(built) and "EventSource" in served and "EventSource" not in built


def test_a_busy_port_gets_a_message(preview):
    result = run("serve", "--site", preview.root, "--port", preview.port)
    assert (result.returncode, result.stderr) == (
        1,
        f"port {preview.port} is in use (another preview?): "
        "choose another with --port, or any free one with --port 0\n",
    )


def test_rapid_saves_end_on_the_last(preview):
    for n in range(40):
        write(preview.root, {"content/index.md": "`= p.x`", "compute/plates/p.py": giving(n + 100)})
        time.sleep(0.002 * (n % 8))
    preview.shows(">139<")


def test_saves_as_editors_make_them(preview):
    page = preview.root / "content/index.md"
    for n in range(3):
        write(preview.root, {"content/.index.md.tmp": f"Renommé {n}."})[0].replace(page)
        preview.shows(f"Renommé {n}.")
        backup = page.rename(page.with_name("index.md~"))
        preview.shows(f"Réécrit {n}.", {"content/index.md": f"Réécrit {n}."})
        backup.unlink()


def test_pages_come_and_go(preview):
    preview.shows("Été.", {"content/l'été.md": "Été."}, "/l'%C3%A9t%C3%A9.html")
    write(preview.root, {"content/l'été.md": None})
    until(lambda: preview.get("/l'%C3%A9t%C3%A9.html")[0] == 404)


def test_new_and_replaced_folders_are_watched(preview):
    for n in range(3):
        preview.shows(f"a{{order:{n}}}", {"static/css/site.css": f"a{{order:{n}}}"})
        preview.shows(f"b{{order:{n}}}", {"static/css/site.css": f"b{{order:{n}}}"})
        shutil.rmtree(preview.root / "static")
    until(lambda: "b{order:" not in preview.get()[1])


def test_helpers_outside_files_and_links_are_watched(preview):
    write(preview.root, {"../ailleurs/a.csv": "11", "loin/b.md": "Lié."})
    (preview.root / "content/_b.md").symlink_to("../loin/b.md")
    files = {
        "compute/aide.py": "N = 1",
        "compute/plates/q.py": giving(
            "N * int(open('../ailleurs/a.csv').read())", "from ..aide import N"
        ),
        "content/index.md": "`= q.x`\n\n/// inclure | _b.md\n///",
    }
    preview.shows(">11<", files)
    preview.shows(">12<", {"../ailleurs/a.csv": "12"})
    preview.shows(">24<", {"compute/aide.py": "N = 2"})
    preview.shows("Relié.", {"loin/b.md": "Relié."})


def test_what_a_subprocess_reads_is_watched(preview):
    plate = giving("subprocess.getoutput('cat tables/*/*')", "import subprocess")
    files = {"compute/plates/s.py": plate, "content/index.md": "`= s.x`", "tables/a/t": "31"}
    preview.shows(">31<", files)
    preview.shows(">32<", {"tables/a/t": "32"})
    preview.shows(">324<", {"tables/b/t": "4"})


def test_a_plate_that_writes_a_new_file_at_each_run_comes_to_rest(preview):
    plate = giving("os.system('echo run >> runs.log')", "import os")
    preview.shows(">0<", {"compute/plates/log.py": plate, "content/index.md": "`= log.x`"})
    assert any("runs.log changes each time" in line for line in preview.process.stdout)
    assert (preview.root / "runs.log").read_text().count("run") <= 8
    preview.shows("Suite.", {"content/index.md": "Suite."})


def test_an_upgraded_library_is_used_at_the_same_address(tmp_path):
    files = {
        "content/index.md": "`= p.x`",
        "compute/plates/p.py": giving("outil.N", "import outil"),
        "../lib/outil/__init__.py": "N = 41",
        "../lib/outil-1.dist-info/METADATA": "",
    }
    path = os.pathsep.join([ENVIRONMENT["PYTHONPATH"], str(tmp_path / "lib")])
    with serving(tmp_path / "site", files, ENVIRONMENT | {"PYTHONPATH": path}) as preview:
        preview.shows(">41<")
        write(tmp_path, {"lib/outil/__init__.py": "N = 420"})
        (tmp_path / "lib/outil-1.dist-info").rename(tmp_path / "lib/outil-2.dist-info")
        assert any(preview.address in line for line in preview.process.stdout)
        preview.shows(">420<")


def test_a_missing_helper_recovers_when_it_is_written(preview):
    plate = giving("N", "from ..tard import N")
    write(preview.root, {"compute/plates/r.py": plate, "content/index.md": "`= r.x`"})
    until(lambda: "compute.tard" in str(preview.news()["problems"]))
    preview.shows(">77<", {"compute/tard.py": "N = 77"})


def test_an_endless_loop_is_named_and_ends_at_the_next_save(preview):
    write(preview.root, {"compute/plates/boucle.py": LOOP, "content/index.md": "`= boucle.x`"})
    until(lambda: preview.news()["running"] == ["boucle"])
    assert "Début." in preview.get()[1]
    preview.shows(">55<", {"compute/plates/boucle.py": giving(55)})


def test_a_loop_that_catches_everything_ends_too(preview):
    loop = "while True:\n    try:\n        while True: len('')\n    except: pass\n"
    write(preview.root, {"compute/plates/tenace.py": loop, "content/index.md": "`= tenace.x`"})
    until(lambda: preview.news()["running"] == ["tenace"])
    preview.shows(">56<", {"compute/plates/tenace.py": giving(56)})


def test_an_edit_shows_with_scroll_folds_and_settings_kept(preview, page):
    filler = "Du texte.\n\n" * 40
    text = f"## Haut $x$\n\n/// repli | Pli\n{filler}///\n\n{filler}{PLATE_BLOCK}\n{filler}"
    preview.shows("Avant.", {"content/index.md": text + "Avant."})
    page.goto(preview.address + "#haut")
    page.get_by_text("Pli", exact=True).click()
    figure = awake(page, "carre")
    top = page.evaluate("scrollY")
    set_state(figure, {"n": 3})
    write(preview.root, {"content/index.md": text + "Après."})
    has(page, "main", "Après.")
    has(page, "figure output", "16")
    page.wait_for_load_state()
    assert top > 1000 and page.evaluate("scrollY") == top
    assert page.locator("main details[open]").count() == 1
    assert page.evaluate(
        """async () => (await document.fonts.load('1em "Planches Math"')).length"""
    )


CONTROLS = """from planches.plate import *

def plate():
    n = Slider("n", "Côté", {sides}, start=2)
    kind = Choice("kind", "Forme", {kinds})
    panel = Panel("Aire", "Un point.", Axis(0, 9), Axis(0, 90))
    panel.points(n, n * n + kind, "pick")
    return Plate([panel], [n, kind], {{"area": n * n}})
"""


def test_settings_are_kept_by_value(preview, page):
    def edit(sides, kinds, word):
        plate = CONTROLS.format(sides=sides, kinds=kinds)
        files = {"compute/plates/carre.py": plate, "content/index.md": PLATE_BLOCK + word}
        preview.shows(word, files)

    edit([1, 2, 3, 4], ["rond", "plat"], "Avant.")
    page.goto(preview.address)
    figure = awake(page, "carre")
    figure.get_by_text("plat", exact=True).click()
    figure.get_by_role("slider").press("End")
    steps = [
        ([0, 1, 1.5, 2, 3, 4, 5], ["creux", "long", "rond", "plat"], "Inséré.", "16"),
        ([2, 4, 6], ["plat", "rond"], "Retiré.", "16"),
        ([0, 1, 2, 5, 9], ["rond", "plat"], "Disparu.", "25"),  # the nearest to 4
    ]
    for sides, kinds, word, area in steps:
        edit(sides, kinds, word)
        has(page, "main", word)
        restored(page)
        has(page, "figure output", area)
        expect(page.get_by_role("radio", name="plat")).to_be_checked()


def test_the_same_paragraph_stays_on_screen_with_the_same_fold_open(preview, page):
    text = "/// repli | Pli\nCaché.\n///\n\n" + "".join(f"Ligne {n}.\n\n" for n in range(90))
    text += "## Un\n\n## Deux\n\n## Trois"  # A table of contents stays in place on a wide screen.
    page.set_viewport_size({"width": 1500, "height": 700})
    preview.shows("Ligne 89.", {"content/index.md": text})
    page.goto(preview.address)
    page.get_by_text("Pli", exact=True).click()
    line = page.get_by_text("Ligne 50.")
    line.evaluate("line => line.scrollIntoView({block: 'center', behavior: 'instant'})")
    top = line.bounding_box()["y"]
    above = "/// repli | Autre\nCaché.\n///\n\n" + "Ajouté.\n\n" * 12
    write(preview.root, {"content/index.md": above + text})
    has(page, "main", "Ajouté.")
    restored(page)
    assert line.bounding_box()["y"] == pytest.approx(top, abs=1)
    assert page.locator("main details[open] > summary").all_inner_texts() == ["Pli"]


def test_an_error_covers_the_last_good_page_until_the_next_save(preview, page):
    page.goto(preview.address)
    write(preview.root, {"content/index.md": "Cassé.\n\n`= carre.<b>`"})
    has(page, "[data-overlay=error]", "content/index.md:3: 'carre.<b>' is not a value")
    page.reload()
    has(page, "[data-overlay=error]", "content/index.md:3")
    has(page, "main", "Début.")
    write(preview.root, FILES)
    expect(page.locator("[data-overlay]")).to_have_count(0, timeout=PATIENCE * 1000)


def test_a_site_that_starts_broken_recovers(tmp_path, page):
    with serving(tmp_path, {"content/cours.md": "Bon.", "content/site.toml": "x"}) as preview:
        page.goto(preview.address)
        has(page, "[data-overlay=error]", "content/site.toml")
        write(tmp_path, {"content/site.toml": None})
        has(page, "main", "Bon.")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_server(tmp_path, name):
    files = {"content/index.md": "`= p.x`", "compute/plates/p.py": LOOP}
    with serving(tmp_path / "site", files) as preview:
        until((tmp_path / "looping").exists)
        # A terminal sends Ctrl-C to every process of the command.
        (os.killpg if name == "SIGINT" else os.kill)(preview.process.pid, getattr(signal, name))
        # The pipes only close once every process that shares them has ended.
        _, errors = preview.process.communicate(timeout=PATIENCE)
        assert name == "SIGKILL" or (preview.process.returncode, errors) == (0, "")


def test_folders_and_the_search_page_are_served(preview):
    preview.shows("Séance.", {"content/td/index.md": "Séance."}, "/td/")
    assert preview.get("/td")[0] == 302 and "Séance." in preview.get("/recherche.html")[1]
    preview.shows("Corrigé.", {"content/td/index.md": "Corrigé."}, "/recherche.html")
    write(preview.root, {"content/td/index.md": None})
    until(lambda: preview.get("/td/")[0] == 404)
