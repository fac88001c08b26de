"""The reader scores the eye colours; averaging back and forth finds the first axis."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Point, Value, live, text

from ...charts.plane import name_tips
from ...datasets.counts import HairAndEyes, read_hair_and_eyes
from ...maths.arrays import Vector
from ...maths.correspondence import ca

START, REACH, TRIPS = (-0.5, -1.5, 1.5, 0.5), 2, 4
EYE_RAILS, HAIR_RAILS = np.arange(4) + 0.5, np.arange(4) + 5.7
SAME = 1e-9  # a variance under this is four equal scores


def variance(scores: Value, weights: Vector) -> Value:
    return live((scores - scores @ weights) ** 2 @ weights)


def rails(data: HairAndEyes, points: list[Point], eyes: Value, hair: Value, kept: Value) -> Panel:
    panel = Panel(
        text("Les moyennes gardent {:.1%} de la variance", kept),
        "Chaque couleur de cheveux se place à la moyenne des notes données aux yeux, pondérée "
        "par son profil.",
        Axis(-REACH - 0.15, REACH + 0.15, "note", grid=False),
        Axis(9.2, 0, ticks=[]),
        height=300,
        left=62,
        table={"Couleur": data.eyes + data.hair, "Note": np.concatenate([eyes, hair])},
    )
    profiles = data.counts / data.counts.sum(axis=1, keepdims=True)
    panel.hline(np.r_[EYE_RAILS, HAIR_RAILS], "faint", width=1.5)
    panel.segments(
        eyes, EYE_RAILS, hair[:, None], HAIR_RAILS[:, None], "grey", width=7 * profiles, opacity=0.5
    )
    panel.text(panel.x.low, EYE_RAILS, data.eyes, "variable", align="right", dx=-6)
    panel.text(panel.x.low, HAIR_RAILS, data.hair, "individual", align="right", dx=-6)
    panel.points(hair, HAIR_RAILS, "individual", radius=5)
    panel.points(eyes, EYE_RAILS, "variable", radius=7, shape="square")
    for point in points:
        panel.drag(point)
    return panel


def trips(data: HairAndEyes, paths: Value) -> Panel:
    steps = np.arange(TRIPS + 1)
    panel = Panel(
        "Et si l’on recommence ?",
        "De moyenne en moyenne, les notes des yeux oublient celles du départ et se fixent.",
        Axis(-0.15, TRIPS + 1.4, "allers-retours", ticks=steps, grid=False),
        Axis(-3.1, 3.1, "note centrée et réduite", grid=False),
        height=300,
        table={"Allers-retours": steps, **dict(zip(data.eyes, paths, strict=True))},
    )
    panel.segments(0, 0, TRIPS, 0, "faint")
    panel.line(steps, paths, "variable", width=1.4)
    panel.points(steps, paths, "variable", radius=np.where(steps, 2.5, 4.5), shape="square")
    alike = np.where(np.isnan(paths[0, 0]), "quatre notes égales\u00a0: rien à réduire", "")
    panel.text(TRIPS / 2 + 0.5, 0, alike, "muted", dy=-12)
    ends = live([np.full(len(paths), TRIPS), paths[:, -1]])
    name_tips(panel, ends, data.eyes, "variable", toward=np.zeros(len(paths)))
    return panel


def plate() -> Plate:
    data = read_hair_and_eyes()
    fit = ca(data.counts)
    r, c = fit.cloud.weights, fit.cloud.metric
    down = data.counts / data.counts.sum(axis=1, keepdims=True)
    up = (data.counts / data.counts.sum(axis=0)).T
    points = [
        Point(name, f"Yeux {name}", (at, rail), x=(-REACH, REACH), y=(rail, rail), step=0.05)
        for name, at, rail in zip(data.eyes, START, EYE_RAILS, strict=True)
    ]
    eyes = live([point[0] for point in points])
    hair, spread = down @ eyes, variance(eyes, c)
    kept = variance(hair, r) / np.maximum(spread, SAME)

    scores, paths = np.where(spread > SAME, eyes, np.nan), []
    for _ in range(TRIPS + 1):
        scores = (scores - scores @ c) / np.sqrt(variance(scores, c))
        paths.append(scores)
        scores = up @ down @ scores
    parts = (eyes @ fit.factors) ** 2 / np.maximum(spread, SAME)
    opening = live(paths).now[-1]
    return Plate(
        controls=points,
        panels=[rails(data, points, eyes, hair, kept), trips(data, live(paths).T)],
        values={
            "kept": kept,
            "best": fit.variances[0],
            "gap": Check(kept, parts @ fit.variances),
            "never_better": kept <= fit.variances[0] + 1e-12,
            "settles": np.allclose(np.abs(opening), np.abs(fit.axes[:, 0]), atol=0.01),
        },
        data={"counts": data.counts},
    )
