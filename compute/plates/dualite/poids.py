"""One city grows heavier: the centre, the first axis and its own contribution follow."""

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, Value, live

from ...charts.plane import ellipse
from ...datasets.cities import Cities, read_cities
from ...maths.arrays import Matrix
from ...maths.pca import pca
from ._shared import city_map, first_axis

SHARES = np.arange(0, 100, 2) / 100


def by_pca(places: Matrix, city: int, share: float) -> float:
    """The city's contribution to the first axis. With no weight, it has none."""
    if not share:
        return 0
    weights = np.where(np.arange(len(places)) == city, share, (1 - share) / (len(places) - 1))
    return float(pca(places, scale=False, weights=weights).ind_contrib[city, 0] / 100)


def balance(cities: Cities, city: Choice, weights: Value, sigma: Value) -> Panel:
    x, y = cities.places.T
    centre, u = weights @ cities.places, first_axis(sigma)
    panel = city_map(
        "Neuf villes sur un plateau",
        "Quand une ville s’alourdit, le centre de gravité glisse vers elle et le premier axe "
        "pivote.",
        {"Ville": cities.names, "Est (km)": x, "Nord (km)": y, "Poids": weights},
    )
    axes = live([[u[0], -u[1]], [u[1], u[0]]])
    across, up = ellipse(axes * np.sqrt(np.diag(axes.T @ sigma @ axes)))
    panel.polygon(centre[0] + across, centre[1] + up, "variable", opacity=0.12)
    a, b = centre - 1500 * u, centre + 1500 * u
    panel.segments(a[0], a[1], b[0], b[1], "variable", width=2, clip=True)
    panel.segments(centre[0], centre[1], x, y, "grey", width=0.7, dash=(2, 3))
    colours = np.where(np.arange(len(x)) == city, "pick", "individual")
    radii = 20 * np.sqrt(weights)
    panel.points(x, y, colours, radius=radii, opacity=0.7)
    panel.points(x, y, colours, radius=1.8)
    panel.points(centre[0], centre[1], "ink", shape="cross", radius=5.5)
    panel.text(x, y, cities.names, colours, dy=-9 - radii, halo=True)
    panel.pick({city: np.arange(len(x))}, x, y)
    return panel


def influence(curves: Matrix, city: Choice, share: Slider, contribution: Value) -> Panel:
    panel = Panel(
        "Sa contribution au premier axe",
        "La contribution de la ville choisie part de zéro, monte avec son poids, puis retombe.",
        Axis(0, 1, "poids de la ville", ticks=[0, 0.25, 0.5, 0.75, 1], format=".0%", grid=False),
        Axis(0, 1, ticks=[0, 0.25, 0.5, 0.75, 1], format=".0%"),
        height=284,
        right=20,
        table={"Poids": SHARES, "Contribution": city.pick(curves)},
    )
    panel.segments(0, 1, 1, 0, "ink", width=1, dash=(5, 3))
    panel.text(0.3, 0.7, "plafond\u00a0: 1 − poids", align="left", dx=12, halo=True)
    panel.line(SHARES, curves, "grey", width=0.8, opacity=0.6)
    panel.line(SHARES, city.pick(curves), "pick", width=2.2)
    panel.segments(share, 0, share, contribution, "pick", dash=(3, 2))
    panel.points(share, contribution, "pick", radius=5.5)
    panel.pick({share: np.arange(len(SHARES))}, SHARES, 0, SHARES, 1)
    return panel


def plate() -> Plate:
    cities = read_cities()
    x, n = cities.places, len(cities.names)
    city = Choice("ville", "Ville", cities.names, cities.names.index("Strasbourg"))
    share = Slider("poids", "Son poids", SHARES, 1 / n, format=".0%", play=0.08)
    weights = live(np.where(np.arange(n) == city, share, (1 - share) / (n - 1)))
    centred = x - weights @ x
    sigma = (centred.T * weights) @ centred
    parts = weights * (centred @ first_axis(sigma)) ** 2
    contribution = parts[city] / parts.sum()
    curves = np.array([[by_pca(x, i, each) for each in SHARES] for i in range(n)])
    return Plate(
        controls=[city, share],
        panels=[
            balance(cities, city, weights, sigma),
            influence(curves, city, share, contribution),
        ],
        values={
            "distance": np.linalg.norm(centred[city]),
            "contribution": contribution,
            "gap": Check(contribution, live(curves)[city, share.index]),
            "capped": contribution <= 1 - share,
            "rises_then_falls": bool((curves[:, -1] < curves.max(axis=1) / 2).all()),
        },
        data={"places": x, "cities": cities.names},
    )
