"""Summaries, identifiers, groups and labels are recognised wherever their columns stand."""

import numpy as np
import pytest
from classes import HEADER, MARKS, PUPILS, ROWS, assert_clean

MEAN = MARKS.mean(axis=1)
WEIGHTED = (MARKS @ [4, 3, 3, 2, 1] / 13).round(2)
SURNAMES = "ROUX BLANC ROUX PETIT ROUX BLANC LEROY ROUX PETIT FAURE BLANC ROUX LEROY ROUX".split()


def ranks(scores):
    return [1 + (scores > score).sum() for score in scores]


def with_columns(added, place=6):
    columns = list(zip(HEADER, *ROWS, strict=True))
    columns[place:place] = [(name, *cells) for name, cells in added.items()]
    return list(zip(*columns, strict=True))


def roles(table):
    usual = ("numbers", "names")
    return {c.name: (c.role, c.reason) for c in table.column_roles if c.reason not in usual}


@pytest.mark.parametrize("place", [1, 3, 6])
@pytest.mark.parametrize(
    ("reason", "cells"),
    [
        ("mean", MEAN.round(1)),
        ("sum", MARKS.sum(axis=1)),
        ("max", MARKS.max(axis=1)),
        ("median", np.median(MARKS, axis=1)),
        ("spread", MARKS.std(axis=1).round(2)),
    ],
)
def test_numbers_alone_find_a_summary_of_all_the_others(read_rows, reason, cells, place):
    table = read_rows(with_columns({"Tulos": cells}, place))
    assert_clean(table)
    assert roles(table) == {"Tulos": ("supplementary", reason)}


@pytest.mark.parametrize(
    "added",
    [
        {"Moy. générale": WEIGHTED, "Rang": ranks(WEIGHTED)},
        {"Keskiarvo": WEIGHTED, "Sija": ranks(WEIGHTED)},
        {"Summa": MARKS.sum(axis=1), "Keskiarvo": MEAN.round(2), "Sija": ranks(MEAN)},
        {"Moyenne sciences": MARKS[:, :2].mean(axis=1), "Moyenne": MEAN.round(1)},
        {"Note finale": MARKS[:, 1:4] @ [0.5, 0.3, 0.2]},
        {"Moyenne /20": WEIGHTED + np.arange(14) % 3 / 4},  # With a bonus.
        {"Platz": np.random.default_rng(0).permutation(14) + 1},
    ],
)
def test_summary_columns_become_supplementary(read_rows, added):
    table = read_rows(with_columns(added))
    assert_clean(table)
    assert table.named("supplementary") == list(added)
    assert read_rows(with_columns(added), active=list(added)).active().columns[5:] == list(added)


@pytest.mark.parametrize("first", ["Rang", "N°"])
def test_names_after_the_marks_are_the_labels(read_rows, first):
    assert_clean(
        read_rows([[*row[1:], row[0]] for row in with_columns({first: ranks(WEIGHTED)}, 1)])
    )


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Sciences", MARKS[:, :2].sum(axis=1)),  # A dependence, which the report gives.
        ("Température moyenne", np.arange(14) % 5 + 8.5),
        ("Total", np.arange(14) ** 2 % 11 + 150),
        ("Rang de naissance", np.arange(14) % 3 + 1),
        ("Revenu", 21000 + np.arange(14) ** 3),
        ("Number of siblings", np.arange(14) % 4),
        ("Número de hijos", np.arange(14) % 4),
        ("NoTumor", np.arange(14) * 3),
        ("Année", 1990 + np.arange(14)),
        ("Dose", ["1e3", "1e4"] * 7),
    ],
)
def test_measurements_stay_active(read_rows, name, cells):
    assert read_rows(with_columns({name: cells})).active().columns == [*HEADER[1:], name]


@pytest.mark.parametrize("place", [0, 1, 6])
@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("N° étudiant", 22000000 + np.arange(14) ** 4),
        ("Matrikelnummer", 510000 + np.arange(14) ** 3),
        ("StudentID", np.arange(14) ** 2),
        ("Code postal", [35000, 44100] * 7),
        ("ZIP", 10001 + np.arange(14) % 9),
        ("Puhelin", [f"06{i**5:08}" for i in range(14)]),
    ],
)
def test_identifiers_shape_no_axis(read_rows, name, cells, place):
    table = read_rows(with_columns({name: cells}, place))
    assert_clean(table)
    assert roles(table) == {name: ("aside", "identifier")}
    assert name in read_rows(with_columns({name: cells}, place), active=[name]).active().columns


def test_long_numbers_under_an_unknown_name_stay_and_are_pointed_out(read_rows):
    table = read_rows(with_columns({"Tunnus": 22000000 + np.arange(14) ** 4}))
    assert roles(table) == {"Tunnus": ("active", "maybe-identifier")}


@pytest.mark.parametrize("place", [0, 6])
@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("Luokka", ["3e1", "3e2"]),
        ("Luokka", ["3 A", "3 B"]),
        ("Luokka", ["3e1", "ULIS"]),
        ("Classe", ["3 A", "4 A"]),
        ("Classe", ["301", "302"]),
        ("Sexe", ["1", "2"]),
        ("Pays", ["FR", "DE"]),
    ],
)
def test_groups(read_rows, name, levels, place):
    table = read_rows(with_columns({name: levels * 7}, place))
    assert_clean(table)
    assert (table.named("group"), table.texts) == ([name], {name: levels * 7})


def test_a_group_written_once_for_its_block(read_rows):
    table = read_rows(with_columns({"Classe": ["A", *[""] * 5, "B", *[""] * 7]}, 0))
    assert_clean(table)
    assert table.texts == {"Classe": ["A"] * 6 + ["B"] * 8}


def test_a_mostly_empty_column_is_set_aside(read_rows):
    rows = with_columns({"": [""] * 14, "Latin": [12, 7, "à revoir", *[""] * 11]})
    table = read_rows(rows)
    assert_clean(table)
    assert roles(table) == {"Latin": ("aside", "sparse")}


def test_cells_in_the_margins_are_not_data(read_rows):
    table = read_rows([HEADER, [*ROWS[0], "", 12], *ROWS[1:], ["", "", 7, "", "", ""]])
    assert_clean(table)
    assert [(row.line, row.reason) for row in table.rows_aside] == [(2, "note"), (16, "stray")]


@pytest.mark.parametrize("names", [("Nom", "Prénom"), ("Apellido", "Nombre"), ("Suku", "Etu")])
def test_two_columns_of_names_make_one_label(read_rows, names):
    surnames = SURNAMES if names[0] != "Suku" else [*"ABCDEFGHIJK", "A", "B", "A"]
    rows = with_columns({names[0]: surnames}, 0)
    table = read_rows([[*names, *HEADER[1:]], *rows[1:]])
    assert table.rows == [f"{a} {b}" for a, b in zip(surnames, PUPILS, strict=False)]
    assert table.labels == " + ".join(names)


def test_rows_without_labels_have_their_line_numbers(read_rows):
    rows = [["Gentoo" if i < 6 else "Adélie", *row[1:]] for i, row in enumerate(ROWS[:9])]
    table = read_rows([["espèce", *HEADER[1:]], *rows[:3], [], [], *rows[3:]])
    assert table.rows == ["2", "3", "4", "7", "8", "9", "10", "11", "12"]


def test_each_country_in_each_year(read_rows):
    pairs = [(country, year) for country in ("Chili", "Pérou") for year in range(2001, 2008)]
    rows = [[*pair, *row[1:]] for pair, row in zip(pairs, ROWS, strict=True)]
    assert read_rows([["pays", "année", *HEADER[1:]], *rows]).rows[8] == "Pérou 2002"
