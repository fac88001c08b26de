"""The plates of the page on weights, metrics and duality."""
