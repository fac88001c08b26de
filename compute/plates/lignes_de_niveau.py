"""Level curves and graph of xᵀAx, as A goes from definite to degenerate to indefinite."""

import numpy as np

from planches.plate import Check, Panel, Plate, Slider, Value, live, text

from ._plane import direction, name_tips, plane
from ._quadratic import eigenlines, spectrum
from ._space import camera, floor, seen, stage

CORNER = 2  # The fixed entry of A. Being positive, it keeps λ₁ positive.
LEVELS = np.array([1, 4, 9])
REACH = 3.4
FAR = 1.5 * REACH  # beyond the panel's corners
HEIGHT = 0.2  # of one unit of q on the surface, whose radius is 1


def branches(levels: Value, along: Value, across: Value) -> tuple[Value, Value]:
    """s and t (one row per half-curve) such that `along` s² + `across` t² = level > 0.

    Both are NaN unless `along` is positive.
    """
    sweep = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 41))
    level = np.repeat(levels, 2)[:, None]
    end = np.minimum(np.where(across > 0, np.sqrt(level / across), FAR), FAR)
    t = end * (sweep * np.abs(sweep))  # closer points where a curve may turn sharply
    s = np.sqrt(np.maximum(level - across * t**2, 0) / np.where(along > 0, along, np.nan))
    return s * np.tile([1, -1], len(levels))[:, None], t


def in_plane(s: Value, t: Value, axes: Value) -> tuple[Value, Value]:
    """Coordinates on the two columns of `axes`, as x and y."""
    return s * axes[0, 0] + t * axes[0, 1], s * axes[1, 0] + t * axes[1, 1]


def contours(title: Value, values: Value, axes: Value) -> Panel:
    panel = plane(
        title,
        "Les lignes de niveau de la forme : des ellipses, des droites parallèles ou des "
        "hyperboles, toujours symétriques par rapport aux deux vecteurs propres.",
        REACH,
        "x₁",
        "x₂",
        table={"Valeur propre": values, "Vecteur propre, x₁": axes[0], "x₂": axes[1]},
    )
    eigenlines(panel, axes)
    panel.line(*in_plane(*branches(LEVELS, *values), axes), "high")
    negative = in_plane(*branches(LEVELS, -values[1], -values[0]), axes[:, ::-1])
    panel.line(*negative, "low", dash=(5, 3))
    slope = np.sqrt(-values[1] / values[0])  # NaN when only the origin is at level 0
    zero = live(in_plane(FAR * slope * np.array([1, -1]), FAR, axes))
    panel.segments(*-zero, *zero, "ink", width=1.3, clip=True)
    panel.arrows(0, 0, *axes, "variable", width=2.4)
    name_tips(panel, axes, ["u₁", "u₂"], "variable")
    # Each level is written where it crosses an axis, on the side that has no arrow.
    signed = np.array([LEVELS, -LEVELS])
    distance = np.sqrt(signed / values[:, None])
    distance = np.where((distance > 0.38) & (distance < REACH - 0.2), distance, np.nan)
    spots = -distance * axes[:, :, None]
    panel.text(*spots, text("{:d}", signed), [["high"], ["low"]], halo=True, bold=True)
    return panel


def surface(title: Value, matrix: Value, values: Value, axes: Value, turn: Value) -> Panel:
    def lifted(radii: Value, angles: Value) -> tuple[Value, Value]:
        """The graph above points in polar coordinates, on the panel."""
        x, y = radii * np.cos(angles), radii * np.sin(angles)
        q = matrix[0, 0] * x**2 + matrix[0, 1] * (2 * x * y) + matrix[1, 1] * y**2
        return seen(np.stack([x, y, HEIGHT * q], axis=-1), view)

    view = camera(turn, np.radians(20))
    around = np.linspace(0, 2 * np.pi, 49)
    rim = direction(around).now
    panel = stage(
        title,
        "Le graphe de la forme au-dessus du disque unité : un bol, une gouttière ou une selle, "
        "avec une parabole au-dessus de chaque vecteur propre.",
        1.2,
        (-1.02, 1.62),
        table={"Angle (degrés)": np.degrees(around), "q": (rim * (matrix @ rim)).sum(0)},
    )
    floor(panel, view, 1, 0.25)
    panel.line(*lifted(np.array([[0.4], [0.6], [0.8], [1]]), around), "muted", width=0.7)
    diameter = np.linspace(-1, 1, 15)
    panel.line(*lifted(diameter, around[:24:2, None]), "muted", width=0.5, opacity=0.7)
    panel.line(*lifted(1, around), "ink", width=1.3)
    bearings = np.arctan2(axes[1], axes[0])
    x, y = lifted(diameter, bearings[:, None])
    colours = np.where(values > 0, "high", np.where(values < 0, "low", "ink"))
    panel.segments(x[:, :-1], y[:, :-1], x[:, 1:], y[:, 1:], colours[:, None], width=2.6)
    feet = seen(np.column_stack([axes.T, np.zeros(2)]), view)
    panel.segments(*feet, x[:, -1], y[:, -1], colours, width=0.9, dash=(2, 2))
    panel.arrows(0, 0, *feet, "variable", width=1.6)
    name_tips(panel, live([x[:, -1], y[:, -1]]), ["λ₁", "λ₂"], colours)
    return panel


def plate() -> Plate:
    b = Slider("b", "Coefficient b", np.arange(-30, 31) / 10, start=1, format=".1f")
    c = Slider("c", "Coefficient c", np.arange(-2, 5), start=2)
    turn = Slider("vue", "Tourner la surface", np.arange(-90, 91, 5), start=-20, unit="°")
    matrix = live([[CORNER, b], [b, c]])
    values, axes = spectrum(matrix)
    kind = 1 - np.sign(values[1])
    curves = live(["Des ellipses", "Des droites parallèles", "Des hyperboles"])[kind]
    shape = live(["un bol", "une gouttière", "une selle"])[kind]
    points = live(in_plane(*branches(LEVELS, *values), axes)).reshape(2, -1)
    heights = (points * (matrix @ points)).sum(0).reshape(len(LEVELS), -1)
    determinant = CORNER * c - b * b
    return Plate(
        controls=[b, c, turn],
        panels=[
            contours(text("{}", curves), values, axes),
            surface(text("En relief : {}", shape), matrix, values, axes, np.radians(turn)),
        ],
        values={
            "a": CORNER,
            "matrix": matrix,
            "eigenvalues": values,
            "determinant": determinant,
            "kind": live(["définie positive", "positive, dégénérée", "indéfinie"])[kind],
            "gap": Check(heights, LEVELS[:, None]),
            "levels": LEVELS,
            "determinant_tells": np.sign(determinant) == np.sign(values[1]),
        },
        data={"matrix": matrix.now, "eigenvalues": values.now, "eigenvectors": axes.now},
    )
