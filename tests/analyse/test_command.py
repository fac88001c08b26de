"""What `planches analyse` prints, and what it never overwrites."""

from pathlib import Path

import pytest

from planches.cli import main

TABLE = "Nom;Classe;Maths;Fixe;Art\nZoé;A;12,5;1;8\nLéo;B;9;1;abs\nInès;A;15;1;11\nNoé;B;7;1;14\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text(TABLE, encoding="utf-8")


def test_it_says_what_it_read(capsys):
    assert main(["analyse", "notes.txt", "--json", "out.json"]) == 0
    assert capsys.readouterr().out.splitlines()[:5] == [
        "notes.txt: 4 rows, 2 columns of numbers",
        "  column names: line 1 (Maths, Art)",
        "  labels: column 'Nom' (Zoé, Léo, Inès, Noé)",
        "  columns set aside: 'Classe' (text), 'Fixe' (constant)",
        "  missing cells: 1 (line 3 'Art')",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--response", "Math"], "--response: unknown column 'Math'; did you mean 'Maths'?"),
        (["--response", "Classe"], "--response: the column 'Classe' was set aside (text)"),
        (["--supplementary", "Nom"], "--supplementary: the column 'Nom' gives the labels"),
        (["--supplementary", "Art"], "at least 2 active columns"),
        (["--axes", "4"], "from 0 to 1 axes, not 4"),
        (["--sheet", "A"], "this is a text file"),
    ],
)
def test_a_refusal_leaves_earlier_results(capsys, options, message):
    for name in ("r.html", "r.json"):
        Path(name).write_text("earlier")
    assert main(["analyse", "notes.txt", "-o", "r.html", "--json", "r.json", *options]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("notes.txt: ")
    assert message in line
    assert Path("r.html").read_text() == Path("r.json").read_text() == "earlier"


@pytest.mark.parametrize("option", ["-o", "--json"])
@pytest.mark.parametrize("name", ["notes.txt", "./notes.txt", "link.html", "other.xlsx"])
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
