"""How many axes to keep on the decathlon, by three rules that disagree."""

import numpy as np

from planches.plate import Check, Plate, Slider, live

from ...charts.heatmap import heatmap
from ...charts.scree import scree
from ...charts.sliders import scrub
from ...datasets.decathlon import read_decathlon
from ...maths.pca import pca
from ...maths.scaling import correlation
from ...maths.significance.chance import RISK
from ...maths.significance.chance_axes import chance_eigenvalues, standing_axes

MARKED = 0.15  # a correlation this large has its sign written
WANTED = 0.8  # of the inertia


def plate() -> Plate:
    table = read_decathlon()
    fit, (n, p) = pca(table.values), table.values.shape
    chance, standing = chance_eigenvalues(table.values), standing_axes(table.values)
    counts = np.arange(p + 1)
    k = Slider("axes", "Axes gardés", counts, start=2)

    bars = scree(fit.eigenvalues, kept=k, chance=chance, with_shares=False, height=316)
    bars.hline(1, "ink", width=0.8)
    bars.text(7, 1, "λ = 1", dy=-8)
    scrub(bars, k)

    r = correlation(table.values)
    left = r - (live(fit.var_coord) * (counts[1:] <= k)) @ fit.var_coord.T
    rest = heatmap(
        "Les corrélations qui restent à expliquer",
        "La matrice des corrélations, moins la part des axes gardés : elle pâlit à chaque axe.",
        left,
        table.columns,
        table.columns,
        levels=left / 0.6,
        words=np.where(np.abs(left) < MARKED, "", np.where(left > 0, "+", "−")),
        row_height=25,
    )

    middle = (p - 1) / 2
    ending = ["Avec tous les axes,", "il ne reste rien à expliquer."]
    rest.panel.text(
        np.where(k == p, middle, np.nan),
        middle + np.array([-0.4, 0.4]),
        ending,
        bold=True,
        halo=True,
    )

    z = fit.scaled.values
    errors = np.array([((z - fit.approximate(count)) ** 2).sum() / n for count in counts])
    dropped = np.array([fit.eigenvalues[count:].sum() for count in counts])
    shares = 1 - dropped / p
    rules = {
        "by_share": int(np.argmax(shares >= WANTED)),
        "by_kaiser": int((fit.eigenvalues > 1).sum()),
        "by_chance": standing.retained,
    }
    return Plate(
        controls=[k],
        panels=[bars, rest.panel],
        values={
            "p": p,
            "risk": RISK,
            "wanted": WANTED,
            "share": k.pick(shares),
            "dropped": k.pick(dropped),
            "error": k.pick(errors),
            "gap": Check(k.pick(dropped), k.pick(errors)),
            "eigenvalues": fit.eigenvalues,
            "chance": chance,
            "rules_disagree": len(set(rules.values())) == len(rules),
            "chance_is_uneven": chance[0] > 1.5,
            "second_is_close": standing.close == standing.retained == 1
            and fit.eigenvalues[1] < chance[1],
            "second_reached": standing.close_p_value,
            "strongest_left": np.abs(left * (1 - np.eye(p))).max(),
            **rules,
        },
        data={"table": table.values, "eigenvalues": fit.eigenvalues, "chance": chance},
    )
