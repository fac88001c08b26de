"""A plate of an open page, worked with the mouse and the keys."""

import json
from contextlib import contextmanager

import numpy as np
from browsing import at_rest, awake

from planches.french import show


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


class WorkedPlate:
    def __init__(self, page, folder, name):
        self.name, self.figure = name, awake(page, name)
        published = json.loads((folder / "data" / f"{name}.json").read_text(encoding="utf-8"))
        self.data = {key: np.array(value) for key, value in published.items()}

    def reads(self, key):
        at_rest(self.figure)
        return self._output(key).text_content()

    def assert_reads(self, **expected):
        for key, value in expected.items():
            spec = self._output(key).get_attribute("data-format") or ""
            assert self.reads(key) == show(np.asarray(value).tolist(), spec), key

    def assert_routes_agree(self):
        gap = self.reads("gap")
        assert gap == "0" or gap[-3:] in {f"⁻¹{digit}" for digit in "¹²³⁴⁵⁶⁷⁸⁹"}, gap

    def press(self, control, key, times=1):
        for _ in range(times):
            self.figure.locator(f'[name="{control}"]').press(key)

    def choose(self, option):
        self.figure.locator("form").get_by_text(option, exact=True).click()

    def drawing(self, panel):
        at_rest(self.figure)
        return self.figure.locator("svg.marks").nth(panel)

    @contextmanager
    def redrawing(self, *panels):
        """Asserts that the actions inside move marks on each of these panels."""
        before = [self.drawing(panel).inner_html() for panel in panels]
        yield
        for panel, marks in zip(panels, before, strict=True):
            assert self.drawing(panel).inner_html() != marks, f"panel {panel} stayed still"

    def _output(self, key):
        return self.figure.locator(f'output[data-value="{self.name}.{key}"]').first
