"""Has Vega write numbers, dates and its own titles in the site's language."""

from planches.draw.charts.look import merged
from planches.locale import current, say
from planches.plate.altair.spec import Spec, parts

_GUIDES = {"x": "axis", "y": "axis", "row": "header", "column": "header", "facet": "header"}
_WRITTEN = ("text", "tooltip")
_UNGUIDED = ("x2", "y2", "detail", "order", "key", "href", "url", "description")


def translate(spec: Spec) -> None:
    views = [part for part in parts(spec) if isinstance(part.get("encoding"), dict)]
    repeated = any(_repeats_a_summary(part) for part in parts(spec))
    # Layers share their axes: a title that the author gave to one is that of all.
    spared = {
        (id(view), channel)
        for stack in parts(spec)
        if "layer" in stack
        for layers in [[part for part in parts(stack) if "encoding" in part]]
        for channel in {c for v in layers for c, d in v["encoding"].items() if _is_titled(d)}
        if stack.get("resolve", {}).get("scale", {}).get(channel) != "independent"
        for view in layers
    }
    for view in views:
        for channel, given in view["encoding"].items():
            for field in parts(given) if channel not in _UNGUIDED else ():
                if "type" in field and {"field", "aggregate"} & field.keys():
                    _date(field, channel)
                    if (id(view), channel) not in spared or channel == "tooltip":
                        _title(field)
    own = {"fieldTitle": "functional" if repeated else "plain"}
    spec["config"] = merged(_config() | own, spec.get("config", {}))


def _repeats_a_summary(field: Spec) -> bool:
    return "aggregate" in field and isinstance(field.get("field"), dict)


def _is_titled(field: object) -> bool:
    return any("title" in part for part in parts(field))


def _title(field: Spec) -> None:
    operation, name = field.get("aggregate"), field.get("field", "")
    if isinstance(operation, str) and isinstance(name, str) and not _is_titled(field):
        words = current().section("altair.summary.")
        field["title"] = words.get(operation, f"{operation}({{field}})").replace("{field}", name)


def _date(field: Spec, channel: str) -> None:
    unit = field.get("timeUnit", "")
    unit = unit.get("unit", "") if isinstance(unit, dict) else unit
    formats = current().section("altair.unit.")
    form: object = formats.get(unit.removeprefix("binned").removeprefix("utc"))
    if field["type"] == "temporal" and not unit and channel in ("x", "y"):
        form = current().section("altair.tick.")
    if not form or any("format" in part for part in parts(field)):
        return
    guide = field if channel in _WRITTEN else field.setdefault(_GUIDES.get(channel, "legend"), {})
    if guide is not None:
        guide["format"] = form


def _config() -> Spec:
    symbols, words = current().numbers, current().section("altair.time.")
    number = {"decimal": symbols.decimal, "thousands": symbols.group, "grouping": [3]}
    number |= {"minus": symbols.minus, "percent": symbols.percent, "nan": symbols.missing}
    lists = ("periods", "days", "shortDays", "months", "shortMonths")
    time = {key: text.split() if key in lists else text for key, text in words.items()}
    # A number that names a category gets no format from Vega.
    category = {
        "labelExpr": "isNumber(datum.value) && datum.label == toString(datum.value) ? "
        f"replace(replace(datum.label,'.','{symbols.decimal}'),'-','{symbols.minus}') : datum.label"
    }
    return {
        "locale": {"number": number | {"currency": ["", say("altair.currency")]}, "time": time},
        "timeFormat": say("altair.unit.yearmonthdate"),
        "countTitle": say("altair.summary.count"),
        "axisDiscrete": category,
    }
