"""Every table of a study, whole, as the sheets of a workbook."""

from collections.abc import Iterator, Sequence

import numpy as np

from planches.locale import say
from planches.results import Results, Sheet

from ..maths.arrays import Matrix, Vector
from .factorial import Factorial
from .reading import reason_in_words, role_in_words
from .study import Study


def sheets(study: Factorial, found: Results) -> dict[str, Sheet]:
    parts = (_rows, _columns, _extras, _inverse, _reading)
    named = [("eigenvalues", _eigenvalues(study)), *(s for p in parts for s in p(study, found))]
    return {say(f"report.sheet.{key}"): sheet for key, sheet in named}


def _titled(**columns: Sequence[str] | Sequence[float] | Vector) -> Sheet:
    return [(say(f"report.heading.{key}"), cells) for key, cells in columns.items()]


def _by_axis(**tables: Matrix) -> Sheet:
    return [
        (say("report.heading.on_axis", what=say(f"report.heading.{key}"), number=k), column)
        for key, table in tables.items()
        for k, column in enumerate(table.T, 1)
    ]


def _eigenvalues(study: Factorial) -> Sheet:
    values, percent = study.fit.eigenvalues, study.fit.percent
    axes = range(1, len(values) + 1)
    return _titled(axis=axes, eigenvalue=values, percent=percent, cumulative=percent.cumsum())


def _rows(study: Factorial, found: Results) -> Iterator[tuple[str, Sheet]]:
    table, shown = study.table, study.shown
    sheet = _titled(name=table.rows, line=table.lines)
    sheet += [(name, table.texts[name]) for name in study.groupings]
    if table.weights is not None or found["ca"]:
        sheet += _titled(weight=shown.cloud.weights)
    if clusters := found["clusters"]:
        sheet += _titled(cluster=(clusters["labels"] + 1).tolist())
    sheet += _by_axis(coord=shown.scores, cos2=shown.ind_cos2, contrib=shown.ind_contrib)
    if (squares := found["mahalanobis_d2"]) is not None:
        sheet += _titled(mahalanobis=squares)
    yield "rows" if found["ca"] else "individuals", sheet


def _columns(study: Factorial, found: Results) -> Iterator[tuple[str, Sheet]]:
    shown, names = study.shown, found["columns"]
    axes = _by_axis(coord=shown.var_coord, cos2=shown.var_cos2, contrib=shown.var_contrib)
    if mca := found["mca"]:
        questions, levels = zip(*mca["levels"], strict=True)
        shares = 100 * len(names) * shown.cloud.metric
        yield "levels", _titled(column=questions, level=levels, share=shares) + axes
        yield "variables", _titled(name=names) + _by_axis(eta2=mca["eta2"])
    elif ca := found["ca"]:
        yield "columns", _titled(name=names, weight=shown.cloud.metric) + axes
        yield "chi2", _titled(chi2=[ca["chi2"]], freedom=[ca["df"]], p_value=[ca["p_value"]])
    elif (mean := found["mean"]) is not None and (sd := found["sd"]) is not None:
        vif = [] if found["vif"] is None else _titled(vif=found["vif"])
        yield "variables", _titled(name=names, mean=mean, sd=sd) + axes + vif


def _extras(study: Factorial, found: Results) -> Iterator[tuple[str, Sheet]]:
    if rows := found["supplementary_rows"]:
        axes = _by_axis(coord=rows["ind_coord"], cos2=rows["ind_cos2"])
        yield "extra_rows", _titled(name=rows["rows"]) + axes
    if columns := found["supplementary"]:
        axes = _by_axis(coord=columns["var_coord"], cos2=columns["var_cos2"])
        yield "extra_columns", _titled(name=columns["columns"]) + axes
    if groups := study.groupings:
        each = list(groups.values())
        sheet = _titled(
            column=[name for name, group in groups.items() for _ in group.levels],
            level=[level for group in each for level in group.levels],
            share=100 * np.concatenate([group.shares for group in each]),
        )
        centres, tests = np.vstack([g.centres for g in each]), np.vstack([g.v_test for g in each])
        yield "groups", sheet + _by_axis(coord=centres, v_test=tests)
        yield (
            "ratios",
            _titled(column=list(groups)) + _by_axis(eta2=np.array([g.eta2 for g in each])),
        )
    if clusters := study.clusters:
        own = study.grouping([str(k + 1) for k in range(clusters.count)], clusters.labels)
        sizes = np.bincount(own.codes).tolist()
        sheet = _titled(cluster=range(1, clusters.count + 1), size=sizes)
        yield "clusters", sheet + _by_axis(coord=own.centres)
        gains = clusters.tree.gains[::-1]
        yield "tree", _titled(clusters=range(2, len(gains) + 2), gain=gains)


def _inverse(study: Factorial, found: Results) -> Iterator[tuple[str, Sheet]]:
    if not isinstance(study, Study):
        return
    names, reduced = found["columns"], study.analysis.reduced
    # A wide table's correlations outnumber its cells, and say no more than its axes.
    if reduced.route == "variables":
        r = reduced.cloud.square("variables")
        yield "correlations", _titled(name=names) + list(zip(names, r, strict=True))
    if (partial := found["partial_correlation"]) is not None:
        yield "partial", _titled(name=names) + list(zip(names, partial, strict=True))
    if filled := found["imputation"]:
        rows, columns = filled["cells"].T
        places = {"name": [found["rows"][i] for i in rows], "column": [names[j] for j in columns]}
        yield "filled", _titled(**places, estimate=filled["values"])
    if ridge := found["ridge"]:
        terms = [*ridge["predictors"], say("report.heading.intercept")]
        per_unit = np.append(ridge["coef"], ridge["intercept"])
        per_sd = np.append(ridge["coef_standardized"], np.nan)
        yield "ridge", _titled(name=terms, per_unit=per_unit, per_sd=per_sd)
        yield "penalties", _titled(penalty=ridge["k_over_n"], cv_error=ridge["cv_error"])


def _reading(study: Factorial, found: Results) -> Iterator[tuple[str, Sheet]]:
    decisions = [*study.table.column_roles, *study.table.row_roles]
    sheet = _titled(
        name=[decision.name for decision in decisions],
        line=[decision.line or np.nan for decision in decisions],
        role=list(map(role_in_words, decisions)),
        reason=list(map(reason_in_words, decisions)),
    )
    yield "reading", sheet
