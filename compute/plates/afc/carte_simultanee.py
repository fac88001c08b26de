"""Rows and columns on one map: either side at the barycentres of the other, or neither."""

import numpy as np

from planches.plate import Axis, Check, Choice, Panel, Plate, Value, live, text

from ...charts.maps import axis_titles
from ...charts.named_bars import named_bars
from ...charts.sheet import sheet
from ...datasets.counts import read_hair_and_eyes
from ...maths.correspondence import ca

VIEWS = ["cheveux", "aucun des deux", "yeux"]
TITLES = [
    "Les cheveux parmi les yeux",
    "La carte simultanée, agrandie",
    "Les yeux parmi les cheveux",
]
ZOOMS = np.array([1, 2.5, 1])


def graduate(panel: Panel, titles: Value, zoom: Value) -> None:
    """The two axes, and a scale bar that follows the zoom."""
    panel.hline(0, "faint", width=1.2)
    panel.vline(0, "faint", width=1.2)
    panel.text(panel.x.high, panel.y.low, titles[0], "muted", align="right", dx=-2, dy=-8)
    panel.text(0, panel.y.high, titles[1], "muted", align="left", dx=5, dy=8)
    panel.segments(-2.4, 2.2, -2.4 + zoom / 2, 2.2, "muted", width=1.5)
    panel.text(-2.4 + zoom / 4, 2.2, "0,5", "muted", dy=-10)


def plate() -> Plate:
    data = read_hair_and_eyes()
    fit, n = ca(data.counts), len(data.hair)
    f, g, roots = fit.scores[:, :2], fit.var_coord[:, :2], np.sqrt(fit.variances[:2])
    maps = np.array([np.r_[f, g / roots], np.r_[f, g], np.r_[f / roots, g]])
    names = data.hair + data.eyes
    full = [f"cheveux {name}" for name in data.hair] + [f"yeux {name}" for name in data.eyes]
    chosen = Choice("point", "Point", full, data.hair.index("blonds"))
    view = Choice("vue", "Au barycentre", VIEWS)

    # Row i of `pulls` is the profile of point i, spread over the points of the other side.
    blank = np.zeros((n, n))
    links = np.block([[blank, data.counts], [data.counts.T, blank]])
    pulls = links / links.sum(axis=1, keepdims=True)
    blend = np.maximum(0, 1 - np.abs(view.eased - np.arange(len(VIEWS))))
    drawn = maps * ZOOMS[:, None, None]
    x, y, pull = blend @ drawn[:, :, 0], blend @ drawn[:, :, 1], chosen.pick(pulls)
    at, settled = view.pick(maps), view.pick(drawn)
    panel = sheet(
        view.pick(TITLES),
        "Le point choisi est tiré vers chaque point de l’autre nuage, d’autant plus fort que "
        "son profil lui donne de poids.",
        (-2.5, 2.1),
        (-1.8, 2.6),
        {"Point": full, "Axe 1": at[:, 0], "Axe 2": at[:, 1]},
    )
    graduate(panel, axis_titles(fit.percent), blend @ ZOOMS)
    is_row = np.arange(2 * n) < n
    colours = np.where(is_row, "individual", "variable")
    panel.segments(x[chosen], y[chosen], x, y, "pick", width=9 * pull, opacity=0.35)
    panel.points(x, y, colours, radius=4, shape=np.where(is_row, "circle", "square"))
    panel.points(pull @ x, pull @ y, "pick", radius=7.5, hollow=True)
    panel.labels(settled[:, 0], settled[:, 1], names, colours, bold=np.arange(2 * n) == chosen)
    panel.pick({chosen: np.arange(2 * n)}, x, y)

    side = chosen.pick(np.where(is_row, 0, 1))
    profile = chosen.pick(pulls[:, :n] + pulls[:, n:])
    bars = named_bars(
        text("Le profil des {}", chosen.shown),
        "Les poids qui placent le point choisi, comparés à ceux du profil moyen.",
        live([data.eyes, data.hair])[side],
        profile,
        Axis(0, 0.8, ticks=[0, 0.4, 0.8], format=".0%", grid=False),
        "pick",
        format=".0%",
        headings=("Couleur", "Part"),
    )
    mean = live([fit.cloud.metric, fit.cloud.weights])[side]
    bars.segments(mean, np.arange(n) - 0.42, mean, np.arange(n) + 0.42, "ink", width=2)

    first = dict(zip(full, maps[1, :, 0], strict=True))
    red, green = data.hair.index("roux"), data.eyes.index("verts")
    leaders = full[fit.ind_contrib[:, 1].argmax()], full[n + fit.var_contrib[:, 1].argmax()]
    return Plate(
        controls=[view, chosen],
        panels=[panel, bars],
        values={
            "place": at[chosen],
            "barycentre": pull @ at,
            "gap": Check(pulls @ maps[1] / roots, maps[1]),
            "percent": fit.percent / 100,
            "stretch": 1 / roots,
            "dark_to_fair": max(first["cheveux blonds"], first["yeux bleus"])
            < 0
            < min(first["cheveux noirs"], first["yeux marron"]),
            "red_and_green": leaders == ("cheveux roux", "yeux verts")
            and f[red, 1] * g[green, 1] > 0,
            "red_if_green": pulls[n + green, red],
            "red": fit.cloud.weights[red],
            "brown_if_green": pulls[n + green, data.hair.index("châtains")],
            "mostly_brown": full[pulls[n + green].argmax()] == "cheveux châtains",
            "red_is_nearest": np.linalg.norm(f - g[green], axis=1).argmin() == red,
        },
        data={"counts": data.counts},
    )
