"""Each axis of a report, described by its variables and its individuals."""

import numpy as np

from planches.french import number
from planches.plate import Axis, Choice, Plate, Value, text

from ...charts.formats import coefficient, shares
from ...charts.named_bars import named_bars, signed
from ...maths.arrays import Indices, Mask, Vector
from ..analysis import SHOWN_AXES
from ..study import Study, example, in_words, largest, listed, say

_BARS = 12
_NAMED = 4


def _strong(correlations: Vector, sign: int) -> Mask:
    return np.asarray(sign * correlations >= min(0.5, 0.75 * np.abs(correlations).max()))


def _side(study: Study, correlations: Vector, sign: int) -> str:
    """The variables that an axis follows closely in one direction, with their correlations."""
    order = largest(sign * correlations, int(_strong(correlations, sign).sum()))
    words = (say("because", study.columns[j], coefficient(correlations[j])) for j in order)
    return listed(words, _NAMED)


def _variables(study: Study, k: int) -> str:
    correlations = study.first["var_coord"][:, k]
    plus, minus = _side(study, correlations, 1), _side(study, correlations, -1)
    if plus and minus:
        return say("opposes", plus, minus)
    if k == 0 and correlations.min() > 1e-9:
        return say("size_even" if _strong(correlations, 1).all() else "size", plus)
    return say("rises", plus) if plus else say("falls", minus)


def _individuals(study: Study, k: int) -> str:
    scores, parts = study.first["ind_coord"][:, k], study.first["ind_contrib"][:, k] / 100
    count = 1 if len(scores) < 10 else 2
    ends = (largest(sign * scores, count) for sign in (1, -1))
    told = [say("ends", *(listed(study.rows[e[scores[e] / scores[e[0]] > 1e-9]]) for e in ends))]
    if parts.max() > max(0.3, 6 / len(scores)):
        told.append(say("dominated", study.rows[parts.argmax()], in_words(parts.max(), 0)))
    if study.first["eigenvalues"][k] < 1 - 1e-9:
        told.append(say("weak"))
    return " ".join(told)


def _doubt(study: Study) -> str:
    """Which of the axes described may be chance's."""
    retained = study.analysis.standing.retained
    if retained >= study.axes:
        return ""
    key = "doubt_last" if retained + 1 == study.axes else "doubt_from" if retained else "doubt_all"
    return say(key, number(retained + 1))


def _leading(study: Study, side: str) -> Indices:
    """For each axis, those of `side` that contribute most, from the positive end to the other."""
    ranked = []
    for coordinates in study.first[f"{side}_coord"].T[: study.axes]:
        kept = largest(np.abs(coordinates), _BARS)
        ranked.append(kept[largest(coordinates[kept], _BARS)])
    return np.array(ranked)


def plate(study: Study | None = None) -> Plate:
    study = study or example()
    first, axes = study.first, np.arange(study.axes)
    axis = Choice("axe", "Axe", [str(k + 1) for k in axes])
    variables, individuals = _leading(study, "var"), _leading(study, "ind")

    def of(key: str, positions: Indices) -> Value:
        return first[key][positions, axes[:, None]]

    correlations, scores = axis.pick(of("var_coord", variables)), of("ind_coord", individuals)
    parts = shares(first["percent"][: study.axes] / 100)
    reach = 1.05 * np.abs(scores).max()
    estimated = axis.pick(study.circled[individuals])
    panels = [
        named_bars(
            text("Les variables de l’axe {:d}", axis + 1),
            "Une barre par variable : sa corrélation avec l’axe choisi.",
            axis.pick(study.columns[variables]),
            correlations,
            Axis(-1, 1, "corrélation avec l’axe", ticks=[-1, -0.5, 0, 0.5, 1]),
            signed(correlations),
            format=".2f",
            headings=("Variable", "Corrélation"),
        ),
        named_bars(
            text("Les individus de l’axe {:d}", axis + 1),
            "Une barre pour chacun des individus qui contribuent le plus : sa coordonnée.",
            axis.pick(study.rows[individuals]),
            axis.pick(scores),
            Axis(-reach, reach, "coordonnée sur l’axe"),
            np.where(estimated, "grey", "individual"),
            format=".2f",
            headings=("Individu", "Coordonnée"),
        ),
    ]
    return Plate(
        controls=[axis],
        panels=panels,
        values={
            "shares": parts,
            "doubt": _doubt(study),
            "variables": [_variables(study, k) for k in range(study.axes)],
            "individuals": [_individuals(study, k) for k in range(study.axes)],
            **{f"has_{k + 1}": k < study.axes for k in range(SHOWN_AXES)},
            "share": axis.pick(parts),
            "variables_share": axis.pick(shares(of("var_contrib", variables).sum(axis=1) / 100)),
            "individuals_share": axis.pick(
                shares(of("ind_contrib", individuals).sum(axis=1) / 100)
            ),
        },
        data={"columns": study.columns[variables], "correlations": of("var_coord", variables)},
    )
