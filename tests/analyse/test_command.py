"""What `planches analyse` prints, and what it never overwrites."""

import json
from pathlib import Path

import pytest

from planches.analyse.outputs import sealed
from planches.cli import main

TABLE = "Nom;Classe;Maths;Fixe;Art\nZoé;A;12,5;1;8\nLéo;B;9;1;abs\nInès;A;15;1;11\nNoé;B;7;1;14\n"
MARKS = [("A", 12, 8), ("B", 9, 4), ("C", 15, 11), ("D", 7, 14), ("E", 15, 12)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text(TABLE, encoding="utf-8")


def test_it_says_what_it_read(capsys):
    assert main(["analyse", "notes.txt", "--json", "out.json"]) == 0
    assert capsys.readouterr().out.splitlines()[:6] == [
        "notes.txt: 4 rows, 2 columns of numbers",
        "  column names: line 1 (Maths, Art)",
        "  labels: column 'Nom' (Zoé, Léo, Inès, Noé)",
        "  groups: 'Classe' (its values repeat)",
        "  columns set aside: 'Fixe' (constant)",
        "  missing cells: 1 (line 3 'Art')",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--response", "Math"], "--response: unknown column 'Math'; did you mean 'Maths'?"),
        (["--response", "Classe"], "--response: the column 'Classe' holds no measurements"),
        (["--supplementary", "Nom"], "--supplementary: the column 'Nom' gives the labels"),
        (["--supplementary", "Art"], "at least 2 active columns"),
        (["--axes", "4"], "from 0 to 1 axes, not 4"),
        (["--sheet", "A"], "this is a text file"),
        (["--active", "Classe"], "--active: the column 'Classe' holds text"),
        (["--active", "Fixe"], "--active: the column 'Fixe' is constant"),
        (["--active", "Art", "--ignore", "art"], "'Art' is also given to --ignore"),
        (["--ignore-row", "Zoey"], "--ignore-row: unknown row 'Zoey'; did you mean 'Zoé'?"),
    ],
)
def test_a_refusal_leaves_earlier_results(capsys, options, message):
    Path("r.html").write_bytes(sealed(b"earlier"))
    assert main(["analyse", "notes.txt", "--json", "r.json"]) == 0
    earlier = Path("r.json").read_bytes()
    assert main(["analyse", "notes.txt", "-o", "r.html", "--json", "r.json", *options]) == 1
    line = capsys.readouterr().err.splitlines()[0]
    assert line.startswith("notes.txt: ")
    assert message in line
    assert Path("r.html").read_bytes() == sealed(b"earlier")
    assert Path("r.json").read_bytes() == earlier


@pytest.mark.parametrize(
    ("options", "name", "text"),
    [
        ([], "notes.html", "<!doctype html><title>Mes notes</title>"),
        (["-o", "cours"], "cours", "mine"),
        (["--json", "cours.docx"], "cours.docx", "mine"),
        (["--json", "package.json"], "package.json", '{"n": 1}'),
    ],
)
def test_a_file_of_the_users_own_is_never_replaced(capsys, options, name, text):
    Path(name).write_text(text)
    assert main(["analyse", "notes.txt", *options]) == 1
    assert capsys.readouterr().err.startswith(f"{name}: ")
    assert Path(name).read_text() == text


def test_its_own_results_are_replaced_until_someone_edits_them(capsys):
    command = ["analyse", "notes.txt", "-o", "r.html", "--json", "r.json"]
    Path("r.json").touch()
    assert main(command) == main([*command, "--ignore-row", "noe"]) == 0
    assert "lines set aside: 5 'Noé' (as asked)" in capsys.readouterr().out
    assert json.loads(Path("r.json").read_bytes())["rows"] == ["Zoé", "Léo", "Inès"]
    edited = Path("r.html").read_bytes().replace(b"<h1", b"<p>Pour mardi</p><h1")
    Path("r.html").write_bytes(edited)
    assert main(command) == 1
    assert "r.html: this result has been edited" in capsys.readouterr().err
    assert Path("r.html").read_bytes() == edited


@pytest.mark.parametrize("options", [["-o", "r.pdf"], ["-o", "r.json"], ["--json", "r.html"]])
def test_a_name_of_another_format_is_refused(capsys, options):
    assert main(["analyse", "notes.txt", *options]) == 1
    assert "name in ." in capsys.readouterr().err
    assert not Path(options[1]).exists()


def test_guesses_are_shown_with_their_reasons_and_can_be_overruled(capsys):
    rows = [f"{name};{35000 + i * i};{a};{b};{(a + b) / 2}" for i, (name, a, b) in enumerate(MARKS)]
    text = "\n".join(["Nom;Code postal;a;b;Moyenne", *rows, "Total;;58;49;53.5"])
    Path("t.csv").write_text(text, encoding="utf-8")
    assert main(["analyse", "t.csv", "--json", "-"]) == 0
    found = capsys.readouterr()
    assert found.err.splitlines()[3:6] == [
        "  supplementary: 'Moyenne' (mean of other columns); --active COL overrules",
        "  columns set aside: 'Code postal' (identifiers); --active COL overrules",
        "  lines set aside: 7 'Total' (sum of the other rows); --keep-row LABEL overrules",
    ]
    assert json.loads(found.out)["supplementary"]["columns"] == ["Moyenne"]
    options = ["--active", "moyenne", "--active", "Code postal", "--keep-row", "Total"]
    assert main(["analyse", "t.csv", "--json", "-", *options]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["n"], found["columns"]) == (6, ["Code postal", "a", "b", "Moyenne"])


@pytest.mark.parametrize("option", ["-o", "--json"])
@pytest.mark.parametrize("name", ["notes.txt", "./notes.txt", "link.html", "other.csv"])
def test_a_table_is_never_overwritten(capsys, option, name):
    Path("link.html").symlink_to("notes.txt")
    assert main(["analyse", "notes.txt", option, name]) == 1
    assert "table" in capsys.readouterr().err
    assert Path("notes.txt").read_text(encoding="utf-8") == TABLE


def test_files_that_cannot_be_read_or_written(capsys):
    assert main(["analyse", "nowhere.csv", "--json", "-"]) == 1
    assert main(["analyse", "notes.txt", "--json", "notes.txt/out.json"]) == 1
    errors = capsys.readouterr().err
    assert "nowhere.csv: cannot be read: No such file" in errors
    assert "out.json: cannot be written" in errors
