"""From an Altair chart to a Vega-Lite spec that needs no file and no network."""

import base64
import csv
import io
import json
import mimetypes
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from planches.text import decode

Spec = dict[str, Any]
MOST_ROWS = 10_000
_DATA = ("data", "datasets")


def parts(spec: Any) -> Iterator[Spec]:
    """Every object in a spec, outer ones first. Data is the user's, and is not looked into."""
    if isinstance(spec, dict):
        yield spec
        spec = [value for key, value in spec.items() if key not in _DATA]
    if isinstance(spec, list):
        for value in spec:
            yield from parts(value)


def mark_of(view: Spec) -> str:
    mark = view.get("mark", "")
    return str(mark.get("type", "") if isinstance(mark, dict) else mark)


def tables_of(spec: Spec) -> list[list[Spec]]:
    """The data sets that are lists of rows, the longest first."""
    lists = [rows for rows in spec.get("datasets", {}).values() if isinstance(rows, list)]
    tables = [rows for rows in lists if rows and all(isinstance(row, dict) for row in rows)]
    return sorted(tables, key=len, reverse=True)


def is_interactive(spec: Spec) -> bool:
    """Whether a reader can do anything with the chart."""
    return any(
        part.get("tooltip")
        or {"select", "bind", "href"} & part.keys()
        or mark_of(part) in ("boxplot", "errorbar", "errorband")  # These bring their own tooltips.
        for part in parts(spec)
    )


def spec_of(chart: Any) -> Spec:
    """The chart's spec, with all its data under `datasets`."""
    import altair as alt  # It takes half a second, which a plate of values alone is spared.

    if not isinstance(chart, alt.TopLevelMixin):
        raise TypeError(f"expected a Panel or an Altair chart, not {type(chart).__name__}")
    # A notebook's own settings may send the data to a file, or dress the chart in another look.
    with alt.data_transformers.enable("default", max_rows=None), alt.theme.enable("none"):
        spec: Spec = json.loads(json.dumps(chart.to_dict()), parse_constant=lambda _: None)
    datasets = spec.setdefault("datasets", {})
    for part in parts(spec):
        data = part.get("data") or {}
        if "url" in data:
            data |= _read(data.pop("url"), data.pop("format", {}))
        if "values" in data:
            values = data.pop("values")
            datasets[data.setdefault("name", _named(values))] = values
    for param in spec.get("params", []):
        # Altair names a repeated view after its field, accents included, and Vega-Lite without.
        for n, name in enumerate(param.get("views", [])):
            if "child__" in name:
                param["views"][n] = re.sub(r"\W", "_", name, flags=re.ASCII)
    if (rows := max(map(len, tables_of(spec)), default=0)) > MOST_ROWS:
        raise ValueError(
            f"a chart holds at most {MOST_ROWS:,} rows, not {rows:,}: aggregate or sample them"
        )
    for view in parts(spec):
        if mark_of(view) == "image":
            _inline_pictures(view, spec)
    return spec


def _named(values: Any) -> str:
    """By its content, so that two charts on one panel cannot clash."""
    return f"data-{zlib.crc32(json.dumps(values).encode()):x}"


def layer_of(chart: Any, has_columns: bool) -> Spec:
    """The spec of a chart that is to be laid on a `Panel`."""
    import altair as alt

    spec = spec_of(chart.properties(data=alt.NamedData("columns")) if has_columns else chart)
    grids = {"facet", "repeat", "concat", "hconcat", "vconcat", "row", "column"}
    if grids & {*spec, *spec.get("encoding", ())}:
        raise ValueError("a chart of several views is a panel of its own: put it in Plate(panels)")
    return spec


def _local(address: str) -> Path:
    if re.match(r"[a-zA-Z][\w+.-]+:|//", address):
        raise ValueError(
            f"a page makes no request, so it cannot load '{address}': "
            "save the file under content/data/, and give that path"
        )
    if not Path(address).is_file():
        raise ValueError(f"there is no file '{address}'; paths start from the site's folder")
    return Path(address)


def _read(address: str, form: Spec) -> Spec:
    path = _local(address)
    text, kind = decode(path.read_bytes()), form.get("type", path.suffix[1:].lower())
    if kind not in ("csv", "tsv", "dsv"):
        return {"values": json.loads(text)} | ({"format": form} if form else {})
    delimiter = form.get("delimiter", "\t" if kind == "tsv" else ",")
    rows = list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval=""))
    for name in rows[0] if rows else ():
        # With a leading zero it is a code, such as a département's.
        number = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|")
        if all(number.fullmatch(str(row.get(name))) for row in rows):
            for row in rows:
                row[name] = json.loads(row[name] or "null")
    return {"values": rows} | ({"format": {"parse": form["parse"]}} if "parse" in form else {})


def _inline_pictures(view: Spec, spec: Spec) -> None:
    channel = view.get("encoding", {}).get("url", {})
    places = [(view["mark"], "url"), (channel, "value")]
    places += [(row, channel.get("field")) for rows in tables_of(spec) for row in rows]
    for holder, key in places:
        address = holder.get(key) if isinstance(holder, dict) else None
        if isinstance(address, str) and not address.startswith("data:"):
            content = base64.b64encode(_local(address).read_bytes()).decode()
            holder[key] = f"data:{mimetypes.guess_type(address)[0]};base64,{content}"
