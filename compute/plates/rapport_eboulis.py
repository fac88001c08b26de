"""A report's eigenvalues, beside those that chance would give."""

import numpy as np

from planches.plate import Axis, Panel, Plate, Slider, Table

from ..analysis_trust import chance_eigenvalues
from ..arrays import Vector
from ._maps import scree
from ._study import MOST_LISTED, Study, example, say, spelt

_MOST_AXES = 20


def _cumulative(kept: Slider, shares: Vector) -> Panel:
    axes = np.arange(len(shares) + 1)
    heights = np.concatenate([[0], shares])
    ticks = axes if len(axes) <= 13 else axes[::2]
    panel = Panel(
        "L’inertie cumulée",
        "La part de l’inertie que gardent les premiers axes, selon leur nombre.",
        Axis(0, len(shares) + 0.4, "axes gardés", ticks=ticks, grid=False),
        Axis(0, 1.04, "part de l’inertie", ticks=np.linspace(0, 1, 5), format=".0%"),
        table={"Axes gardés": axes[1:], "Part cumulée (%)": 100 * shares},
    )
    panel.line(axes, heights, "variable")
    panel.points(axes[1:], shares, "variable", radius=2.5)
    share = kept.pick(shares)
    panel.segments([0, kept], [share, 0], kept, share, "pick", dash=(3, 2))
    panel.points(kept, share, "pick", radius=5)
    return panel


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    found = study.analysis.pca
    eigenvalues, shares = found.eigenvalues, found.percent / 100
    chance = chance_eigenvalues(*study.analysis.missing.shape)
    above = int(np.cumprod(eigenvalues > chance).sum())
    axes = np.arange(1, min(len(eigenvalues), _MOST_AXES) + 1)
    cumulative = np.cumsum(shares)

    kept = Slider("axes", "Axes gardés", axes, start=2)
    bars = scree(eigenvalues, kept=kept, chance=chance, most=_MOST_AXES)
    curve = _cumulative(kept, cumulative[: len(axes)])
    for panel in (bars, curve):
        panel.pick({kept: axes - 1}, axes, 0, axes, panel.y.high)
    columns = {
        "Axe": np.arange(1, len(shares) + 1),
        "Valeur propre": eigenvalues,
        "Part": shares,
        "Part cumulée": cumulative,
    }
    formats = {"Valeur propre": ".3f", "Part": ".1%", "Part cumulée": ".1%"}
    return Plate(
        controls=[kept],
        panels=[bars, curve],
        values={
            "first_plane": cumulative[1],
            "verdict": say(("no_axis", "one_axis", "some_axes")[min(above, 2)], spelt(above)),
            "kept_share": kept.pick(cumulative[: len(axes)]),
            "eigenvalue": kept.pick(eigenvalues[: len(axes)]),
            "chance": kept.pick(chance[: len(axes)]),
            "cut": len(shares) > MOST_LISTED,
            "table": Table({k: v[:MOST_LISTED] for k, v in columns.items()}, formats),
        },
        data={"eigenvalues": eigenvalues, "chance": chance},
    )
