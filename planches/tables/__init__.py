"""Reads a table of numbers from a CSV, TSV, xlsx or ods file, as people save them."""

from .decisions import Decision, find_column
from .table import Table, read_table

__all__ = ["Decision", "Table", "find_column", "read_table"]
