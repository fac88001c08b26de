"""The table of grades, its transpose, and the two clouds that they hold."""

import math

import numpy as np

from planches.plate import (
    Axis,
    Check,
    Choice,
    Entries,
    Panel,
    Plate,
    TextOptions,
    Toggle,
    fixed,
    live,
    text,
    text_width,
)
from planches.plate.frame import WIDTH

from ...charts.heatmap import LINE, shading
from ...charts.maps import axis_titles, correlation_circle, individuals_map
from ...charts.names import distinct, shortened
from ...maths.inverse import gauss_jordan
from ...maths.scaling import correlation
from ._classroom import FULL_COLOUR, Classroom, read_classroom

_NEARLY_SINGULAR = 1e-4  # smallest eigenvalue over largest


def turning_table(grades: Classroom, turned: Toggle, pupil: Choice, subject: Choice) -> Panel:
    """The table on a unit square. It turns over about its diagonal, like a card."""
    n, p = grades.table.shape
    pupils, subjects = shortened(grades.pupils, 76), shortened(grades.subjects, 76)
    margin = math.ceil(1.08 * max(map(text_width, pupils + subjects))) + 6  # room for bold
    width = WIDTH - margin - 5
    height = max(width, (LINE + 1) * n)
    panel = Panel(
        np.where(
            turned, "Sa transposée : une ligne par matière", "Le tableau : une ligne par élève"
        ),
        "Les notes, en bleu au-dessus de la moyenne de la matière et en rouge au-dessous. "
        "La transposition change chaque ligne en colonne.",
        Axis(0, 1, ticks=[]),
        Axis(1, 0, ticks=[]),
        height=margin + height + 3,
        left=margin,
        top=margin,
        right=5,
        bottom=3,
        table=grades.columns(grades.source.values),
    )
    headings = distinct(["Matière", *grades.pupils])
    rows = [grades.subjects, *grades.source.values]
    panel.table_when(turned, dict(zip(headings, rows, strict=True)))
    t = turned.eased
    facing = np.abs(1 - 2 * t)  # 0 when the table is seen edge on
    u, v = (np.arange(p) + 0.5) / p, (np.arange(n)[:, None] + 0.5) / n
    x, y = (1 - t) * u + t * v, (1 - t) * v + t * u
    dx, dy = ((0.2 + 0.8 * facing) * ((1 - s) / p + s / n) / 2 for s in (t, 1 - t))
    dx, dy = np.maximum(dx - 0.5 / width, 0), np.maximum(dy - 0.5 / height, 0)
    colour, opacity = shading(grades.fit.scaled.values / FULL_COLOUR)
    panel.rects(x - dx, y - dy, x + dx, y + dy, colour, opacity=fixed(0.04 + opacity).round(2))
    panel.segments(0, 0, 1, 1, "muted", dash=(4, 3), opacity=np.minimum(4 * (1 - facing), 1))
    longest = max(map(text_width, grades.words.ravel()))
    fits = live([longest <= width / count + 1 for count in (p, n)])[np.where(t > 0.5, 1, 0)]
    panel.text(x, y, grades.words, opacity=fits * facing**2)

    lit = np.arange(n)[:, None] == pupil
    names = t * v - (1 - t) * 5 / width, (1 - t) * v - t * 5 / height
    shown = facing * (1 if width / n >= LINE else np.where(lit, 1, 1 - t))
    style: TextOptions = {"align": "right", "angle": 90 * t, "opacity": shown, "bold": lit}
    panel.text(*names, np.array(pupils)[:, None], np.where(lit, "pick", "individual"), **style)

    lit = np.arange(p) == subject
    style = {"align": "right", "angle": 90 * (1 - t)}
    above, beside = -5 / height, -5 / width
    if max(map(text_width, subjects)) <= width / p:
        style, above, beside = {}, -10 / height, -margin / 2 / width
    heads = (1 - t) * u + t * beside, (1 - t) * above + t * u
    panel.text(
        *heads,
        subjects,
        np.where(lit, "pick", "variable"),
        **style | {"bold": lit, "opacity": facing},
    )

    # The picked row, then the picked column; they fade while the cells are on their way.
    start = live([[0 * pupil, subject / p], [pupil / n, 0 * pupil]])
    end = start + np.array([[1, 1 / p], [1 / n, 1]])
    frames = start[turned.index], start[1 - turned], end[turned.index], end[1 - turned]
    panel.rects(*frames, "pick", outline=2, opacity=np.clip(1 - 8 * np.abs(t - turned), 0, 1))
    i, j = np.indices((n, p))
    reach = math.hypot(width, height) / min(n, p) / 2
    panel.pick({pupil: i, subject: j}, x, y, reach=reach, hover=True)
    # A heading counts as one more cell, so that the first real one keeps all its area.
    for control, index, a, b in ((pupil, i[:, :1], -0.5 / p, v), (subject, j[0], u, -0.5 / n)):
        at = (1 - t) * a + t * b, (1 - t) * b + t * a
        panel.pick({control: index}, *at, reach=margin, hover=True)
    return panel


def inverse_gap(grades: Classroom) -> Check:
    """R⁻¹ by elimination against its sum over the axes, relative to its largest entry."""
    spectral = (grades.fit.axes / grades.fit.variances) @ grades.fit.axes.T
    size = np.abs(spectral).max()
    return Check(gauss_jordan(correlation(grades.table)).inverse / size, spectral / size)


def plate() -> Plate:
    grades = read_classroom()
    fit, (n, p) = grades.fit, grades.table.shape
    turned = Toggle("transposer", "Transposer")
    pupil, subject = grades.choices()
    points, tips, titles = fit.scores[:, :2], fit.var_coord[:, :2], axis_titles(fit.percent)

    cloud = individuals_map(
        points,
        grades.pupils,
        titles,
        title="Les élèves : des points",
        description="Un point par élève : deux points proches ont des notes voisines.",
        picked=pupil,
        shape=(1, 1),
    )
    cloud.pick({pupil: np.arange(n)}, points[:, 0], points[:, 1], hover=True)
    circle = correlation_circle(
        tips, grades.subjects, titles, title="Les matières : des flèches", picked=subject
    )
    circle.pick({subject: np.arange(p)}, 0, 0, tips[:, 0], tips[:, 1], reach=32, hover=True)

    measured = np.corrcoef(grades.table, points, rowvar=False)[:p, p:]
    invertible = fit.rank == p and fit.variances[-1] > _NEARLY_SINGULAR * fit.variances[0]
    gaps = int(np.isnan(grades.source.values).sum())
    aside = [column.name for column in grades.source.columns_aside]
    weights = 1 / fit.variances
    values: dict[str, Entries | Check] = {
        "n": n,
        "p": p,
        "fictitious": "fictif" in (grades.source.labels or ""),
        "has_gaps": gaps > 0,
        "gaps": gaps,
        "has_aside": bool(aside),
        "aside": ", ".join(aside),
        "pupil": pupil.shown,
        "subject": subject.shown,
        "size": text("{:d} lignes × {:d} colonnes", turned.pick([n, p]), turned.pick([p, n])),
        "row": live(grades.words)[pupil],
        "point": pupil.pick(points),
        "arrow": subject.pick(tips),
        "share": fit.percent[:2].sum() / 100,
        "eigenvalues": fit.variances,
        "gap": Check(tips, measured),
        "invertible": invertible,
        "weight_ratio": weights[-1] / weights[0],
    }
    return Plate(
        controls=[turned, pupil, subject],
        panels=[turning_table(grades, turned, pupil, subject), cloud, circle],
        values=values | ({"inverse_gap": inverse_gap(grades)} if invertible else {}),
        data={"table": grades.table, "pupils": grades.pupils, "subjects": grades.subjects},
    )
