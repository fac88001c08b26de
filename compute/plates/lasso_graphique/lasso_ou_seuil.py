"""True and false links of the graphical lasso, beside those of thresholded correlations."""

from dataclasses import dataclass

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Slider, TextOptions, Value, text

from ...charts.legend import TOP, Entry, legend
from ...charts.network import links
from ...maths.arrays import Indices, Mask, Matrix
from ...maths.graphs import components
from ...maths.scaling import correlation
from ._genes import (
    FEW,
    LINKS,
    MANY,
    PENALTIES,
    fit_path,
    follow,
    penalty_axis,
    penalty_slider,
    simulate,
    true_links,
)

START, MOST_FALSE = 0.3, 60


@dataclass(frozen=True)
class Outcome:
    """One method on one sample, with an entry for each penalty."""

    found: Indices
    false: Indices
    groups: Indices  # penalties × genes

    @property
    def price(self) -> int:
        """The fewest false links with which all the true ones are found."""
        return int(self.false[self.found == len(LINKS)].min())


def judge(graphs: Mask) -> Outcome:
    kept, true = np.array([links(graph) for graph in graphs]), true_links()
    groups = np.array([components(graph) for graph in graphs])
    return Outcome((kept & true).sum(axis=1), (kept & ~true).sum(axis=1), groups)


def compare(table: Matrix) -> tuple[Outcome, Outcome]:
    """The lasso, then thresholding."""
    r = correlation(table)
    by_lasso = np.array([fit.precision != 0 for fit in fit_path(r)])
    return judge(by_lasso), judge(np.abs(r) > PENALTIES[:, None, None])


def counts(title: str, axis: str, penalty: Slider, found: Value, false: Value) -> Panel:
    panel = Panel(
        title,
        f"{title} : le nombre de vrais liens reste longtemps à son maximum, tandis que celui "
        "des faux liens décroît quand ρ grandit.",
        penalty_axis(axis),
        Axis(0, 165, "liens retenus"),
        table={"ρ": PENALTIES, "Vrais liens": found, "Faux liens": false},
    )
    panel.line(PENALTIES, false, "muted", width=2, dash=(5, 3))
    panel.line(PENALTIES, found, "variable", width=2.4)
    follow(panel, penalty)
    colours = ["variable", "muted"]
    panel.points(penalty, [found[penalty.index], false[penalty.index]], colours)
    placed = TextOptions(align="left", dx=[6, 8], dy=[10, -4], bold=True, halo=True)
    panel.text(PENALTIES[0], [found[0], false[0]], ["vrais", "faux"], colours, **placed)
    return panel


def trade(penalty: Slider, found: Value, false: Value) -> Panel:
    """`found` and `false` have a row for each method."""
    panel = Panel(
        "À nombre égal de faux liens",
        "Les vrais liens trouvés selon le nombre de faux liens acceptés : les courbes du lasso "
        "et du seuillage restent proches.",
        Axis(-1, MOST_FALSE, "faux liens"),
        Axis(0, len(LINKS) + 1, "vrais liens", ticks=[0, 5, 10, len(LINKS)]),
        top=TOP,
        table={
            "ρ": PENALTIES,
            "Lasso, vrais": found[0],
            "Lasso, faux": false[0],
            "Seuillage, vrais": found[1],
            "Seuillage, faux": false[1],
        },
    )
    methods = [
        Entry("lasso", "group3", 2.2, shape="circle"),
        Entry("seuillage", "group4", 2.2, (2, 3), "square"),
    ]
    legend(panel, methods)
    for m, method in enumerate(methods):
        panel.line(false[m], found[m], method.colour, width=method.width, dash=method.dash)
    names, colours, shapes = np.array([(m.name, m.colour, m.shape) for m in methods]).T
    x, y = false[:, penalty.index], found[:, penalty.index]
    # The square is larger and lies under the disc, so that both show where they meet.
    shown = np.where(x <= MOST_FALSE, x, np.nan)
    panel.points(shown[::-1], y[::-1], colours[::-1], shape=shapes[::-1], radius=[5.5, 4])
    beyond = np.where(x > MOST_FALSE, text("{}\u00a0: {} faux →", names, x), "")
    panel.text(MOST_FALSE, len(LINKS), beyond, colours, align="right", dy=[14, 29], halo=True)
    return panel


def plate() -> Plate:
    table = simulate()
    few, many = outcomes = [compare(table[:size]) for size in (FEW, MANY)]
    penalty = penalty_slider("Pénalité ou seuil ρ", START)
    size = Choice("n", "Patients n", [str(FEW), str(MANY)])
    found = size.pick([[method.found for method in both] for both in outcomes])
    false = size.pick([[method.false for method in both] for both in outcomes])
    groups = size.pick([[method.groups for method in both] for both in outcomes])[:, penalty.index]
    tally = np.array([[[len(set(g)) for g in m.groups] for m in both] for both in outcomes])
    opening = int(penalty.index.now)
    return Plate(
        controls=[penalty, size],
        panels=[
            counts("Le lasso graphique", "pénalité ρ", penalty, found[0], false[0]),
            counts("Le seuillage des corrélations", "seuil ρ", penalty, found[1], false[1]),
            trade(penalty, found, false),
        ],
        values={
            "found": found[:, penalty.index],
            "false": false[:, penalty.index],
            "groups": size.pick(tally)[:, penalty.index],
            "gap": Check(groups[0], groups[1]),
            "start": START,
            "start_false": [method.false[opening] for method in few],
            "few_price": [method.price for method in few],
            "many_price": [method.price for method in many],
            "lasso_is_sparser": few[0].false[opening] < 0.7 * few[1].false[opening],
            "modest_lead": 0.6 * few[1].price < few[0].price < few[1].price,
            "never_clean": min(m.price for m in many) > 0,
            "data_helps_both": max(m.price for m in many) < min(m.price for m in few),
        },
        data={"table": table, "penalties": PENALTIES, "true_links": true_links()},
    )
