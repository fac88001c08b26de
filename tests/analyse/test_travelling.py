"""Results as a workbook, and in a notebook."""

import html
import json

import numpy as np
import openpyxl
import pytest
from classes import HEADER, MARKS, PUPILS
from references import ROOT

from planches.analyse import analyse, save, to_json
from planches.cli import main

DATA = ROOT / "content" / "data"


def sheets(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


def test_a_workbook_holds_every_row_and_keeps_text_as_text(tmp_path):
    random = np.random.default_rng(0)
    values = (random.normal(size=(700, 1)) + random.normal(size=(700, 3))).round(3)
    values[5, 1] = np.nan
    names = ["=1+1", "007", "http://a.example", *(f"e{i}" for i in range(3, 700))]
    rows = [[name, "=A"[i % 2], *values[i]] for i, name in enumerate(names)]
    lines = (",".join(map(str, row)) for row in [["nom", "g", "=a", "b", "c"], *rows])
    (tmp_path / "t.csv").write_text("\n".join(lines), encoding="utf-8")
    book, numbers = tmp_path / "r.xlsx", tmp_path / "r.json"
    command = ["analyse", str(tmp_path / "t.csv"), "-o", str(book), "--json", str(numbers)]
    command += ["--clusters", "3", "--response", "c", "--supplementary-row", "e699"]
    assert main(command) == main(command) == 0
    found, tables = json.loads(numbers.read_bytes()), sheets(book)
    heading, *individuals = tables["Individus"]
    column = dict(zip(heading, zip(*individuals, strict=True), strict=True))
    assert list(column["Nom"]) == names[:-1]
    np.testing.assert_allclose(
        column["Coordonnée, axe 2"], np.array(found["pca"]["ind_coord"])[:, 1]
    )
    assert [k - 1 for k in column["Classe"]] == found["clusters"]["labels"]
    assert tables["Cases estimées"][1][:2] == ("e5", "b")
    assert tables["Lignes supplémentaires"][1][0] == "e699"
    assert tables["Corrélations partielles"][1][2] == pytest.approx(
        found["partial_correlation"][0][1]
    )
    saved = openpyxl.load_workbook(book)
    assert {cell.data_type for sheet in saved for row in sheet for cell in row} == {"s", "n"}

    saved.save(book)  # It is now the user's own.
    edited = book.read_bytes()
    assert main(command) == 1
    assert book.read_bytes() == edited


def test_the_workbooks_of_a_ca_and_an_mca(tmp_path):
    save(found := analyse(DATA / "cheveux-yeux.csv", method="ca"), tmp_path / "ca.xlsx")
    tables = sheets(tmp_path / "ca.xlsx")
    assert tables["Test du khi-deux"][1][:2] == (pytest.approx(found["ca"]["chi2"]), 9)
    assert [row[0] for row in tables["Colonnes"][1:]] == found["columns"]
    weights = (DATA / "titanic.csv").read_text(encoding="utf-8").split("\n")[0].split(",")[-1]
    save(found := analyse(DATA / "titanic.csv", weights=weights), tmp_path / "mca.xlsx")
    levels = sheets(tmp_path / "mca.xlsx")["Modalités"][1:]
    assert [list(row[:2]) for row in levels] == found["mca"]["levels"]
    assert sum(row[2] for row in levels) == pytest.approx(400)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_data_frame_gives_what_its_file_gives(tmp_path, library):
    columns = {
        "Élève": PUPILS[:14],
        "g": ["a", "b"] * 7,
        **dict(zip(HEADER[1:], MARKS.T, strict=True)),
    }
    pytest.importorskip("pandas").DataFrame(columns).to_csv(tmp_path / "t.csv", index=False)
    options = {"clusters": 2, "scale": False, "supplementary_rows": ["Nino"]}
    found = analyse(pytest.importorskip(library).DataFrame(columns), **options)
    assert to_json(found) == to_json(analyse(tmp_path / "t.csv", **options))
    assert list(found["qualitative"]) == ["g"]


def test_a_notebook_shows_the_report_in_a_frame(visit, tmp_path):
    found = analyse(MARKS, rows=PUPILS[:14], columns=HEADER[1:])
    frame = found._repr_html_()
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{frame}", encoding="utf-8")
    figure = (
        visit(tmp_path / "notebook.html")
        .frame_locator("iframe")
        .locator('[data-plate="rapport-eboulis"]')
    )
    figure.scroll_into_view_if_needed()
    figure.and_(figure.page.frame_locator("iframe").locator("[data-ready]")).wait_for()
    assert f"{found['pca']['percent'][:2].sum():.1f}".replace(".", ",") in html.unescape(frame)


def test_a_file_that_cannot_be_analysed_is_a_value_error(tmp_path):
    with pytest.raises(ValueError, match=r"nowhere\.csv: cannot be read"):
        analyse(tmp_path / "nowhere.csv")
    with pytest.raises(ValueError, match="weights needs a file or a DataFrame"):
        analyse(MARKS, weights="V1")
