"""Neighbours on the principal plane, followed to the discriminant one: an ordinary Altair chart."""

import altair as alt
import numpy as np

from planches.plate import ChartPanel, Plate, text

from ...charts.groups import COLOURS
from ...datasets.penguins import SPECIES, read_penguins
from ...maths.discriminant import discriminant
from ...maths.pca import pca

ACROSS, UP = (-1.6, -0.3), (-0.2, 1.2)  # the opening rectangle


def plate() -> Plate:
    penguins = read_penguins()
    species, analysis = penguins.species, pca(penguins.table)
    z, principal = analysis.scaled.values, analysis.scores[:, :2]
    fit = discriminant(z, species)
    # An axis has no sign of its own: take the one that looks most like the principal axis.
    fisher = z @ (fit.axes * np.sign((fit.axes * analysis.axes[:, :2]).sum(axis=0)))
    names = ["Axe 1", "Axe 2", "Fisher 1", "Fisher 2", *penguins.headings]
    table = np.column_stack([principal, fisher, penguins.table]).round(2)
    rows = [
        {"Espèce": SPECIES[group]} | dict(zip(names, row, strict=True))
        for group, row in zip(species, table.tolist(), strict=True)
    ]

    brush = alt.selection_interval(
        name="rectangle", encodings=["x", "y"], value={"x": ACROSS, "y": UP}
    )
    hues = alt.Scale(domain=SPECIES, range=[f"var(--{name})" for name in COLOURS])
    colour = alt.Color("Espèce:N", scale=hues, legend=None)
    base = alt.Chart(alt.InlineData(rows))
    birds = base.mark_point(size=22).encode(
        color=alt.when(brush).then(colour).otherwise(alt.value("lightgray")),
        opacity=alt.when(brush).then(alt.value(0.9)).otherwise(alt.value(0.35)),
        shape=alt.Shape("Espèce:N", legend=None),
        tooltip=["Espèce:N", *(f"{heading}:Q" for heading in penguins.headings)],
    )

    def plane(title: str, axes: list[str], labels: list[str], reach: float) -> alt.Chart:
        scale = alt.Scale(domain=[-reach, reach], nice=False)
        x, y = (f"{axis}:Q" for axis in axes)
        chart: alt.Chart = birds.encode(
            alt.X(x, title=labels[0], scale=scale), alt.Y(y, title=labels[1], scale=scale)
        )
        return chart.properties(title=title, width=260, height=260)

    shares = text("Axe {} ({:.1%})", [1, 2], analysis.percent[:2] / 100).now.tolist()
    first = plane("Le plan principal", names[:2], shares, 4.2).add_params(brush)
    second = plane(
        "Le plan discriminant", names[2:4], ["Axe discriminant 1", "Axe discriminant 2"], 8.4
    )
    chosen = base.transform_filter(brush).encode(
        alt.X("count()", axis=None, scale=alt.Scale(domain=[0, 170])),
        alt.Y("Espèce:N", title=None, scale=alt.Scale(domain=SPECIES)),
    )
    bars = chosen.mark_bar().encode(color=colour)
    counts = bars + chosen.mark_text(align="left", dx=4).encode(text="count()")
    panel = ChartPanel(
        (first | second) & counts.properties(width=260, height=60),
        "Voisins ici, séparés là",
        "Un rectangle choisit des oiseaux voisins sur le plan principal. Sur le plan discriminant, "
        "ils forment deux groupes : les Adélie et les manchots à jugulaire.",
    )

    low, high = np.transpose([ACROSS, UP])
    inside = ((low <= table[:, :2]) & (table[:, :2] <= high)).all(axis=1)
    return Plate(
        [panel],
        values={
            "count": inside.sum(),
            "by_species": np.bincount(species[inside], minlength=len(SPECIES)),
            "sorted": np.mean(fit.classify(z)[inside] == species[inside]) > 0.9,
        },
    )
