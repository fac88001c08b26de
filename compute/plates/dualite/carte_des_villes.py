"""A table of distances becomes a table of scalar products, then a map."""

import numpy as np

from planches.plate import Check, Plate, Slider, live, text

from ...charts.heatmap import heatmap
from ...datasets.cities import read_cities
from ...maths.distances import aligned, classical_scaling, pairwise_distances, scalar_products
from ...maths.pca import pca
from ._shared import city_map

STEPS = {
    "distances": "Les distances, en km",
    "−½ × carrés": "−½ × leurs carrés (10⁴ km²)",
    "lignes centrées": "Chaque ligne centrée (10⁴ km²)",
    "colonnes centrées": "Les produits scalaires (10⁴ km²)",
    "axe 1": "Ce qui reste après l’axe 1",
    "axes 1 et 2": "Ce qui reste après deux axes",
    "nord en haut": "Ce qui reste après deux axes",
}
MAPS = ["Aucune coordonnée encore"] * 4 + ["Sur une droite", "Dans un plan", "Réorientée"]
UNIT = 1e4


def plate() -> Plate:
    cities = read_cities()
    names, d, n = cities.names, cities.distances, len(cities.names)
    found, products = classical_scaling(d), scalar_products(d)
    halves, line = -(d**2) / 2, found.points * [1, 0]
    rest = products - found.points @ found.points.T
    squares = np.array(
        [
            halves,
            halves - halves.mean(axis=1)[:, None],
            products,
            products - line @ line.T,
            rest,
            rest,
        ]
    )
    upright = aligned(found.points, cities.places)
    maps = np.array([0 * line] * 4 + [line, found.points, upright])
    errors = [np.abs(pairwise_distances(each) - d).max() for each in maps]

    step = Slider("etape", "Étape", np.arange(len(STEPS)), names=list(STEPS), play=1.6)
    tables = np.concatenate([[d], squares / UNIT])
    levels = np.concatenate([[d / d.max()], squares / np.abs(products).max()])
    table = heatmap(
        step.pick(list(STEPS.values())),
        "Les distances entre neuf villes sont élevées au carré, puis centrées en ligne et en "
        "colonne. Deux axes suffisent alors à vider le tableau.",
        step.pick(tables.round(2)),
        names,
        names,
        levels=step.pick(levels.round(2)),
        format=".0f",
        row_height=23,
    )
    blend = np.maximum(0, 1 - np.abs(step.eased - np.arange(len(STEPS))))
    x, y = blend @ maps[:, :, 0], blend @ maps[:, :, 1]
    at = step.pick(maps)
    panel = city_map(
        step.pick(MAPS),
        "Les villes partent du centre, se rangent sur le premier axe, puis se déploient en une "
        "carte de France qu’il reste à orienter.",
        {"Ville": names, "Abscisse (km)": at[:, 0], "Ordonnée (km)": at[:, 1]},
    )
    panel.hline(0, "faint")
    panel.vline(0, "faint")
    border = np.r_[1:n, 1]
    panel.polygon(x[border], y[border], "individual", opacity=0.1)
    last = np.where(step == len(STEPS) - 1, 1, 0)
    panel.points(
        cities.places[:, 0], cities.places[:, 1], "ink", radius=7, hollow=True, opacity=last
    )
    panel.points(x, y, "individual", radius=4)
    on_line = step == MAPS.index("Sur une droite")
    placed = np.where(step >= MAPS.index("Dans un plan"), 1, 0)
    panel.text(x, y, np.where(placed, names, ""), "individual", dy=-15, halo=True)
    side = np.where(np.argsort(np.argsort(line[:, 0])) % 2, 1, -1)
    panel.text(
        x,
        y,
        np.where(on_line, names, ""),
        "individual",
        angle=270,
        dx=9 * side,
        align=np.where(side > 0, "left", "right"),
    )
    waiting = text("{} villes, toutes au centre", n)
    panel.text(0, 0, np.where(step < MAPS.index("Sur une droite"), waiting, ""), "muted", dy=-16)

    flat = classical_scaling(pairwise_distances(cities.places)).points
    return Plate(
        controls=[step],
        panels=[table.panel, panel],
        values={
            "error": live(errors)[step.index],
            "gap": Check(np.abs(flat), np.abs(pca(cities.places, scale=False).scores)),
            "pairs": n * (n - 1) // 2,
            "variances": found.eigenvalues[:2],
            "final_error": errors[-1],
            "on_target": np.abs(upright - cities.places).max() < 2,
        },
        data={"distances": d, "cities": names},
    )
