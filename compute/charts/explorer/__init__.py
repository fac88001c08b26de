"""A map that can be explored: any plane, zoom, colours, a filter and a search.

Its numbers are live values like any plate's. `static/js/map/` draws them at the screen's size.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations

import numpy as np

from planches.locale import number, say
from planches.plate import Check, Choice, Discrete, Entries, Plate, Table, Value, fixed, live, text
from planches.plate.exploring import Only, Search, View

from ...maths.arrays import Array, Vector
from ..formats import shares, shortest
from ..limits import MAP_BYTES, MOST_ARROWS, MOST_COLOURINGS, MOST_POINTS, ROOM_LEFT
from ..maps import titled_axes
from .carried import PER_LOG, Carried, carry, padded
from .clouds import Cloud, Colouring
from .groups import centres_and_ellipses, looks_of
from .opening import opening

__all__ = ["Cloud", "Colouring", "coordinate_format", "explorer", "plane_choice", "planes_of"]


@dataclass(frozen=True)
class _InPlane:
    """Of one point or of all. The first three have a row for each of the two axes."""

    coordinates: Value
    cos2: Value
    contributions: Value
    contribution: Value  # to the plane


def planes_of(count: int) -> list[tuple[int, int]]:
    return sorted(combinations(range(max(2, count)), 2), key=lambda pair: pair[::-1])


def coordinate_format(eigenvalues: Vector) -> str:
    """Two decimals, unless the first axis is so short or so long that they would mislead."""
    return ".2f" if 1e-2 <= eigenvalues[0] < 1e6 else ".4g"


def _menu(name: str, label: str, options: Sequence[str], start: int = 0) -> Discrete:
    if len(options) == 1:
        return Only(name, label, options[0])
    choice = Choice(name, label, options, start)
    choice.widget["kind"] = "menu"  # Two of these fit side by side on a phone.
    return choice


def plane_choice(count: int) -> Discrete:
    """The choice of one of `planes_of(count)`."""
    names = [say("chart.explorer.axes", first=a + 1, second=b + 1) for a, b in planes_of(count)]
    return _menu("plan", say("chart.explorer.plane"), names)


def _in_plane(numbers: Value, steps: Value, variances: Value, active: Array) -> _InPlane:
    """From columns of `Carried.numbers` in which the plane's axes come first."""
    lengths = numbers[:-2] * steps[:, None]
    squares = lengths**2
    distances = squares.sum(axis=0)
    weights = np.exp(numbers[-2] / PER_LOG) * live(active)[numbers[-1].clip(0, len(active) - 1)]
    inertias = squares[:2] * (100 * weights)
    # A point at the centre, or an empty axis, has no share to give.
    return _InPlane(
        lengths[:2],
        squares[:2] / np.where(distances > 0, distances, np.nan),
        inertias / np.where(variances > 0, variances, np.nan)[:, None],
        inertias.sum(axis=0) / variances.sum(),
    )


def _filters(clouds: Sequence[Cloud]) -> tuple[Discrete, Array]:
    """The choice of a filter, and for each its least cos² and its least contribution."""
    given = [cloud.contrib for cloud in clouds if cloud.contrib is not None]
    low = min((50 / len(contrib) for contrib in given), default=np.inf)
    high = max((contrib.max() for contrib in given), default=0)
    rounds = [m * 10.0**power for power in range(-5, 2) for m in (1, 2, 5)]
    filters = {say("chart.explorer.no_filter"): (0.0, 0.0)}
    for least in np.arange(1, 10) / 10:
        filters[say("chart.explorer.least_cos2", least=number(least, ".1f"))] = least, 0
    for least in (least for least in rounds if low <= least <= high):
        filters[say("chart.explorer.least_contribution", least=shortest(least, 2))] = 0, least
    return Choice("filtre", say("chart.explorer.filter"), list(filters)), np.array(
        [*filters.values()]
    )


def _passes(cos2: Value, contribution: Value, least: Value) -> Value:
    return live((least.sum() == 0) | (np.where(least[0] > 0, cos2, contribution) >= least.sum()))


def _lack(carried: Carried) -> str:
    """What the page, and so its downloads, lack."""
    said = []
    if len(carried.places) < carried.total:
        counts = {"carried": number(len(carried.places)), "count": number(carried.total)}
        said.append(say("chart.explorer.part", **counts))
    if carried.rough:
        said.append(say("chart.explorer.rounded", step=shortest(carried.steps[:-1].max(), 1)))
    return " ".join([*said, say("chart.explorer.whole")]) if said else ""


def explorer(
    title: str,
    description: str,
    clouds: Sequence[Cloud],
    eigenvalues: Vector,
    percent: Vector,
    *,
    colourings: Sequence[Colouring] = (),
    circle: bool = False,
    picks: tuple[str, str] | None = None,
    room: int = MAP_BYTES,
    values: Mapping[str, Entries | Check | Table] | None = None,
) -> Plate:
    """A plate that maps `clouds` together, on as many axes as the first has.

    It opens on the first of `colourings`. `circle` draws the unit circle. `picks` is the name and
    the label of the control that holds the point chosen. The points take at most `room` bytes.

    Besides `values`, the prose may quote the plane's `share` of the inertia; the chosen point's
    `name`, `aside` (its group or its cloud, in brackets), `coordinates`, `cos2` and
    `contributions`; how many points are `kept` by the filter, of the `count` carried; whether they
    are `dense`; and what the page lacks: `lack`, a text that is mostly empty.
    """
    count = max(2, clouds[0].coord.shape[1])
    clouds = [cloud for cloud in clouds if len(cloud.names)]
    variances, parts = padded(eigenvalues, count), padded(percent, count) / 100
    total = sum(len(cloud.names) for cloud in clouds)
    options: list[Colouring | None] = [None, *colourings[:MOST_COLOURINGS]]
    codes = np.zeros((len(options), total), int)  # from 1; 0 for a point that has no group
    for row, colouring in enumerate(options):
        if colouring:
            codes[row, : len(colouring.codes)] = colouring.codes + 1
    carried = carry(clouds, variances, codes, min(room, ROOM_LEFT.get()))
    codes, planes = codes[:, carried.places], planes_of(count)

    plane = plane_choice(count)
    names = [c.name if c else say("chart.explorer.no_colour") for c in options]
    colour = _menu("couleur", say("chart.explorer.colour"), names, 1)
    filtering, least = _filters(clouds)
    coord = carried.numbers[:count] * carried.steps[:count, None]
    farthest = np.where(carried.kinds == 0, np.hypot(*coord[:2]), -1).argmax()
    pick = Search(*picks or ("individu", say("chart.individual")), carried.names, int(farthest))
    view = View("zoom", say("chart.explorer.zoom"))

    axes = plane.pick(planes)
    order = plane.pick(
        [[*pair, *(k for k in range(count + 3) if k not in pair)] for pair in planes]
    )
    active = np.array([np.nan if cloud.contrib is None else 1 for cloud in clouds])
    numbers, steps = live(carried.numbers), live(np.append(carried.steps, [1, 1]))[order][:-2]
    given = steps, live(variances)[axes], active
    every = _in_plane(numbers[order], *given)
    own = _in_plane(numbers[:, pick][order][:, None], *given)
    cos2 = live(every.cos2.sum(axis=0))
    kept = _passes(cos2, every.contribution, filtering.pick(least))
    # Counted here, so that the page computes nothing on all the points until a filter is chosen.
    states = [{plane.name: k} for k in range(len(planes))]
    measures = ((cos2.at(state), live(every.contribution).at(state)) for state in states)
    tally = [[int(fixed(_passes(*pair, bars)).sum()) for bars in least] for pair in measures]
    passing = plane.pick(tally)[filtering]

    looks, places = zip(*(looks_of(clouds, colouring) for colouring in options), strict=True)
    starts = np.cumsum([0, *(len(c.levels) + 1 if c else 1 for c in options)])[:-1]
    level = colour.pick(codes) + colour.pick(starts)
    levels = [name for c in options for name in ["", *(c.levels if c else ())]]
    level = level.clip(0, len(levels) - 1)
    group_look = live(np.concatenate([[-1, *place] for place in places]).astype(int))[level]
    kinds = numbers[order[-1]].clip(0, len(clouds) - 1)
    legends, groups = live([cloud.legend for cloud in clouds])[kinds], live(levels)[level]
    centres, ellipses = centres_and_ellipses(options, places, colour.index, axes, count)
    ends = np.array([coord.min(axis=1).clip(None, -circle), coord.max(axis=1).clip(circle)])

    table: list[tuple[Entries, Entries]] = [(say("chart.name"), carried.names)]
    table += [(say("chart.explorer.kind"), legends)] * (len(clouds) > 1)
    table += [(say("chart.explorer.group"), groups)] * (len(options) > 1)
    for heading, rows in [
        (say("chart.explorer.coordinate", number="{}"), every.coordinates),
        (say("chart.explorer.cos2", number="{}"), every.cos2),
        (say("chart.explorer.contribution", number="{}"), every.contributions),
    ]:
        table += [(text(heading, axes[k] + 1), rows[k]) for k in (0, 1)]
    titles = [say("chart.explorer.coloured", title=title, column=name) for name in names[1:]]
    titled, lack = colour.pick([title, *titles]), _lack(carried)
    points = {
        "x": every.coordinates[0],
        "y": every.coordinates[1],
        "look": np.where(group_look < 0, kinds, group_look),
        "circled": carried.circled,
        "kept": kept,
        "name": carried.names,
        "cut": carried.cuts,
    }
    controls = {"plane": plane, "colour": colour, "filter": filtering, "pick": pick, "view": view}
    plan = {
        "inputs": {role: control.name for role, control in controls.items()},
        "points": {key: live(column) for key, column in points.items()},
        "bounds": live(ends)[:, axes],
        "titles": titled_axes(axes, live(shares(parts))[axes]),
        "looks": [[asdict(look) for look in some] for some in looks],
        "centres": centres,
        "ellipses": ellipses,
        "circle": circle,
        "table": [[live(heading), live(column)] for heading, column in table],
    }
    panel = opening(titled, description, plan, looks[int(colour.now)], carried.short, int(farthest))
    panel.explored = plan
    among = np.where(groups[pick] == "", legends[pick] if len(clouds) > 1 else "", groups[pick])
    crowds = [len(c.names) > (MOST_ARROWS if c.arrows else MOST_POINTS) for c in clouds]
    found: dict[str, Entries] = {
        "share": plane.pick(shares([parts[a] + parts[b] for a, b in planes])),
        "name": pick.shown,
        "aside": np.where(among == "", "", text("({})", among)),
        "coordinates": text(f"{{:{coordinate_format(variances)}}}", own.coordinates[:, 0]),
        "cos2": own.cos2.sum(),
        "contributions": own.contributions[:, 0],
        "kept": passing,
        "count": len(carried.places),
        "dense": any(crowds),
        "lack": lack,
    }
    data: dict[str, Entries] = {}
    if total <= MOST_POINTS:
        exact = np.vstack([padded(cloud.coord, count) for cloud in clouds])
        data = {"names": carried.names, "coord": exact}
    note = f"{say('chart.explorer.note')} {lack or say('chart.explorer.whole')}"
    return Plate([panel], list(controls.values()), {**found, **(values or {})}, data, note)
