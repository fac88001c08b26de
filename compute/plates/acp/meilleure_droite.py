"""A line turning through a cloud: what it keeps and what it loses."""

import numpy as np

from planches.plate import Axis, Check, Numbers, Panel, Plate, Slider, Value, fixed

from ...charts.plane import direction, plane, rails
from ...charts.sliders import degrees_axis, scrub
from ...maths.arrays import Matrix
from ...maths.geometry import rotation
from ...maths.pca import pca
from ...maths.scaling import covariance

POINTS, TILT, SPREADS = 24, 30, (1.6, 0.6)
REACH = 3.3


def simulate() -> Matrix:
    """A centred cloud whose first axis falls on a position of the slider."""
    fit = pca(np.random.default_rng(2).uniform(size=(POINTS, 2)))
    cloud = fit.scores / np.sqrt(fit.variances) * SPREADS
    return np.asarray(cloud @ rotation(np.radians(TILT)).T)


def projections(x: Matrix, angle: Slider, u: Value, feet: Value) -> Panel:
    panel = plane(
        "Le nuage et son ombre",
        "Chaque point est relié à sa projection sur une droite qui passe par le centre du nuage.",
        REACH,
        table={"x₁": x[:, 0], "x₂": x[:, 1], "Coordonnée sur la droite": x @ u},
    )
    rails(panel, u, "pick", width=1.4, opacity=1)
    panel.segments(x[:, 0], x[:, 1], feet[:, 0], feet[:, 1], "muted", width=1, dash=(3, 2))
    panel.points(feet[:, 0], feet[:, 1], "pick", radius=3.2, shape="diamond")
    panel.points(x[:, 0], x[:, 1], "individual")
    ends = REACH * 1.5 * direction(np.radians(angle.values))
    panel.pick({angle: np.arange(len(angle.values))}, -ends[0], -ends[1], ends[0], ends[1])
    return panel


def shares(angle: Slider, sigma: Matrix, kept: Numbers) -> Panel:
    every = fixed(direction(np.radians(angle.values)))
    curve, total = (every * (sigma @ every)).sum(axis=0), np.trace(sigma)
    panel = Panel(
        "Ce qu’elle garde, ce qu’elle perd",
        "Selon l’angle, la variance projetée monte quand la variance résiduelle descend : "
        "leur somme, l’inertie, ne change pas.",
        degrees_axis(0, 180, "angle de la droite", range(0, 181, 45), grid=False),
        Axis(0, 1.1 * total, "variance", grid=False),
        height=322,
        right=16,
        table={
            "Angle (degrés)": angle.values,
            "Variance projetée": curve,
            "Résiduelle": total - curve,
        },
    )
    around = np.r_[0, angle.values, 180]
    panel.polygon(around, np.r_[0, curve, 0], "pick", opacity=0.2)
    panel.polygon(around, np.r_[total, curve, total], "grey", opacity=0.25)
    panel.hline(total, "ink", width=1)
    panel.line(angle.values, curve, "pick", width=2)
    panel.segments(angle, 0, angle, kept, "pick", width=4)
    panel.segments(angle, kept, angle, total, "muted", width=2, dash=(3, 2))
    panel.points(angle, kept, "pick", radius=5.5)
    panel.text(180, total, "inertie", align="right", dy=-9)
    heights, names = np.array([0.06, 0.75]) * total, ["variance projetée", "variance résiduelle"]
    panel.text(TILT + 90, heights, names, ["pick", "muted"], bold=True, halo=True)
    scrub(panel, angle)
    return panel


def plate() -> Plate:
    x = simulate()
    sigma, fit = covariance(x), pca(x, scale=False)
    angle = Slider("angle", "Angle de la droite", np.arange(0, 181, 2), 80, unit="°", play=0.06)
    u = direction(np.radians(angle))
    feet = np.outer(x @ u, u)
    kept, lost = np.var(x @ u), ((x - feet) ** 2).sum(axis=1).mean()
    return Plate(
        controls=[angle],
        panels=[projections(x, angle, u, feet), shares(angle, sigma, kept)],
        values={
            "n": POINTS,
            "kept": kept,
            "lost": lost,
            "sum": kept + lost,
            "gap": Check(kept, u @ sigma @ u),
            "eigenvalues": fit.variances,
            "best": np.degrees(np.arctan2(fit.axes[1, 0], fit.axes[0, 0])),
        },
        data={"table": x, "eigenvalues": fit.variances},
    )
