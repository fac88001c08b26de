"""The whole idea of PCA, with no formula: turn a line until a cloud's shadow is widest."""

import numpy as np

from planches.plate import Check, Panel, Plate, Slider, Value, fixed, panel_width, text

from ...charts.plane import direction
from ...charts.sheet import sheet
from ...maths.arrays import Matrix
from ...maths.geometry import rotation
from ...maths.pca import pca
from ...maths.scaling import covariance

POINTS, TILT, SPREADS = 30, 32, (55, 19)
RIM, GAUGE, HALF = 118, 164, 108  # the dial's radius, the gauge's place and half height
FOUND, CLOSE = 2, 15  # degrees from the principal axis


def simulate() -> Matrix:
    """A centred oval cloud, whose first axis falls on a position of the slider."""
    turns = np.arange(POINTS) * np.pi * (3 - np.sqrt(5))  # a sunflower, so that no point hides
    disc = np.sqrt(np.arange(0.5, POINTS)) * fixed(direction(turns))
    fit = pca(disc.T + 0.35 * np.random.default_rng(3).normal(size=(POINTS, 2)))
    cloud = fit.scores / np.sqrt(fit.variances) * SPREADS
    return np.asarray(cloud @ rotation(np.radians(TILT)).T).round(1)


def dial(x: Matrix, angle: Slider, u: Value, share: Value, best: float) -> Panel:
    off = np.abs((angle - TILT + 90) % 180 - 90)
    found, along = off <= FOUND, x @ u
    titles = ["Vous y êtes : c’est l’axe principal", "Vous approchez…"]
    width = panel_width(wide=True)
    zoom = min(width / 320, 1.55)  # Any larger, the dial would leave a laptop's first screen.
    middle, reach = GAUGE - 144, width / zoom / 2
    panel = sheet(
        np.select([found, off <= CLOSE], titles, "Où les ombres s’étalent-elles le plus ?"),
        "Un nuage allongé, une droite qui tourne autour de son centre, et l’ombre de chaque point "
        "sur cette droite. Une jauge mesure l’étalement des ombres.",
        (middle - reach, middle + reach),
        (-RIM - 17, RIM + 17),
        {"Abscisse": x[:, 0], "Ordonnée": x[:, 1], "Place de l’ombre": along},
        wide=True,
    )
    colour, ends, feet = (
        np.where(found, "variable", "pick"),
        np.outer(u, [-RIM, RIM]),
        np.outer(u, along),
    )
    panel.points(0, 0, "faint", radius=RIM * zoom, hollow=True)
    first, last = along.min() * u, along.max() * u
    panel.segments(first[0], first[1], last[0], last[1], "pick", width=13, opacity=0.22)
    panel.segments(x[:, 0], x[:, 1], feet[0], feet[1], "grey", width=0.7)
    panel.line(ends[0], ends[1], colour, width=np.where(found, 2.6, 1.4))
    panel.points(x[:, 0], x[:, 1], "individual")
    panel.points(feet[0], feet[1], "pick", radius=2.8, opacity=0.85)
    panel.points(ends[0], ends[1], colour, radius=8)

    level, record = HALF * (2 * share - 1), HALF * (2 * best - 1)
    panel.rects(GAUGE - 5, -HALF, GAUGE + 5, HALF, "faint")
    panel.rects(GAUGE - 5, -HALF, GAUGE + 5, level, "pick")
    panel.segments(GAUGE - 9, record, GAUGE + 9, record, "variable", width=2)
    panel.text(GAUGE - 13, record, "max", "variable", align="right")
    said = np.where([True, False], "étalement", text("{:.0%}", share))
    panel.text(GAUGE + 14, [HALF + 13, -HALF - 13], said, "pick", align="right", bold=True)

    # Counted from the current angle, the other lines are a formula: lighter than their table.
    others = (angle + angle.values) % 180
    tips = RIM * direction(np.radians(others))
    panel.pick({angle: others}, -tips[0], -tips[1], tips[0], tips[1])
    panel.knob(ends[0], ends[1])
    return panel


def plate() -> Plate:
    x = simulate()
    sigma, fit = covariance(x), pca(x, scale=False)
    total, best = np.trace(sigma), fit.percent[0] / 100
    angle = Slider("angle", "Angle de la droite", np.arange(180), 100, unit="°")
    u = direction(np.radians(angle))
    share = np.var(x @ u) / total
    every = fixed(direction(np.radians(angle.values)))
    return Plate(
        controls=[angle],
        panels=[dial(x, angle, u, share, best)],
        values={
            "share": share,
            "lost": 1 - share,
            "best": best,
            "tilt": np.degrees(np.arctan2(fit.axes[1, 0], fit.axes[0, 0])),
            "gap": Check(share, u @ sigma @ u / total),
            "axis_is_best": np.var(x @ every, axis=0).argmax() == TILT,
        },
        data={"table": x},
    )
