"""Four very different clouds with the same means, variances and correlation."""

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, Texts, Value, tabulate, text

from ...charts.plane import crosshair
from ...charts.sheet import blank
from ...maths.arrays import Array, Matrix
from ...maths.moments import with_correlation, with_outlier
from ...maths.scaling import correlation

COUNT = 24
NAMES = ["ovale", "arc", "groupes", "isolé"]
TITLES = ["Un ovale", "Un arc", "Deux groupes", "Un point isolé"]
BLENDED = "Aucun point isolé"
LOW, HIGH = -3.0, 5.0


def simulate(r: float) -> Array:
    """The four clouds (4 × n × 2), each ordered from left to right."""
    x, noise = np.random.default_rng(7).normal(size=(2, COUNT))
    even = np.linspace(-1, 1, COUNT)
    group = np.sign(even)
    within = np.tile(np.linspace(-1, 1, COUNT // 2), 2)
    clouds = [
        with_correlation(x, noise, r),
        with_correlation(even, -(even**2), r),
        with_correlation(group + 0.55 * within, 0.35 * noise - within, r),
        with_outlier(x[1:], noise[1:], r),
    ]
    return np.array([cloud[np.argsort(cloud[:, 0])] for cloud in clouds])


def most_influential(cloud: Matrix) -> tuple[int, float]:
    """The point whose removal changes the correlation most, and the correlation without it."""
    left = np.array([correlation(np.delete(cloud, i, axis=0))[0, 1] for i in range(len(cloud))])
    # Rounding settles the ties of a symmetric cloud in the same way on every machine.
    index = int(np.abs(left - correlation(cloud)[0, 1]).round(9).argmax())
    return index, float(left[index])


def enlarged(cloud: Value, shown: Value, r: Slider, marked: Value, title: Texts) -> Panel:
    """`shown` is `cloud`, or on its way there."""
    ticks = [-2, 0, 2, 4]
    panel = Panel(
        title,
        "Le nuage choisi, avec sa droite des moindres carrés, qui est la même pour les quatre. "
        "Un anneau entoure le point qui pèse le plus sur la corrélation.",
        Axis(LOW, HIGH, "x, centré et réduit", ticks=ticks),
        Axis(LOW, HIGH, "y, centré et réduit", ticks=ticks),
        equal=True,
        right=30,
        table={"x": cloud[:, 0], "y": cloud[:, 1]},
    )
    crosshair(panel, "grey")
    panel.segments(LOW, LOW * r, HIGH, HIGH * r, "variable", width=1.6)
    panel.points(shown[:, 0], shown[:, 1], "individual")
    panel.points(shown[marked, 0], shown[marked, 1], "pick", radius=8, hollow=True)
    panel.text(LOW, HIGH, text("r = {:.2f}", r), "variable", align="left", dx=8, dy=14, bold=True)
    return panel


def thumbnails(clouds: Value, r: Slider, choice: Choice, titles: Value) -> Panel:
    side, gap = HIGH - LOW, 0.4
    left, bottom = (side + gap) * np.array([[0, 1, 0, 1], [1, 1, 0, 0]])
    reach = 2 * side + gap
    # Computed in the page, this column would make it carry every digit of every point.
    correlations = tabulate(lambda four: four.prod(axis=2).mean(axis=1).round(12), clouds)
    panel = blank(
        "Quatre nuages, un seul résumé",
        "Un ovale, un arc, deux groupes, et un amas flanqué d’un point isolé : tous ont les mêmes "
        "moyennes, les mêmes variances et la même corrélation.",
        (0, reach),
        (0, reach),
        left=2,
        right=2,
        top=2,
        table={"Nuage": titles, "Corrélation": correlations},
    )
    x, y = left - LOW, bottom - LOW
    panel.rects(left, bottom, left + side, bottom + side, "grey", outline=0.6)
    panel.text(left, bottom + side, titles, align="left", dx=8, dy=14, bold=True)
    panel.segments(left, y + LOW * r, left + side, y + HIGH * r, "variable")
    panel.points(x[:, None] + clouds[..., 0], y[:, None] + clouds[..., 1], "individual", radius=2.4)
    corner = choice.pick(left), choice.pick(bottom)
    panel.rects(*corner, corner[0] + side, corner[1] + side, "pick", outline=2.4)
    panel.pick({choice: np.arange(len(NAMES))}, left + side / 2, bottom + side / 2, reach=110)
    return panel


def plate() -> Plate:
    choice = Choice("nuage", "Nuage", NAMES, start=3)
    r = Slider("r", "Corrélation commune", np.arange(10) / 10, start=0.7, format=".1f")
    every = np.array([simulate(value) for value in r.values])
    clouds = r.pick(every)
    marked, without = tabulate(most_influential, clouds[choice])
    # Each cloud's weight peaks at its own position, so that one melts into the next.
    weights = np.maximum(1 - np.abs(choice.eased - np.arange(len(NAMES))), 0)
    shown = (weights @ clouds.reshape(len(NAMES), -1)).reshape(COUNT, 2)

    def measured(cloud: Matrix) -> tuple[Array, Array, float, float]:
        by_spreads = (np.var(cloud @ [1, 1]) - np.var(cloud @ [1, -1])) / 4
        return cloud.mean(axis=0), cloud.std(axis=0), correlation(cloud)[0, 1], by_spreads

    means, deviations, by_products, by_spreads = tabulate(measured, clouds[choice])
    # Near r = 0 the added point no longer stands out.
    apart = [most_influential(cloud)[0] == np.argmax(cloud.sum(axis=1)) for cloud in every[:, -1]]
    titles = r.pick([[*TITLES[:-1], TITLES[-1] if far else BLENDED] for far in apart])
    start = clouds.now
    halves = [correlation(half)[0, 1] for half in np.split(start[2], 2)]
    return Plate(
        controls=[choice, r],
        panels=[
            thumbnails(clouds, r, choice, titles),
            enlarged(clouds[choice], shown, r, marked, titles[choice]),
        ],
        values={
            "count": COUNT,
            "means": means,
            "deviations": deviations,
            "correlation": by_products,
            "gap": Check(by_products, by_spreads),
            "without": without,
            "start": r.now,
            "groups_reverse": max(halves) < 0 < r.now,
            "outlier_is_all": abs(most_influential(start[3])[1]) < 1e-10,
        },
        data={"r": r.now, "clouds": start},
    )
