"""One false distance bends the map, and gives a negative eigenvalue."""

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, Value, live

from ...datasets.cities import read_cities
from ...maths.arrays import Matrix
from ...maths.distances import aligned, classical_scaling
from ._shared import city_map

FACTORS = np.arange(2, 17) / 10
UNIT = 1000  # km²
HIDDEN = 10  # km: a shorter move lies under the city's dot


def falsified(distances: Matrix, city: int, factor: float) -> Matrix:
    """With another distance from the first city to this one."""
    changed = distances.copy()
    changed[[0, city], [city, 0]] *= factor
    return changed


def spectrum(values: Value) -> Panel:
    ranks = np.arange(1, len(values) + 1)
    panel = Panel(
        "Les valeurs propres",
        "Deux grandes valeurs propres portent la carte. Dès que la distance est faussée, une "
        "troisième monte et la dernière devient négative.",
        Axis(0.4, len(ranks) + 0.6, "rang", ticks=ranks, grid=False),
        Axis(-30, 110, "milliers de km²"),
        height=284,
        table={"Rang": ranks, "Valeur propre (milliers de km²)": values},
    )
    panel.bars(ranks, values, np.where(values < 0, "low", np.where(ranks < 3, "variable", "grey")))
    panel.hline(0, "ink")
    return panel


def plate() -> Plate:
    cities = read_cities()
    names, n = cities.names, len(cities.names)
    city = Choice("ville", f"De {names[0]} à", names[1:], names[1:].index("Marseille"))
    factor = Slider("facteur", "Distance multipliée par", FACTORS, 1, format=".1f")
    tables = [[falsified(cities.distances, i, each) for each in FACTORS] for i in range(1, n)]
    fits = [[classical_scaling(table) for table in row] for row in tables]
    maps = np.array([[aligned(fit.points, cities.places) for fit in row] for row in fits])
    spectra = np.array([[fit.eigenvalues for fit in row] for row in fits])
    points = live(maps.round(2))[city, factor.index]
    values = live((spectra / UNIT).round(2))[city, factor.index]
    x, y, far = points[:, 0], points[:, 1], city + 1

    panel = city_map(
        "La carte reconstruite",
        "Quand on fausse une seule distance, les villes quittent leur vraie place, sans que la "
        "carte parvienne à respecter la distance demandée.",
        {"Ville": names, "Est (km)": x, "Nord (km)": y},
    )
    true = cities.places.T
    panel.points(true[0], true[1], "grey", radius=4, hollow=True)
    moved = np.hypot(x - true[0], y - true[1]) > HIDDEN
    panel.segments(np.where(moved, true[0], np.nan), true[1], x, y, "grey")
    wanted = city.pick(cities.distances[0, 1:]) * factor
    drawn = np.linalg.norm(points[far] - points[0])
    middle, half = (points[far] + points[0]) / 2, (points[far] - points[0]) / drawn * wanted / 2
    a, b = middle - half, middle + half
    panel.segments(x[0], y[0], x[far], y[far], "pick", dash=(3, 3))
    panel.segments(a[0], a[1], b[0], b[1], "pick", width=6, opacity=0.5, clip=True)
    colours = np.where((np.arange(n) == far) | (np.arange(n) == 0), "pick", "individual")
    panel.points(x, y, colours, radius=4)
    panel.labels(x, y, names, colours, outward=True)
    panel.pick({city: np.arange(n - 1)}, x[1:], y[1:])

    honest = FACTORS == 1
    lowest = spectra[:, :, -1]
    return Plate(
        controls=[city, factor],
        panels=[panel, spectrum(values)],
        values={
            "wanted": wanted,
            "drawn": drawn,
            "lowest": live(lowest.round())[city, factor.index],
            "gap": Check(spectra.sum(axis=2) / np.mean(np.square(tables), axis=(2, 3)), 1 / 2),
            "always_negative": bool((lowest[:, ~honest] < 2 * lowest[:, honest]).all()),
        },
        data={"distances": cities.distances, "cities": names},
    )
