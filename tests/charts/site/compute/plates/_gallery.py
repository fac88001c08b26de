"""Charts of the kinds in Altair's gallery, written as for a notebook."""

import altair as alt
import numpy as np
import pandas as pd
import polars as pl

from planches.plate import Axis, ChartPanel, Panel, Plate, Slider, Toggle

RNG = np.random.default_rng(3)
KINDS = ["Chêne", "Hêtre", "<img src=x onerror=alert(1)>"]
SIZE = np.linspace(0.5, 6.4, 60)
TREES = pd.DataFrame(
    {
        "diamètre": SIZE.round(1),
        "hauteur": (4 * SIZE + RNG.normal(0, 2, 60)).round(1),
        "prix": (1000 + 500 * SIZE).round(1),
        "essence": np.take(["Chêne", "Hêtre", "Sapin"], np.arange(60) % 3),
        "versant": np.take(["nord", "sud"], np.arange(60) // 7 % 2),
    }
)
DAYS = pd.DataFrame(
    {
        "jour": pd.date_range("2024-01-01", periods=120),
        "débit": (20 + np.cumsum(RNG.normal(0, 1, 120))).round(2),
    }
)
CLOUD = alt.Chart(TREES).mark_point().encode(x="diamètre", y="hauteur")


def tooltips():
    rows = pl.DataFrame({"essence": KINDS, "volume": [1234.5, -20.25, 800.0]})
    bars = alt.Chart(rows, title="Volumes").mark_bar()
    return Plate([bars.encode(x="volume", y="essence", tooltip=["essence", "volume"])])


def brush():
    chosen = alt.selection_interval(encodings=["x"])
    colour = alt.when(chosen).then("essence").otherwise(alt.value("lightgray"))
    base = alt.Chart(TREES).transform_filter(chosen).encode(y="essence", x="count()")
    counts = base.mark_bar().encode(color="essence") + base.mark_text(dx=9).encode(text="count()")
    return Plate([CLOUD.encode(color=colour).add_params(chosen) | counts])


def legend():
    chosen = alt.selection_point(fields=["essence"], bind="legend")
    faded = alt.when(chosen).then(alt.value(1)).otherwise(alt.value(0.1))
    return Plate([CLOUD.encode(color="essence", size="prix", opacity=faded).add_params(chosen)])


def inputs():
    least = alt.param(value=0.5, bind=alt.binding_range(min=0.5, max=5.5, step=1, name="Seuil"))
    menu = alt.binding_select(options=[None, "nord", "sud"], labels=["tous"], name="Versant")
    side = alt.selection_point(fields=["versant"], bind=menu)
    kept = CLOUD.transform_filter(alt.datum["diamètre"] >= least).transform_filter(side)
    return Plate([kept.add_params(least, side)])


def facets():
    return Plate([CLOUD.encode(color="versant", column="essence")])


def matrix():
    names, chosen = ["diamètre", "hauteur", "prix"], alt.selection_interval()
    cell = CLOUD.encode(
        x=alt.X(alt.repeat("column"), type="quantitative"),
        y=alt.Y(alt.repeat("row"), type="quantitative"),
        color=alt.when(chosen).then("essence").otherwise(alt.value("lightgray")),
    )
    cell = cell.properties(width=150, height=150).add_params(chosen)
    return Plate([cell.repeat(row=names, column=names)])


def histograms():
    x = alt.X(alt.repeat("column"), type="quantitative", bin=True)
    chosen = alt.selection_point(encodings=["x"])
    bars = alt.Chart(TREES).mark_bar().encode(x=x, y="count()")
    behind = bars.encode(color=alt.value("lightgray")).add_params(chosen)
    return Plate([(behind + bars.transform_filter(chosen)).repeat(column=["diamètre", "hauteur"])])


def series():
    window = alt.selection_interval(encodings=["x"])
    area = alt.Chart(DAYS, width=600, height=200).mark_area(opacity=0.6).encode(x="jour", y="débit")
    detail = area.encode(alt.X("jour").scale(domain=window), tooltip=["jour", "débit"])
    return Plate([detail & area.properties(height=60).add_params(window)])


def heat():
    base = alt.Chart(TREES, title=alt.Title("Hauteurs", subtitle="En mètres, par parcelle"))
    base = base.encode(x="essence", y="versant").properties(height=120)
    words = base.mark_text(color="black").encode(text=alt.Text("mean(hauteur)", format=".1f"))
    return Plate([base.mark_rect().encode(color="mean(hauteur)") + words])


def zoom():
    fit = CLOUD.transform_regression("diamètre", "hauteur").mark_line(color="black")
    return Plate([(CLOUD + fit).interactive()])


def pair():
    boxes = alt.Chart(TREES, title="Boîtes").mark_boxplot().encode(x="essence", y="hauteur")
    pie = alt.Chart("content/data/parts.csv", title="Parts").mark_arc(innerRadius=50)
    return Plate([boxes, pie.encode(theta="part:Q", color="nom:N")])


def driven():
    power, rule = Slider("n", "Puissance", [1, 2, 3]), Toggle("repere", "Repère", True)
    x, shown = np.arange(5), alt.param(name="shown")
    bars = alt.Chart(alt.NamedData("powers")).mark_bar().encode(x="x:O", y="y:Q", tooltip="y:Q")
    line = alt.Chart().mark_rule(opacity=alt.expr("shown === true ? 1 : 0"), color="var(--pick)")
    chart = (bars + line.encode(y=alt.datum(3))).add_params(shown)
    data = {"powers": {"x": x / 2, "y": x**power}}
    return Plate(
        [ChartPanel(chart, "Puissances", data=data, params={"shown": rule == 1})], [power, rule]
    )


def laid():
    slope, chosen = Slider("a", "Pente", [1, 2]), alt.selection_point()
    panel = Panel("Sur un panneau", "Trois points.", Axis(0, 4, "x"), Axis(0, 8, "y"))
    panel.segments(0, 0, 4, 4 * slope, "muted")
    colour = alt.when(chosen, empty=False).then(alt.value("var(--pick)")).otherwise("nom:N")
    dots = alt.Chart().mark_point(size=200).encode(x="x:Q", y="y:Q", tooltip="y:Q", color=colour)
    panel.chart(dots.add_params(chosen), x=[1, 2, 3], y=[1.5, 2.5, 3.5], nom=["a", "b", "a"])
    return Plate([panel], [slope])
