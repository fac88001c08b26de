"""xlsx and ods files, written here by other libraries than the one that reads them."""

from datetime import date, time, timedelta

import numpy as np
import openpyxl
import pytest
from odf import opendocument, text
from odf import table as ods

from planches.cli import main
from planches.errors import UserError
from planches.tables import read_table

ROWS = [["Élève", "Maths", 2024], ["Zoé", 1.234, 8], ["Léo", "9,5", "abs"], ["Inès", 15, 11]]
VALUES = [[1.234, 8], [9.5, np.nan], [15, 11]]


def xlsx(path, sheets, top=0, left=0):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for i, row in enumerate(rows, top + 1):
            for j, cell in enumerate(row, left + 1):
                sheet.cell(i, j, cell)
    book.save(path)
    return path


def test_xlsx_with_a_cover_a_title_and_margins(tmp_path):
    sheets = {"Lisez-moi": [["Notes de 2024"]], "Vide": [], "T1": [["Trimestre 1"], [], *ROWS]}
    table = read_table(xlsx(tmp_path / "t.xlsx", sheets, top=2, left=1))
    np.testing.assert_array_equal(table.values, VALUES)
    assert (table.sheet, table.columns, table.lines) == ("T1", ["Maths", "2024"], [6, 7, 8])


def test_ods(tmp_path):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), ods.Table(name="Notes")
    for row in ROWS:
        sheet.addElement(line := ods.TableRow())
        for cell in row:
            kind = {"valuetype": "string"} if isinstance(cell, str) else {"valuetype": "float"}
            value = {} if isinstance(cell, str) else {"value": cell}
            line.addElement(box := ods.TableCell(**kind, **value))
            box.addElement(text.P(text=str(cell)))
    book.spreadsheet.addElement(sheet)
    book.save(tmp_path / "t.ods")
    table = read_table(tmp_path / "t.ods")
    np.testing.assert_array_equal(table.values, VALUES)
    assert table.rows == ["Zoé", "Léo", "Inès"]


def test_dates_label_the_rows_and_error_cells_are_missing(tmp_path):
    rows = [["jour", "a", "b"], *([date(2024, 1, d), d * d, 7 % d] for d in (2, 3, 4, 5))]
    rows[2][1] = "#N/A"
    table = read_table(xlsx(tmp_path / "t.xlsx", {"A": rows}))
    assert table.rows[0] == "2024-01-02"
    np.testing.assert_array_equal(table.values[:, 0], [4, np.nan, 16, 25])


def test_a_mark_that_became_a_date_is_located(tmp_path):
    rows = [*ROWS, ["Noé", date(2024, 5, 12), 3]]
    with pytest.raises(UserError, match=r"xlsx:5: column 'Maths': '2024-05-12' is not a number"):
        read_table(xlsx(tmp_path / "t.xlsx", {"A": rows}))


def test_choosing_a_sheet(tmp_path):
    path = xlsx(tmp_path / "t.xlsx", {"T1": ROWS, "T2": [*ROWS, ["Noé", 3, 4]]})
    assert read_table(path).other_sheets == ("T2",)
    assert read_table(path, sheet="T2").rows[-1] == "Noé"
    with pytest.raises(UserError, match="unknown sheet 't2'; did you mean 'T2'"):
        read_table(path, sheet="t2")


def test_a_truncated_workbook(tmp_path):
    path = xlsx(tmp_path / "t.xlsx", {"A": ROWS})
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(UserError, match="not a workbook that can be read"):
        read_table(path)


def test_merged_heads_above_years(tmp_path):
    rows = [["Élève", "Maths", None, "Lettres", None], [None, 2025, 2026, 2025, 2026]]
    rows += [[name, i, i * i, 9 - i % 3, 7 % (i + 1)] for i, name in enumerate("ABCDE")]
    book = openpyxl.load_workbook(xlsx(tmp_path / "t.xlsx", {"A": rows}))
    for cells in ("A1:A2", "B1:C1", "D1:E1"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "t.xlsx")
    table = read_table(tmp_path / "t.xlsx")
    assert table.columns == ["Maths 2025", "Maths 2026", "Lettres 2025", "Lettres 2026"]
    assert table.rows == list("ABCDE")


def test_times_and_durations_are_seconds(tmp_path):
    rows = [["nom", "tour", "course"]]
    rows += [
        [n, time(0, i, 30), timedelta(hours=20 + 2 * i, seconds=i)] for i, n in enumerate("ABC")
    ]
    table = read_table(xlsx(tmp_path / "t.xlsx", {"A": rows}))
    assert table.values.tolist() == [[30, 72000], [90, 79201], [150, 86402]]


def test_formulas_that_were_never_computed(tmp_path, capsys):
    rows = [["nom", "a", "b"], *([name, i * i, f"=B{i}*2"] for i, name in enumerate("ABC", 2))]
    assert main(["analyse", str(xlsx(tmp_path / "t.xlsx", {"A": rows})), "--json", "-"]) == 1
    assert "open the workbook and save it" in capsys.readouterr().err
    rows = [[*row, cell] for row, cell in zip(rows, ["c", 3, 1, 8], strict=True)]
    assert main(["analyse", str(xlsx(tmp_path / "t.xlsx", {"A": rows})), "--json", "-"]) == 0
    assert "'b' (no value; formulas have no value until" in capsys.readouterr().err
