"""A build redoes what depends on an edit, no more, and ends as a clean one would."""

import random
import subprocess
import sys

import pytest
from engine.tiny import BIBLIOGRAPHY, DRAWN, ENVIRONMENT, PLATE_BLOCK, files_in, giving, write

from planches.errors import UserError
from planches.site.build import Site
from planches.site.publish import publish

FILES = {
    "content/index.md": "# Un\n\n`= aide.x` $x$ [@moore1920]\n\n/// inclure | _part.md\n///",
    "content/_part.md": "![a](a.png)",
    "content/a.png": "a",
    "content/b.md": "# B\n\n`= table.x` `= dossier.x` `= dehors.x`\n\n## Titre {#t}",
    "content/c.md": "# C\n\n[b](b.md#t)",
    "content/bibliography.toml": BIBLIOGRAPHY,
    "content/data/t.csv": "1",
    "../dehors.csv": "1",
    "compute/base.py": "N = 1",
    "compute/plates/_aide.py": "from ..base import N",
    "compute/plates/aide.py": giving("N", "from ._aide import N"),
    "compute/plates/table.py": giving("np.loadtxt('content/data/t.csv')", "import numpy as np"),
    "compute/plates/dossier.py": giving(
        "len([*Path('content/data').iterdir()])", "from pathlib import *"
    ),
    "compute/plates/dehors.py": giving("open('../dehors.csv').read()"),
    "compute/plates/carre.py": DRAWN,
}


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    root = tmp_path_factory.mktemp("kept") / "site"
    write(root, FILES)
    with Site.at(root) as site:
        yield site


@pytest.mark.parametrize(
    ("file", "text", "plates", "pages"),
    [
        ("content/b.md", FILES["content/b.md"] + "\n\nUn mot.", [], ["b"]),
        ("content/b.md", FILES["content/b.md"] + "\n\n## Autre", [], ["b"]),
        ("content/b.md", FILES["content/b.md"].replace("Titre", "Autre"), [], ["b", "c"]),
        ("content/c.md", "# Autre titre", [], ["b", "c", "index"]),
        ("content/c.md", FILES["content/c.md"], [], []),
        ("content/_part.md", "Un mot.", [], ["index"]),
        ("content/a.png", "b", [], ["index"]),
        ("content/bibliography.toml", BIBLIOGRAPHY.replace("On the", "A"), [], ["index"]),
        ("static/css/site.css", "a{color:red}", [], ["b", "c", "index"]),
        ("templates/page.html", "{{ content }}", [], ["b", "c", "index"]),
        ("compute/base.py", "N = 2", ["aide"], ["index"]),
        ("compute/base.py", "N = 1  # un", ["aide"], []),
        ("compute/plates/table.py", giving(3), ["table"], ["b"]),
        ("compute/plates/neuve.py", giving(3), [], []),
        ("content/data/t.csv", "2", ["table"], ["b"]),
        ("content/data/u.csv", "2", ["dossier"], ["b"]),
        ("content/e", "", [], []),
        ("compute/__init__.py", "", ["aide", "dehors", "dossier", "table"], []),
        ("../dehors.csv", "2", ["dehors"], ["b"]),
    ],
)
def test_an_edit_redoes_what_depends_on_it(kept, file, text, plates, pages, monkeypatch):
    kept.build()
    rendered, render = [], kept._render
    monkeypatch.setattr(kept, "_render", lambda *args: rendered.append(args[0]) or render(*args))
    kept.touch(write(kept.root, {file: text}))
    try:
        kept.build()
    finally:
        kept.touch(write(kept.root, {file: FILES.get(file)}))
    assert (kept.rebaked, sorted(rendered)) == (plates, pages)


def test_a_prose_edit_loads_no_numerical_library(tmp_path):
    write(tmp_path, {"content/index.md": PLATE_BLOCK, "compute/plates/carre.py": DRAWN})
    program = (
        "import sys, planches.cli; planches.cli.main(['build']);"
        "print({'numpy', 'altair', 'vl_convert', 'multiprocessing'} & sys.modules.keys())"
    )
    for word in ("un", "deux"):
        write(tmp_path, {"content/index.md": PLATE_BLOCK + word})
        command = [sys.executable, "-c", program]
        printed = subprocess.check_output(command, cwd=tmp_path, env=ENVIRONMENT, text=True)
    assert "0 of 1 plates computed" in printed and printed.endswith("set()\n")


def random_edit(rng, root):
    n, name = rng.randrange(100), rng.choice("def")
    lines = [f"Mot {n}.", f"$y^{n}$", f"## T{n}", "`= aide.x`", "[c](c.md)", PLATE_BLOCK]
    page = "\n\n".join([f"# P{n % 2}", *rng.sample(lines, 3)])
    extra = sorted(root.glob("content/[def].md"))
    moved = extra and {
        f"content/{extra[0].name}": None,
        f"content/{name}.md": extra[0].read_bytes(),
    }
    return rng.choice(
        [
            {f"content/{name}.md": page},
            {f"content/{name}.md": page},
            {f"content/{name}.md": None},
            moved or {},
            {"content/_part.md": page},
            {"content/b.md": FILES["content/b.md"].replace("Titre", f"Titre {n}")},
            {"content/site.toml": f"order = {rng.sample(['index', 'b', 'c'], 3)}"},
            {"content/bibliography.toml": BIBLIOGRAPHY.replace("On the", f"{n}")},
            {rng.choice(["content/data/t.csv", "../dehors.csv"]): f"{n}"},
            {"content/data/u.csv": rng.choice(["", None])},
            {"compute/base.py": f"N = {n}"},
            {"compute/plates/carre.py": DRAWN.replace("n * n", f"n * {n % 5}")},
            {"static/css/site.css": rng.choice([f"a{{order:{n}}}", None])},
            {"templates/page.html": rng.choice(["{{ pages }}{{ content }}", None])},
        ]
    )


def outcome(site):
    try:
        return site.build()
    except UserError as error:
        return error.problems


def damage(rng, cache):
    for path in rng.sample(sorted(cache.iterdir()), 3):
        data = path.read_bytes()
        path.write_bytes(rng.choice([b"", data[:-9], data.replace(b"1", b"2"), b"\xff\n{"]))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_incremental_builds_equal_clean_ones(kept, tmp_path, seed):
    """The preview's way (one site, touched) and the command's (the cache on disk) both do."""
    rng, root = random.Random(seed), tmp_path / "site"
    write(root, FILES)

    def site_with(cache):
        site = Site(root, cache)
        site.bakery.pool = kept.bakery.pool
        return site

    previewed, good = site_with(None), 0
    for step in range(20):
        edit = random_edit(rng, root)
        if step % 5 == 3:
            broken = rng.choice(["compute/base.py", "content/c.md", "content/bibliography.toml"])
            edit |= {broken: rng.choice([None, "[@x] ="])}
        elif step % 5 == 4:
            edit |= {broken: FILES[broken]}
            damage(rng, tmp_path / "cache")
        previewed.touch(write(root, edit))
        clean, cached = outcome(site_with(None)), outcome(site_with(tmp_path / "cache"))
        assert outcome(previewed) == clean and cached == clean, (step, edit)
        if isinstance(clean, dict):
            good += 1
            publish(cached, tmp_path / "dist")
            publish(clean, tmp_path / f"clean{step}")
            assert files_in(tmp_path / "dist") == files_in(tmp_path / f"clean{step}")
    assert good == 16


def test_reordering_pages_reorders_the_menu(draft):
    for order in (["index", "autre"], ["autre", "index"]):
        page = draft.page("", {"content/site.toml": f"order = {order}"})
        assert [link["href"][:-5] for link in page.select(".menu a")] == order
