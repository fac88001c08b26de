"""A report's filled cells, and a trial of the filling on cells whose value is known."""

import numpy as np

from planches.locale import number, say
from planches.plate import Axis, Panel, Plate, Table

from ...charts.formats import cleaned
from ...charts.heatmap import heatmap
from ...maths.significance.filling_trial import Trial, hide_and_fill
from ..example import example
from ..ranking import MOST_LISTED, foremost
from ..sentences import counted, in_words
from ..study import FEW_HOLES, Study

_ROWS, _COLUMNS, _POINTS = 12, 6, 250
_MANY = 0.2  # of the cells


def _holes(study: Study) -> Panel:
    """The rows and columns that have most holes."""
    analysis = study.analysis
    rows = foremost(study.holes, min(_ROWS, max(8, int(np.count_nonzero(study.holes)))))
    columns = foremost(analysis.missing[rows].sum(axis=0), _COLUMNS)
    cells = np.ix_(rows, columns)
    values = analysis.imputation.completed[cells]
    whole = values.shape == analysis.missing.shape
    grid = heatmap(
        say("report.filling.whole_title") if whole else say("report.filling.cut_title"),
        say("report.filling.description"),
        values,
        study.rows[rows].tolist(),
        study.columns[columns].tolist(),
        levels=analysis.reduced.scaled.values[cells] / 2.5,
        words=[[number(x, "" if abs(x) < 1e6 else ".2g") for x in row] for row in values],
    )
    i, j = np.nonzero(analysis.missing[cells])
    grid.frame(i, j, "ink", outline=1.6)
    return grid.panel


def _trial(trial: Trial) -> Panel:
    truth, filled = trial.truth[:_POINTS], trial.filled[:_POINTS]
    reach = 1.1 * max(np.abs(truth).max(), np.abs(filled).max(), 1)
    panel = Panel(
        say("report.filling.trial")
        if len(truth) == len(trial.truth)
        else say("report.filling.trial_cut", count=number(len(truth))),
        say("report.filling.trial_description"),
        Axis(-reach, reach, say("report.filling.truth_axis")),
        Axis(-reach, reach, say("report.filling.estimate_axis")),
        equal=True,
        table={say("report.filling.truth"): truth, say("report.filling.estimate"): filled},
    )
    panel.segments(-reach, -reach, reach, reach, "muted", dash=(4, 3))
    panel.points(truth, filled, "individual", radius=2.6, opacity=0.6)
    return panel


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    analysis, filling = study.analysis, study.analysis.imputation
    if not len(filling.cells):
        return Plate(values={"any": False})
    holed = analysis.known
    trial = hide_and_fill(holed, analysis.filling_axes, study.request.scale)
    rows, columns = filling.cells.T
    low, high = np.nanmin(holed, axis=0)[columns], np.nanmax(holed, axis=0)[columns]
    outside = (filling.values < low) | (filling.values > high)
    units = study.measured.deviation[columns[:MOST_LISTED]]
    table = {
        say("chart.individual"): study.rows[rows[:MOST_LISTED]],
        say("chart.variable"): study.columns[columns[:MOST_LISTED]],
        say("report.filling.estimate"): cleaned(filling.values[:MOST_LISTED], units),
        say("report.filling.error"): trial.error * units,
    }
    if outside[:MOST_LISTED].any():
        table[say("report.filling.remark")] = np.where(
            outside[:MOST_LISTED], say("report.filling.outside"), ""
        )
    return Plate(
        panels=[_holes(study), _trial(trial)],
        values={
            "any": True,
            "count": len(rows),
            "briefly": counted("report.filling.briefly", len(rows)),
            "share": in_words(analysis.missing.mean()),
            "rows": np.count_nonzero(study.holes),
            "many": analysis.missing.mean() > _MANY,
            "abound": study.holes_abound,
            "few": FEW_HOLES,
            "axes": analysis.filling_axes and counted("report.filling.axes", analysis.filling_axes),
            "converged": filling.converged,
            "iterations": filling.iterations,
            "tried": len(trial.truth),
            "error": trial.error,
            "mean_error": trial.mean_error,
            "verdict": say(f"report.quality.{trial.quality(analysis.standing.retained)}"),
            "outside": np.count_nonzero(outside),
            "cut": len(rows) > MOST_LISTED,
            "table": Table(
                table, {say("report.filling.estimate"): ".4g", say("report.filling.error"): ".2g"}
            ),
        },
        data={
            "cells": filling.cells[:MOST_LISTED],
            "values": table[say("report.filling.estimate")],
        },
    )
