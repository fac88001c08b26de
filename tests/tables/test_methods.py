"""Reading for a weighted PCA, a CA or an MCA; and DataFrames."""

import numpy as np
import pytest
from classes import HEADER, MARKS, PUPILS, ROWS, assert_clean

from planches.errors import UserError
from planches.tables import read_table


def test_weights_groups_in_digits_and_supplementary_rows(read_rows):
    rows = [[*row, i % 4, 1 + i % 3] for i, row in enumerate(ROWS)]
    options = {"weights": "n", "qualitative": ["bac"], "supplementary_rows": ["Nino"]}
    table = read_rows([[*HEADER, "n", "bac"], *rows, ["Total", *MARKS.sum(axis=0), 19]], **options)
    kept = [i for i in range(13) if i % 4]
    assert (table.rows, table.columns) == ([PUPILS[i] for i in kept], HEADER[1:])
    assert table.weights.tolist() == [i % 4 for i in kept]
    assert table.texts == {"bac": [str(1 + i % 3) for i in kept]}
    assert table.extra.rows == ["Adèle", "Elsa", "Inès", "Maëva", "Nino"]
    np.testing.assert_array_equal(table.extra.values, MARKS[[0, 4, 8, 12, 13]])


@pytest.mark.parametrize(
    ("cell", "fault"), [(-1, "is negative"), ("", "is missing"), ("x", "not a")]
)
def test_a_weight_that_is_none_is_located(read_rows, cell, fault):
    rows = [[*row, cell if i == 2 else 1 + i] for i, row in enumerate(ROWS)]
    with pytest.raises(UserError, match=f":4: .*column 'n'.*{fault}"):
        read_rows([[*HEADER, "n"], *rows], weights="n")


def test_a_pivot_table_loses_its_margins_and_its_empty_lines(read_rows):
    counts = np.array([[68, 20, 0, 0], [999, 84, 0, 5], [0, 0, 0, 0], [26, 17, 0, 0], [7, 9, 0, 0]])
    rows = [
        [name, *(count or "" for count in row), row.sum()]
        for name, row in zip("ABCDE", counts, strict=True)
    ]
    total = ["Total général", *counts.sum(axis=0), counts.sum()]
    table = read_rows([["", *"wxyz", "Total général"], *rows, total], method="ca")
    assert (table.rows, table.columns) == (list("ABDE"), list("wxz"))
    np.testing.assert_array_equal(table.values, counts[np.ix_([0, 1, 3, 4], [0, 1, 3])])
    with pytest.raises(UserError, match=":3: --method ca: column 'x': -2 is no count"):
        read_rows([["", "w", "x"], ["A", 1, 2], ["B", 3, -2], ["C", 4, 9]], method="ca")


def survey():
    tea, where = ["vert", "noir", "NA", "none", ""], ["maison", "bureau"]
    rows = [
        [i + 1, tea[i % 5], where[i % 2], i % 3 + 1, 20 + 2 * i, f"avis {i}"] for i in range(20)
    ]
    return [["id", "thé", "lieu", "sucres", "âge", "commentaire libre"], *rows]


def test_a_questionnaire(read_rows):
    table = read_rows(survey(), method="mca")
    assert (table.named("question"), table.columns) == (["thé", "lieu", "sucres"], ["âge"])
    assert table.texts["thé"][:5] == ["vert", "noir", "", "none", ""]
    table = read_rows(survey(), method="mca", supplementary=["sucres"], active=["âge"])
    assert (table.named("question"), table.named("group")) == (["thé", "lieu", "âge"], ["sucres"])


def test_the_method_is_mca_when_a_pca_has_too_few_columns(read_rows):
    assert read_rows(survey()).method == "pca"
    assert read_rows(survey(), ignore=["sucres"]).method == "mca"
    assert read_rows([row[1:3] for row in survey()]).named("question") == ["thé", "lieu"]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_data_frames(library):
    frames = pytest.importorskip(library)
    columns = {"Élève": PUPILS[:14], **dict(zip(HEADER[1:], MARKS.T, strict=True))}
    assert_clean(read_table(frames.DataFrame(columns | {"Moyenne": MARKS.mean(axis=1)})))
    table = read_table(
        frames.DataFrame({"a": [1.5, None, 2, 7], "b": [3, 1, 9, 4], "c": [True, False] * 2})
    )
    np.testing.assert_array_equal(table.values, [[1.5, 3], [np.nan, 1], [2, 9], [7, 4]])
    assert (table.rows, table.texts) == (list("0123"), {"c": ["True", "False"] * 2})


def test_the_index_of_pandas_gives_the_labels():
    pandas = pytest.importorskip("pandas")
    assert_clean(read_table(pandas.DataFrame(MARKS, PUPILS[:14], HEADER[1:])))
