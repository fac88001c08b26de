"""The birthday problem. `/// planche | anniversaires` shows this plate in a page."""

import math

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, text

DAYS, LARGEST = 365, 70
MONTHS = "janv. févr. mars avril mai juin juil. août sept. oct. nov. déc.".split()


def calendar(pupils: Slider) -> Panel:
    """One random class around the year. Pupils who share a day stack inwards."""
    days = np.random.default_rng(68).integers(DAYS, size=LARGEST)
    rank = np.arange(1, LARGEST + 1)
    same_day = days[:, None] == days
    # `pupils` is a slider, so all that is computed from it follows the reader's hand.
    present = rank <= pupils
    shared = np.sum(same_day & present, axis=1) > 1
    angle = 2 * np.pi * (days + 0.5) / DAYS
    radius = 1.13 - 0.13 * np.tril(same_day).sum(axis=1)
    x, y = np.where(present, radius * np.sin(angle), np.nan), radius * np.cos(angle)

    panel = Panel(
        "La ronde de l’année",
        "Les anniversaires d’une classe sur un cercle ; ceux qui coïncident sont en couleur.",
        Axis(-1.7, 1.7, ticks=[]),
        Axis(-1.4, 1.4, ticks=[]),
        equal=True,
        table={"Élève": rank, "Jour de l’année": days + 1},
    )
    turn, month = np.linspace(0, 2 * np.pi, 121), 2 * np.pi * (np.arange(12) + 0.5) / 12
    panel.line(np.sin(turn), np.cos(turn), "faint", width=14)
    panel.text(1.33 * np.sin(month), 1.27 * np.cos(month), MONTHS, "muted")
    panel.points(np.where(shared, np.nan, x), y, "individual", radius=3.5, opacity=0.8)
    panel.points(np.where(shared, x, np.nan), y, "pick", radius=5.5)
    panel.text(0, 0, text("{:d}", pupils), size=40, dy=-8)
    panel.text(0, 0, "élèves", "muted", dy=22)
    return panel


def plate() -> Plate:
    sizes = np.arange(2, LARGEST + 1)
    chances = 1 - np.cumprod(1 - (sizes - 1) / DAYS)
    counted = [1 - math.perm(DAYS, n) / DAYS**n for n in sizes.tolist()]
    threshold = int(sizes[chances > 0.5][0])

    pupils = Slider("pupils", "Élèves dans la classe", sizes, start=30, play=0.25)
    chance = pupils.pick(chances)
    curve = Panel(
        "Au moins une coïncidence",
        "La probabilité d’un anniversaire partagé monte vite avec la taille de la classe.",
        Axis(0, LARGEST, "nombre d’élèves"),
        Axis(0, 1.05, "probabilité", format=".0%"),
    )
    curve.hline(0.5, "grey", dash=(4, 3))
    curve.line(sizes, chances, "pick", width=2.2)
    curve.points(pupils, chance, "pick", radius=6)
    return Plate(
        controls=[pupils],
        panels=[calendar(pupils), curve],
        # The prose quotes these, as in `= anniversaires.chance:.1%`.
        values={
            "chance": chance,
            "pairs": pupils * (pupils - 1) / 2,
            "gap": Check(chance, pupils.pick(counted)),
            "threshold": threshold,
            "threshold_pairs": math.comb(threshold, 2),
            "largest": LARGEST,
            "almost_sure": chances[-1] > 0.99,
        },
        data={"pupils": sizes, "chance": chances},
    )
