"""Lays a chart out for a given width. Its views shrink, wrap or stack; its text never shrinks."""

import copy
import re
import textwrap
from typing import Any, NamedTuple

from planches.draw.vega import drawn
from planches.plate.altair.spec import Spec, mark_of, parts, tables_of
from planches.plate.labels import text_width

_USUAL = 300  # the width of a view in a notebook
_MARGINAL = 150  # A view narrower than this belongs beside its neighbour.
_LEAST, _MOST, _TALLEST = 40, 620, 420


class Layout(NamedTuple):
    spec: Spec
    svg: str
    width: int
    height: int


def fitted(chart: Spec, width: int) -> Layout:
    """Only Vega knows what axes and legends take, so the chart is drawn, measured and redrawn.

    One that cannot fit comes back wider than asked.
    """
    tried = []
    for columns in (8, 3, 2, 1):
        room, before = width - 50.0, 0
        for _ in range(4):
            spec = copy.deepcopy({k: v for k, v in chart.items() if k != "datasets"})
            spec["datasets"] = chart["datasets"]
            spec["config"]["legend"].setdefault("columns", columns)
            svg = drawn(_Arranger(spec, width).scaled(room))
            size = re.search(r'width="([\d.]+)" height="([\d.]+)"', svg)
            assert size
            tried.append(last := Layout(spec, svg, round(float(size[1])), round(float(size[2]))))
            if width - 8 <= last.width <= width or last.width == before:
                break
            room, before = max(room + width - 3 - last.width, _LEAST), last.width
        # Squeezing the views is no way to make room for a legend.
        if last.width <= width and (room > width / 2 or columns == 1):
            return last
        if "role-legend" not in svg:
            break
    return min(tried, key=lambda one: (max(one.width, width), -one.width))


class _Arranger:
    def __init__(self, spec: Spec, width: int) -> None:
        self.spec, self.width = spec, width
        self.views: list[tuple[Spec, float, bool]] = []  # with its width, and if it is in a grid

    def scaled(self, room: float) -> Spec:
        """The spec, with `room` pixels across for its plotting areas."""
        self.spec.pop("autosize", None)
        factor = room / (self._arrange(self.spec, 1, False) or room)
        for view, natural, in_grid in self.views:
            self._resize(view, round(min(max(natural * factor, _LEAST), _MOST)), in_grid)
        for part in parts(self.spec):
            legend = part.get("legend")
            if self.width < 2 * _USUAL and isinstance(legend, dict) and legend.get("orient"):
                legend["orient"] = re.sub("^(left|right)$", "top", legend["orient"])
        return self.spec

    def _arrange(self, view: Spec, share: float, in_grid: bool) -> float:
        """Wraps and stacks what is too wide, and returns the width left, before scaling."""
        self._wrap_title(view)
        if key := next((key for key in ("hconcat", "vconcat", "concat") if key in view), None):
            widths = [self._arrange(child, share, in_grid) for child in view[key]]
            most = max(1, self.width // 220)
            across = 1 if key == "vconcat" else view.get("columns", len(widths))
            if sum(width > _MARGINAL * share for width in widths[:across]) > most:
                view["concat"], view["columns"], across = view.pop(key), most, most
            return max(sum(widths[i : i + across]) for i in range(0, len(widths), across))
        across = self._wrap_grid(view)
        in_grid = in_grid or across > 0
        across = max(across, 1)
        if "spec" in view:
            return across * self._arrange(view["spec"], share / across, in_grid)
        given = [p["width"] for p in _layers(view) if isinstance(p.get("width"), int | float)]
        if not (given or _is_round(view) or _channel(view, "x")):
            return 0  # A strip or a column of text, as wide as it needs.
        natural = float(given[0] if given else _USUAL) * share / across
        self.views.append((view, natural, in_grid))
        return across * natural

    def _wrap_grid(self, view: Spec) -> int:
        """The number of cells across a facet or a repeat; 0 for any other view."""
        most = self.width // 150
        repeat = view.get("repeat")
        if isinstance(repeat, dict) and repeat.keys() == {"column"}:
            repeat = view["repeat"] = repeat["column"]
            for part in parts(view["spec"]):
                if part.get("repeat") == "column":
                    part["repeat"] = "repeat"
            for param in self.spec.get("params", []):
                if "views" in param:
                    param["views"] = [
                        n.replace("child__column_", "child__") for n in param["views"]
                    ]
        if isinstance(repeat, dict):
            view.setdefault("spacing", self.width // 50)
            return len(repeat.get("column", "r" if "row" in repeat else ""))
        if repeat:
            view["columns"] = min(view.get("columns", len(repeat)), len(repeat), self.width // 220)
            return int(view["columns"])
        grid = view.get("facet") or view.get("encoding", {})
        if "row" in grid:
            return len(self._values(grid["column"])) or 3 if "column" in grid else 1
        if "column" in grid:
            (view if "facet" in view else grid)["facet"] = grid.pop("column")
        holder = view if "facet" in view else grid.get("facet")
        if holder is None:
            return 0
        count = len(self._values(view.get("facet") or holder)) or most
        holder["columns"] = min(holder.get("columns", count), count, most)
        return int(holder["columns"])

    def _resize(self, view: Spec, width: int, in_grid: bool) -> None:
        layers = _layers(view)
        heights = [p["height"] for p in layers if isinstance(p.get("height"), int | float)]
        upright = _channel(view, "y")
        if _is_round(view):
            widths = [p["width"] for p in layers if isinstance(p.get("width"), int | float)]
            ratio = heights[0] / widths[0] if heights and widths else 0.8
            heights = [min(round(width * ratio), *heights or [260])]
        elif heights and heights[0] == view.get("width") and not (in_grid or self._has_margins()):
            width = min(width, _TALLEST)  # A square stays square.
            heights = [width]
        elif in_grid and upright.get("type") == "quantitative":
            heights = [min(max(width, 70), *heights or [180])]
        for layer in layers:
            layer.pop("width", None)
            if heights:
                layer.pop("height", None)
        view |= {"width": width} | ({"height": heights[0]} if heights else {})
        level = _channel(view, "x")
        if not level.get("type") or level.get("axis", {}) is None:
            return
        if level["type"] in ("quantitative", "temporal"):
            if not {"bin", "timeUnit"} & level.keys():
                level.setdefault("axis", {}).setdefault("tickCount", max(2, width // 65))
        else:
            names = self._values(level)
            needed = len(names) * (max(map(text_width, names), default=width) + 4)
            angle = 0 if needed <= width or "timeUnit" in level else -45
            crowded = angle and len(names) * 18 > width
            level.setdefault("axis", {}).setdefault("labelAngle", -90 if crowded else angle)

    def _has_margins(self) -> bool:
        """Whether some view runs along the side of another, whose height it must keep."""
        return any(natural <= _MARGINAL for _, natural, _ in self.views)

    def _wrap_title(self, view: Spec) -> None:
        title = view.get("title")
        places = [(title, "text"), (title, "subtitle")] if isinstance(title, dict) else []
        for holder, key in places or [(view, "title")]:
            if isinstance(holder.get(key), str) and holder[key]:
                holder[key] = textwrap.wrap(holder[key], self.width // 8)

    def _values(self, field: Spec) -> set[str]:
        """Those of a column of the data; none if a transform computes it."""
        name = str(field.get("field"))
        rows = next((rows for rows in tables_of(self.spec) if name in rows[0]), [])
        return {str(row.get(name)) for row in rows}


def _layers(view: Spec) -> list[Spec]:
    return [view, *(inner for layer in view.get("layer", []) for inner in _layers(layer))]


def _channel(view: Spec, name: str) -> Any:
    return next((v["encoding"][name] for v in _layers(view) if name in v.get("encoding", {})), {})


def _is_round(view: Spec) -> bool:
    """A pie or a map, which keeps its proportions."""
    marks = {mark_of(layer) for layer in _layers(view)}
    return bool(marks & {"arc", "geoshape"} or _channel(view, "longitude"))
