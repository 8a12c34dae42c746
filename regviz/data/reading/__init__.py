"""Read a table from a file as people save it."""

from regviz.data.reading.options import WHITESPACE, AmbiguityError, ReadOptions
from regviz.data.reading.read import read_table
from regviz.data.reading.table import Table

__all__ = ["WHITESPACE", "AmbiguityError", "ReadOptions", "Table", "read_table"]
