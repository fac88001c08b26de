"""What leaves a plate, against its Python module in the same state."""

import csv
import io
import json
import xml.etree.ElementTree as ET

import numpy as np
from browsing import set_state
from charts.redrawn import spec_faults

from planches.plate import fixed, live
from planches.plate.frame import columns_of

_TEXTS = "all => all.map(e => e.textContent)"
_CELLS = """tables => tables.map(table => [...table.rows].map(
  row => [...row.cells].map(cell => cell.textContent)))"""


def save(figure, kind):
    with figure.page.expect_download() as event:
        figure.locator(f"[data-tool='{kind}']").dispatch_event("click")
    return event.value.path().read_bytes()


def csv_rows(data):
    """Without the empty cells that pad them."""
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=";")
    return [row[: max((i + 1 for i, cell in enumerate(row) if cell), default=0)] for row in rows]


def _number(cell):
    signs = str.maketrans("−,⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-.-0123456789", "\u202f\u00a0")
    plain = cell.replace("×\u00a010", "e").translate(signs).replace("∞", "inf")
    return np.nan if plain in ("", "—") else float(plain)


def _holds(table, wanted):
    """Whether rows of cells, headings first, are these columns to the 4 digits shown."""
    headings, *rows = table
    if headings != list(wanted) or len(rows) != max(column.size for column in wanted.values()):
        return False
    for n, column in enumerate(wanted.values()):
        cells = [row[n] if n < len(row) else "" for row in rows]
        column = np.broadcast_to(column, len(cells))
        if column.dtype.kind == "U":
            same = [str(cell).removeprefix("'") for cell in cells] == column.tolist()
        else:
            found = np.array([_number(c) if isinstance(c, str) else c for c in cells], dtype=float)
            noise = 2e-4 * np.abs(column[np.isfinite(column)]).max(initial=0) + 1e-9
            same = np.allclose(found, column, rtol=1e-3, atol=noise, equal_nan=True)
        if not same:
            return False
    return True


def _tables(plate, state):
    """Each panel's title, with its columns if the module gives them."""
    for panel in plate.panels:
        variants = [table for when, table in getattr(panel, "variants", ()) if when.at(state)]
        given = columns_of([panel.table, *variants][-1] or {})
        yield str(panel.title.at(state)), {name: c.at(state) for name, c in given.items()}


def saved_faults(figure, plate, state):
    """Opens the numbers, changes the plate to `state`, then reads them and each file."""
    numbers = figure.locator("[data-tool=numbers]")
    set_state(figure, {i.name: i.start for c in plate.controls for i in c.inputs})
    numbers.dispatch_event("click")
    set_state(figure, state)
    shown = figure.locator(".numbers table").evaluate_all(_CELLS)
    numbers.dispatch_event("click")
    rows, saved = csv_rows(save(figure, "csv")), json.loads(save(figure, "json"))
    svg, screen = ET.fromstring(save(figure, "svg")), saved.pop("screen")
    written = [text.text or "" for text in svg.findall("{*}text")]
    drawn = ["".join(text.itertext()) for text in svg.findall("{*}svg//{*}text")]

    def squeezed(*texts):
        return "".join("".join(texts).split()).replace("’", "'").replace("-", "−")

    in_csv = squeezed(*(cell for row in rows for cell in row))
    right = {
        "the JSON's inputs": screen["inputs"] == state,
        "the JSON's data": saved.keys() == plate.data.keys(),
        "the CSV's title": rows[0] == [screen["title"]] and screen["title"].startswith("Planche"),
        "the SVG's title": squeezed(*written).startswith(squeezed(screen["title"])),
        "the SVG's labels": drawn == figure.locator(".marks:visible text").evaluate_all(_TEXTS),
    }
    places = {
        "CSV": in_csv,
        "SVG": squeezed(*written).replace(":", ""),
        "JSON": squeezed(
            *(i["label"] + i["text"] for i in screen["settings"] + screen["readouts"])
        ),
    }
    said = [control.label + str(control.shown.at(state)) for control in plate.controls]
    said += figure.locator(".readouts output:not(.matrix)").evaluate_all(_TEXTS)
    for place, text in places.items():
        for words in said:
            found = squeezed(words).replace(":", "") in text.replace(":", "")
            right[f"{words!r} in the {place}"] = found
    for key, value in screen["values"].items():
        given = plate.values.get(key)
        if hasattr(given, "at") and fixed(given).dtype.kind == "f":
            found, wanted = np.array(value, dtype=float), live(given).at(state)
            wanted = np.where(np.isfinite(wanted), wanted, np.nan)
            right[f"{key} in the JSON"] = np.allclose(found, wanted, 1e-5, 1e-8, equal_nan=True)
    at = 2  # past the titles of the plate and of the page
    for n, (title, wanted) in enumerate(_tables(plate, state)):
        table = screen["tables"][n]
        right[f"title {n + 1}"] = squeezed(table["title"]) == squeezed(title)
        at = rows.index([table["title"]], at) + 1
        tables = {
            "the page": shown[n],
            "the JSON": [table["headings"], *table["rows"]],
            "the CSV": rows[at : at + 1 + len(table["rows"])],
        }
        for place, cells in tables.items() if wanted else ():
            right[f"table {n + 1} of {place}"] = _holds(cells, wanted)
    faults = [f"{what} is not as on screen" for what, holds in right.items() if not holds]
    return faults + spec_faults(figure, save(figure, "vl.json"))
