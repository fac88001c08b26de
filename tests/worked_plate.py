"""A plate of an open page, worked with the mouse and the keys."""

import json
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import numpy as np
from browsing import at_rest, awake

from planches.french import show


def centre(mark):
    """Where a mark is in the window, once in view."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def published(page, name):
    """The data file of a plate, found beside the open page."""
    folder = Path(url2pathname(urlparse(page.url).path)).parent
    content = json.loads((folder / "data" / f"{name}.json").read_bytes())
    return {key: np.array(value) for key, value in content.items()}


def standardised(table):
    return (table - table.mean(axis=0)) / table.std(axis=0)


class WorkedPlate:
    """Panels are numbered from 0. Whatever looks at the plate first waits for it to rest."""

    def __init__(self, page, name):
        self.page, self.name, self.figure = page, name, awake(page, name)
        self.data = published(page, name)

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

    def control(self, name):
        return self.figure.locator(f'[name="{name}"]')

    def setting(self, control):
        """The number that a control holds: a position, or a point's coordinate."""
        at_rest(self.figure)
        return float(self.control(control).input_value())

    def drawing(self, panel):
        at_rest(self.figure)
        return self.figure.locator("svg.marks:visible").nth(panel)

    def marks(self, panel):
        return self.drawing(panel).inner_html()

    def label(self, panel, words):
        return self.drawing(panel).get_by_text(words, exact=True)

    @contextmanager
    def redrawing(self, *panels):
        """Asserts that the actions inside move marks on each of these panels."""
        before = [self.marks(panel) for panel in panels]
        yield
        for panel, marks in zip(panels, before, strict=True):
            assert self.marks(panel) != marks, f"panel {panel} stayed still"

    def press(self, control, key, times=1):
        for _ in range(times):
            self.control(control).press(key)

    def choose(self, option):
        self.figure.locator("form").get_by_text(option, exact=True).click()

    def step(self, direction):
        self.figure.locator(f'[data-step="{direction}"]').click()

    def click(self, mark):
        self.page.mouse.click(*centre(mark))

    def tap(self, panel, x, y):
        """At (x, y) in the panel's own pixels."""
        drawing = self.drawing(panel)
        scale = drawing.bounding_box()["width"] / float(drawing.get_attribute("width"))
        drawing.click(position={"x": x * scale, "y": y * scale})

    def handle(self, point=None):
        return self.figure.locator(".handle:visible" + (f'[data-point="{point}"]' if point else ""))

    def drag(self, by, point=None):
        """Move a point's handle by (dx, dy), in the window's pixels."""
        self.handle(point).hover()
        target = centre(self.handle(point)) + by
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=3)
        self.page.mouse.up()

    def _output(self, key):
        return self.figure.locator(f'output[data-value="{self.name}.{key}"]').first
