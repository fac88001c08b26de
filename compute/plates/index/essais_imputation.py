"""How often iterative PCA beats the means, on simulated classes: numbers for the prose."""

import numpy as np

from planches.plate import Plate

from ...maths.imputation import impute

TABLES, PUPILS, SUBJECTS, HOLES = 200, 12, 6, 6
NOISES = 0.2, 0.8  # beside abilities of variance 1


def trial(noise: float, random: np.random.Generator) -> list[float]:
    """The share of variance on two axes, then whether each method beat the means."""
    angles = np.radians(np.linspace(0, 120, SUBJECTS))
    table = random.normal(size=(PUPILS, 2)) @ [np.cos(angles), np.sin(angles)]
    table += noise * random.normal(size=table.shape)
    holed = table.copy()
    holed[random.permutation(PUPILS)[:HOLES], random.permutation(SUBJECTS)[:HOLES]] = np.nan
    truth = table[np.isnan(holed)]
    wins = []
    for regularised in (False, True):
        run = impute(
            holed, regularised=regularised, tolerance=1e-2, max_iterations=100, keep_iterates=True
        )
        errors = np.abs(run.iterates[[0, -1]] - truth).mean(axis=1)
        wins.append(errors[1] < errors[0])
    return [np.linalg.eigvalsh(np.corrcoef(table.T))[-2:].sum() / SUBJECTS, *wins]


def plate() -> Plate:
    random = np.random.default_rng(1)
    clean, noisy = (np.mean([trial(s, random) for _ in range(TABLES)], axis=0) for s in NOISES)
    return Plate(
        values={
            "tables": TABLES,
            "clean": clean,
            "noisy": noisy,
            "regularising_helps": noisy[2] > noisy[1] + 0.1,
        }
    )
