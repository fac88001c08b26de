"""However a plate reads its inputs, an incremental build gives what a clean one does."""

import random
import shutil
import sqlite3
import time
from contextlib import closing

import psutil
import pytest
from engine.tiny import ENVIRONMENT, ROOT, giving, run, soup, write

from planches.site.baking.reach import reach
from planches.site.build import Site

pytestmark = pytest.mark.slow

C_READ = (
    "import ctypes; c, b = ctypes.CDLL(None), ctypes.create_string_buffer(9); "
    "read = lambda p: c.read(c.open(p.encode(), 0), b, 8) and b.value.decode()"
)
SQL = "sqlite3.connect({}).execute('select n from t').fetchone()[0]"
HELPER = "import sys; sys.path.insert(0, '{}'); import {}"
# Each plate's source, and the file whose number it shows. Some never spell that file's name.
PLATES = {
    "plain": (giving("open('content/t.txt').read()"), "content/t.txt"),
    "update": (giving("open('content/t.txt', 'r+').read()"), "content/t.txt"),
    "native": (giving("read('content/t' + '.txt')", C_READ), "content/t.txt"),
    "hidden": (giving("read('.secret')", C_READ), ".secret"),
    "far": (giving("read('../far/t' + '.txt') * bool('../far')", C_READ), "../far/t.txt"),
    "shell": (giving("subprocess.getoutput('cd d; cat n')", "import subprocess"), "d/n"),
    "prose": (
        giving("subprocess.getoutput('cat content/_n' + '.md')", "import subprocess"),
        "content/_n.md",
    ),
    "sql": (giving(SQL.format("'content/t' + '.db'"), "import sqlite3"), "content/t.db"),
    "sql-far": (giving(SQL.format("'..' + '/t.db'"), "import sqlite3"), "../t.db"),
    "size": (giving("Path('d', 's').stat().st_size", "from pathlib import Path"), "d/s"),
    **{f"in{i}": (giving("aide.N", HELPER.format("lib", "aide")), "lib/aide.py") for i in range(3)},
    **{
        f"out{i}": (giving("loin.n.N", HELPER.format("../lib", "loin.n")), "../lib/loin/n.py")
        for i in range(3)
    },
}
PAGE = " ".join(f"`= {name}.x`" for name in PLATES)


def store(root, file, n):
    """Make `file` hold the number `n`, in its own format."""
    if not file.endswith(".db"):
        return write(
            root, {file: f"N = {n}" if ".py" in file else "x" * n if file == "d/s" else f"{n}"}
        )
    paths = write(root, {file: None})
    with closing(sqlite3.connect(root / file)) as base:
        base.executescript(f"create table t (n); insert into t values ({n})")
    return paths


def shown(files):
    return [value.text for value in soup(files["index.html"]).select("main .value")]


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    """Workers shared by many builds, to spare their start."""
    with Site(tmp_path_factory.mktemp("pool"), None) as site:
        yield site.bakery.pool


def test_random_edits_give_the_numbers_of_a_clean_build(tmp_path, pool):
    """The preview's way (one site, touched) and the command's (the cache on disk) both do."""
    rng, root = random.Random(0), tmp_path / "site"
    modules = {f"compute/plates/{n.replace('-', '_')}.py": code for n, (code, _) in PLATES.items()}
    write(root, modules | {"content/index.md": PAGE})
    numbers = dict.fromkeys((file for _, file in PLATES.values()), 10)
    for file in numbers:
        store(root, file, 10)

    def command(cache):
        site = Site(root, cache)
        site.bakery.pool = pool
        return site.build(), site.rebaked

    edits = [*numbers, *rng.choices(list(numbers), k=2), "prose", "prose"]
    rng.shuffle(edits)
    with Site(root, None) as previewed:
        assert previewed.build() == command(tmp_path / "cache")[0]
        for step, file in enumerate(edits, 11):
            if file == "prose":
                prose = {"content/index.md": f"{PAGE}\n\nMot {step}.", f"content/p{step}.md": "A."}
                previewed.touch(write(root, prose | {"content/.index.md.swp": f"{step}"}))
            else:
                numbers[file] = step
                previewed.touch(store(root, file, step))
            built, (cached, rebaked) = previewed.build(), command(tmp_path / "cache")
            assert shown(built) == [f"{numbers[source]}" for _, source in PLATES.values()], file
            assert built == cached and (step % 5 or built == command(None)[0]), file
            assert ("plain" in rebaked) == (file == "content/t.txt")
            assert file != "prose" or rebaked == previewed.rebaked == []
    assert command(tmp_path / "cache")[1] == []


def test_a_file_that_appears_reaches_the_plates_that_looked_for_it(tmp_path, pool):
    tried = "import numpy\ntry: n = numpy.loadtxt('e' + 'f')\nexcept OSError: n = 0"
    files = {
        "compute/plates/a.py": giving("int(Path('e' + 'f').exists())", "from pathlib import *"),
        "compute/plates/b.py": giving("int(n)", tried),
        "content/index.md": "`= a.x` `= b.x`",
    }
    for edit, expected in ((files, "00"), ({"ef": "5"}, "15"), ({"ef": None}, "00")):
        write(tmp_path, edit)
        site = Site.at(tmp_path)
        site.bakery.pool = pool
        assert shown(site.build()) == list(expected)


def test_libraries_variables_and_a_moved_site(tmp_path, monkeypatch):
    """`lib-notes` starts like the library's folder, and is none of it."""
    root = tmp_path / "site"
    value = "outil.N + int(open('../lib-notes/n').read()) + int(os.environ['BONUS'])"
    files = {
        "content/index.md": "`= p.x` `= q.x`",
        "compute/plates/p.py": giving(value, "import os, outil"),
        "compute/plates/q.py": giving(7),
        "../lib/outil/__init__.py": "from .inner import N",
        "../lib/outil/inner.py": "N = 1",
        "../lib/outil-1.dist-info/METADATA": "",
        "../lib-notes/n": "10",
    }
    monkeypatch.setitem(ENVIRONMENT, "PYTHONPATH", f"{ROOT}:{tmp_path / 'lib'}")
    monkeypatch.setitem(ENVIRONMENT, "BONUS", "100")

    def build(edit):
        write(root, edit)
        computed = run("build", "--site", root).stdout.partition(" of 2 plates")[0][-1]
        return int(computed), shown({"index.html": (root / "dist/index.html").read_bytes()})[0]

    assert build(files) == (2, "111")
    assert build({}) == (0, "111")
    assert build({"../lib/outil/inner.py": "N = 2 + 0", "../lib-notes/n": "10"}) == (1, "112")
    assert build({"../lib-notes/n": "20"}) == (1, "122")
    monkeypatch.setitem(ENVIRONMENT, "BONUS", "200")
    assert build({}) == (1, "222")
    assert build({"../lib/numpy-99.dist-info/METADATA": ""}) == (2, "222")
    root = shutil.move(root, tmp_path / "moved")
    assert build({}) == (0, "222")


def test_a_library_that_keeps_what_it_read_is_loaded_again(tmp_path, monkeypatch):
    files = {
        "content/index.md": "`= a.x` `= b.x`",
        "../lib/outil.py": "import functools\nread = functools.cache(lambda: open('../n').read())",
        "../lib/outil-1.dist-info/METADATA": "",
        **{f"compute/plates/{name}.py": giving("outil.read()", "import outil") for name in "ab"},
    }
    write(root := tmp_path / "site", files)
    monkeypatch.syspath_prepend(tmp_path / "lib")
    with Site.at(root) as site:
        site.bakery.pool.size = 1
        for n in "12":
            site.touch(write(root, {"../n": n}))
            assert shown(site.build()) == [n, n]


def test_a_worker_killed_while_idle_is_replaced(tmp_path):
    write(tmp_path, {"content/index.md": "`= p.x`"})
    with Site.at(tmp_path) as site:
        site.touch(
            write(tmp_path, {"compute/plates/p.py": giving("str(os.getpid())", "import os")})
        )
        worker = psutil.Process(int(shown(site.build())[0]))
        worker.kill()
        while psutil.pid_exists(worker.pid):  # until the executor has noticed
            time.sleep(0.01)
        site.touch(write(tmp_path, {"compute/plates/p.py": giving(3)}))
        assert shown(site.build()) == ["3"]


@pytest.mark.parametrize(
    ("code", "blind"),
    [
        ("import numpy.linalg, math\nfrom ..a import b\nexists = 'a'.replace('a', 'b')", False),
        ("try: a()\nexcept (KeyError, np.linalg.LinAlgError): pass", False),
        ("def f():\n    import pandas", True),
        ("from numpy.ctypeslib import load_library", True),
        ("data_file('a').is_file()", True),
        ("getattr(p, 'exists')()", True),
        ("__import__('sqlite3')", True),
        ("try: a()\nexcept: pass", True),
    ],
)
def test_only_plain_code_is_trusted_to_announce_its_reads(code, blind):
    assert reach(code.encode()).blind == blind


def test_the_courses_plates_are_plain():
    """Otherwise each edit of any file of the repository would compute them again."""
    modules = [*ROOT.glob("compute/**/*.py"), *ROOT.glob("planches/starter/**/*.py")]
    assert [path.name for path in modules if reach(path.read_bytes()).blind] == []
