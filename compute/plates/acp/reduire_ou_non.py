"""The decathlon's PCA with and without scaling, as its units change."""

from collections.abc import Callable

import numpy as np

from planches.plate import Axis, Check, Choice, Plate, Toggle, Value, live, text

from ...charts.maps import axis_titles, correlation_circle
from ...charts.named_bars import named_bars
from ...datasets.decathlon import events, read_decathlon
from ...maths.arrays import Matrix
from ...maths.pca import PCA, pca

UNITS = [
    "secondes et mètres",
    "1\u202f500\u00a0m en minutes",
    "1\u202f500\u00a0m en min, hauteur en cm",
]


def plate() -> Plate:
    table = read_decathlon()
    names, p = table.columns, len(table.columns)
    mile, javelin, jump = events(table, "1500m", "Javeline", "High.jump")
    factors = np.ones((len(UNITS), p))
    factors[1:, mile], factors[2, jump] = 1 / 60, 100
    fits = [[pca(table.values * row, scale=scale) for row in factors] for scale in (False, True)]
    units = Choice("unites", "Unités", UNITS)
    scaled = Toggle("reduire", "Réduire les variables")

    def each(result: Callable[[PCA], Value]) -> Value:
        return live([[result(fit) for fit in row] for row in fits])[scaled, units]

    def correlations(fit: PCA) -> Matrix:
        return np.asarray(fit.var_coord[:, :2] / fit.scaled.values.std(axis=0)[:, None])

    parts, tips = each(lambda fit: fit.var_contrib[:, 0] / 100), each(correlations)
    percent = each(lambda fit: fit.percent[:2])
    leader = np.argmax(parts)
    bars = named_bars(
        "Qui fabrique le premier axe ?",
        "La contribution de chaque épreuve au premier axe. Sans réduction, une seule l’accapare.",
        names,
        parts,
        Axis(0, 1, "contribution à l’axe 1", ticks=[0, 0.5, 1], format=".0%"),
        "variable",
        format=".0%",
        headings=("Épreuve", "Contribution"),
    )
    # Once scaled, nothing moves with the units: the title shows that the choice was heard.
    same = text("Inchangé\u00a0: {}", units.shown)
    title = np.where((scaled == 1) & (units > 0), same, "Le cercle des corrélations")
    circle = correlation_circle(tips, names, axis_titles(percent), title=title)

    measured = each(lambda fit: np.corrcoef(table.values, fit.scores[:, :2], rowvar=False)[:p, p:])
    raw, normed = fits
    largest = [fit.var_contrib[:, 0].max() / 100 for fit in raw]
    leaders = [fit.var_contrib[:, 0].argmax() for fit in raw]
    return Plate(
        controls=[units, scaled],
        panels=[bars, circle],
        values={
            "leader": text("{} ({:.0%})", live(names)[leader], parts.max()),
            "share": percent[0] / 100,
            "gap": Check(tips, measured),
            "deviations": table.values.std(axis=0)[[mile, jump]],
            "raw_share": raw[0].percent[0] / 100,
            "raw_part": largest[0],
            "normed_share": normed[0].percent[0] / 100,
            "units_gap": Check([fit.scores for fit in normed[1:]], normed[0].scores),
            "units_decide": leaders == [mile, javelin, jump] and min(largest) > 0.9,
        },
        data={"table": table.values, "events": names, "factors": factors},
    )
