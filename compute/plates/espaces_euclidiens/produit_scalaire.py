"""Dot product, angle and projection of two vectors that the reader drags."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Point, Texts, Value, text

from ...charts.plane import arc, cast_shadow, direction, name_tips, plane, rails, right_angle
from ...charts.sliders import degrees_axis, gauge

BOUND = 3
REACH = 3.9  # A projection's coordinates reach BOUND × (1 + √2) / 2.
NOISE = 1e-9  # Coordinates are tenths, so a product that is not zero is at least 0.01.


def arrows(a: Point, b: Point, shadow: Value, turn: Value, colour: Value) -> Panel:
    """`turn` is the signed angle from a to b, and NaN if one of them is null."""
    both = np.column_stack([a, b, shadow])
    panel = plane(
        "Deux vecteurs et une ombre",
        "Les flèches a et b, la droite qui porte a, et h, projection de b sur cette droite.",
        REACH,
        table={"Vecteur": ["a", "b", "h"], "Abscisse": both[0], "Ordonnée": both[1]},
    )
    start, side = np.arctan2(a[1], a[0]), np.where(turn < 0, -1, 1)
    along, across = direction(start + 0 * turn), side * direction(start + np.pi / 2)
    rails(panel, a / np.linalg.norm(a), "variable")
    cast_shadow(panel, b, shadow, colour)
    room = np.linalg.norm(b - shadow) > 0.3
    square = right_angle(shadow, np.where(a @ b > 0, -along, along), across, 0.22)
    radius = np.minimum(0.6, 0.7 * np.minimum(np.linalg.norm(a), np.linalg.norm(b)))
    panel.line(np.where(room, square[:, 0], np.nan), square[:, 1], width=0.9)
    panel.line(*arc(start, start + turn, radius), width=1.1)
    panel.arrows(0, 0, both[0, :2], both[1, :2], ["variable", "pick"], width=2.4)
    panel.points(both[0], both[1], ["variable", "pick", colour], radius=[2, 2, 4])
    middle = start + turn / 2
    tips = np.column_stack([both, np.where(np.abs(turn) > 0.4, radius, np.nan) * direction(middle)])
    toward = [start - side * np.pi / 4, np.arctan2(b[1], b[0]), start - side * np.pi / 2, middle]
    colours: Texts = ["variable", "pick", colour, "ink"]
    name_tips(panel, tips, ["a", "b", "h", "θ"], colours, toward, gap=[15, 15, 8, 4])
    panel.drag(a)
    panel.drag(b)
    return panel


def wave(lengths: Value, angle: Value, dot: Value, colour: Value) -> Panel:
    degrees = np.arange(0, 181, 5)
    curve = lengths * np.cos(np.radians(degrees))
    top = 2 * BOUND**2 + 3
    panel = Panel(
        "Si b tournait sans changer de longueur",
        "Le produit scalaire selon l’angle : maximal à 0°, nul à 90°, minimal à 180°.",
        degrees_axis(-4, 184, "angle θ", range(0, 181, 45)),
        Axis(-top, top, "produit scalaire"),
        height=318,
        table={"Angle (degrés)": degrees, "Produit scalaire": curve},
    )
    panel.hline(0, "grey")
    bounds = lengths * np.array([1, -1])
    panel.segments(0, bounds, 180, bounds, "muted", width=0.8, dash=(4, 3))
    panel.line(degrees, curve)
    gauge(panel, angle, dot, colour)
    said = text("{}‖a‖ ‖b‖ = {:.1f}", ["", "−"], bounds)
    panel.text([180, 0], bounds, said, "muted", align=["right", "left"], dy=[-10, 11], halo=True)
    return panel


def plate() -> Plate:
    limits = (-BOUND, BOUND)
    a = Point("a", "Vecteur a", (3, 1), x=limits, y=limits, step=0.1)
    b = Point("b", "Vecteur b", (1, 2.5), x=limits, y=limits, step=0.1)
    dot = a @ b
    norms = np.linalg.norm(np.stack([a, b]), axis=1)
    lengths = norms[0] * norms[1]
    # The angle comes from the two bearings, so that it owes nothing to the dot product.
    turn = (np.arctan2(b[1], b[0]) - np.arctan2(a[1], a[0]) + np.pi) % (2 * np.pi) - np.pi
    by_angle = lengths * np.cos(turn)
    turn = np.where(lengths > 0, turn, np.nan)
    angle = np.degrees(np.abs(turn))
    shadow = np.where(norms[0] > 0, dot / (a @ a), np.nan) * a  # A null vector carries no line.
    said = text("({:.2f}\u202f; {:.2f})", shadow[0], shadow[1])
    colour = np.where(dot < -NOISE, "low", "high")
    kind = np.where(np.abs(dot) < NOISE, "droit", np.where(dot > 0, "aigu", "obtus"))
    aligned = np.abs(a[0] * b[1] - a[1] * b[0]) < NOISE
    kind = np.where(aligned, np.where(dot > 0, "nul", "plat"), kind)
    return Plate(
        controls=[a, b],
        panels=[arrows(a, b, shadow, turn, colour), wave(lengths, angle, dot, colour)],
        values={
            "dot": dot,
            "angle": np.where(lengths > 0, text("{:.1f}°, {}", angle, kind), "non défini"),
            "by_angle": by_angle,
            "gap": Check(dot, by_angle),
            "shadow": np.where(norms[0] > 0, said, "non définie"),
            "bounded": np.abs(dot) <= lengths + NOISE,
            "orthogonal": (norms[0] == 0) | (np.abs((b - shadow) @ a) < NOISE),
        },
        data={"a": a, "b": b},
    )
