"""What a baked plate must know of all its states: digits, colours and claims."""

import json
import tracemalloc

import numpy as np
import pytest
from plate.replaying import run

from planches.draw.bake import bake
from planches.draw.digits import shortened
from planches.french import number
from planches.plate import Axis, Panel, Plate, Point, Slider, live, text
from planches.plate.batch import over

NUMBERS = np.array([np.pi, 1.2345649999, 0.00499999999996, 98765.4321987, -1 / 7, 1 + 1e-7 / 3])
_READ = """
const graph = new Graph(nodes);
return states.map((input) => (graph.set({ input, eased: input }), graph.get(place).data[0]));
"""


def square(**options):
    return Panel("", "", Axis(0, 1), Axis(0, 1), **options)


def in_the_page(payload, place):
    states = [{"k": n} for n in range(len(NUMBERS))]
    return run(_READ, nodes=payload["nodes"], place=place, states=states)


@pytest.fixture
def k():
    return Slider("k", "", range(len(NUMBERS)))


def test_a_readout_has_every_digit_that_a_format_can_ask_for(k):
    payload = json.loads(bake("p", Plate(controls=[k], values={"x": k.pick(NUMBERS)}))["payload"])
    assert in_the_page(payload, payload["values"]["x"]) == NUMBERS.tolist()


@pytest.mark.parametrize("column", [lambda x: x, lambda x: 3 * x - 3])
def test_a_table_has_the_six_digits_of_the_csv(k, column):
    panel = square(table={"x": column(k.pick(NUMBERS))})
    payload = json.loads(bake("p", Plate([panel], [k]))["payload"])
    ((_, place),) = payload["panels"][0]["table"]
    written = [number(x, ".6g") for x in in_the_page(payload, place)]
    assert written == [number(x, ".6g") for x in column(NUMBERS)]


def test_a_shortened_number_rounds_as_the_whole_one():
    random = np.random.default_rng(0)
    ties = (random.integers(0, 10 ** random.integers(0, 7, 600)) + 0.5) / 10**3
    for x in (ties * (1 + random.choice([-1e-8, 1e-8, -1e-13, 1e-3], 600))).tolist():
        for spec in (*(f".{n}g" for n in range(1, 7)), ".0f", ".3f"):
            assert number(shortened(x, 6), spec) == number(x, spec)


def test_colours_are_listed_for_every_state(k):
    p, panel = Point("p", "", (0, 0), x=(0, 2), y=(0, 1)), square()
    panel.points(0, 0, np.where(k == 5, "late", "ink"))
    panel.rects(0, 0, 1, 1, np.where(p[0] == 1.37, "rare", "ink"), outline=1)
    panel.text(0, 0, "a", np.where(k.eased == 0.5, "passing", "ink"))
    panel.line([0, 1], 0, text("group{}", np.floor(p[0])))
    found = bake("p", Plate([panel], [k, p]))["colours"]
    own = ["group0", "group1", "group2", "ink", "late", "passing", "rare"]
    assert found == sorted([*own, "faint", "muted", "paper"])  # with those of the frame


def test_many_states_of_a_large_value_are_tried_in_bounded_memory():
    k, table = Slider("k", "", range(300)), np.arange(200_000.0)
    total = (k * live(table)).sum()
    tracemalloc.start()
    found = np.concatenate(list(over(total, [{"k": n} for n in range(300)])))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.tolist() == [n * table.sum() for n in range(300)]
    assert peak < 100e6  # All at once, they would take 480 MB.
