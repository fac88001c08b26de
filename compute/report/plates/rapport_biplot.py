"""A report's biplot, beside the true profile of the individual picked."""

import numpy as np

from planches.locale import number, say
from planches.plate import Axis, Choice, Plate, Value, live

from ...charts.formats import cleaned, measures
from ...charts.limits import ARROWS_IN_A_CROWD, EXTREMES, MOST_POINTS
from ...charts.maps import biplot
from ...charts.named_bars import named_bars, signed
from ...maths.scaling import are_equal
from ..example import example
from ..maps import individual_choice, offer, plane
from ..ranking import MOST_BARS, foremost
from ..study import Study


def _trait(study: Study, individual: Choice) -> dict[str, Value]:
    """The known cell of each row that is farthest from its column's mean, among all columns."""
    analysis = study.analysis
    weights = analysis.pca.cloud.weights
    scaled = study.measured if are_equal(weights) else analysis.reduced.scaled
    sizes = np.where(analysis.missing[study.drawn], 0, np.abs(scaled.values[study.drawn]))
    farthest, some = sizes.argmax(axis=1), sizes.max(axis=1) > 1e-9
    words = {
        "variable": study.columns[farthest],
        "value": measures(analysis.known[study.drawn, farthest]),
        "mean": measures(cleaned(scaled.mean, scaled.deviation)[farthest]),
    }
    return {
        key: individual.pick(np.where(some, column, number(np.nan)))
        for key, column in words.items()
    }


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    first, analysis = study.first, study.analysis
    controls, axes, titles = plane(study)
    individual = individual_choice(study)
    points, arrows = live(study.points)[:, axes], live(first.axes)[:, axes]
    circled = study.circled if study.circled.any() else None
    both = biplot(points, arrows, study.rows, study.columns, titles, hollow=circled)
    at = offer(both, study, individual, axes)

    shown = foremost(first.var.cos2[:, :2].sum(axis=1), MOST_BARS)
    cells = np.ix_(study.drawn, shown)
    z, scores = analysis.reduced.scaled.values[cells].round(3), study.points[study.drawn]
    # A profile is in standard deviations, even if the columns kept their units.
    units = 1 if analysis.pca.is_scaled else analysis.reduced.scaled.deviation[shown, None]
    reading = first.axes[shown] / units
    planes = (scores[:, pair] @ reading[:, pair].T for pair in study.planes)
    reach = 1.08 * max(np.abs(z).max(), *(np.abs(guess).max() for guess in planes))
    actual, read = individual.pick(z), live(reading)[:, axes] @ at
    colours = signed(actual)
    if study.holes.any():
        colours = np.where(individual.pick(analysis.missing[cells]), "grey", colours)
    profile = named_bars(
        say("report.profile.title"),
        say("report.profile.description"),
        study.columns[shown],
        actual,
        Axis(-reach, reach, say("report.profile.gap_axis")),
        colours,
        headings=(say("chart.variable"), say("report.profile.gap")),
    )
    profile.points(read, np.arange(len(shown)), "ink", radius=4.5, shape="diamond")
    return Plate(
        controls=[*controls, individual],
        panels=[both, profile],
        values={
            **_trait(study, individual),
            "miss": np.abs(actual - read).mean(),
            "cut": len(shown) < len(study.columns),
            "bars": MOST_BARS,
            "dense": len(study.rows) > MOST_POINTS,
            "extremes": EXTREMES,
            "arrows": ARROWS_IN_A_CROWD,
        },
        data={"columns": study.columns[shown], "axes": first.axes[shown]},
    )
