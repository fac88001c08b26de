"""The usual figures of a PCA, for a table of any size.

Coordinates have two columns, and may depend on discrete controls, as in `live(scores)[:, axes]`.
`picked` is the index of the individual or variable to show in orange.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any, Unpack

import numpy as np

from planches.locale import say
from planches.plate import (
    Axis,
    FrameOptions,
    Names,
    Numbers,
    Panel,
    Texts,
    Value,
    live,
    panel_width,
    tabulate,
    text,
    text_width,
)
from planches.plate.states import inputs_of, states

from ..maths.arrays import Matrix
from .crowd import GREY, TEAL, VIOLET, density, dot_style, encircle, outermost, outline
from .formats import shortest
from .limits import ARROWS_IN_A_CROWD, EXTREMES, MOST_ARROWS, MOST_POINTS
from .names import GROUPS, NAME_WIDTH, shortened
from .plane import ellipse

SHAPES = ["circle", "square", "triangle", "diamond", "cross"]
MOST_NAMES = 45
NAMES_IN_A_CROWD = 12
_NAMES_ROOM = 1300  # pixels of names, end to end, that a map can take
_WIDE_SHAPE = 0.55, 0.72  # A screen is less tall than wide.


class MapOptions(FrameOptions, total=False):
    """The options of `map_panel`."""

    shape: tuple[float, float]


def axis_titles(percent: Value, axes: Numbers = (0, 1)) -> Value:
    """« Axe 1 (62,3 %) » for the two `axes`, counted from 0."""
    return titled_axes(live(axes), live(percent)[live(axes)] / 100, ".1%")


def titled_axes(axes: Value, parts: Value, spec: str = "") -> Value:
    """The same from these axes' `parts` of the inertia: texts, or numbers to write as `spec`."""
    return text(say("chart.map.axis", number="{0:d}", share=f"{{1:{spec}}}"), axes + 1, parts)


def bounds(*clouds: Value) -> Matrix:
    """The lowest, then the highest, x and y of these points and the origin, in any state."""
    seen = [live(c).at(state) for c in clouds for state in states(inputs_of(c), 600)]
    return np.array(
        [
            np.min([np.nanmin(points, axis=0, initial=0) for points in seen], axis=0),
            np.max([np.nanmax(points, axis=0, initial=0) for points in seen], axis=0),
        ]
    )


def map_panel(
    title: Texts,
    description: str,
    titles: Value,
    *clouds: Value,
    shape: tuple[float, float] = (0.75, 1.05),
    **options: Unpack[FrameOptions],
) -> Panel:
    """An empty map at equal scale that holds `clouds`. `shape` bounds its height over its width."""
    if panel_width(options.get("wide", False)) > panel_width():
        shape = _WIDE_SHAPE
    low, high = bounds(*clouds)
    width, height = (high - low) + 0.16 * ((high - low).max() or 1)
    width = max(width, height / shape[1])
    half = np.array([width, max(height, width * shape[0])]) / 2
    low, high = (low + high) / 2 - half, (low + high) / 2 + half
    x, y = (Axis(low[k], high[k], titles[k], grid=False) for k in (0, 1))
    panel = Panel(title, description, x, y, equal=True, **options)
    panel.hline(0, "grey")
    panel.vline(0, "grey")
    return panel


def _listing(heading: str, names: Value, x: Value, y: Value) -> dict[str, Value]:
    return {heading: names, say("chart.x"): x, say("chart.y"): y}


def names_room(names: Names, pixels: float = _NAMES_ROOM, wide: bool = False) -> int:
    """How many of these names a map can show, if a narrow one has `pixels` for them."""
    times = 3 if panel_width(wide) > panel_width() else 1
    if len(names) > MOST_NAMES:
        return times * NAMES_IN_A_CROWD
    pixels *= times
    fit = int(pixels / np.mean([min(text_width(name), NAME_WIDTH) + 4 for name in names]))
    return fit if len(names) <= fit else 2 * fit // 3  # Unnamed points take room too.


def name_points(
    panel: Panel, points: Value, names: Value, colours: Texts, most: int = MOST_NAMES, **style: Any
) -> None:
    """Name the `most` points farthest from the origin, as room allows."""
    colours = np.broadcast_to(live(colours), len(points))
    named, names, colours = outermost(most, points, names, colours)
    if len(named) < len(points):
        style.setdefault("avoid", (points[:, 0], points[:, 1]))
    short = tabulate(partial(shortened, width=NAME_WIDTH), names)
    panel.labels(named[:, 0], named[:, 1], short, colours, **style)


def _lit(count: int, picked: Value | None, colour: Value | str) -> Value | str:
    return colour if picked is None else np.where(np.arange(count) == picked, "pick", colour)


def _ring(panel: Panel, points: Value, picked: Value | None) -> None:
    if picked is not None:
        at = np.where(picked >= 0, live(points)[np.maximum(picked, 0)], np.nan)
        panel.points(at[0], at[1], "pick", radius=6, hollow=True)


def individuals_map(
    points: Value,
    names: Names,
    titles: Value,
    *,
    title: Texts | None = None,
    description: str | None = None,
    groups: Names | None = None,
    hollow: Value | None = None,
    picked: Value | None = None,
    most_names: int = MOST_NAMES,
    **options: Unpack[MapOptions],
) -> Panel:
    """`groups` gives each individual's category, shown by colour and shape and named at its mean.

    `hollow` marks the individuals to circle. A negative `picked` is nobody.
    """
    title = say("chart.map.cloud_title") if title is None else title
    description = say("chart.map.cloud_description") if description is None else description
    points, n = live(points), len(names)
    levels, code = np.unique(np.array([""] * n if groups is None else groups), return_inverse=True)
    colours = np.array(["individual"] if groups is None else GROUPS)
    circled = np.zeros(n, bool) if hollow is None else hollow
    shown = EXTREMES if n > MOST_POINTS else n
    most_names = min(most_names, names_room(names, _NAMES_ROOM, options.get("wide", False)))
    dots, labels, kinds, circled = outermost(shown, points, list(names), code, circled)
    x, y = dots[:, 0], dots[:, 1]
    options.setdefault("table", _listing(say("chart.individual"), labels, x, y))
    panel = map_panel(title, description, titles, points, **options)
    if shown < n:
        density(panel, points, TEAL if groups is None else GREY)
    colour: Value | str = live(colours)[kinds % len(colours)]
    colour = colour if shown < n else _lit(n, picked, colour)
    panel.points(x, y, colour, shape=live(SHAPES)[kinds % len(SHAPES)], **dot_style(n))
    if hollow is not None:
        encircle(panel, dots, circled)
    _ring(panel, points, picked)
    tints = np.broadcast_to(live(colour), len(dots))
    chosen = outermost(most_names, dots, labels, tints, first=picked if shown == n else None)
    if groups is None:
        avoid = (x, y) if most_names < n else ((), ())
        name_points(panel, chosen[0], chosen[1], chosen[2], avoid=avoid)
        return panel
    # A group's name comes first, so that it always finds room.
    members = code == np.arange(len(levels))[:, None]
    means = tabulate(lambda cloud: members @ cloud / members.sum(axis=1)[:, None], points)
    order = np.arange(len(levels))
    tints, shapes = colours[order % len(colours)], np.array(SHAPES)[order % len(SHAPES)]
    if shown < n:
        for group, tint in zip(members, tints, strict=True):
            outline(panel, points, group, tint)
    panel.points(means[:, 0], means[:, 1], tints, radius=7, shape=shapes, hollow=True)
    named = zip((means, levels, tints), chosen, strict=True)
    spots, words, inks = (np.concatenate([live(a), b]) for a, b in named)
    bold = np.arange(len(spots)) < len(levels)
    name_points(panel, spots, words, inks, len(spots), avoid=(x, y), bold=bold)
    return panel


def _arrows(tips: Value, names: Names) -> tuple[Value, ...]:
    count = ARROWS_IN_A_CROWD if len(names) > MOST_ARROWS else len(names)
    return outermost(count, tips, list(names))


def shafts(tips: Value) -> tuple[Value, Value]:
    """Points along arrows from the origin, for labels to avoid."""
    along = np.linspace(0.15, 0.9, 6)[:, None]
    return (along * tips[:, 0]).ravel(), (along * tips[:, 1]).ravel()


def _widths(count: int, picked: Value | None) -> Numbers:
    return 1.5 if picked is None else np.where(np.arange(count) == picked, 2.8, 1.5)


def correlation_circle(
    tips: Value,
    names: Names,
    titles: Value,
    *,
    title: Texts | None = None,
    description: str | None = None,
    supplementary: tuple[Value, Names] | None = None,
    picked: Value | None = None,
    reach: float = 1.25,
    **options: Unpack[FrameOptions],
) -> Panel:
    """`supplementary` is the tips and names of variables that did not shape the axes: dashed."""
    title = say("chart.map.circle_title") if title is None else title
    description = say("chart.map.circle_description") if description is None else description
    p, every_tip = len(names), tips
    tips, labels = _arrows(live(tips), names)
    own = len(tips)
    picked = picked if own == p else None
    colours = np.broadcast_to(live(_lit(own, picked, "variable")), own)
    if supplementary is not None and len(supplementary[1]):
        extra = (*supplementary, ["muted"] * len(supplementary[1]))
        pairs: Iterable[tuple[Value, Any]] = zip((tips, labels, colours), extra, strict=True)
        tips, labels, colours = (np.concatenate([a, live(b)]) for a, b in pairs)
    x, y = tips[:, 0], tips[:, 1]
    options.setdefault("table", _listing(say("chart.variable"), labels, x, y))
    axes = (Axis(-reach, reach, titles[k], ticks=[-1, 0, 1], grid=False) for k in (0, 1))
    panel = Panel(title, description, *axes, equal=True, **options)
    panel.hline(0, "grey")
    panel.vline(0, "grey")
    panel.line(*ellipse(), "grey", width=1)
    if own < p:
        density(panel, every_tip, VIOLET)
    if len(tips) > own:
        panel.segments(0, 0, x[own:], y[own:], "muted", width=1.5, dash=(4, 3))
        panel.points(x[own:], y[own:], "muted", radius=2.5)
    panel.arrows(0, 0, x[:own], y[:own], colours[:own], width=_widths(own, picked))
    name_points(panel, tips, labels, colours, len(tips), avoid=shafts(tips), outward=True)
    return panel


def enlargement(points: Value, arrows: Value) -> float:
    """A round factor that brings the longest arrow near the farthest point."""
    far, long = (np.abs(bounds(cloud)).max() for cloud in (points, arrows))
    wanted = 0.8 * far / long
    return float(f"{wanted:.1g}")


def biplot(
    points: Value,
    arrows: Value,
    rows: Names,
    columns: Names,
    titles: Value,
    *,
    factor: float | None = None,
    title: Texts | None = None,
    description: str | None = None,
    picked: tuple[Value, Value] | None = None,
    hollow: Value | None = None,
    most_names: int = MOST_NAMES,
    **options: Unpack[MapOptions],
) -> Panel:
    """`arrows` are rows of U, drawn `factor` times longer.

    `picked` is an individual and a variable: the point is projected on the arrow's line.
    `hollow` marks the individuals to circle.
    """
    description = say("chart.map.biplot_description") if description is None else description
    factor = factor or enlargement(points, arrows)
    if title is None:
        title = say("chart.map.biplot_title", factor=shortest(factor, 3))
    points, n = live(points), len(rows)
    most_names = min(most_names, names_room(rows, _NAMES_ROOM / 2, options.get("wide", False)))
    dots, rows_shown = outermost(EXTREMES if n > MOST_POINTS else n, points, list(rows))
    tips, columns_shown = _arrows(factor * live(arrows), columns)
    row, column = (None, None) if picked is None else picked
    both = np.concatenate([tips, dots])
    listed = np.concatenate([columns_shown, rows_shown])
    options.setdefault("table", _listing(say("chart.name"), listed, both[:, 0], both[:, 1]))
    feet = [] if picked is None else [_foot(dots[row], tips[column])]
    clouds = (points, tips, *(foot[None] for foot in feet))
    panel = map_panel(title, description, titles, *clouds, **options)
    if len(dots) < n:
        density(panel, points)
    for foot in feet:
        far = tips[column] * 4 * (panel.x.high - panel.x.low) / _length(tips[column])
        panel.segments(-far[0], -far[1], far[0], far[1], "pick", width=0.8, opacity=0.7, clip=True)
        panel.segments(dots[row, 0], dots[row, 1], foot[0], foot[1], "pick", width=1.6, dash=(3, 2))
    inks = _lit(len(tips), column, "variable"), _lit(len(dots), row, "individual")
    panel.points(dots[:, 0], dots[:, 1], inks[1], **dot_style(n))
    if hollow is not None:
        encircle(panel, *outermost(len(dots), points, hollow))
    panel.arrows(0, 0, tips[:, 0], tips[:, 1], inks[0], width=_widths(len(tips), column))
    for foot in feet:
        panel.points(foot[0], foot[1], "ink", radius=3.5, shape="diamond")
    _ring(panel, dots, row)
    tints = [np.broadcast_to(live(ink), len(a)) for ink, a in zip(inks, (tips, dots), strict=True)]
    named = outermost(most_names, dots, rows_shown, tints[1], first=row)
    pairs = zip((tips, columns_shown, tints[0]), named, strict=True)
    spots, words, colours = (np.concatenate(pair) for pair in pairs)
    x, y = (np.concatenate([a, b]) for a, b in zip(shafts(tips), dots.T, strict=True))
    bold = np.arange(len(spots)) < len(tips)
    name_points(panel, spots, words, colours, len(spots), avoid=(x, y), bold=bold)
    return panel


def _length(arrow: Value) -> Value:
    return live(np.maximum(np.linalg.norm(arrow), 1e-12))


def _foot(point: Value, arrow: Value) -> Value:
    """The projection of a point on an arrow's line."""
    return live(arrow * (point @ arrow) / _length(arrow) ** 2)
