"""Fictitious mark books."""

import numpy as np

PUPILS = """Adèle Bastien Camille Driss Elsa Farid Gaëlle Hugo Inès Jonas Kenza Loïc Maëva Nino
    Olga Paul Rose Sami Théo Ugo""".split()
SUBJECTS = ["Maths", "Physique", "Français", "Anglais", "Dessin", "Chant", "SVT"]


def half_marks(seed=0, n=14, p=5):
    random = np.random.default_rng(seed)
    marks = 10 + 2 * random.normal(size=(n, 1)) + 2 * random.normal(size=(n, p))
    return (2 * marks.clip(0, 19)).round() / 2


def book(marks):
    """The header, and one row for each pupil."""
    rows = [[name, *row] for name, row in zip(PUPILS, marks.tolist(), strict=False)]
    return ["Élève", *SUBJECTS[: marks.shape[1]]], rows


MARKS = half_marks()
HEADER, ROWS = book(MARKS)


def assert_clean(table):
    """The table is that of `MARKS`, whatever else its file held."""
    table = table.active()
    assert (table.rows, table.columns) == (PUPILS[:14], HEADER[1:])
    np.testing.assert_array_equal(table.values, MARKS)
