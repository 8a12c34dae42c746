"""From a path, bytes or an open file to a table."""

import io
import os
from dataclasses import replace
from typing import IO, Any

import pandas as pd

from regviz.data.reading.options import ReadOptions
from regviz.data.reading.table import Table

Source = str | os.PathLike[str] | bytes | IO[bytes]


def read_table(source: Source, options: ReadOptions | None = None, **overrides: Any) -> Table:
    """Read a comma-separated file."""
    options = replace(options or ReadOptions(), **overrides)
    frame = pd.read_csv(io.BytesIO(source) if isinstance(source, bytes) else source)
    return Table(frame, encoding="utf-8", separator=",", decimal=".", header_line=1)
