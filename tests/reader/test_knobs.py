"""In each browser, the explainer's opening plate is on the first screen, and its line turns."""

import pytest


def test_a_knob_drags_a_slider_on_the_first_screen(read, built):
    tab = read(built("index"))
    tab.expect("#planche-ombres", [""], "e.dataset.ready")
    assert tab.get("#planche-ombres .panel", "e.getBoundingClientRect().bottom < innerHeight") == [
        True
    ]
    knob = tab.centre("#planche-ombres .wide .handle:last-child")
    tab.mouse(knob, tab.place("ombres", 0, 60, -60), tab.place("ombres", 0, 70, 70))
    assert tab.get("[name=angle]", "+e.value") == pytest.approx([45], abs=1)
