"""The plates of the page on regression."""
