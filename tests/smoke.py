"""Uses the installed `planches` command as a newcomer would, on any system.

`python tests/smoke.py` needs only the standard library. With `--course`, it builds the course too.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import correlation

PATIENCE = 600  # seconds; only a failure waits this long
WINDOWS = sys.platform == "win32"
PLANCHES = shutil.which("planches", path=sysconfig.get_path("scripts"))
# What Windows gives a pipe in western Europe, so that every system meets it.
OPTIONS = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
SITE = Path("mon cours d'été")
PLATE = """from pathlib import Path

from planches.plate import Plate


def plate():
    print("λ")
    return Plate(values={"x": 2 * int(Path("content/n.txt").read_text())})
"""


def planches(*args, status=0):
    command = [PLANCHES, *map(str, args)]
    result = subprocess.run(command, capture_output=True, timeout=PATIENCE, **OPTIONS)
    printed = result.stdout + result.stderr
    assert result.returncode == status and "Traceback" not in printed, printed
    return printed


def save(name, text):
    """As Notepad would."""
    (SITE / name).write_text(text, encoding="utf-8", newline="\r\n")


def new():
    assert "serve --site" in planches("new", SITE)
    assert "already exists" in planches("new", SITE, status=1)


def build():
    save("compute/plates/double.py", PLATE)
    save("content/n.txt", "21")
    save("content/Suite.md", "# Suite\n\nLe double vaut `= double.x`.\n")
    assert "2 of 2 plates computed" in planches("build", "--site", SITE)
    assert 'data-plate="anniversaires"' in (SITE / "dist/index.html").read_text("utf-8")
    assert "0 of 2 plates computed" in planches("build", "--site", SITE)

    (SITE / "content/Suite.md").rename(SITE / "content/suite.md")
    save("content/n.txt", "22")
    assert "1 of 2 plates computed" in planches("build", "--site", SITE)
    pages = sorted(path.stem for path in SITE.glob("dist/*.html"))
    assert pages == ["index", "recherche", "suite"]
    assert ">44<" in (SITE / "dist/suite.html").read_text("utf-8")

    save("content/faute.md", "Un.\n\n`= double.λ`\n")
    assert "content/faute.md:3: " in planches("build", "--site", SITE, status=1)
    (SITE / "content/faute.md").unlink()


def wait_for(port, text):
    deadline = time.monotonic() + PATIENCE
    while True:
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/suite.html")
            if text in connection.getresponse().read().decode():
                return
        assert time.monotonic() < deadline, f"the preview never showed {text}"
        time.sleep(0.1)


def serve():
    command = [PLANCHES, "serve", "--site", str(SITE), "--port", "0"]
    group = subprocess.CREATE_NEW_PROCESS_GROUP if WINDOWS else 0
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    server = subprocess.Popen(command, creationflags=group, **pipes, **OPTIONS)
    try:
        port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
        wait_for(port, ">44<")
        save("content/n.txt", "23")
        wait_for(port, ">46<")
        save("content/suite.md", "Réécrit.\n")
        wait_for(port, "Réécrit.")
        assert "--port" in planches("serve", "--site", SITE, "--port", port, status=1)
    finally:
        server.send_signal(signal.CTRL_BREAK_EVENT if WINDOWS else signal.SIGTERM)
        # The pipe only closes once the workers have ended too.
        printed, _ = server.communicate(timeout=PATIENCE)
    assert "Traceback" not in printed, printed


def analyse():
    marks = {"Léa": (12, 14), "Noé": (8, 11), "Zoé": (15, 13), "Éric": (6, 5), "Inès": (17, 18)}
    lines = ["Élève;Écrit;Oral", *(f"{name};{a};{b}" for name, (a, b) in marks.items())]
    Path("élèves.csv").write_text("\n".join(lines), encoding="cp1252", newline="\r\n")
    for _ in range(2):  # The second run replaces the results of the first.
        planches("analyse", "élèves.csv", "-o", "bilan d'été.html", "--json", "bilan.json")
    assert "Inès" in Path("bilan d'été.html").read_text("utf-8")
    # With two columns, the first eigenvalue is 1 + |r|.
    first = json.loads(Path("bilan.json").read_bytes())["pca"]["eigenvalues"][0]
    assert abs(first - 1 - correlation(*zip(*marks.values(), strict=True))) < 1e-9


def course():
    planches("build")
    assert "data-plate=" in Path("dist/index.html").read_text("utf-8")


if __name__ == "__main__":
    assert PLANCHES, f"planches is not installed for {sys.executable}"
    home = Path.cwd()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        try:
            for step in (new, build, serve, analyse, *[course] * ("--course" in sys.argv)):
                step()
                print(f"{step.__name__}: ok", flush=True)
        finally:
            os.chdir(home)
