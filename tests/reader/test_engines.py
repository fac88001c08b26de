"""The real site in each engine: every formula is whole, and every plate gives Python's values."""

import random

import numpy as np
import pytest
from reader.audits import PAGES, ROOT
from reader.formulas import formula_faults
from reader.tabs import until
from reader.test_every_plate import READOUTS, agrees, parse
from reader.webkit import watched

from planches.loader import load, module_of
from planches.plate import Check, live
from planches.plate.states import inputs_of

CHANGE = """async (name, state) => {
  const figure = document.getElementById(`planche-${name}`);
  for (const input of figure.querySelectorAll("form input, form select")) {
    if (!(input.name in state)) continue;
    if (input.type === "checkbox") input.checked = state[input.name] === 1;
    else if (input.type === "radio") input.checked = +input.value === state[input.name];
    else input.value = state[input.name];
  }
  figure.querySelector("form")?.dispatchEvent(new Event("input"));
  do await new Promise(requestAnimationFrame); while (figure.hasAttribute("data-moving"));
}"""


def readout_faults(tab, name, plate):
    """In a state where every input has left its opening value."""
    draw, state = random.Random(name), {}
    for source in inputs_of(*plate.controls):
        tried = (source.nth(n) for n in draw.sample(range(source.count), min(source.count, 2)))
        state[source.name] = next((value for value in tried if value != source.start), source.start)
    tab.show(name)
    tab.js(CHANGE, name, state)
    values = {control.name: control for control in plate.controls} | dict(plate.values)
    for source, spec, text in tab.js(READOUTS, name):
        _, key, *path = source.split(".")
        if isinstance(values[key], Check):
            right = parse(text) <= values[key].tolerance
        else:
            wanted = live(values[key]).at(state, {})[tuple(map(int, path))]
            right = agrees(text, np.asarray(wanted), spec)
        if not right:
            yield f"{source} reads {text!r} at {state}"


@pytest.mark.parametrize("name", PAGES)
def test_formulas_are_whole_and_plates_give_the_readouts_of_python(
    read, engine, built, site, name, monkeypatch, tmp_path
):
    monkeypatch.chdir(ROOT)
    tab = read(watched(built(name), tmp_path) if engine == "webkit" else built(name))
    faults = formula_faults(tab)
    if engine != "chromium":  # where `test_every_plate` goes further
        for plate in tab.get("figure[data-plate]", "e.dataset.plate"):
            module = load(ROOT, module_of(site.modules()[plate]), "read_site")
            faults += readout_faults(tab, plate, module.plate())
    assert faults == []


def test_errors_are_heard_in_webkit(webkit, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("<head><script>missing()</script><script>Promise.reject('late')</script>")
    webkit.open()
    webkit.goto(watched(page, tmp_path).as_uri())
    until(lambda: webkit.js("() => faults.length"), 2)
    webkit.close()
    assert len(webkit.faults) == 2


def test_a_readout_sits_on_the_line_of_its_label_on_a_phone(tab):
    tab.resize(400, 700)
    label, value = tab.js("""() => [".label", "output"].map(part => {
      const text = new Range();
      text.selectNodeContents(document.querySelector(`#planche-four .readouts ${part}`));
      return text.getBoundingClientRect().bottom;
    })""")
    assert value == pytest.approx(label, abs=1.5)
