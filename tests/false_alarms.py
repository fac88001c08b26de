"""Every verdict of the report on random tables. `python tests/false_alarms.py` prints its rates."""

import sys
from pathlib import Path

import numpy as np

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))

from compute.maths.imputation import impute
from compute.maths.inverse import partial_correlations, precision, vif
from compute.maths.pca import pca
from compute.maths.regression import ridge_path
from compute.maths.scaling import constant_columns
from compute.maths.significance import chance
from compute.maths.significance.chance_axes import standing_axes
from compute.maths.significance.filling_trial import hide_and_fill
from compute.maths.significance.groups import separating_groups
from compute.maths.significance.redrawn import redraw
from compute.maths.significance.unusual import unusual_rows
from compute.maths.significance.verdicts import (
    direct_links,
    predicts,
    redundant_columns,
)

VERDICTS = ("axis", "link", "vif", "row", "group", "ridge", "filling")
LAWS = {
    "Gaussian": lambda random, shape: random.normal(size=shape),
    "1 to 5": lambda random, shape: random.integers(1, 6, shape),
    "rare 0 or 1": lambda random, shape: random.random(shape) < 0.15,
    "exponential": lambda random, shape: random.exponential(size=shape),
    "lognormal": lambda random, shape: random.lognormal(size=shape),
    "Student, 3": lambda random, shape: random.standard_t(3, shape),
}


def holed(random, table, share):
    return np.where(random.random(table.shape) < share, np.nan, table)


def verdicts(table, groups, response):
    """What the report would find, or None for a table without an inverse."""
    if constant_columns(table).any():
        return None
    completed = impute(table, tolerance=1e-2, max_iterations=50).completed
    found, holes = pca(completed), np.isnan(table).any()
    if found.rank < table.shape[1]:
        return None
    inverse, redrawn = precision(found), redraw(table, completed) if holes else None
    retained, path = standing_axes(table).retained, ridge_path(completed, response)
    return {
        "axis": retained,
        "link": direct_links(table, partial_correlations(inverse), redrawn),
        "vif": redundant_columns(table, vif(inverse), redrawn),
        "row": np.isin(range(len(table)), unusual_rows(table, completed, redrawn or inverse).rows),
        "group": separating_groups(found.scores[:, :5], [groups]),
        "ridge": predicts(path, path.cross_validate().errors),
        "filling": holes and retained and hide_and_fill(table, 2).quality(retained) != "poor",
    }


def alarms(law, shape, share, count):
    """For each verdict, how many of `count` tables of independent columns raise it."""
    random, raised = np.random.default_rng([*shape, round(100 * share)]), []
    while len(raised) < count:
        table = holed(random, LAWS[law](random, shape), share)
        response = LAWS[law](random, shape[0]) + 1e-3 * random.random(shape[0])
        if found := verdicts(table, np.arange(shape[0]) % 3, response):
            raised.append([np.any(found[key]) for key in VERDICTS])
    return dict(zip(VERDICTS, np.sum(raised, axis=0).tolist(), strict=True))


if __name__ == "__main__":
    chance.MOST_DRAWS = 199  # The risk of a test by draws does not depend on their number.
    cases = [
        ("Gaussian", shape, share) for shape in [(14, 5), (40, 10)] for share in (0, 0.1, 0.2, 0.3)
    ]
    cases += [("Gaussian", (300, 20), 0), ("Gaussian", (300, 20), 0.2)]
    cases += [(law, (40, 10), share) for law in list(LAWS)[1:] for share in (0, 0.2)]
    cases += [("lognormal", (14, 5), 0), ("lognormal", (8, 3), 0)]
    print("| Columns | Size | Missing |", " | ".join(VERDICTS), "|")
    for law, (n, p), share in cases:
        rates = (f"{count / 3:.1f}" for count in alarms(law, (n, p), share, 300).values())
        print(f"| {law} | {n} × {p} | {100 * share:.0f} % |", " | ".join(rates), "|", flush=True)
