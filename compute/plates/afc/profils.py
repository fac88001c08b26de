"""A table of counts as a mosaic and as a cloud of profiles, from independence to the real thing."""

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, Value, live, text

from ...charts.heatmap import shading
from ...charts.maps import axis_titles
from ...charts.sheet import sheet
from ...datasets.counts import HairAndEyes, read_hair_and_eyes
from ...maths.correspondence import CA, ca

LEFT, TOP, WIDE, HIGH, GAP = 62, 22, 246, 236, 3  # pixels


def tiles(frequencies: Value) -> Value:
    """A band per row, cut along its profile: each tile's start and end along it, then across."""
    weights = frequencies.sum(axis=1, keepdims=True) + 0 * frequencies
    profiles = frequencies / weights
    along, across = np.cumsum(profiles, axis=1), np.cumsum(weights, axis=0)
    return live([along - profiles, along, across - weights, across])


def mosaic(data: HairAndEyes, counts: Value, excess: Value, side: Choice) -> Panel:
    n, p = counts.shape
    frequencies = counts / data.counts.sum()
    by_column = np.transpose(tiles(frequencies.T), (0, 2, 1))[np.array([2, 3, 0, 1])]
    edges = (1 - side.eased) * tiles(frequencies) + side.eased * by_column
    x = LEFT + WIDE * edges[:2] + GAP * np.arange(p)
    y = TOP + HIGH * edges[2:] + GAP * np.arange(n)[:, None]
    panel = sheet(
        side.pick(["Les yeux, selon les cheveux", "Les cheveux, selon les yeux"]),
        "Chaque case a une aire proportionnelle à son effectif. Sous l’indépendance, les cases "
        "s’alignent en une grille ; dans le vrai tableau, elles se décalent.",
        (0, 320),
        (288, 0),
        {"Cheveux": data.hair, **dict(zip(data.eyes, counts.T, strict=True))},
    )
    panel.rects(x[0], y[0], x[1], y[1], "faint")
    colour, opacity = shading(excess)
    panel.rects(x[0], y[0], x[1], y[1], colour, opacity=opacity)
    room = (x[1] - x[0] > np.where(counts < 9.5, 8, 15)) & (y[1] - y[0] > 11)
    panel.text(x.mean(axis=0), y.mean(axis=0), np.where(room, text("{:.0f}", counts), ""))
    panel.text(LEFT, y.mean(axis=0)[:, 0], data.hair, "individual", align="right", dx=-6)
    # The last two columns are narrow: their names go on either side of the mosaic.
    above = np.arange(p) != p - 1
    across = np.where(above, x.mean(axis=0)[0], x.mean(axis=0)[-1])
    panel.text(across, np.where(above, 11, 278), data.eyes, "variable")
    return panel


def cloud(data: HairAndEyes, fit: CA, link: Slider, side: Choice) -> Panel:
    points = link * side.pick(np.array([fit.scores[:, :2], fit.var_coord[:, :2]]))
    x, y, names = points[:, 0], points[:, 1], side.pick([data.hair, data.eyes])
    colour, titles = side.pick(["individual", "variable"]), axis_titles(fit.percent)
    panel = Panel(
        side.pick(["Un point par profil-ligne", "Un point par profil-colonne"]),
        "Les profils, confondus avec le profil moyen sous l’indépendance, s’en écartent à "
        "mesure que le lien se renforce.",
        Axis(-1.05, 0.8, titles[0], grid=False),
        Axis(-0.8, 0.8, titles[1], grid=False),
        equal=True,
        table={"Profil": names, "Axe 1": x, "Axe 2": y},
    )
    panel.hline(0, "faint")
    panel.vline(0, "faint")
    panel.segments(0, 0, x, y, colour, width=0.8)
    radii = 16 * np.sqrt(side.pick([fit.cloud.weights, fit.cloud.metric]))
    panel.points(x, y, colour, radius=radii, opacity=0.55)
    panel.points(0, 0, "ink", shape="cross", radius=4)
    panel.labels(x, y, np.where(link > 0, names, ""), colour, outward=True)
    panel.text(0, 0, np.where(link > 0, "", "tous au profil moyen"), "muted", dy=-22)
    return panel


def plate() -> Plate:
    data = read_hair_and_eyes()
    fit = ca(data.counts)
    expected, r, c = fit.reconstruct(0), fit.cloud.weights, fit.cloud.metric
    link = Slider("lien", "Part du lien observé", np.arange(21) / 20, 1, format=".0%", play=0.1)
    side = Choice("sens", "Profils", ["des lignes", "des colonnes"])
    counts = expected + link * (data.counts - expected)
    of_rows = r @ (counts / counts.sum(axis=1)[:, None] - c) ** 2 @ (1 / c)
    of_columns = c @ (counts.T / counts.sum(axis=0)[:, None] - r) ** 2 @ (1 / r)
    inertia = np.where(side == 0, of_rows, of_columns)
    chi2 = ((counts - expected) ** 2 / expected).sum()
    blond, blue = data.hair.index("blonds"), data.eyes.index("bleus")
    return Plate(
        controls=[link, side],
        panels=[mosaic(data, counts, counts / expected - 1, side), cloud(data, fit, link, side)],
        values={
            "total": int(fit.total),
            "inertia": inertia,
            "chi2": chi2,
            "gap": Check(inertia, chi2 / fit.total),
            "blue_if_blond": data.counts[blond, blue] / data.counts[blond].sum(),
            "blue": c[blue],
            "expected": expected[blond, blue],
            "observed": int(data.counts[blond, blue]),
            "eigenvalues": fit.variances,
            "full_chi2": fit.chi2,
            "freedom": fit.degrees_of_freedom,
            "is_significant": fit.chi2 > 10 * fit.degrees_of_freedom,
        },
        data={"counts": data.counts, "hair": data.hair, "eyes": data.eyes},
    )
