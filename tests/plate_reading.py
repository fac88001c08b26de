"""What a plate shows, for the tests of single pages."""

import json

from browsing import awake


def readout(figure, key):
    name = figure.get_attribute("data-plate")
    return figure.locator(f'output[data-value="{name}.{key}"]').first.text_content()


def drawing(figure):
    return figure.locator("svg.marks").last.inner_html()


def run_checks(visit, path, checks):
    """Open a built page once, and call each plate's `check(figure, data)`."""
    page = visit(path)
    for name, check in checks.items():
        check(awake(page, name), json.loads((path.parent / "data" / f"{name}.json").read_bytes()))
