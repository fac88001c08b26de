"""A first column of identifiers gives the labels; one of measurements never does."""

import pytest

from planches.tables import read_table


def first_column(tmp_path, name, cells, **options):
    rows = [f"{cell},{i * i % 7}.5,{i * 5 % 11}" for i, cell in enumerate(cells)]
    (tmp_path / "t.csv").write_text("\n".join([f"{name},a,b", *rows]), encoding="utf-8")
    return read_table(tmp_path / "t.csv", **options)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", range(1, 9)),
        ("x", [3, 1, 4, 2, 5]),
        ("x", [1, 2, 3, 5, 6, 7, 8, 10, 11, 12]),
        ("x", range(101, 109)),
        ("", [7, 3, 19, 40]),
        ("x", range(1947, 1963)),
        ("x", [1896, 1900, 1904, 1908, 1912, 1920, 1924]),
        ("obs", [20010601, 20010602, 20010615, 20010701]),
        ("x", [20010601, 20010602, 20010615, 20010701]),
        ("x", ["2024-01-05", "2024-02-01", "2024-02-11"]),
        ("N° étudiant", [2100451, 2200987, 1903321]),
        ("PassengerId", [892, 17, 405]),
        ("x", ["01004", "75056", "13055"]),
        ("x", ["01", "02", "03", "2A", "04"]),
    ],
)
def test_identifiers(tmp_path, name, cells):
    table = first_column(tmp_path, name, cells)
    assert (table.rows, table.columns) == ([str(cell) for cell in cells], ["a", "b"])


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("height", range(58, 73)),
        ("temperature", range(0, 200, 20)),
        ("mechanics", [77, 63, 75, 55, 51]),
        ("note", ["08", "12", "09", "15"]),
        ("TOTEMP", [60323, 61122, 60171, 61187, 63221]),
        ("poids", [1850, 1920, 2010, 1785, 1999]),
        ("score", [1, 2, 2, 3, 1]),
        ("Code de la route", [35, 38, 35, 31]),
        ("NO", [12, 40, 12, 7]),
        ("Index", [100, 104, 104, 111]),
        ("an", [12, 15, 13]),
        ("x", [1.5, 2.5, 3.5]),
        ("population", [67000000, 83000000, 59000000, 47000000, 38000000]),
    ],
)
def test_measurements(tmp_path, name, cells):
    table = first_column(tmp_path, name, cells)
    assert (table.labels, table.columns) == (None, [name, "a", "b"])
    assert table.values[:, 0].tolist() == [float(cell) for cell in cells]
    assert table.rows == [str(i + 2) for i in range(len(cells))]


@pytest.mark.parametrize(
    ("name", "cells"),
    [("Année", [2001, 2001, 2002, 2002]), ("espèce", ["setosa", "setosa", "virginica"])],
)
def test_a_column_that_repeats_is_a_group(tmp_path, name, cells):
    table = first_column(tmp_path, name, cells)
    assert (table.labels, table.named("group"), table.columns) == (None, [name], ["a", "b"])


def test_the_option_overrides_the_guess(tmp_path):
    assert first_column(tmp_path, "x", range(1, 5), labels="none").columns == ["x", "a", "b"]
    table = first_column(tmp_path, "x", range(1, 5), labels="b")
    assert (table.rows, table.columns) == (["0", "5", "10", "4"], ["x", "a"])
