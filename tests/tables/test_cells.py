"""Headers on two rows, comments on several lines, durations, and codes for a missing value."""

import numpy as np
import pytest
from classes import HEADER, MARKS, ROWS, assert_clean

from planches.errors import UserError
from planches.tables import read_table


@pytest.mark.parametrize(
    ("upper", "lower"),
    [
        (";Maths;;Lettres;;Dessin", "Élève;2025;2026;2025;2026;2026"),
        ("Élève;Maths;Maths;Lettres;Lettres;Dessin", ";2025;2026;2025;2026;2026"),
        (";Maths;;Lettres;;Dessin", "Élève;T1;T2;T1;T2;T2"),
        ("Élève;Maths;;Lettres;;Dessin", ";1;2;1;2;"),
    ],
)
def test_a_header_on_two_rows(read_rows, upper, lower):
    table = read_rows([["Notes de 3e"], [], upper.split(";"), lower.split(";"), *ROWS])
    heads = ["Maths", "Maths", "Lettres", "Lettres", "Dessin"]
    names = [f"{a} {b}".strip() for a, b in zip(heads, lower.split(";")[1:], strict=True)]
    assert (table.labels, table.columns) == ("Élève", names)
    np.testing.assert_array_equal(table.values, MARKS)


def test_heads_above_names_that_differ_are_left_out(read_rows):
    assert_clean(read_rows([["", "Sciences", "", "Lettres", "", ""], HEADER, *ROWS]))


def test_comments_on_several_lines(read_rows):
    rows = [[*row, f'"Bien, 1, 2,\nvoir l\'exercice {i},\n3,\n4, 5"'] for i, row in enumerate(ROWS)]
    table = read_rows([[*HEADER, "Appréciation"], *rows])
    assert_clean(table)
    assert table.lines[:3] == [2, 6, 10]


@pytest.mark.parametrize(
    ("cells", "seconds"),
    [
        (["0:10:30", "1:02:00", "0:6:05"], [630, 3720, 365]),
        (["4:51,7", "58,25", "5:01.5"], [291.7, 58.25, 301.5]),
        (["1h30", "2 h", "45 min"], [5400, 7200, 2700]),
        (["3'05''", "2 min 30 s", "1h02'03"], [185, 150, 3723]),
    ],
)
def test_durations_are_seconds(read_rows, cells, seconds):
    rows = [[row[0], cell, row[1]] for row, cell in zip(ROWS, cells, strict=False)]
    assert read_rows([["Élève", "Course", "Maths"], *rows]).values[:, 0].tolist() == seconds


def with_cells(*cells):
    """The class, with these cells down its diagonal."""
    rows = [list(row) for row in ROWS]
    for i, cell in enumerate(cells):
        rows[i][1 + i] = cell
    return [HEADER, *rows]


def holes(table):
    return np.argwhere(np.isnan(table.values)).tolist()


@pytest.mark.parametrize(
    "code",
    ["#NOM?", "#¡VALOR!", "#NV", "Err:502", "####", "ABJ", "NN", "k.A.", "s/o", "-999", 9999],
)
def test_codes_for_a_missing_value(read_rows, code):
    assert holes(read_rows(with_cells(code, code))) == [[0, 0], [1, 1]]


@pytest.mark.parametrize("code", [99, 999, "douze", "O", "XII"])
def test_a_doubtful_code_is_located_with_the_option_that_settles_it(read_rows, code):
    with pytest.raises(UserError, match=rf":2: column 'Maths': .*--missing.'?{code}"):
        read_rows(with_cells(code))
    assert holes(read_rows(with_cells(code), missing=[str(code)])) == [[0, 0]]


def test_nines_that_were_measured(read_rows):
    assert read_rows(with_cells(-999), active=["Maths"]).values[0, 0] == -999
    prices = [[row[0], 120 + 60 * i, row[1]] for i, row in enumerate(ROWS)]
    assert read_rows([HEADER[:3], ["Zoé", 999, 3], *prices]).values[0, 0] == 999


def test_a_cell_without_a_column_is_named(read_rows):
    with pytest.raises(UserError, match=":3: 7 cells, but the header has 6: 'oral' has no column"):
        read_rows([HEADER, ROWS[0], [*ROWS[1], "oral"], *ROWS[2:]])


def test_a_first_accent_on_the_last_line_of_a_long_file(tmp_path):
    rows = "".join(f"n{i};{i % 7};{i % 11}\n" for i in range(25_000))
    (tmp_path / "t.csv").write_bytes(f"n;a;b\n{rows}Gaëlle;1;2\n".encode("cp1252"))
    assert read_table(tmp_path / "t.csv").rows[-1] == "Gaëlle"
