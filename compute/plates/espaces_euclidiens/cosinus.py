"""Correlation as the cosine of the angle between two centred variables."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Toggle, Value, fixed, live, text

from ...charts.plane import arc, cast_shadow, direction, name_tips
from ...maths.geometry import cosine, gram_schmidt
from ...maths.scaling import correlation

MATHS = np.array([5.0, 7, 9, 10, 12, 13, 15, 17])
UNRELATED = np.array([2.0, -4, 4, -1, -4, 5, -3, 2])  # before its link with MATHS is removed
PHYSICS_MEAN, PHYSICS_DEVIATION = 10, 3.5


def cloud(physics: Value, origin: Value, centred: Value) -> Panel:
    panel = Panel(
        "Un point par élève",
        "Les notes de physique selon celles de maths, et l’origine d’où l’on compte les notes.",
        Axis(-0.5, 20.5, "maths"),
        Axis(-0.5, 20.5, "physique"),
        equal=True,
        table={"Maths": MATHS, "Physique": physics},
    )
    panel.segments(origin[0], origin[1], MATHS, physics, "individual", width=0.8, opacity=0.45)
    panel.segments([-0.5, origin[0]], [origin[1], -0.5], [20.5, origin[0]], [origin[1], 20.5])
    panel.points(MATHS, physics, "individual", radius=5)
    said = np.where(centred, "moyenne", "zéro")
    panel.text(20.5, origin[1], said, "muted", align="right", dy=-9, halo=True)
    return panel


def protractor(angle: Value, cos: Value) -> Panel:
    panel = Panel(
        "Une flèche par matière",
        "Les deux variables, ramenées à la longueur 1 dans leur plan : l’ombre de l’une sur "
        "l’autre mesure le cosinus de leur angle.",
        Axis(-1.2, 1.2, "cosinus", ticks=[-1, -0.5, 0, 0.5, 1]),
        Axis(-0.42, 1.4, ticks=[]),
        equal=True,
        top=44,
        table={"Angle (degrés)": np.degrees(angle), "Cosinus": cos},
    )
    panel.line(*arc(0, np.pi, 1), "grey", width=1)
    panel.hline(0, "grey")
    tip, colour = direction(angle), np.where(cos < -1e-9, "low", "high")
    cast_shadow(panel, tip, (cos, 0), colour)
    panel.line(*arc(0, angle, 0.22), width=1.1)
    panel.arrows(0, 0, [1, tip[0]], [0, tip[1]], ["variable", "pick"], width=2.4)
    panel.points(cos, 0, colour, radius=4)
    tips = live([[0.95, tip[0]], [0, tip[1]]])
    lean = np.pi / 2 + (angle - np.pi / 2) / 2
    name_tips(panel, tips, ["maths", "physique"], ["variable", "pick"], [-np.pi / 2, lean])
    exact = np.abs(np.sin(2 * np.pi * cos)) < 1e-6  # 0, ±½ or ±1
    said = text("cos {:.0f}° {} {:.2f}", np.degrees(angle), np.where(exact, "=", "≈"), cos)
    panel.text(0, -0.31, said, colour, bold=True, halo=True, size=14)
    return panel


def plate() -> Plate:
    n = len(MATHS)
    opening = Slider("angle", "Angle après centrage", np.arange(0, 181, 5), start=40, unit="°")
    centred = Toggle("centrer", "Centrer", start=True)
    _, *pair = gram_schmidt([np.ones(n), MATHS, UNRELATED]).basis
    patterns = PHYSICS_DEVIATION * np.sqrt(n) * np.array(pair)
    every = PHYSICS_MEAN + fixed(direction(np.radians(opening.values))).T @ patterns
    physics = PHYSICS_MEAN + direction(np.radians(opening)) @ patterns

    origin = centred.eased * live([MATHS.mean(), physics.mean()])
    x, y = MATHS - origin[0], physics - origin[1]
    # Half the angle is read in the rhombus of the two unit vectors: no dot product, and no
    # loss of digits at 0° or 180°.
    u, v = x / np.linalg.norm(x), y / np.linalg.norm(y)
    angle = 2 * np.arctan2(np.linalg.norm(u - v), np.linalg.norm(u + v))
    r = np.array([correlation(np.column_stack([MATHS, grades]))[0, 1] for grades in every])
    raw = np.array([cosine(MATHS, grades) for grades in every])
    expected = opening.pick(np.column_stack([raw, r]))[centred]
    return Plate(
        controls=[opening, centred],
        panels=[cloud(physics, origin, centred), protractor(angle, np.cos(angle))],
        values={
            "pupils": n,
            "x": x,
            "y": y,
            "cosine": np.cos(angle),
            "correlation": opening.pick(r),
            "gap": Check(np.cos(angle), expected),
            "lowest_raw": raw.min(),
            "raw_is_high": raw.min() > 0.75,
            "opening_correlation": r[opening.index.now],
            "opening_raw": raw[opening.index.now],
        },
        data={"maths": MATHS, "physics": physics},
    )
