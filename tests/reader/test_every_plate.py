"""Every plate of the real site, worked through its inputs and compared with its Python module."""

import json
import random
import re
import unicodedata

import numpy as np
import pytest
from browsing import LABEL_FAULTS, at_rest, awake, set_state
from reader.audits import PAGES, ROOT, unfold
from reader.hands import name_faults, room_faults
from reader.saved import saved_faults

from planches.french import number, show
from planches.loader import load, module_of
from planches.plate import Check, live
from planches.plate.states import inputs_of

SEEDED_STATES = 4
NOISE = 1e-9  # Under this, two machines' rounding errors need not agree.
CARRIED = 2e-6  # The page holds looked-up numbers to 7 digits, which can tip a rounding.

READOUTS = """name => [...document.querySelectorAll(`output[data-value^="${name}."]`)]
  .map(output => [output.dataset.value, output.dataset.format, output.textContent])"""
MARKS = "figure => [...figure.querySelectorAll('.marks')].map(svg => svg.innerHTML).join()"
# How each visible mark of the moving layers looks, and where it is in the panel's own pixels.
LOOKS = """figure => [...figure.querySelectorAll("[data-layer] :is(path,line,text)")].flatMap(e => {
  const style = getComputedStyle(e), frame = e.ownerSVGElement.getBoundingClientRect();
  if (!frame.width) return [];
  const scale = e.ownerSVGElement.viewBox.baseVal.width / frame.width;
  const stroke = style.stroke === "none" ? [0, 0] : [style.strokeOpacity, style.strokeWidth];
  const paint = [style.fill === "none" ? 0 : style.fillOpacity, ...stroke].map(parseFloat);
  const length = e.getTotalLength?.(), box = e.getBoundingClientRect();
  // The build rounds to 0.1 px, so this limit lies between two lengths that it can give.
  if (paint[0] + paint[1] < 0.005 || length < 0.21) return [];
  const on = share => DOMPoint.fromPoint(e.getPointAtLength(share * length));
  const spots = length ? [0, 0.37, 1].map(share => on(share).matrixTransform(e.getScreenCTM()))
    : [box, { x: box.right, y: box.bottom }];
  return [[
    [e.tagName, e.textContent, style.fill, style.stroke, style.strokeDasharray, style.fontWeight],
    spots.flatMap(({ x, y }) => [x - frame.x, y - frame.y].map(at => at * scale)),
    paint,
  ]];
})"""


def parse(text):
    plain = unicodedata.normalize("NFKC", re.sub(r"[\s%]", "", text))
    return float(plain.replace(",", ".").replace("×10", "e").replace("−", "-"))


def agrees(text, value, spec):
    if text == show(value.tolist(), spec):
        return True
    cells = re.split(r"\u202f; |\s*\n\s*|  +", text.strip())
    if value.dtype.kind != "f" or len(cells) != value.size:
        return False
    return all(
        cell in {number(x * (1 + error), spec) for error in (-CARRIED, 0, CARRIED)}
        or (abs(x) < NOISE and abs(parse(cell)) < NOISE)
        for cell, x in zip(cells, value.ravel().tolist(), strict=True)
    )


class Bench:
    """A plate in the browser beside the same plate in Python."""

    def __init__(self, page, name, plate):
        self.page, self.name, self.figure = page, name, awake(page, name)
        self.values = {control.name: control for control in plate.controls} | dict(plate.values)
        self.plate, self.inputs = plate, inputs_of(*plate.controls)
        self.faults = {}  # each with the first state that shows it

    def states(self):
        """The opening state, both extremes, and a few others."""
        draw = random.Random(self.name).randrange
        ends = [{i.name: getattr(i, end) for i in self.inputs} for end in ("start", "low", "high")]
        others = [{i.name: i.nth(draw(i.count)) for i in self.inputs} for _ in range(SEEDED_STATES)]
        return ends + others if self.inputs else [{}]

    def inspect(self, state):
        found, known = self.figure.evaluate(LABEL_FAULTS), {}
        for source, spec, text in self.page.evaluate(READOUTS, self.name):
            _, key, *path = source.split(".")
            value = self.values[key]
            if isinstance(value, Check):
                if not parse(text) <= value.tolerance:
                    found.append(f"the gap {key} reads {text}")
                continue
            value = live(value)
            wanted = np.asarray(value.at(state, known)[tuple(map(int, path))])
            if not agrees(text, wanted, spec):
                found.append(f"{key} reads {text!r}, not {show(wanted.tolist(), spec)!r}")
        for fault in found:
            self.faults.setdefault(fault, state)

    def work(self, source, value):
        """Take one input from `value` to one of its ends, as a reader would; return that end."""
        end = source.low if value == source.high else source.high
        element = self.figure.locator(f"form [name='{source.name}']")
        match element.first.evaluate("e => e.hidden ? 'hidden' : e.type"):
            case "hidden":  # A map's gestures and search set it: see analyse/test_maps.py.
                set_state(self.figure, {source.name: end})
            case "checkbox":
                element.press("Space")
            case "radio":
                element.nth(end).click()
            case "text":
                element.fill(number(end))
            case _:
                element.press("End" if end == source.high else "Home")
        at_rest(self.figure)
        return end

    def moves_marks(self, source, state):
        set_state(self.figure, state)
        before = self.figure.evaluate(MARKS)
        self.inspect(state | {source.name: self.work(source, state[source.name])})
        return self.figure.evaluate(MARKS) != before

    def compare_drawings(self, by_vega):
        """Back in the opening state, the page's script must draw what Vega drew at build time."""
        set_state(self.figure, opening := self.states()[0])
        by_script = self.figure.evaluate(LOOKS)
        if len(by_script) != len(by_vega):
            self.faults[f"{len(by_vega)} marks come back as {len(by_script)}"] = opening
            return
        for first, second in zip(by_vega, by_script, strict=True):
            near = first[0] == second[0] and np.allclose(first[1], second[1], atol=0.6)
            if not (near and np.allclose(first[2], second[2], atol=0.01)):
                self.faults[f"{first} comes back as {second}"] = opening
                return

    def run(self):
        by_vega = self.figure.evaluate(LOOKS)
        for state in self.states():
            set_state(self.figure, state)
            self.inspect(state)
        cells = [source for source in self.inputs if source.cell]
        for source in [source for source in self.inputs if source not in cells[1:-1]]:
            if source.count == 1:  # It stands for a choice that the reader is not offered.
                continue
            # One control may only matter once another has moved.
            if not any(self.moves_marks(source, state) for state in self.states()):
                self.faults[f"{source.name} changes no mark"] = "any state"
        self.compare_drawings(by_vega)
        changed = self.states()[-1]
        for fault in saved_faults(self.figure, self.plate, changed):
            self.faults[fault] = changed
        for fault in name_faults(self.figure, self.plate) + room_faults(self.figure):
            self.faults[fault] = "1024 × 768"
        return [f"{self.name}: {fault}, at {state}" for fault, state in self.faults.items()]


@pytest.mark.parametrize("name", PAGES)
def test_every_control_moves_marks_and_gives_the_readouts_of_python(visit, site, name, monkeypatch):
    monkeypatch.chdir(ROOT)
    page, faults = visit(name, viewport={"width": 1024, "height": 768}), []
    plates = unfold(page)
    site.build([name])  # The shared site only holds the plates of its last build.
    assert plates == list(site.outline(name).plates)
    for plate in plates:
        module = load(ROOT, module_of(site.modules()[plate]), "read_site")
        faults += Bench(page, plate, module.plate()).run()
        for n, panel in enumerate(json.loads(site.baked(plate)["payload"])["panels"]):
            table = panel.get("map", panel)["table"]
            if not (table and site.baked(plate)["panels"][n]["description"]):
                faults.append(f"{plate}: panel {n + 1} lacks a table or a description")
    assert not faults, "\n".join(faults)


def test_a_readout_may_only_differ_by_a_tipped_rounding():
    assert agrees("0,13\u202f; 2,00", np.array([0.12499999, 2]), ".2f")
    assert not agrees("0,13\u202f; 2,00", np.array([0.1249, 2]), ".2f")
    assert not agrees("0,12", np.array([0.12, 2]), ".2f")
