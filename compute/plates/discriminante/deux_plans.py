"""The penguins' four measurements, turned from the principal plane to the discriminant one."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Toggle, Value, text

from ...charts.groups import COLOURS, members, ring
from ...charts.sheet import sheet
from ...datasets.penguins import MASS, SPECIES, read_penguins
from ...maths.arrays import Indices, Vector
from ...maths.discriminant import correlation_ratios, discriminant
from ...maths.inverse import gauss_jordan, mahalanobis
from ...maths.pca import pca

STEPS = np.linspace(0, 1, 21)
REACH = 4.2
ZOOM = 0.5  # of the discriminant plane, whose unit is smaller: a deviation within a group


def picture(step: Slider, points: Value, species: Indices, wrong: Value, hidden: Toggle) -> Panel:
    title = np.select([step == 0, step == 1], ["Le plan principal", "Le plan discriminant"], "…")
    panel = sheet(
        np.where((step > 0) & (step < 1), "D’un plan à l’autre", title),
        "Sur le plan principal, les Adélie et les manchots à jugulaire se recouvrent. Sur le plan "
        "discriminant, les trois espèces se détachent.",
        (-REACH, REACH),
        (-REACH, REACH),
        {"Espèce": np.take(SPECIES, species), "Abscisse": points[:, 0], "Ordonnée": points[:, 1]},
        4,
    )
    panel.hline(0, "grey")
    panel.vline(0, "grey")
    panel.points(np.where(hidden, points[:, 0], np.nan), points[:, 1], "muted", radius=2.4)
    members(panel, np.where(hidden, np.nan, points), species)
    ring(panel, points, wrong & (hidden == 0))
    places = np.where(hidden, np.nan, [-3.2, -2.6, 2.8]), [-2.5, 3, -2.1]
    panel.text(*places, SPECIES, COLOURS, bold=True, halo=True)
    return panel


def recipe(shares: Value, percent: Vector) -> Panel:
    axes = np.arange(1, len(percent) + 1)
    panel = Panel(
        "De quoi est fait l’axe vertical",
        "Au départ, l’axe vertical est le deuxième axe principal. À l’arrivée, il est surtout "
        "fait du troisième.",
        Axis(
            0.4,
            axes[-1] + 0.6,
            "axe principal (part d’inertie)",
            ticks=axes,
            labels=text("{} ({:.0%})", axes, percent / 100).now.tolist(),
            grid=False,
        ),
        Axis(0, 1.12, "cosinus carré", ticks=[0, 0.5, 1]),
        height=320,
        table={"Axe principal": axes, "Inertie (%)": percent, "Cosinus carré": shares},
    )
    panel.bars(axes, shares, "variable", width=0.62)
    panel.text(axes, shares, text("{:.2f}", shares), dy=-9)
    return panel


def plate() -> Plate:
    penguins = read_penguins()
    species, analysis = penguins.species, pca(penguins.table)
    z, principal = analysis.scaled.values, analysis.axes[:, :2]
    fit = discriminant(z, species)
    # An axis has no sign of its own: take the one that makes the shorter journey.
    target = ZOOM * fit.axes * np.sign((fit.axes * principal).sum(axis=0))
    views = np.array([(1 - t) * principal + t * target for t in STEPS])
    wrongs = np.array([discriminant(z @ v, species).classify(z @ v) != species for v in views])
    ratios = np.array([correlation_ratios(z @ v, species) for v in views])

    names = ["ACP", *text("{:.0%}", STEPS[1:-1]).now.tolist(), "Fisher"]
    step = Slider("plan", "De l’ACP à Fisher", STEPS, names=names, play=0.12)
    hidden = Toggle("cacher", "Cacher les espèces")
    view, wrong = step.pick(views), step.pick(wrongs)
    shares = (view[:, 1] @ analysis.axes) ** 2 / (view[:, 1] @ view[:, 1])
    inverse = gauss_jordan(fit.scatter.within).inverse
    in_full = mahalanobis(z[:, None] - fit.scatter.centres, inverse)
    papous = species == SPECIES.index("Papou")
    by_axis = correlation_ratios(analysis.scores, species)
    left_out = [
        discriminant(np.delete(z, i, 0), np.delete(species, i)).classify(z[[i]])[0] != species[i]
        for i in range(len(z))
    ]
    return Plate(
        controls=[step, hidden],
        panels=[picture(step, z @ view, species, wrong, hidden), recipe(shares, analysis.percent)],
        values={
            "errors": wrong.sum(),
            "ratios": step.pick(ratios),
            "gap": Check(inverse @ fit.scatter.between @ fit.axes, fit.axes * fit.ratios),
            "ratio_gap": Check(ratios[-1], fit.ratios / (1 + fit.ratios)),
            "ends": wrongs[[0, -1]].sum(axis=1),
            "papous_apart": not wrongs[0][papous].any() and z[papous, MASS].mean() > 1,
            "plane_share": analysis.percent[:2].sum() / 100,
            "third_share": analysis.percent[2] / 100,
            "by_axis": by_axis,
            "third_wins": by_axis[2] > by_axis[1]
            and np.argmax((target[:, 1] @ analysis.axes) ** 2) == 2,
            "eigenvalues": fit.ratios,
            "left_out": sum(left_out),
            "holds_out": sum(left_out) == wrongs[-1].sum(),
            "loses_nothing": np.array_equal(fit.classify(z), in_full.argmin(axis=1)),
        },
        data={"table": penguins.table, "groups": species},
    )
