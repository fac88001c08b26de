"""Rows that sum up others are set aside, in any language and place. Individuals never are."""

import numpy as np
import pytest
from classes import HEADER, MARKS, PUPILS, ROWS, assert_clean, book, half_marks

from planches.errors import UserError

STATISTICS = {
    "sum": lambda x: x.sum(axis=0),
    "mean": lambda x: x.mean(axis=0).round(2),
    "spread": lambda x: x.std(axis=0, ddof=1).round(2),
    "median": lambda x: np.median(x, axis=0),
    "min": lambda x: x.min(axis=0),
    "max": lambda x: x.max(axis=0),
    "count": lambda x: np.full(x.shape[1], len(x)),
}


def summary(name, statistic, marks=MARKS):
    return [name, *STATISTICS[statistic](marks).tolist()]


def reasons(table):
    return [row.reason for row in table.row_roles]


@pytest.mark.parametrize("place", [0, 5, 14])
@pytest.mark.parametrize("statistic", ["sum", "mean", "spread"])
def test_numbers_alone_find_a_summary_anywhere(read_rows, statistic, place):
    table = read_rows([HEADER, *ROWS[:place], summary("Yhteensä", statistic), *ROWS[place:]])
    assert_clean(table)
    assert [(row.line, row.reason) for row in table.row_roles] == [(place + 2, statistic)]


@pytest.mark.parametrize("statistic", STATISTICS)
def test_a_row_without_a_label(read_rows, statistic):
    table = read_rows([HEADER, *ROWS, summary("", statistic)])
    assert_clean(table)
    assert reasons(table) == [statistic]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("above", [False, True])
def test_several_in_a_row_under_unknown_names(read_rows, seed, above):
    marks = half_marks(seed, 18, 6)
    header, rows = book(marks)
    kinds = ["mean", "spread", "min", "max", "count"]
    summaries = [summary(f"Luku{kind[:2]}", kind, marks) for kind in kinds]
    table = read_rows([header, *(summaries[::-1] + rows if above else rows + summaries)])
    assert (table.rows, sorted(reasons(table))) == (PUPILS[:18], sorted(kinds))


@pytest.mark.parametrize("statistic", ["sum", "mean"])
@pytest.mark.parametrize("above", [False, True])
def test_subtotals_and_their_total(read_rows, statistic, above):
    rows = []
    for name, block in {"Nord": slice(4), "Sud": slice(4, 9), "Est": slice(9, 14)}.items():
        own = [summary(name, statistic, MARKS[block])]
        rows += own + ROWS[block] if above else ROWS[block] + own
    table = read_rows([HEADER, *rows, summary("France", statistic)])
    assert_clean(table)
    spans = [(3, 6), (8, 12), (14, 18)] if above else [(2, 5), (7, 11), (13, 17)]
    assert [row.span for row in table.row_roles] == [*spans, None]


def test_the_means_of_groups_that_are_mixed_in_the_table(read_rows):
    rows = [[*row, "FG"[i % 2]] for i, row in enumerate(ROWS)]
    means = [[*summary(f"Les {sex}", "mean", MARKS[i::2]), ""] for i, sex in enumerate("FG")]
    assert_clean(read_rows([[*HEADER, "Sexe"], *rows, *means]))


def test_a_total_that_also_adds_the_means_above_it(read_rows):
    means = summary("Moyenne", "mean")
    assert_clean(read_rows([HEADER, *ROWS, means, ["Total", *(MARKS.sum(axis=0) + means[1:])]]))


def test_a_total_with_a_rate_among_its_sums(read_rows):
    rates = (MARKS[:, 0] / MARKS[:, 1]).round(2)
    rows = [[*row, rate] for row, rate in zip(ROWS, rates, strict=True)]
    table = read_rows([[*HEADER, "taux"], *rows, [*summary("France", "sum"), 1.01]])
    assert (table.rows, reasons(table)) == (PUPILS[:14], ["sum"])


def test_means_skip_absences_and_may_be_named_in_a_column_of_numbers(read_rows):
    marks = MARKS.copy()
    marks[3, 1] = np.nan
    rows = [["abs" if np.isnan(mark) else mark for mark in row] for row in marks.tolist()]
    table = read_rows([HEADER[1:], *rows, ["Keskiarvo", *np.nanmean(marks, axis=0).round(1)[1:]]])
    np.testing.assert_array_equal(table.values, marks)


def test_a_long_table(read_rows):
    values = np.random.default_rng(0).normal(50, 9, (6000, 4)).round(1)
    closed = [[*block, block.sum(axis=0)] for block in np.split(values, 3)]
    rows = [row.tolist() for block in closed for row in block]
    table = read_rows([list("abcd"), *rows, values.mean(axis=0).round(2).tolist()])
    np.testing.assert_array_equal(table.values, values)


@pytest.mark.parametrize(
    "row",
    [
        ["Points Possible", 20, 20, 20, 20, 20],
        ["", 20, 20, 40, 20, 100],
        ["Enimmäispisteet per koe", 20, 20, 20, 20, 20],
        ["Coef.", 4, 3, 3, 2, 1],
        ["", 2, 2, 1, 1, 0.5],
    ],
)
def test_full_marks_and_coefficients(read_rows, row):
    table = read_rows([HEADER, row, *ROWS, summary("Summa", "sum")])
    assert_clean(table)
    assert reasons(table) == ["scale", "sum"]


def test_a_perfect_pupil_stays_and_is_pointed_out(read_rows):
    table = read_rows([HEADER, ["Aaron", *[20] * 5], *ROWS])
    assert (table.rows[0], reasons(table)) == ("Aaron", ["maybe-scale"])


def test_individuals_that_look_like_summaries_stay(read_rows):
    lookalikes = [["Max", *ROWS[3][1:]], ["Somme", 9, 3, 12, 15, 7], ["", 11, 9, 4, 12, 16]]
    assert len(read_rows([HEADER, *ROWS, *lookalikes]).rows) == 17
    line = [[f"t{i}", i + 3, 2 * i, 30 - i, 5 * i + 1, 7 * i] for i in range(15)]
    assert len(read_rows([HEADER, *line]).rows) == 15
    answers = np.random.default_rng(1).integers(1, 6, (14, 7))
    header, rows = book(np.vstack([answers, [5] * 7]))
    assert len(read_rows([header, *rows]).rows) == 15
    sizes = [[["Small", "Large", "Average"][i // 5], *row[1:]] for i, row in enumerate(ROWS)]
    assert len(read_rows([HEADER, *sizes]).rows) == 14


DRAWS = {
    "uniform": lambda r, n, p: r.integers(0, 21, (n, p)),
    "narrow": lambda r, n, p: r.integers(8, 15, (n, p)),
    "correlated": lambda r, n, p: (r.normal(11, 3, (n, 1)) + r.normal(0, 1.5, (n, p))).round(),
    "answers": lambda r, n, p: r.integers(1, 6, (n, p)),
    "counts": lambda r, n, p: r.poisson(r.lognormal(1, 1, (n, 1)) * r.lognormal(0, 1, p)),
}


@pytest.mark.parametrize("kind", DRAWS)
@pytest.mark.slow
def test_chance_drops_no_row_and_no_column_of_small_tables(read_rows, kind):
    random = np.random.default_rng(7)
    for trial in range(200):
        marks = DRAWS[kind](random, random.integers(3, 15), random.integers(2, 7))
        if np.ptp(marks, axis=0).all():
            header, rows = book(marks)
            table = read_rows([row[trial % 2 :] for row in (header, *rows)]).active()
            np.testing.assert_array_equal(table.values, marks)


def test_options_overrule(read_rows):
    rows = [HEADER, *ROWS, summary("Yhteensä", "sum")]
    assert read_rows(rows, keep_rows=["yhteensa"]).rows[-1] == "Yhteensä"
    assert read_rows(rows, keep_rows=["line:16"]).rows[-1] == "Yhteensä"
    table = read_rows(rows, ignore_rows=["Bastien", "2"])
    assert (table.rows, reasons(table)) == (PUPILS[2:14], ["ignored", "ignored", "sum"])
    with pytest.raises(UserError, match=":2: --keep-row: this row is also given to --ignore-row"):
        read_rows(rows, keep_rows=["Adèle"], ignore_rows=["Adèle"])
    assert_clean(read_rows([*rows[:4], ["Essai", 1, 2, 3, 4, 5], *rows[4:]], ignore_rows=["Essai"]))
    assert_clean(read_rows([*rows, ["Essai", "1O", 2, 3, 4, 5]], ignore_rows=["Essai"]))
