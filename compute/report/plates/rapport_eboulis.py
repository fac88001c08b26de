"""A report's eigenvalues, beside those that chance would give."""

import numpy as np

from planches.french import number
from planches.plate import Axis, Panel, Plate, Slider, Table

from ...charts.formats import share_format, shares
from ...charts.scree import scree
from ...maths.arrays import Vector, squared_norms
from ...maths.significance.chance_axes import Standing, chance_eigenvalues
from ..study import MOST_LISTED, Study, counted, example, in_words, say

_MOST_AXES = 20


def _cumulative(kept: Slider, parts: Vector) -> Panel:
    axes = np.arange(len(parts) + 1)
    heights = np.concatenate([[0], parts])
    ticks = axes if len(axes) <= 13 else axes[::2]
    panel = Panel(
        "L’inertie cumulée",
        "La part de l’inertie que gardent les premiers axes, selon leur nombre.",
        Axis(0, len(parts) + 0.4, "axes gardés", ticks=ticks, grid=False),
        Axis(0, 1.04, "part de l’inertie", ticks=np.linspace(0, 1, 5), format=".0%"),
        table={"Axes gardés": axes[1:], "Part cumulée (%)": 100 * parts},
    )
    panel.line(axes, heights, "variable")
    panel.points(axes[1:], parts, "variable", radius=2.5)
    part = kept.pick(parts)
    panel.segments([0, kept], [part, 0], kept, part, "pick", dash=(3, 2))
    panel.points(kept, part, "pick", radius=5)
    return panel


def _verdict(standing: Standing) -> str:
    told = [counted("axes", standing.retained)]
    if standing.close is not None:
        key = "close_pass" if standing.close < standing.retained else "close_miss"
        told.append(say(key, number(standing.close + 1), number(standing.close_p_value, ".0%")))
    return " ".join(told)


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    found, standing = study.analysis.pca, study.analysis.standing
    eigenvalues, parts = found.eigenvalues, found.percent / 100
    chance = chance_eigenvalues(study.analysis.known)
    axes = np.arange(1, min(len(eigenvalues), _MOST_AXES) + 1)
    cumulative, tested = np.cumsum(parts), standing.eigenvalues[: len(axes)]

    kept = Slider("axes", "Axes gardés", axes, start=2)
    holes = bool(study.holes.any())
    bars = scree(eigenvalues, kept=kept, chance=chance, most=_MOST_AXES, with_shares=not holes)
    curve = _cumulative(kept, cumulative[: len(axes)])
    for panel in (bars, curve):
        panel.pick({kept: axes - 1}, axes, 0, axes, panel.y.high)
    columns = {
        "Axe": np.arange(1, len(parts) + 1),
        "Valeur propre": eigenvalues,
        "Part": parts,
        "Part cumulée": cumulative,
    }
    read = [number(value, ".3g") for value in eigenvalues[: len(axes)]]
    if holes:
        read = [say("on_known", a, number(b, ".3g")) for a, b in zip(read, tested, strict=True)]
        bars.points(axes, tested, "ink", radius=3.5, shape="diamond")
        columns[say("known_eigenvalue")] = standing.eigenvalues
    columns = {k: v[:MOST_LISTED] for k, v in (columns | {say("chance"): chance}).items()}
    formats = dict.fromkeys(list(columns)[1:], ".3f")
    formats |= {heading: share_format(columns[heading]) for heading in ("Part", "Part cumulée")}
    if found.variances[:MOST_LISTED].min() < 5e-4:
        formats["Valeur propre"] = ".4g"
    shown = found.first(_MOST_AXES)
    spread = squared_norms(shown.scores.T) / len(shown.scores)
    return Plate(
        controls=[kept],
        panels=[bars, curve],
        values={
            "first_plane": in_words(cumulative[1]),
            "verdict": _verdict(standing),
            "any": standing.retained > 0,
            "kept_share": kept.pick(shares(cumulative[: len(axes)])),
            "eigenvalue": kept.pick(read),
            "chance": kept.pick(chance[: len(axes)]),
            "gap": study.check(shown.variances / eigenvalues[0], spread / eigenvalues[0]),
            "cut": len(parts) > MOST_LISTED,
            "table": Table(columns, formats),
        },
        data={"eigenvalues": eigenvalues, "chance": chance},
    )
