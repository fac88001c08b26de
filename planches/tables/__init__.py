"""Reads a table of numbers from a CSV, TSV, xlsx or ods file, as people save them."""

from .table import Aside, Table, find_column, read_table

__all__ = ["Aside", "Table", "find_column", "read_table"]
