"""From a `Plate` to its SVG, its Vega specs and the data that the page replays."""
