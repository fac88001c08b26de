"""A report's eigenvalues, beside those that chance would give."""

import numpy as np

from planches.locale import number, say
from planches.plate import Plate, Slider, Table

from ...charts.formats import measures, share_format, shares
from ...charts.scree import scree
from ..checks import check
from ..example import example
from ..ranking import MOST_LISTED
from ..sentences import in_words
from ..study import Study
from ._scree import MOST_AXES, axes_verdict, cumulative_panel


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    found, standing = study.analysis.pca, study.analysis.standing
    eigenvalues, parts = found.eigenvalues, found.percent / 100
    chance = study.analysis.chance
    axes = np.arange(1, min(len(eigenvalues), MOST_AXES) + 1)
    cumulative, tested = np.cumsum(parts), standing.eigenvalues[: len(axes)]

    kept = Slider("axes", say("report.scree.kept"), axes, start=2)
    holes = bool(study.holes.any())
    bars = scree(eigenvalues, kept=kept, chance=chance, most=MOST_AXES, with_shares=not holes)
    curve = cumulative_panel(kept, cumulative[: len(axes)])
    for panel in (bars, curve):
        panel.pick({kept: axes - 1}, axes, 0, axes, panel.y.high)
    columns = {
        say("chart.axis"): np.arange(1, len(parts) + 1),
        say("chart.eigenvalue"): eigenvalues,
        say("report.scree.share"): parts,
        say("report.scree.cumulative"): cumulative,
    }
    read = [number(value, ".3g") for value in eigenvalues[: len(axes)]]
    if holes:
        read = [
            say("report.scree.on_known", completed=a, known=number(b, ".3g"))
            for a, b in zip(read, tested, strict=True)
        ]
        bars.points(axes, tested, "ink", radius=3.5, shape="diamond")
        columns[say("report.scree.known_eigenvalue")] = standing.eigenvalues
    columns = {
        k: v[:MOST_LISTED] for k, v in (columns | {say("report.scree.chance"): chance}).items()
    }
    formats = dict.fromkeys(list(columns)[1:], ".3f")
    formats |= {
        heading: share_format(columns[heading])
        for heading in (say("report.scree.share"), say("report.scree.cumulative"))
    }
    if not found.is_scaled:
        formats |= {heading: ".4g" for heading, form in formats.items() if form == ".3f"}
    if found.variances[:MOST_LISTED].min() < 5e-4:
        formats[say("chart.eigenvalue")] = ".4g"
    shown = found.first(MOST_AXES)
    spread = found.cloud.weights @ shown.scores**2
    return Plate(
        controls=[kept],
        panels=[bars, curve],
        values={
            "first_plane": in_words(cumulative[1]),
            "inertia": say("report.scree.unit_inertia", total=number(len(study.columns)))
            if found.is_scaled
            else measures(found.inertia)[0],
            "verdict": axes_verdict(standing),
            "any": standing.retained > 0,
            "kept_share": kept.pick(shares(cumulative[: len(axes)])),
            "eigenvalue": kept.pick(read),
            "chance": kept.pick(chance[: len(axes)]),
            "gap": check(study, shown.variances / eigenvalues[0], spread / eigenvalues[0]),
            "cut": len(parts) > MOST_LISTED,
            "table": Table(columns, formats),
        },
        data={"eigenvalues": eigenvalues, "chance": chance},
    )
