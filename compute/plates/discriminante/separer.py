"""A line turning through two species: the most spread out is not the one that tells them apart."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Value, fixed

from ...charts.groups import COLOURS, counts, facing_histograms, members
from ...charts.plane import direction, plane, rails
from ...datasets.penguins import BILL_DEPTH, BILL_LENGTH, SPECIES, read_penguins
from ...maths.arrays import Indices, Matrix, Vector
from ...maths.discriminant import Scatter, correlation_ratios, discriminant
from ...maths.pca import pca
from ...maths.scaling import standardise

REACH = 3.5
EDGES = np.linspace(-4, 4, 33)
ANGLES = np.arange(0, 181)
LINES = fixed(direction(np.radians(ANGLES)))


def cloud(z: Matrix, species: Indices, angle: Slider, a: Value) -> Panel:
    panel = plane(
        "Deux espèces, deux mesures",
        "Deux nuages allongés et parallèles, l’un au-dessus de l’autre, et une droite qui tourne.",
        REACH,
        "longueur du bec",
        "hauteur du bec",
        table={"Espèce": np.take(SPECIES, species), "Longueur": z[:, 0], "Hauteur": z[:, 1]},
    )
    members(panel, z, species)
    rails(panel, a, "pick", width=1.6, opacity=1)
    # Each species' shadow is drawn on its own side of the line, so that neither hides the other.
    feet, normal = np.outer(z @ a, a), a[::-1] * np.array([-1, 1])
    ends = feet + np.outer(np.where(species == 1, 0.24, -0.24), normal)
    panel.segments(
        feet[:, 0], feet[:, 1], ends[:, 0], ends[:, 1], COLOURS[species], width=1, opacity=0.7
    )
    panel.text([-2.2, 2.4], [2.2, -2], SPECIES[1:], COLOURS[1:], bold=True, halo=True)
    tips = 1.5 * REACH * LINES
    panel.pick({angle: ANGLES}, -tips[0], -tips[1], tips[0], tips[1])
    return panel


def shares(angle: Slider, parts: Scatter, marked: Vector) -> Panel:
    between, within = ((LINES * (m @ LINES)).sum(axis=0) for m in (parts.between, parts.within))
    total, ticks = between + within, np.arange(0, 181, 45)
    top = 1.2 * total.max()
    panel = Panel(
        "La variance, selon l’angle",
        "La variance projetée est la somme d’une part entre les espèces et d’une part à "
        "l’intérieur des espèces. La plus grande somme ne donne pas la meilleure proportion.",
        Axis(
            0, 180, "angle de la droite", ticks=ticks, labels=[f"{t}°" for t in ticks], grid=False
        ),
        Axis(0, top, "variance", grid=False),
        right=16,
        table={"Angle (degrés)": ANGLES, "Inter": between, "Intra": within},
    )
    panel.polygon(np.r_[0, ANGLES, 180], np.r_[0, between, 0], "pick", opacity=0.25)
    panel.polygon(np.r_[ANGLES, ANGLES[::-1]], np.r_[total, between[::-1]], "grey", opacity=0.3)
    panel.line(ANGLES, total, width=1.2)
    panel.segments(marked, 0, marked, 0.92 * top, "muted", width=0.8, dash=(2, 3))
    panel.text(marked, 0.92 * top, ["ACP", "Fisher"], dy=-8, bold=True)
    panel.segments(angle, 0, angle, angle.pick(between), "pick", width=4)
    panel.segments(angle, angle.pick(between), angle, angle.pick(total), "muted", width=4)
    panel.text([76, 22], [0.3, 0.8], ["inter", "intra"], ["pick", "muted"], bold=True, halo=True)
    panel.pick({angle: ANGLES}, ANGLES, 0, ANGLES, top)
    return panel


def plate() -> Plate:
    penguins = read_penguins()
    kept = penguins.species > 0
    species, groups = penguins.species[kept], penguins.species[kept] - 1
    z = standardise(penguins.table[kept][:, [BILL_LENGTH, BILL_DEPTH]]).values
    fit = discriminant(z, groups)
    apart = fit.scatter.centres[1] - fit.scatter.centres[0]
    notable = np.column_stack([pca(z).axes[:, 0], fit.axes[:, 0], apart])
    degrees = np.degrees(np.arctan2(notable[1], notable[0])) % 180
    ratios = correlation_ratios(z @ notable, groups)

    angle = Slider("angle", "Angle de la droite", ANGLES, degrees[0], unit="°", play=0.04)
    a = direction(np.radians(angle))
    scores = z @ a
    means = np.stack([scores[np.flatnonzero(groups == g)].mean() for g in (0, 1)])
    measured = np.var(means[groups]) / np.var(scores)
    between, within = a @ fit.scatter.between @ a, a @ fit.scatter.within @ a
    shadows = facing_histograms(
        "Leurs ombres sur la droite",
        "Les histogrammes des deux espèces, face à face : ils se recouvrent ou se séparent.",
        Axis(EDGES[0], EDGES[-1], "position sur la droite", grid=False),
        counts(scores, groups == 1, EDGES),
        1.05 * max(counts(z @ line, groups == 1, EDGES).max() for line in LINES.T),
        SPECIES[1:],
        COLOURS[1:].tolist(),
    )
    return Plate(
        controls=[angle],
        panels=[cloud(z, species, angle, a), shadows, shares(angle, fit.scatter, degrees[:2])],
        values={
            "sizes": np.bincount(groups),
            "variance": np.var(scores),
            "ratio": measured,
            "gap": Check(measured, between / (between + within)),
            "angles": degrees,
            "ratios": ratios,
            "never_better": measured <= ratios[1] + 1e-12,
            "ordered": ratios[0] < ratios[2] < ratios[1],
        },
        data={"table": z, "groups": groups},
    )
