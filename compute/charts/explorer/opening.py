"""A map as it opens, for a page without its script: an ordinary panel, in which nothing moves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from planches.plate import Panel, Texts, Value, fixed, text_width

from ..crowd import GREY, TEAL, VIOLET, density, dot_style
from ..limits import ARROWS_IN_A_CROWD, EXTREMES, MOST_ARROWS, MOST_POINTS
from ..maps import map_panel, names_room, shafts
from ..plane import ellipse
from .groups import Look

_LINE, _SIGN, _WIDTH = 16, 14, 296  # pixels: a line of the legend, a sign in it, and its room


def _legend(looks: Sequence[Look]) -> list[tuple[Look, float, int]]:
    """Each entry, its place on its line, and that line."""
    placed, x, line = [], 0.0, 0
    for look in (look for look in looks if look.name):
        width = _SIGN + text_width(look.name) + 10
        x, line = (0, line + 1) if x and x + width > _WIDTH else (x, line)
        placed.append((look, x, line))
        x += width
    return placed


def _marks(panel: Panel, look: Look, x: Any, y: Any, tail: tuple[Any, Any], **style: Any) -> None:
    if look.dashed:
        panel.segments(*tail, x, y, look.colour, width=1.5, dash=(4, 3))
        panel.points(x, y, look.colour, radius=2.5)
    elif look.arrow:
        panel.arrows(*tail, x, y, look.colour, width=1.5)
    else:
        panel.points(x, y, look.colour, shape=look.shape, hollow=look.hollow, **style)


def opening(
    title: Texts,
    description: str,
    plan: Mapping[str, Any],
    looks: Sequence[Look],
    names: Sequence[str],
    picked: int,
) -> Panel:
    points, centres, ellipses = (
        {key: fixed(column) for key, column in plan[part].items()}
        for part in ("points", "centres", "ellipses")
    )
    legend = _legend(looks)
    lines = legend[-1][2] + 1 if legend else 0
    corners = fixed(plan["bounds"]) * (1.08 if plan["circle"] else 1)
    titles = fixed(plan["titles"])
    # The title of the horizontal axis stays at the foot, under the legend.
    panel = map_panel(title, description, titles, corners, table={}, bottom=40 + _LINE * lines)
    if plan["circle"]:
        panel.line(*ellipse(), "grey", width=1)
    across = (panel.x.high - panel.x.low) / panel.inner_width
    for look, left, line in legend:
        x, y = panel.x.low + (left - panel.left + 18) * across, panel.y.low
        y -= (31 + _LINE * line) * across
        _marks(panel, look, x + 4 * across * look.arrow, y, (x - 7 * across, y))
        panel.text(x, y, look.name, align="left", dx=8)
    for row in np.flatnonzero(np.isfinite(ellipses["long"])):
        x, y, long, short, angle = (ellipses[k][row] for k in ("x", "y", "long", "short", "angle"))
        cos, sin = np.cos(angle), np.sin(angle)
        u, v = ellipse([[cos * long, -sin * short], [sin * long, cos * short]])
        panel.line(x + u, y + v, looks[ellipses["look"][row]].colour, width=1.4)
    _cloud(panel, points | {"name": np.array(names)}, centres, looks, picked)
    return panel


def _cloud(
    panel: Panel,
    points: dict[str, Value],
    centres: dict[str, Value],
    looks: Sequence[Look],
    picked: int,
) -> None:
    x, y, kinds = points["x"], points["y"], points["look"]
    arrows = np.array([look.arrow for look in looks])[kinds]
    distances = np.where(np.arange(len(x)) == picked, np.inf, np.hypot(x, y))
    order = np.argsort(-distances, kind="stable")
    tips, dots = order[arrows[order]], order[~arrows[order]]
    if len(tips) > MOST_ARROWS:
        density(panel, np.column_stack([x, y])[tips], VIOLET)
        tips = tips[:ARROWS_IN_A_CROWD]
    if len(dots) > MOST_POINTS:
        density(panel, np.column_stack([x, y])[dots], GREY if np.ptp(kinds) else TEAL)
        dots = dots[:EXTREMES]
    drawn = np.concatenate([tips, dots])
    for kind in np.unique(kinds[drawn]):
        own = drawn[kinds[drawn] == kind]
        _marks(panel, looks[kind], x[own], y[own], (0, 0), **dot_style(len(x)))
    circled = dots[points["circled"][dots]]
    panel.points(x[circled], y[circled], "grey", radius=6 if len(x) < EXTREMES else 4, hollow=True)
    panel.points(x[picked], y[picked], "pick", radius=8, hollow=True)
    groups = np.flatnonzero(np.isfinite(centres["x"]))
    for row in groups:
        look, at = looks[centres["look"][row]], (centres["x"][row], centres["y"][row])
        panel.points(*at, look.colour, radius=7, shape=look.shape, hollow=True)
    names = points["name"]
    named = drawn[: len(tips) + (names_room(names[dots]) if len(dots) else 0)]

    def joined(key: str, column: Value) -> Value:
        return np.concatenate([centres[key][groups], column[named]])

    colours = np.array([look.colour for look in looks])[joined("look", kinds)]
    along = shafts(np.column_stack([x, y])[tips])
    panel.labels(
        joined("x", x),
        joined("y", y),
        joined("name", names),
        colours,
        avoid=(np.append(along[0], x[dots]), np.append(along[1], y[dots])),
        outward=bool(len(tips)),
        bold=np.arange(len(colours)) < len(groups),
    )
