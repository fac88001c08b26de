"""The reader shapes the unit circle of a metric, and the first axis follows."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Point, Value, live

from ...charts.plane import ellipse, rails
from ...datasets.penguins import BILL_LENGTH, FLIPPER, SPECIES, read_penguins
from ...maths.arrays import Matrix
from ...maths.clouds import Table
from ...maths.decomposition import decompose
from ...maths.pca import pca
from ...maths.scaling import centre, covariance
from ._shared import first_axis

WIDE, HIGH = 20, 16


def draw(panel: Panel, points: Value, axis: Value, feet: Value, radii: Value) -> None:
    panel.polygon(*ellipse(np.diag(radii)), "pick", opacity=0.1)
    panel.line(*ellipse(np.diag(radii)), "pick", width=1.5)
    rails(panel, axis / np.linalg.norm(axis), "variable", width=2, opacity=1)
    x, y = points[:, 0], points[:, 1]
    panel.segments(x, y, feet[:, 0], feet[:, 1], "muted", width=0.9, clip=True)
    panel.points(x, y, "individual", radius=2.6, clip=True)


def measured(x: Matrix, units: Point, u: Value, feet: Value) -> Panel:
    panel = Panel(
        "En millimètres",
        "Les manchots se projettent sur le premier axe dans une direction qui dépend de "
        "l’ellipse unité, et qui ne paraît pas perpendiculaire à l’axe.",
        Axis(-WIDE, WIDE, "aileron (écart à la moyenne)", grid=False),
        Axis(-HIGH, HIGH, "bec (écart à la moyenne)", grid=False),
        equal=True,
        table={"Aileron (mm)": x[:, 0], "Bec (mm)": x[:, 1]},
    )
    sigma = covariance(x)
    regressions = sigma / np.linalg.norm(sigma, axis=0)
    rails(panel, live(regressions), "grey", width=1.2, opacity=1, dash=(5, 3))
    draw(panel, live(x), u, feet, units)
    panel.line(live([0, units[0], units[0]]), live([units[1], units[1], 0]), "pick", width=0.8)
    panel.points(units[0], units[1], "pick", radius=6)
    panel.drag(units)
    return panel


def plate() -> Plate:
    birds = read_penguins()
    chinstraps = birds.table[birds.species == SPECIES.index("Jugulaire")]
    x = centre(chinstraps[:, [FLIPPER, BILL_LENGTH]]).values
    sigma, deviations = covariance(x), x.std(axis=0)
    units = Point(
        "unites",
        "Unités (mm)",
        (12, 7),
        x=(1, 18),
        y=(1, 14),
        step=0.1,
        axes=("aileron", "bec"),
    )
    stretched = x / units
    axis = first_axis(sigma / np.outer(units, units))
    u, scores = axis * units, stretched @ axis
    inertia = (deviations**2 / units**2).sum()
    variance = np.mean(scores**2)

    zoom = 0.8 * np.sqrt(np.trace(sigma) / inertia)  # keeps the stretched cloud in its frame
    left = measured(x, units, u, np.outer(scores, u))
    right = Panel(
        "Dans vos unités",
        "Le même dessin, étiré jusqu’à rendre l’ellipse ronde : les projections sont "
        "perpendiculaires à l’axe.",
        Axis(-WIDE, WIDE, ticks=[]),
        Axis(-HIGH, HIGH, ticks=[]),
        equal=True,
        left=left.left,
        top=left.top,
        bottom=left.bottom,
        table={"Aileron": stretched[:, 0], "Bec": stretched[:, 1], "Composante": scores},
    )
    right.hline(0, "faint")
    right.vline(0, "faint")
    draw(right, zoom * stretched, axis, zoom * np.outer(scores, axis), zoom * np.ones(2))

    slope, limits = u[1] / u[0], sigma[1] / sigma[0]
    normed = decompose(Table.of(x, metric=1 / deviations**2))
    return Plate(
        controls=[units],
        panels=[left, right],
        values={
            "n": len(x),
            "slope": slope,
            "share": variance / inertia,
            "gap": Check(sigma @ (u / units**2) / variance, u),
            "limits": limits,
            "between": (limits[0] < slope) & (slope < limits[1]),
            "deviations": deviations,
            "normed_share": normed.percent[0] / 100,
            "is_normed": np.allclose(normed.scores, pca(x).scores),
        },
        data={"table": x},
    )
