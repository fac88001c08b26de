"""What a build may replace or remove, and what it may publish."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from engine.tiny import COMMAND, ENVIRONMENT, files_in, write

from planches.cli import main
from planches.site import cache, publish

PAGES = {"content/index.md": "# Un", "content/b.md": "# Deux", "content/c.md": "# Trois"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def build(site, files, out="www"):
    write(Path(site), files)
    return main(["build", "--site", site, "--out", out])


def pages(out="www"):
    return sorted(path.stem for path in Path(out).glob("*.html"))


def as_released(out):
    """The first release recorded the files alone."""
    path = Path(out, publish.MANIFEST)
    path.write_text(
        json.dumps({k: v for k, v in json.loads(path.read_text()).items() if k[0] != "."})
    )


@pytest.mark.parametrize("first", ["there", "removed", "released"])
@pytest.mark.parametrize("page", ["index", "autre"])
def test_a_second_site_is_refused(capsys, first, page):
    assert build("a", PAGES) == 0
    if first == "removed":
        shutil.rmtree("a")
    elif first == "released":
        as_released("www")
    before = files_in(Path("www"))
    assert build("b", {f"content/{page}.md": "# Autre"}) == 1
    assert "www: holds the pages of another site" in capsys.readouterr().err
    assert files_in(Path("www")) == before


def test_two_sites_with_the_same_pages_are_told_apart():
    assert build("a", {"content/index.md": "# Un"}) == 0
    assert build("b", {"content/index.md": "# Un"}) == 0
    assert build("b", {"content/index.md": "# Autre"}) == 1
    assert build("a", {"content/index.md": "# Encore"}) == 0


@pytest.mark.parametrize(
    ("carry", "out", "released"),
    [
        (shutil.move, "www", False),
        (shutil.move, "www", True),
        (shutil.move, "{}/dist", False),
        (shutil.copytree, "{}/dist", False),
        (shutil.copytree, "{}/dist", True),
    ],
)
def test_a_site_that_was_moved_or_cloned_keeps_its_output(carry, out, released):
    assert build("a", PAGES, out.format("a")) == 0
    if released:
        as_released(out.format("a"))
    shutil.rmtree("a/.cache")
    carry("a", "b")
    out = out.format("b")
    assert build("b", {"content/index.md": "# Autre", "content/c.md": None}, out) == 0
    assert pages(out) == ["b", "index", "recherche"]
    assert b"Autre" in Path(out, "index.html").read_bytes()


def test_a_page_edited_in_the_output_is_kept(capsys):
    build("a", PAGES)
    write(Path("www"), {"b.html": Path("www/b.html").read_bytes() + b"<p>Mine"})
    before = files_in(Path("www"))
    assert build("a", {"content/index.md": "# Autre"}) == 1
    assert "b.html: edited since planches wrote it" in capsys.readouterr().err
    assert files_in(Path("www")) == before
    Path("www/b.html").unlink()
    assert build("a", {}) == 0 and pages() == ["b", "c", "index", "recherche"]


def test_line_endings_changed_by_git_are_no_edit():
    build("a", PAGES)
    before = files_in(Path("www"))
    write(Path("www"), {name: data.replace(b"\n", b"\r\n") for name, data in before.items()})
    assert build("a", {}) == 0 and files_in(Path("www")) == before


@pytest.mark.parametrize("obstacle", ["data", "data/p.json"])
def test_a_link_or_a_file_in_the_way_stops_the_build_before_it_writes(obstacle):
    Path("www", obstacle).parent.mkdir(parents=True)
    Path("www", obstacle).symlink_to("nowhere")
    with pytest.raises(publish.UserError, match="planches did not write this file"):
        publish.publish({"index.html": b"a", "data/p.json": b"{}"}, Path("www"))
    assert Path("www", obstacle).is_symlink() and pages() == []


@pytest.mark.parametrize("text", [b"old", b"new"])
def test_a_rename_that_only_changes_case_keeps_the_page(monkeypatch, text):
    def as_stored(function):
        def call(path, *args, **options):
            if isinstance(path, Path) and path.suffix == ".html":
                twins = (p for p in path.parent.iterdir() if p.name.lower() == path.name.lower())
                path = next(twins, path)
            return function(path, *args, **options)

        return call

    publish.publish({"Acp.html": b"old"}, Path("www"))
    # A file system that ignores case, as on macOS and Windows.
    for name in ("read_bytes", "unlink", "exists"):
        monkeypatch.setattr(Path, name, as_stored(getattr(Path, name)))
    monkeypatch.setattr(os.path, "lexists", as_stored(os.path.lexists))
    publish.publish({"acp.html": text}, Path("www"))
    assert pages() == ["acp"] and Path("www/acp.html").read_bytes() == text


def test_a_file_that_is_open_for_a_moment_is_replaced(monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def busy(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(cache, "_RETRIES", (0, 0))
    monkeypatch.setattr(Path, "replace", busy)
    cache.write_whole(Path("www/a"), b"a")
    assert files_in(Path("www")) == {"a": b"a"}


@pytest.mark.parametrize(
    ("files", "link", "place"),
    [
        ({"content/b.md": "a\n\n/// inclure | ../../out/s.md\n///"}, None, "content/b.md:3"),
        ({"content/b.md": "/// inclure | _s.md\n///"}, "content/_s.md", "content/b.md:1"),
        ({}, "content/page.md", "content/page.md"),
        ({"content/b.md": "![a](a.png)"}, "content/a.png", "content/a.png"),
        ({"content/b.md": "[a](d/s.pdf)"}, "content/d", "content/d/s.pdf"),
        ({"static/css/a.css": ""}, "static/css/s.css", "static/css/s.css"),
        ({"content/site.toml": "[data]\nn = '../../out/s.md'"}, None, "content/site.toml:2"),
        ({"content/site.toml": "[data]\nn = 'n.csv'"}, "content/n.csv", "content/site.toml:2"),
    ],
)
def test_nothing_outside_the_site_is_published(capsys, files, link, place):
    write(Path("out"), {"s.md": "Secret", "s.pdf": "Secret"})
    write(Path("a"), PAGES | files)
    if link:
        Path("a", link).symlink_to(Path("out", "s.md" if "." in link else "").resolve())
    assert build("a", {}) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith(f"{place}: ") and "leads outside the site" in message
    assert not Path("www").exists()


def test_the_sites_own_files_and_linked_folders_are_published():
    write(Path(), {"kept/index.md": "/// inclure | _lien.md\n///", "a/README.md": "Lisez."})
    Path("a/content").symlink_to("../kept")
    Path("kept/_lien.md").symlink_to("../a/README.md")
    assert build("a", {}) == 0 and b"Lisez." in Path("www/index.html").read_bytes()


@pytest.mark.parametrize("on_path", [False, True])
def test_new_prints_a_command_that_runs(on_path):
    path = str(Path(COMMAND[0]).parent) if on_path else os.devnull
    options = {"env": ENVIRONMENT | {"PATH": path}, "text": True}
    printed = subprocess.check_output([*COMMAND, "new", "--", "-l'été"], **options)
    command = shlex.split(printed.splitlines()[-1])
    assert (command[0] == "planches") == on_path
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, **options) as server:
        first = server.stdout.readline()
        server.terminate()
    assert first.startswith(f"Serving {Path.cwd()}/-l'été at ")
