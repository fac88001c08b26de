"""The verdicts on groups and clusters, and those with weights, on random tables.

`python tests/false_alarms_groups.py` prints their rates.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))

from compute.maths.significance import chance
from compute.report import Request, plate, study_of
from compute.report.plates.groups.rapport_classes import judged
from planches.tables import read_table

KINDS = ("pca", "skewed", "linked", "unscaled", "weighted", "heavy group", "ca", "mca")


def noise(kind, random, rows, clusters=None):
    """A study of five columns, with two group columns drawn apart from them."""
    shape, options = (rows, 5), {"method": kind if kind in ("ca", "mca") else "pca"}
    table = random.lognormal(size=shape) if kind == "skewed" else random.normal(size=shape)
    if kind == "linked":
        table += 2 * random.normal(size=(rows, 1))
    elif kind == "unscaled":
        table *= [1, 1, 2, 5, 30]
    elif kind == "ca":
        table = random.poisson(np.outer(random.uniform(3, 40, rows), [1, 1, 2, 3, 5]))
    elif kind == "mca":
        table = np.array(list("abc"))[random.choice(3, shape, p=[0.55, 0.3, 0.15])]
    frame = pd.DataFrame(table, columns=list("abcde"))
    frame["g"], frame["h"] = (random.permutation(np.arange(rows) % k) for k in (2, 4))
    frame[["g", "h"]] = "n" + frame[["g", "h"]].astype(str) + "x"
    if kind in ("weighted", "heavy group"):
        heavy = np.where(frame["h"] == "n0x", 30 if kind == "heavy group" else 1, 1)
        frame["w"], options["weights"] = heavy * random.lognormal(size=rows), "w"
    table = read_table(frame, supplementary=["g", "h"], **options)
    return study_of(table, Request(scale=kind != "unscaled", clusters=clusters))


def group_alarms(kind, count, rows=40):
    """How many of `count` tables are told that groups differ on an axis, and on a variable."""
    random, axes, variables = np.random.default_rng(1), 0, 0
    for _ in range(count):
        study = noise(kind, random, rows)
        axes += plate("rapport-groupes", study).values["apart"]
        variables += "diffèrent" in " ".join(plate("rapport-separation", study).values["told"])
    return axes, variables


def cluster_alarms(kind, count, rows=40):
    random = np.random.default_rng(2)
    studies = (noise(kind, random, rows, ("auto", 3)[k % 2]) for k in range(count))
    return sum(judged(study, study.clusters, np.arange(rows)).stands_out for study in studies)


def weighted_alarms(count, rows=40):
    """The same for an axis, a link, a redundant variable and an unusual row."""
    random, raised = np.random.default_rng(3), []
    for _ in range(count):
        study = noise("heavy group", random, rows)
        links, vif, far = (
            plate(f"rapport-{k}", study).values for k in ("liens", "vif", "atypiques")
        )
        told = ["Aucun" not in found["verdict"] for found in (links, far)]
        raised.append([study.analysis.standing.retained > 0, told[0], bool(vif["high"]), told[1]])
    return np.sum(raised, axis=0).tolist()


if __name__ == "__main__":
    chance.MOST_DRAWS = 199  # The risk of a test by draws does not depend on their number.
    print("| Table | axis | variable | cut |")
    for kind in KINDS:
        counts = (*group_alarms(kind, 100), cluster_alarms(kind, 100))
        print(f"| {kind} |", " | ".join(map(str, counts)), "|", flush=True)
    print("axis, link, VIF and row, with weights:", weighted_alarms(100))
