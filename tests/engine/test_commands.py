"""`planches build` and `planches new` lose nothing."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from browsing import LABEL_FAULTS, awake, set_state
from engine.tiny import ENVIRONMENT, ROOT, files_in, giving, run, write

from planches import __version__
from planches.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A site of two pages, built once, as the current folder."""
    write(tmp_path, {"content/index.md": "# Un", "content/b.md": "# Deux"})
    monkeypatch.chdir(tmp_path)
    assert main(["build"]) == 0
    return tmp_path


def test_the_summary_gives_each_pages_weight(folder):
    result = run("build")
    size = round((folder / "dist/b.html").stat().st_size / 1000)
    assert re.search(rf"^b\.html +{size} kB +\d+ kB gzip$", result.stdout, re.MULTILINE)
    assert "3 pages in dist" in result.stdout and result.stderr == ""


def test_a_console_without_accents_gets_the_summary(folder, monkeypatch):
    write(folder, {"content/été.md": ""})
    monkeypatch.setitem(ENVIRONMENT, "PYTHONIOENCODING", "ascii")
    assert r"\xe9t\xe9.html" in run("build").stdout


def test_version_loads_no_library():
    command = [sys.executable, "-X", "importtime", "-m", "planches", "--version"]
    result = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)
    assert result.stdout == f"planches {__version__}\n"
    assert not re.search("numpy|jinja2|markdown", result.stderr)


def test_a_failed_build_leaves_the_earlier_site(folder):
    before = files_in(folder / "dist")
    write(folder, {"content/index.md": "# Autre", "content/b.md": None, "content/c.md": "[@x]"})
    assert main(["build"]) == 1
    assert files_in(folder / "dist") == before


@pytest.mark.parametrize("stop", range(4))
def test_an_interrupted_build_leaves_whole_pages_and_the_next_one_finishes(
    folder, monkeypatch, stop
):
    before = files_in(folder / "dist")
    write(folder, {"content/index.md": "# Autre", "content/b.md": None, "content/c.md": "# C"})
    assert main(["build", "--out", "clean"]) == 0
    after, left, write_bytes = files_in(folder / "clean"), iter(range(stop)), Path.write_bytes

    def interrupted(path, data):
        if next(left, None) is None:
            write_bytes(path, data[:10])
            raise KeyboardInterrupt
        write_bytes(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", interrupted)
        assert main(["build"]) == 130
    pages = {n: data for n, data in files_in(folder / "dist").items() if n != ".planches.json"}
    assert "index.html" in pages
    assert all(data in (before.get(name), after.get(name)) for name, data in pages.items())
    assert main(["build"]) == 0
    assert files_in(folder / "dist") == after


def test_only_files_that_a_build_wrote_are_removed(folder):
    write(folder, {"content/c.md": "# C"})
    main(["build"])
    mine = {"dist/CNAME": "a", "dist/data/mine.json": "b", "dist/c.html": "edited by hand"}
    write(folder, mine | {"content/b.md": None, "content/c.md": None})
    assert main(["build"]) == 0
    assert not (folder / "dist/b.html").exists()
    assert {name: (folder / name).read_text() for name in mine} == mine


@pytest.mark.parametrize("manifest", [None, "", "[[1, 2]]", "null"])
def test_a_foreign_file_is_never_replaced(folder, capsys, manifest):
    write(folder, {"www/index.html": "mine", "www/.planches.json": manifest})
    before = files_in(folder / "www")
    assert main(["build", "--out", "www"]) == 1
    assert capsys.readouterr().err.endswith(
        "www/index.html: planches did not write this file, and would replace it: "
        "move it, or change --out\n"
    )
    assert files_in(folder / "www") == before


@pytest.mark.parametrize("out", [".", "content", "dist/../compute/x", "static", "link"])
def test_sources_are_refused_as_output(folder, capsys, out):
    (folder / "link").symlink_to("content")
    before = files_in(folder)
    assert main(["build", "--out", out]) == 1
    assert capsys.readouterr().err.endswith(": this folder holds sources: choose another --out\n")
    assert files_in(folder) == before


def test_paths_that_cannot_serve_get_a_message(folder, capsys):
    write(folder, {"file": "", "empty/content/_a.md": ""})
    capsys.readouterr()
    for options in ("--out file", "--out file/a", "--site nowhere", "--site empty"):
        assert main(["build", *options.split()]) == 1
    assert capsys.readouterr().err.splitlines() == [
        "file: this is a file, and --out needs a folder",
        "file/a: cannot be written: Not a directory",
        "nowhere: not a site: it has no content/ folder",
        "content: no page to build: add index.md",
    ]


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    write(tmp_path, {"content/index.md": "# Un", ".cache": "a file"})
    assert main(["build", "--site", str(tmp_path)]) == 0
    assert b"<h1>Un</h1>" in (tmp_path / "dist/index.html").read_bytes()


def test_what_a_plate_prints_is_shown_and_no_bytecode_is_left(folder):
    write(folder, {"content/b.md": "`= p.x`", "compute/plates/p.py": giving(1, "print('ici')")})
    assert "ici\n" in run("build").stdout
    assert list(files_in(folder / "compute")) == ["plates/p.py"]


def test_the_starter_site_works(tmp_path, visit):
    folder = tmp_path / "mon cours d'été"
    assert main(["new", str(folder)]) == main(["build", "--site", str(folder)]) == 0
    figure = awake(visit(folder / "dist/index.html"), "anniversaires")
    set_state(figure, {"pupils": 21})  # the position of 23
    assert figure.locator("output").all_inner_texts()[:2] == ["253", "50,7\u202f%"]
    assert figure.evaluate(LABEL_FAULTS) == []


def test_the_full_copy_is_the_course(tmp_path):
    assert main(["new", "--full", str(tmp_path)]) == 0
    assert {path.name for path in tmp_path.iterdir()} == {"content", "compute", ".gitignore"}
    for name in ("content", "compute"):
        sources = files_in(ROOT / name).items()
        kept = {path: data for path, data in sources if not re.search(r"(^|/)(\.|__pyc)", path)}
        assert files_in(tmp_path / name) == kept


def test_new_never_overwrites(tmp_path, capsys):
    write(tmp_path, {"content/site.toml": "mine", ".gitignore": "mine"})
    before = files_in(tmp_path)
    assert main(["new", str(tmp_path)]) == main(["new", str(tmp_path / ".gitignore")]) == 1
    assert "site.toml: already exists, so nothing was written" in capsys.readouterr().err
    assert files_in(tmp_path) == before
    write(tmp_path, {"content/site.toml": None})
    assert main(["new", str(tmp_path)]) == 0
    assert (tmp_path / ".gitignore").read_text() == "mine"


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", [["new", "cours"], ["build"], ["--help"]])
def test_a_reader_that_has_left_causes_no_traceback(folder, arguments, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "planches", *arguments]
    environment = ENVIRONMENT | {"PYTHONUNBUFFERED": unbuffered}
    result = subprocess.run(command, env=environment, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert result.stderr == b"" and result.returncode in (0, 141)
    assert (folder / "cours/content/index.md").exists() == ("new" in arguments)
