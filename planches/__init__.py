"""A static site generator for interactive explainers."""

__version__ = "0.1.0"
