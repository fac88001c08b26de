"""The plates of the page on discriminant analysis."""
