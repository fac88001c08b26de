"""The programs that close a report are run, and give its eigenvalues."""

import shutil
import subprocess
from functools import cache

import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from planches.analyse import analyse, save, save_table
from planches.analyse.door import report

ODD = ['dit "oui"', "a\\b", "l'été", "</code>", "`x` $y"]


def marks(n=14, p=4):
    random = np.random.default_rng(1)
    table = 10 + 2 * random.normal(size=(n, 1)) + random.normal(size=(n, p))
    weights = random.integers(1, 9, n)
    head = ["Nom", *(f"Matière {j}" for j in range(p)), "Poids", "Salle", "Année"]
    return [head] + [
        [f"É{i}x", *row.round(2).tolist(), int(weights[i]), "AB"[i % 2], 1 + i % 3]
        for i, row in enumerate(table)
    ]


def holed(rows, code=""):
    rows[2][1] = rows[5][3] = rows[7][2] = code
    return rows


def counts():
    table = np.random.default_rng(2).poisson(20, (9, 5))
    rows = [[f"r{i}x", *row.tolist(), int(row.sum()), "AB"[i % 2]] for i, row in enumerate(table)]
    rows[3][6], rows[3][2] = rows[3][6] - rows[3][2], ""
    return [["Lieu", *"abcde", "Total", "Zone"], *rows]


def answers():
    random = np.random.default_rng(3)
    said = random.choice(["oui", "non", "T", "TRUE", "", "NA"], (40, 4)).tolist()
    rows = [
        [*row, round(20 + 40 * random.random(), 1), 1 + i % 7 / 4] for i, row in enumerate(said)
    ]
    return [["q1", "q2", "q3", "q4", "âge", "poids"], *rows]


def typed(rows, sep=",", decimal="."):
    def cell(value):
        if isinstance(value, float):
            return str(value).replace(".", decimal)
        odd = '"' in str(value) or sep in str(value)
        return '"' + value.replace('"', '""') + '"' if odd else str(value)

    return "".join(sep.join(map(cell, row)) + "\n" for row in rows)


def messy():
    rows = holed(marks(), "abs")
    rows[0][1:5] = ODD[1:]
    rows.insert(4, [])
    rows.insert(1, ["", "sur 20", "sur 20", "sur 20", "sur 20", "coef", "", ""])
    return "Notes du trimestre\n\n" + typed(rows, ";", ",") + "Source : le secrétariat\n"


def renamed(rows, names):
    rows[0][: len(names)] = names
    return rows


EVERY = {
    "weights": "Poids",
    "scale": False,
    "qualitative": ["Année"],
    "supplementary": ["Matière 3"],
    "supplementary_rows": ["É1x", "É9x"],
    "ignore_rows": ["É5x"],
    "clusters": 3,
}
CA = {"method": "ca", "supplementary": ["e"], "supplementary_rows": ["r1x"], "clusters": 2}
MCA = {"method": "mca", "weights": "poids", "supplementary": ["q4"], "clusters": "auto"}
# A file's bytes, its options, and whether R can read it as it is.
CASES = {
    "plain": (typed(marks()).encode(), {}, True),
    "every option": (typed(holed(marks())).encode("utf-8-sig"), EVERY, True),
    "one axis": (
        typed(holed(marks(), -1), "\t").encode("utf-16"),
        {"axes": 1, "missing": ["-1"]},
        True,
    ),
    "means": (typed(holed(marks(), "NA"), " ").encode(), {"axes": 0, "ignore": ["Poids"]}, True),
    "messy": (messy().replace("\n", "\r\n").encode("cp1252"), {"weights": "Poids"}, True),
    "macintosh": (typed(marks()).replace("\n", "\r").encode("mac-roman"), {}, True),
    "odd names": (typed(renamed(marks(), ["Nom", *ODD])).encode(), {"weights": ODD[4]}, True),
    "same names": (typed(renamed(marks(), ["", ODD[0], ODD[0], ODD[1]])).encode(), {}, True),
    "no header": (typed(marks()[1:], "|").encode(), {"header": 0}, True),
    "percentages": (typed(holed(marks(), "12 %")).encode(), {}, False),
    "a stray quote": (typed(marks()).replace("É3x", 'É3"x').encode(), EVERY, False),
    "two columns": (
        typed(counts()).encode(),
        CA | {"ignore": [*"ab", "Total"], "clusters": None},
        True,
    ),
    "counts": (typed(counts()).encode(), CA, True),
    "answers": (
        typed(answers(), ";", ",").encode(),
        MCA | {"supplementary_rows": ["line:4"]},
        True,
    ),
}


@cache
def rscript():
    found = shutil.which("Rscript")
    probe = [found, "-e", "find.package(c('FactoMineR', 'missMDA'))"]
    return found if found and not subprocess.run(probe, capture_output=True).returncode else None


def eigenvalues(results):
    return results[results["method"]]["eigenvalues"]


def programs(results, **given):
    """Runs the Python, and returns the plate's values."""
    values = report.plate("rapport-code", results.study).values
    exec(values["python"], given)
    assert eigenvalues(given["res"]) == pytest.approx(eigenvalues(results), rel=1e-12)
    assert given["res"].keys() == results.keys()
    assert (given["res"]["rows"], given["res"]["columns"]) == (results["rows"], results["columns"])
    return values


def workbook(path):
    book = openpyxl.Workbook()
    book.active.append(["Lisez-moi"])
    sheet = book.create_sheet(ODD[2])
    for row in holed(marks(), None):
        sheet.append(row)
    book.save(path)
    return path


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """Each case's results and programs, once its Python has run in the folder returned."""
    folder, found = tmp_path_factory.mktemp("programs"), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name, (data, options, _) in CASES.items():
            (folder / f"l'{name}.csv").write_bytes(data)
            results = analyse(folder / f"l'{name}.csv", **options)
            found[name] = results, programs(results)
        results = analyse(workbook(folder / "book.xlsx"), **EVERY)
        found["workbook"] = results, programs(results)
        frame = pd.DataFrame(answers()[1:], columns=answers()[0])
        results = analyse(frame, **MCA)
        found["frame"] = results, programs(results, data=frame)
    return folder, found


def test_r_starts_from_the_users_file_whenever_it_can_read_it(written):
    copied = {name: values["copied"] for name, (_, values) in written[1].items()}
    assert copied == {k: not plain for k, (*_, plain) in CASES.items()} | dict.fromkeys(
        ["workbook", "frame"], True
    )


def test_factominer_finds_the_same_eigenvalues_and_clusters(written):
    if not rscript():
        pytest.skip("no R with FactoMineR and missMDA")
    folder, found = written
    ending = """
    cat("\\n@", format(res$eig[, 1], digits = 15), "@")
    if (exists("tree", inherits = FALSE)) cat(sort(table(tree$data.clust$clust)))
    cat("@\\n")"""
    script = "\n".join(f"local({{\n{values['r']}{ending}\n}})" for _, values in found.values())
    (folder / "all.R").write_text(script, encoding="utf-8")
    run = subprocess.run([rscript(), "all.R"], cwd=folder, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    lines = [line.split("@") for line in run.stdout.splitlines() if line.startswith("@")]
    for (name, (results, _)), (_, values, sizes, _) in zip(found.items(), lines, strict=True):
        theirs = np.array(values.split(), float)
        assert theirs == pytest.approx(eigenvalues(results)[: len(theirs)], abs=1e-5), name
        assert theirs.sum() == pytest.approx(eigenvalues(results).sum(), abs=1e-5), name
        if clusters := results["clusters"]:
            assert list(map(int, sizes.split())) == sorted(np.bincount(clusters["labels"])), name


def test_an_array_is_redone_from_its_variable(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = np.array([row[1:5] for row in marks()[1:]])
    values = programs(analyse(data, columns=ODD[:4], supplementary=ODD[:1]), data=data)
    assert pd.read_csv("data-R.csv", index_col=0).columns.tolist() == [*ODD[1:4], ODD[0]]
    assert "quanti.sup = 4" in values["r"]


def test_the_page_shows_the_programs_letter_for_letter(written):
    folder, (results, values) = written[0], written[1]["same names"]
    save(results, folder / "r.html")
    page = BeautifulSoup((folder / "r.html").read_text(encoding="utf-8"), "html.parser")
    assert [code.get_text() for code in page.select("main pre")] == [values["python"], values["r"]]
    assert not page.select("p > pre")


def test_a_copy_never_replaces_another_table(written):
    folder, (results, _) = written[0], written[1]["plain"]
    with pytest.raises(ValueError, match="holds another table"):
        save_table(results, folder / "l'plain.csv")
    assert (folder / "l'plain.csv").read_bytes() == CASES["plain"][0]
