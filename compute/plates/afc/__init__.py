"""The plates of the page on correspondence analysis."""
