"""Level curves and graph of xᵀAx, as A goes from definite to degenerate to indefinite."""

import numpy as np

from planches.plate import Check, Panel, Plate, Slider, Texts, Value, live, text

from ...charts.plane import name_tips, plane, rails
from ...charts.space import camera, floor, seen, stage
from ._quadratic import eigenlines, spectrum

CORNER = 2  # The fixed entry of A. Being positive, it keeps λ₁ positive.
LEVELS = np.array([1, 4, 9])
REACH = 3.4
FAR = 1.5 * REACH  # beyond the panel's corners
DEPTH = 3  # how far the surface runs along u₂
HEIGHT = 0.33  # of one unit of q on the surface


def branches(
    levels: Value, along: Value, across: Value, far: Value | float = FAR, count: int = 33
) -> tuple[Value, Value]:
    """s and t (one row per half-curve) such that `along` s² + `across` t² = level > 0.

    Each has `count` points. |t| stops at `far`, and s is NaN unless `along` is positive.
    """
    sweep = np.sin(np.linspace(-np.pi / 2, np.pi / 2, count))
    level = np.repeat(levels, 2)[:, None]
    end = np.minimum(np.where(across > 0, np.sqrt(level / across), far), far)
    t = end * (sweep * np.abs(sweep))  # closer points where a curve may turn sharply
    s = np.sqrt(np.maximum(level - across * t**2, 0) / np.where(along > 0, along, np.nan))
    return s * np.tile([1, -1], len(levels))[:, None], t


def in_plane(s: Value, t: Value | float, axes: Value) -> tuple[Value, Value]:
    """Coordinates on the two columns of `axes`, as x and y."""
    return s * axes[0, 0] + t * axes[0, 1], s * axes[1, 0] + t * axes[1, 1]


def contours(title: Texts, values: Value, axes: Value) -> Panel:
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
    zero = live(in_plane(slope * np.array([1, -1]), 1, axes)) / np.hypot(slope, 1)
    rails(panel, zero, "ink", width=1.3, opacity=1)
    x, y = 0.9 * REACH * zero[:, 0]
    panel.text(x, y, "0", halo=True, bold=True)
    panel.arrows(0, 0, axes[0], axes[1], "variable", width=2.4)
    name_tips(panel, axes, ["u₁", "u₂"], "variable")
    # Each level is written where it crosses an axis, on the side that has no arrow.
    signed = np.array([LEVELS, -LEVELS])
    distance = np.sqrt(signed / values[:, None])
    distance = np.where((distance > 0.38) & (distance < REACH - 0.2), distance, np.nan)
    spots = -distance * axes[:, :, None]
    panel.text(spots[0], spots[1], text("{:d}", signed), [["high"], ["low"]], halo=True, bold=True)
    return panel


def surface(title: Texts, values: Value, axes: Value, turn: Value) -> Panel:
    """The graph of the form, cut off at the top level so that a bowl has a flat rim."""

    def lifted(s: Value, t: Value) -> tuple[Value, Value]:
        """The graph above points given on the eigenvectors, on the panel."""
        q = values[0] * s**2 + values[1] * t**2
        return seen(np.stack([*in_plane(s, t, axes), HEIGHT * q], axis=-1), view)

    view, top = camera(turn, np.radians(18)), LEVELS[-1]
    depth = np.minimum(np.sqrt(top / np.abs(values[1])), DEPTH)
    sweep = np.linspace(-1, 1, 15)
    t = depth * sweep
    width = np.sqrt(np.maximum(top - values[1] * t**2, 0) / values[0])
    panel = stage(
        title,
        "Le graphe de la forme : un bol, une gouttière ou une selle, avec ses lignes de niveau "
        "à leur altitude et une parabole au-dessus de chaque vecteur propre.",
        4.2,
        (-3.9, 4.7),
        table={"Position sur u₂": t, "Altitude": values[1] * t**2},
    )
    floor(panel, view, REACH, 1)
    panel.line(*lifted(width[:, None] * sweep, t[:, None]), "muted", width=0.6)
    panel.line(*lifted(*branches(LEVELS, values[0], values[1], depth, 21)), "high", width=1.5)
    hollow = np.sqrt((-values[1] * depth**2 - LEVELS[:-1]) / values[0])
    below = branches(LEVELS[:-1], -values[1], -values[0], np.repeat(hollow, 2)[:, None], 11)
    panel.line(*lifted(*below[::-1]), "low", width=1.5, dash=(5, 3))
    x, y = lifted(live([width[len(t) // 2] * sweep, 0 * t]), live([0 * t, t]))
    panel.line(x, y, "variable", width=2.4)
    name_tips(panel, live([x[:, -1], y[:, -1]]), ["selon u₁", "selon u₂"], "variable")
    return panel


def plate() -> Plate:
    b = Slider("b", "Coefficient b", np.arange(-30, 31) / 10, start=1, format=".1f")
    c = Slider("c", "Coefficient c", np.arange(-2, 5), start=2)
    turn = Slider("vue", "Tourner la surface", np.arange(-90, 91, 5), start=15, unit="°")
    matrix = live([[CORNER, b], [b, c]])
    values, axes = spectrum(matrix)
    kind = 1 - np.sign(values[1])
    curves = live(["Des ellipses", "Des droites parallèles", "Des hyperboles"])[kind]
    curves = np.where((b == 0) & (c == CORNER), "Des cercles", curves)
    # When even the smallest ellipse leaves the frame, they all look like straight lines.
    endless = (kind == 0) & (values[1] * REACH**2 < LEVELS[0] * (axes[:, 1] ** 2).max())
    curves = np.where(endless, "Des ellipses, plus longues que le cadre", curves)
    shape = live(["un bol", "une gouttière", "une selle"])[kind]
    points = live(in_plane(*branches(LEVELS, *values), axes)).reshape(2, -1)
    heights = (points * (matrix @ points)).sum(0).reshape(len(LEVELS), -1)
    determinant = CORNER * c - b * b
    return Plate(
        controls=[b, c, turn],
        panels=[
            contours(curves, values, axes),
            surface(text("En relief : {}", shape), values, axes, np.radians(turn)),
        ],
        values={
            "a": CORNER,
            "eigenvalues": values,
            "determinant": determinant,
            "kind": live(["définie positive", "positive, dégénérée", "indéfinie"])[kind],
            "gap": Check(heights, LEVELS[:, None]),
            "determinant_tells": np.sign(determinant) == np.sign(values[1]),
        },
        data={"matrix": matrix.now, "eigenvalues": values.now, "eigenvectors": axes.now},
    )
