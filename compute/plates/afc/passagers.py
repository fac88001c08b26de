"""The Titanic's MCA: four answers, laid end to end, lead to the person who gave them."""

import numpy as np

from planches.plate import Check, Choice, Plate, live

from ...charts.maps import axis_titles, map_panel
from ...datasets.counts import read_titanic
from ...maths.correspondence import ca, mca

NAMES = {"oui": "sauvé", "non": "disparu", "féminin": "femme", "masculin": "homme"}
OPTIONS = {"1re classe": "1ʳᵉ", "2e classe": "2ᵉ", "3e classe": "3ᵉ"}
CONTROLS = {"classe": "1re classe", "sexe": "féminin", "age": "adulte", "survie": "oui"}


def plate() -> Plate:
    data = read_titanic()
    fit, q = mca(data.answers, weights=data.counts), len(data.questions)
    f, g, roots = fit.scores[:, :2], fit.var_coord[:, :2], np.sqrt(fit.variances[:2])
    levels = [level for each in data.levels for level in each]
    names = [f"{OPTIONS[x]} classe" if x in OPTIONS else NAMES.get(x, x) for x in levels]
    controls = [
        Choice(
            name, label.capitalize(), [(NAMES | OPTIONS).get(x, x) for x in own], own.index(start)
        )
        for (name, start), label, own in zip(
            CONTROLS.items(), data.questions, data.levels, strict=True
        )
    ]
    answers = live([control.index for control in controls])
    chosen = answers + fit.cloud.starts
    lit = (np.arange(len(levels))[:, None] == chosen).any(axis=1)
    titles = axis_titles(fit.percent)

    left = map_panel(
        "Les modalités",
        "Une flèche par réponse choisie. Les modalités rares sont loin du centre.",
        titles,
        g,
        table={"Modalité": names, "Part": fit.cloud.shares, "Axe 1": g[:, 0], "Axe 2": g[:, 1]},
    )
    tips = live(g)[chosen]
    left.points(g[:, 0], g[:, 1], "variable", radius=3.5, shape="square")
    left.arrows(0, 0, tips[:, 0], tips[:, 1], "pick")
    left.labels(g[:, 0], g[:, 1], names, np.where(lit, "pick", "variable"), outward=True)
    for control, start, size in zip(controls, fit.cloud.starts, fit.cloud.sizes, strict=True):
        own = g[start : start + size]
        left.pick({control: np.arange(size)}, own[:, 0], own[:, 1], reach=14)

    right = map_panel(
        "Les personnes à bord",
        "Un disque par combinaison de réponses. Les quatre flèches, mises bout à bout, mènent "
        "au disque choisi.",
        titles,
        f,
        table={
            "Réponses": [", ".join(names[j] for j in row) for row in fit.cloud.chosen.T],
            "Effectif": data.counts,
            "Axe 1": f[:, 0],
            "Axe 2": f[:, 1],
        },
    )
    steps = tips / (q * roots)
    path = np.cumsum(steps, axis=0)
    right.points(f[:, 0], f[:, 1], "individual", radius=0.85 * np.sqrt(data.counts), opacity=0.3)
    right.points(f[:, 0], f[:, 1], "individual", radius=1.6)
    tails = path - steps
    right.arrows(tails[:, 0], tails[:, 1], path[:, 0], path[:, 1], "pick")
    right.points(path[-1, 0], path[-1, 1], "pick", radius=7, hollow=True)
    right.pick(dict(zip(controls, data.answers.T, strict=True)), f[:, 0], f[:, 1])

    indicators = np.zeros((len(f), len(levels)))
    np.put_along_axis(indicators, fit.cloud.chosen.T, 1, axis=1)
    dense = ca(indicators * data.counts[:, None])
    at = dict(zip(levels, g, strict=True))
    child = levels.index("enfant")
    return Plate(
        controls=controls,
        panels=[left, right],
        values={
            "count": (data.answers == answers).all(axis=1).astype(float) @ data.counts,
            "place": path[-1],
            "gap": Check(indicators @ g / (q * roots), dense.scores[:, :2]),
            "total": int(data.counts.sum()),
            "questions": q,
            "levels": len(levels),
            "patterns": len(f),
            "first": fit.variances[0],
            "share": fit.percent[0] / 100,
            "ceiling": 1 / fit.inertia,
            "eta2": fit.eta2[:, 0],
            "children": fit.cloud.shares[child],
            "child_is_farthest": np.linalg.norm(g, axis=1).argmax() == child,
            "survival": min(at[x][0] for x in ("féminin", "oui", "1re classe"))
            > 0
            > max(at[x][0] for x in ("masculin", "non", "équipage")),
            "families": min(at["enfant"][1], at["3e classe"][1]) > 0 > at["1re classe"][1],
        },
        data={"answers": data.answers, "counts": data.counts, "levels": levels},
    )
