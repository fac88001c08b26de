"""The verdicts of a CA and of an MCA keep their risk on noise, and find real structure."""

import numpy as np
import pytest
from false_alarms_counts import (
    counts_alarms,
    counts_study,
    random_answers,
    random_counts,
    survey_alarms,
)
from references import ROOT
from scipy import stats

from compute.maths.correspondence import ca, mca
from compute.maths.significance import cells, chance, chance_counts
from compute.report import looks_like_counts
from planches.analyse import analyse
from planches.tables import array_table, read_table

UNEVEN = [0.6, 0.3, 0.07, 0.03]


def most(count):
    return stats.binom.ppf(0.998, count, 0.05)


@pytest.fixture(autouse=True)
def few_draws(monkeypatch):
    """The risk of a test by draws does not depend on their number."""
    monkeypatch.setattr(chance, "MOST_DRAWS", 39)


@pytest.mark.parametrize(("shape", "mean"), [((2, 2), 30), ((4, 5), 40), ((12, 6), 0.7)])
def test_counts_without_a_link_seldom_raise_a_verdict(shape, mean):
    assert max(counts_alarms(shape, mean, 150).values()) <= most(150)


def test_one_true_axis_is_found_and_brings_no_second():
    found = counts_alarms((6, 5), 40, 150, link=0.4)
    assert min(found["link"], found["axis"], found["cell"]) >= 145
    assert found["second"] <= most(150)


@pytest.mark.parametrize(
    ("shape", "weighted"), [((60, 5), False), ((60, 5), True), ((9, 12), False)]
)
def test_answers_without_a_link_seldom_raise_a_verdict(shape, weighted):
    assert max(survey_alarms(shape, UNEVEN, 150, weighted=weighted).values()) <= most(150)


def test_linked_questions_are_found_and_no_others():
    found = survey_alarms((200, 6), [0.5, 0.5], 60, link=0.7)
    assert min(found["axis"], found["pair"]) >= 58
    assert found["second"] <= most(60)
    cloud = mca(random_answers(np.random.default_rng(0), (600, 6), [0.5, 0.5], 0.7)).cloud
    assert sorted((cells.linked_levels(cloud).levels // 2).tolist()) == [[0, 1], [0, 2], [1, 2]]


def test_the_models_of_large_tables_give_what_drawing_whole_tables_does(monkeypatch):
    random = np.random.default_rng(2)
    counts, answers = ca(random.poisson(9, (14, 30))), mca(random.integers(0, 3, (400, 5)))
    monkeypatch.setattr(chance, "MOST_DRAWS", 600)

    def draws():
        chances = (
            chance_counts.independent_counts(counts),
            chance_counts.independent_answers(answers),
        )
        return [np.concatenate(list(each._again())) for each in chances]

    whole = draws()
    monkeypatch.setattr(chance_counts, "_LARGE", 0)
    for exact, model in zip(whole, draws(), strict=True):
        assert 0.002 < stats.ks_2samp(exact, model).pvalue < 1


def test_both_ways_of_shuffling_answers_agree(monkeypatch):
    answers = random_answers(np.random.default_rng(1), (40, 4), UNEVEN)
    found = mca(answers, weights=np.arange(1, 41))
    dense = chance_counts.independent_answers(found).ceiling()
    monkeypatch.setattr(chance_counts, "_MOST_INDICATORS", 0)
    assert chance_counts.independent_answers(found).ceiling() == pytest.approx(dense)


def test_a_cells_rarity_is_that_of_fishers_test():
    random = np.random.default_rng(0)
    for total in (8, 60, 5_000, 10**7):
        row, column = random.integers(1, total, (2, 40))
        law = stats.hypergeom(total, row, column)
        count = np.clip(
            (law.mean() + 3.5 * law.std() * random.choice([-1, 1], 40)).round(), *law.support()
        )
        exact = -np.log(np.minimum(law.cdf(count), law.sf(count - 1)))
        gaps = cells.rarity(count, 1.0 * row, 1.0 * column, total) - exact
        assert -0.15 < gaps[exact > 3].min() <= gaps.max() < 0.03


def test_only_the_planted_cell_departs():
    table = np.full((8, 7), 50)
    table[2, 3] = 110
    assert np.argwhere(counts_study(table).departing).tolist() == [[2, 3]]


def test_small_counts_get_an_exact_test(monkeypatch):
    monkeypatch.setattr(chance, "MOST_DRAWS", 4_000)
    link = counts_study(np.array([[3, 1], [1, 3]])).link
    assert link.draws == 4_000
    assert link.p_value == pytest.approx(stats.fisher_exact([[3, 1], [1, 3]]).pvalue, abs=0.03)


def test_sorting_or_transposing_a_table_keeps_its_thresholds():
    table = random_counts(np.random.default_rng(3), (5, 7), 20)
    limits = [counts_study(each).chance.ceiling() for each in (table, table[::-1], table.T)]
    assert np.ptp(limits, axis=0).max() < 1e-12


def test_the_json_says_how_many_axes_stand_out():
    data = ROOT / "content/data"
    assert analyse(data / "cheveux-yeux.csv", method="ca")["ca"]["retained"] == 2
    assert analyse(data / "titanic.csv", method="mca", weights="effectif")["mca"]["retained"] == 2
    assert analyse([[1.5, 2, 9], [7, 1, 0.2]], method="ca")["ca"]["retained"] is None


def test_counts_are_told_from_marks_and_measurements():
    def looks(table):
        rows = [f"r{chr(97 + i % 26)}{i}" for i in range(len(table))]
        return looks_like_counts(array_table(np.round(table), rows, None))

    random = np.random.default_rng(5)
    for n in (9, 15, 30, 80) * 10:
        ability = random.normal(size=(n, 1)) + 0.6 * random.normal(size=(n, 5))
        assert not looks((11 + 4 * ability).clip(0, 20))
        assert not looks((55 + 20 * ability).clip(0, 100))
        assert not looks(random.integers(0, 21, (n, 5)))
        assert not looks(random.integers(1, 6, (n, 5)))
        assert not looks([170, 65, 40, 120, 2400] * np.exp([0.05, 0.2, 0.3, 0.1, 0.6] * ability))
    assert sum(looks(random_counts(random, (8, 5), 80, 0.5)) for _ in range(40)) >= 30
    assert looks_like_counts(read_table(ROOT / "content/data/cheveux-yeux.csv"))
    for name in ("notes", "neuf-eleves", "decathlon", "villes", "manchots"):
        assert not looks_like_counts(read_table(ROOT / f"content/data/{name}.csv"))
