"""The verdicts of a CA and of an MCA on random tables. Run as a script, it prints their rates."""

import sys
from pathlib import Path

import numpy as np

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))

from compute.maths.correspondence import mca
from compute.maths.significance import chance
from compute.maths.significance.cells import linked_levels
from compute.maths.significance.chance_counts import independent_answers
from compute.report import Counts, Request, TableError
from planches.tables import array_table


def counts_study(table):
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    return Counts.of(array_table(table, None, None, method="ca"), Request())


def random_counts(random, shape, mean, link=0):
    """Uneven margins, `mean` individuals a cell, and one true axis of eigenvalue about link²."""
    rows, columns = (random.dirichlet(np.full(size, 3)) for size in shape)
    signs = np.outer(*((-1) ** np.arange(size) for size in shape))
    return random.poisson(mean * np.prod(shape) * np.outer(rows, columns) * (1 + link * signs))


def counts_alarms(shape, mean, count, link=0):
    """How many of `count` tables get a link, an axis, a cell, and a second axis."""
    random, raised = np.random.default_rng([*shape, round(10 * mean)]), []
    while len(raised) < count:
        table = random_counts(random, shape, mean, link)
        if min(table.any(axis=0).sum(), table.any(axis=1).sum()) < 2:
            continue
        try:
            study = counts_study(table)
        except TableError:
            continue
        if study.link:
            axes = study.standing.retained
            raised.append([study.link.found, axes > 0, study.departing.any(), axes > 1])
    return dict(zip(("link", "axis", "cell", "second"), np.sum(raised, axis=0), strict=True))


def random_answers(random, shape, shares, link=0):
    """With probability `link`, each of the first three answers is a copy of a hidden one."""
    answers = random.choice(len(shares), shape, p=shares)
    hidden = random.choice(len(shares), (shape[0], 1), p=shares)
    answers[:, :3] = np.where(random.random(answers[:, :3].shape) < link, hidden, answers[:, :3])
    return np.column_stack([np.unique(column, return_inverse=True)[1] for column in answers.T])


def survey_alarms(shape, shares, count, link=0, weighted=False):
    """How many of `count` questionnaires get an axis, a pair of levels, and a second axis."""
    random, raised = np.random.default_rng([*shape, len(shares)]), []
    for _ in range(count):
        weights = random.lognormal(0, 0.5, shape[0]) if weighted else None
        found = mca(random_answers(random, shape, shares, link), weights=weights)
        axes = independent_answers(found).standing().retained
        raised.append([axes > 0, len(linked_levels(found.cloud).levels) > 0, axes > 1])
    return dict(zip(("axis", "pair", "second"), np.sum(raised, axis=0), strict=True))


def main(count=300):
    chance.MOST_DRAWS = 59

    def show(label, alarms):
        print(label, *(f"{name} {100 * n / count:.1f}" for name, n in alarms.items()), flush=True)

    for shape, mean in [((2, 2), 3), ((2, 2), 30), ((4, 5), 1), ((4, 5), 40), ((30, 12), 0.5)]:
        show(f"CA {shape}, {mean} a cell:", counts_alarms(shape, mean, count))
    show("CA (30, 12), 60 a cell:", counts_alarms((30, 12), 60, count))
    show("CA (6, 5), one true axis:", counts_alarms((6, 5), 40, count, 0.4))
    even, uneven = [0.5, 0.5], [0.6, 0.3, 0.07, 0.03]
    for shape, shares in [((20, 4), even), ((100, 8), uneven), ((15, 30), uneven)]:
        show(f"MCA {shape}, {shares}:", survey_alarms(shape, shares, count))
    show("MCA (100, 8), weighted:", survey_alarms((100, 8), uneven, count, weighted=True))
    show("MCA (12000, 10):", survey_alarms((12_000, 10), uneven, count))
    show("MCA (200, 8), one true axis:", survey_alarms((200, 8), even, count, 0.7))


if __name__ == "__main__":
    main()
