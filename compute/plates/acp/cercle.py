"""Reading the decathlon's axes: the correlation circle, squared cosines and contributions."""

import numpy as np

from planches.plate import Check, Choice, Panel, Plate, Value, fixed, live, panel_width

from ...charts.heatmap import Heatmap, heatmap
from ...charts.maps import axis_titles, correlation_circle, individuals_map
from ...datasets.decathlon import events, read_decathlon
from ...maths.arrays import Matrix
from ...maths.pca import pca
from ...maths.scaling import correlation

PLANES = {"1 et 2": (0, 1), "1 et 3": (0, 2), "3 et 4": (2, 3)}


def shares(title: str, description: str, percent: Matrix, names: list[str]) -> Heatmap:
    """A row per event and a column per axis."""
    axes = [str(k + 1) for k in range(percent.shape[1])]
    table = {"Épreuve": names} | {f"Axe {k}": c for k, c in zip(axes, percent.T, strict=True)}
    levels = (percent / percent.max()).round(2)
    made = heatmap(
        title,
        description,
        percent,
        names,
        axes,
        levels=levels,
        format=".0f",
        row_height=19,
        colours=("variable", "ink"),
        top=34,
        table=table,
    )
    made.panel.text(len(axes) - 0.5, -0.5, "axe", "muted", align="right", dy=-25)
    return made


def tables(
    cos2: Matrix, parts: Matrix, names: list[str], event: Choice, axes: Value
) -> list[Panel]:
    quality = shares(
        "Les cos² (%) : 100 par ligne",
        "La façon dont la variance de chaque épreuve se répartit entre les axes.",
        100 * cos2,
        names,
    )
    quality.frame(event, outline=1)
    weight = shares(
        "Les contributions (%) : 100 par colonne",
        "La façon dont la variance de chaque axe se répartit entre les épreuves.",
        parts,
        names,
    )
    weight.frame(column=axes, outline=1)
    for table in (quality, weight):
        table.frame(event, axes, outline=2.5)
        table.pick(event)
    return [quality.panel, weight.panel]


def plate() -> Plate:
    table = read_decathlon()
    fit, names, p = pca(table.values), table.columns, len(table.columns)
    races, fields = events(table, "100m", "400m", "110m.hurdle"), events(table, "Long.jump")
    throws = events(table, "Shot.put", "Discus")
    vault, mile = events(table, "Pole.vault", "1500m")
    event = Choice("epreuve", "Épreuve", names, throws[0])
    plane = Choice("plan", "Axes", list(PLANES))
    axes = plane.pick(list(PLANES.values()))
    titles = axis_titles(fit.percent, axes)

    tips = live(fit.var_coord[:, :4])[:, axes]
    circle = correlation_circle(tips, names, titles, picked=event)
    circle.pick({event: np.arange(p)}, 0, 0, tips[:, 0], tips[:, 1], reach=32)
    cloud = individuals_map(
        live(fit.scores[:, :4])[:, axes],
        table.rows,
        titles,
        title="Les athlètes",
        description="Un point par performance ; les plus éloignées du centre sont nommées.",
        most_names=10 if panel_width(wide=True) == panel_width() else len(table.rows),
        wide=True,
        shape=(1, 1),
    )

    measured = np.corrcoef(table.values, fit.scores, rowvar=False)[:p, p:]
    first, second = fit.var_coord[:, 0], fit.var_coord[:, 1]
    quality = fit.var_cos2[:, :2].sum(axis=1)
    leaders = {table.rows[i] for i in np.argsort(fit.scores[:, 0])[-3:]}
    return Plate(
        controls=[event, plane],
        panels=[circle, cloud, *tables(fit.var_cos2, fit.var_contrib, names, event, axes)],
        values={
            "coordinates": event.pick(fit.var_coord[:, :4])[axes],
            "quality": event.pick(fit.var_cos2[:, :4])[axes].sum(),
            "contributions": event.pick(fit.var_contrib[:, :4] / 100)[axes],
            "gap": Check(event.pick(fit.var_coord)[axes], event.pick(measured)[axes]),
            "even_share": 1 / p,
            "sprint_jump": correlation(table.values)[races[0], fields[0]],
            "vault_quality": quality[vault],
            "vault_later": fit.var_cos2[vault, 2:4].sum(),
            "opposed": fixed(tips)[races[0]] @ fixed(tips)[fields[0]] < -0.5,
            "level": (first[races] < -0.5).all() and (first[fields + throws] > 0.5).all(),
            "leaders": leaders == {"Karpov", "Sebrle", "Clay"},
            "strength": (second[[*throws, races[1], mile]] > 0.4).all(),
            "vault_is_hidden": quality[vault] < 0.1,
        },
        data={"table": table.values, "events": names, "var_coord": fit.var_coord},
    )
