"""Columns of noise added to a few penguins: W nears singularity, and the split looks perfect."""

from dataclasses import dataclass

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Toggle, Value, live

from ...charts.groups import COLOURS, counts, facing_histograms
from ...charts.legend import TOP, Entry, legend
from ...datasets.penguins import SPECIES, read_penguins
from ...maths.arrays import Array, Indices, Mask, Matrix
from ...maths.discriminant import discriminant
from ...maths.scaling import standardise

EACH, DRAWS, PENALTIES = 15, 30, (0, 1)
EXTRA = np.arange(2 * EACH - 2 - 4 + 1)  # up to p = n − 2, the largest rank that W can have
EDGES = np.linspace(-4, 4, 33)


@dataclass(frozen=True)
class Trial:
    raw: Matrix  # the measurements, then the noise
    table: Matrix  # the same, standardised on the known rows
    known: Mask


def draw(table: Matrix, groups: Indices, seed: int) -> Trial:
    random = np.random.default_rng(seed)
    chosen = [random.permutation(np.flatnonzero(groups == group))[:EACH] for group in (0, 1)]
    known = np.isin(np.arange(len(groups)), chosen)
    wide = np.hstack([table, random.normal(size=(len(table), EXTRA[-1])).round(1)])
    return Trial(wide, standardise(wide[known]).apply(wide), known)


def scores(trial: Trial, groups: Indices, extra: int, penalty: float) -> Array:
    """Every row on the discriminant axis, with the two known centres at −1 and 1."""
    z = trial.table[:, : trial.table.shape[1] - EXTRA[-1] + extra]
    fit = discriminant(z[trial.known], groups[trial.known], penalty=penalty)
    return np.asarray(z @ fit.axes[:, 0] / (fit.scatter.centres[1] @ fit.axes[:, 0]))


def error_rates(found: Array, groups: Indices, known: Mask) -> Array:
    """On the known rows, then on the others, along a last axis."""
    wrong = (found > 0) != groups
    return np.stack([wrong[..., known].mean(axis=-1), wrong[..., ~known].mean(axis=-1)], axis=-1)


def shadows(
    title: str, description: str, found: Array, groups: Indices, at: tuple[Value, Value]
) -> Panel:
    """`found` has a row for each penalty and each number of columns, of which `at` picks one."""
    every = [[counts(row, groups == 1, EDGES) for row in rows] for rows in found]
    heights = np.array(every).astype(int)
    axis = Axis(EDGES[0], EDGES[-1], "position sur l’axe discriminant", grid=False)
    colours = COLOURS[:2].tolist()
    panel = facing_histograms(
        title, description, axis, live(heights)[at], 1.1 * heights.max(), SPECIES[:2], colours
    )
    panel.vline(0, "ink", width=1.2)
    return panel


def curves(extra: Slider, rates: Value) -> Panel:
    panel = Panel(
        f"En moyenne, sur {DRAWS} tirages",
        "Avec le bruit, l’erreur s’annule sur les manchots connus et monte sur les autres.",
        Axis(0, EXTRA[-1], "colonnes de bruit", grid=False),
        Axis(-0.015, 0.4, "mal classés", ticks=[0, 0.1, 0.2, 0.3, 0.4], format=".0%"),
        top=TOP,
        table={"Colonnes de bruit": EXTRA, "Connus": rates[:, 0], "Nouveaux": rates[:, 1]},
    )
    entries = [Entry("connus", "high", 2.2, (5, 3)), Entry("nouveaux", "pick", 2.2)]
    for rate, entry in zip(rates.T, entries, strict=True):
        panel.line(EXTRA, rate, entry.colour, width=entry.width, dash=entry.dash)
    panel.vline(extra, "ink")
    panel.points(extra, extra.pick(rates), [entry.colour for entry in entries])
    legend(panel, entries)
    panel.pick({extra: EXTRA}, EXTRA, 0, EXTRA, 0.4)
    return panel


def plate() -> Plate:
    penguins = read_penguins()
    kept = penguins.species < 2
    groups = penguins.species[kept]
    trials = [draw(penguins.table[kept], groups, seed) for seed in range(DRAWS)]
    found = np.array(
        [
            [[scores(t, groups, q, alpha) for q in EXTRA.tolist()] for alpha in PENALTIES]
            for t in trials
        ]
    )
    rates = np.array([error_rates(f, groups, t.known) for f, t in zip(found, trials, strict=True)])
    means, first, known = rates.mean(axis=0), found[0], trials[0].known

    extra = Slider("bruit", "Colonnes de bruit", EXTRA, play=0.3)
    ridge = Toggle("amortir", "Amortir l’inverse (α = 1)")
    at = (ridge.index, extra.index)
    wide = trials[0].table
    regressed = wide @ np.linalg.lstsq(wide[known], 2.0 * groups[known] - 1)[0]
    return Plate(
        controls=[extra, ridge],
        panels=[
            shadows(
                f"Les {known.sum()} manchots connus",
                "Plus il y a de bruit, plus chaque espèce se resserre autour de son centre.",
                first[..., known],
                groups[known],
                at,
            ),
            shadows(
                f"Les {np.sum(~known)} nouveaux",
                "Plus il y a de bruit, plus les deux espèces s’étalent et se mélangent.",
                first[..., ~known],
                groups[~known],
                at,
            ),
            curves(extra, ridge.pick(means)),
        ],
        values={
            "each": EACH,
            "draws": DRAWS,
            "most": EXTRA[-1],
            "known": live(rates[0, ..., 0])[at],
            "new": live(rates[0, ..., 1])[at],
            "gap": Check(first[0, -1], regressed / regressed[known & (groups == 1)].mean()),
            "means": [means[0, 0, 1], means[0, -1, 1], means[1, -1, 1]],
            "flatters": means[0, -1, 0] == 0 and means[0, -1, 1] > 5 * means[0, 0, 1],
            "ridge_helps": means[0, 0, 1] < means[1, -1, 1] < 0.6 * means[0, -1, 1],
        },
        data={"table": trials[0].raw, "groups": groups, "known": known},
    )
