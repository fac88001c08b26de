"""Three species whitened by W: the nearest centre becomes the right rule."""

import numpy as np

from planches.plate import Check, Panel, Plate, Point, Slider, Value, live, text

from ...charts.groups import COLOURS, members, ring
from ...charts.plane import ellipse, plane
from ...charts.sheet import sheet
from ...datasets.penguins import BILL_DEPTH, BILL_LENGTH, SPECIES, read_penguins
from ...maths.arrays import Indices, Matrix
from ...maths.discriminant import Scatter, discriminant, nearest_centre
from ...maths.eigen import symmetric_eigen
from ...maths.inverse import gauss_jordan, mahalanobis
from ...maths.scaling import standardise

STEPS = np.linspace(0, 1, 21)
REACH, WIDE_REACH = 3.1, 3.6
STRANGER = (0.1, -0.35)
NAMES_AT = np.array([[-2.2, 2.7], [2.2, 2.7], [2.2, -2.7]])


def power(matrix: Matrix, exponent: float) -> Matrix:
    eigen = symmetric_eigen(matrix)
    return np.asarray(eigen.vectors * eigen.values**exponent @ eigen.vectors.T)


def borders(centres: Matrix) -> Matrix:
    """For each of three centres, the corner of the wedge nearest to it, between two far points."""
    squares = (centres**2).sum(axis=1)
    corner = np.linalg.solve(2 * (centres[1:] - centres[0]), squares[1:] - squares[0])
    following, last = np.roll(centres, -1, axis=0), np.roll(centres, -2, axis=0)
    rays = (following - centres)[:, ::-1] * [-1, 1]
    rays *= -np.sign((rays * (last - centres)).sum(axis=1, keepdims=True))
    far = corner + 60 * rays / np.linalg.norm(rays, axis=1, keepdims=True)
    return np.stack([far, np.broadcast_to(corner, far.shape), np.roll(far, 1, axis=0)], axis=1)


def territories(
    panel: Panel,
    view: Value,
    z: Matrix,
    species: Indices,
    parts: Scatter,
    wedges: Value,
    wrong: Value,
    stranger: Point,
) -> None:
    """The whole scene, through the symmetric matrix `view`."""
    wedges, centres, at = wedges @ view, parts.centres @ view, view @ stranger
    x, y = ellipse(view @ power(parts.within, 0.5), 2)
    for group, colour in enumerate(COLOURS):
        panel.polygon(wedges[group, :, 0], wedges[group, :, 1], colour, opacity=0.08)
        panel.line(x + centres[group, 0], y + centres[group, 1], colour, width=1.2)
    members(panel, z @ view, species, radius=2)
    ring(panel, z @ view, wrong)
    panel.line(wedges[:, :2, 0], wedges[:, :2, 1], width=1.2)
    panel.segments(at[0], at[1], centres[:, 0], centres[:, 1], "pick", dash=(4, 3), clip=True)
    panel.points(centres[:, 0], centres[:, 1], radius=4.5, shape="cross")
    panel.points(at[0], at[1], "pick", radius=6.5, clip=True)


def plate() -> Plate:
    penguins = read_penguins()
    species, scaled = penguins.species, standardise(penguins.table[:, [BILL_LENGTH, BILL_DEPTH]])
    z, fit = scaled.values, discriminant(scaled.values, species)
    parts = fit.scatter
    views = np.array([power(parts.within, -t / 2) for t in STEPS])
    wrongs = np.array([nearest_centre(z @ v, parts.centres @ v) != species for v in views])
    wedges = np.array([borders(parts.centres @ v) @ np.linalg.inv(v) for v in views])

    step = Slider("blanchir", "Blanchiment", STEPS, format=".0%", play=0.12)
    bounds, axes = (-2, 2), ("longueur", "hauteur")
    stranger = Point("inconnu", "Inconnu", STRANGER, x=bounds, y=bounds, step=0.05, axes=axes)
    view, wrong = step.pick(views), step.pick(wrongs)
    # The second drawing zooms out as the plane stretches, so that areas keep their size.
    zoomed = views / np.sqrt(np.linalg.det(views))[:, None, None]
    drawn, moved = step.pick(zoomed), z @ view
    measured = plane(
        "Les becs, centrés et réduits",
        "Trois espèces et leurs territoires. Les frontières pivotent au fil du blanchiment.",
        REACH,
        "longueur du bec",
        "hauteur du bec",
        table={"Espèce": np.take(SPECIES, species), "Longueur": z[:, 0], "Hauteur": z[:, 1]},
    )
    whitened = sheet(
        text("Les mêmes, blanchis à {:.0%}", step),
        "Le plan se déforme jusqu’à rendre les ellipses rondes. Les frontières y sont toujours "
        "les médiatrices des centres.",
        (-WIDE_REACH, WIDE_REACH),
        (-WIDE_REACH, WIDE_REACH),
        {"Espèce": np.take(SPECIES, species), "Abscisse": moved[:, 0], "Ordonnée": moved[:, 1]},
        4,
    )
    for panel, through in ((measured, live(np.eye(2))), (whitened, drawn)):
        territories(panel, through, z, species, parts, step.pick(wedges), wrong, stranger)
    measured.text(NAMES_AT[:, 0], NAMES_AT[:, 1], SPECIES, COLOURS, bold=True, halo=True)
    measured.drag(stranger)
    whitened.drag(stranger, at=drawn @ stranger, back=step.pick(np.linalg.inv(zoomed)))

    offsets = stranger - parts.centres
    distances = np.linalg.norm(offsets @ view, axis=1)
    inverse = gauss_jordan(parts.within).inverse
    opening = [nearest_centre(STRANGER @ v[None], parts.centres @ v)[0] for v in views[[0, -1]]]
    by_inverse = mahalanobis(z[:, None] - parts.centres, inverse).argmin(axis=1)
    return Plate(
        controls=[step, stranger],
        panels=[measured, whitened],
        values={
            "n": len(z),
            "errors": wrong.sum(),
            "distances": distances,
            "verdict": live(list(SPECIES))[np.argmin(distances)],
            "gap": Check(
                ((offsets @ views[-1]) ** 2).sum(axis=1), (offsets @ inverse * offsets).sum(axis=1)
            ),
            "ends": wrongs[[0, -1]].sum(axis=1),
            "changes": [SPECIES[group] for group in opening] == ["Papou", "Jugulaire"],
            "same_rule": np.array_equal(by_inverse, fit.classify(z))
            and np.array_equal(by_inverse != species, wrongs[-1]),
        },
        data={"table": z, "groups": species},
    )
