"""Reads a table from a CSV, TSV, xlsx or ods file as people save them, or from a DataFrame."""

from .arrays import array_table
from .decisions import Decision, find_column
from .frames import Frame
from .table import Options, Table, read_table

__all__ = ["Decision", "Frame", "Options", "Table", "array_table", "find_column", "read_table"]
