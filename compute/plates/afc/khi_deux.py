"""Cutting a column into equal shades bends the usual distance, and leaves the χ² distance alone."""

import numpy as np

from planches.plate import Check, Choice, Panel, Plate, Slider, live

from ...charts.sheet import sheet
from ...datasets.counts import HairAndEyes, read_hair_and_eyes
from ...maths.arrays import Matrix
from ...maths.correspondence import ca
from ...maths.distances import aligned, pairwise_distances
from ...maths.pca import pca

PIECES = np.arange(1, 9)
LEFT, WIDE = 60, 256  # pixels
METRICS = ("distance usuelle", "distance du χ²")


def cut(counts: Matrix, column: int, pieces: int) -> Matrix:
    repeats = np.where(np.arange(counts.shape[1]) == column, pieces, 1)
    return np.repeat(counts / repeats, repeats, axis=1)


def clouds(counts: Matrix) -> Matrix:
    """The row profiles' principal coordinates, for each of the `METRICS`."""
    totals = counts.sum(axis=1)
    usual = pca(counts / totals[:, None], scale=False, weights=totals)
    return np.array([usual.scores, ca(counts).scores])


def strips(data: HairAndEyes, column: Choice, pieces: Slider) -> Panel:
    profiles = data.counts / data.counts.sum(axis=1, keepdims=True)
    n, p = profiles.shape
    ends, widths = LEFT + WIDE * profiles.cumsum(axis=1), WIDE * profiles
    starts, y = ends - widths, 50 + 58 * np.arange(n)[:, None]
    panel = sheet(
        "Une couleur, découpée en nuances",
        "Dans les quatre profils, la couleur d’yeux choisie est partagée en parts égales.",
        (0, 320),
        (280, 0),
        {"Cheveux": data.hair, **dict(zip(data.eyes, profiles.T, strict=True))},
    )
    colours = np.where(np.arange(p) == column, "pick", "variable")
    opacity = np.where(np.arange(p) == column, 0.9, np.tile([0.65, 0.4], 2))
    panel.rects(starts + 1, y - 22, ends - 1, y + 22, colours, opacity=opacity)
    at = np.where(pieces > PIECES, PIECES / pieces, np.nan)
    x = column.pick(starts.T)[:, None] + column.pick(widths.T)[:, None] * at
    panel.segments(x, y - 22, x, y + 22, "paper", width=1)
    panel.text(LEFT, y[:, 0], data.hair, "individual", align="right", dx=-5)
    middles = starts + widths / 2
    above = np.arange(p) != p - 1
    panel.text(
        np.where(above, middles[0], middles[-1]), np.where(above, 16, 258), data.eyes, colours
    )
    panel.pick({column: np.arange(p)}, starts, y, ends, y)
    return panel


def plate() -> Plate:
    data = read_hair_and_eyes()
    n, p = data.counts.shape
    column = Choice("couleur", "Yeux", data.eyes, data.eyes.index("bleus"))
    pieces = Slider("nuances", "Nombre de nuances", PIECES, play=0.5)
    whole = clouds(data.counts)
    every = np.array([[clouds(cut(data.counts, j, int(k))) for k in PIECES] for j in range(p)])
    gaps, maps = np.empty((*every.shape[:-1], n)), np.empty((*every.shape[:-1], 2))
    for index in np.ndindex(every.shape[:3]):
        gaps[index] = pairwise_distances(every[index])
        maps[index] = aligned(every[index][:, :2], whole[1, :, :2])

    # Each map has its own scale, which gives both the same width before any cut.
    zoom = 200 / np.ptp(maps[0, 0, :, :, 0], axis=1)
    pixels = maps * zoom[:, None, None] * [1, -1] + np.array([[[185, 86]], [[185, 236]]])
    now, before = live(pixels.round(1))[column, pieces.index], pixels[0, 0]
    distances = live(gaps)[column, pieces.index]
    black, blond = data.hair.index("noirs"), data.hair.index("blonds")
    first, second = np.triu_indices(n, 1)
    panel = sheet(
        "Les quatre profils, selon la distance",
        "Avec la distance usuelle, la carte se déforme à chaque découpage. Avec celle du khi-deux, "
        "elle ne bouge pas.",
        (0, 320),
        (290, 0),
        {
            "De": np.array(data.hair)[first],
            "À": np.array(data.hair)[second],
            **{name: distances[k][first, second] for k, name in enumerate(METRICS)},
        },
    )
    panel.hline(146, "faint")
    panel.text(2, [12, 162], METRICS, bold=True, align="left")
    loop = np.r_[:n, 0]
    panel.line(before[:, loop, 0], before[:, loop, 1], "grey", width=1, dash=(3, 3))
    panel.polygon(now[:, loop, 0], now[:, loop, 1], "individual", opacity=0.14)
    panel.points(now[:, :, 0], now[:, :, 1], "individual", radius=4)
    panel.text(
        now[:, :, 0],
        now[:, :, 1],
        data.hair,
        "individual",
        align=["left", "left", "left", "right"],
        dx=[8, 8, 8, -8],
        halo=True,
    )
    return Plate(
        controls=[column, pieces],
        panels=[strips(data, column, pieces), panel],
        values={
            "usual": distances[0, black, blond],
            "chi": distances[1, black, blond],
            "gap": Check(gaps[:, :, 1], gaps[0, 0, 1]),
            "shrinks": bool((np.diff(gaps[:, :, 0, black, blond], axis=1) < 0).all()),
        },
        data={"counts": data.counts},
    )
