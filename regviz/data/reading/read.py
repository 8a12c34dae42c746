"""From a path, bytes or an open file to a table."""

import os
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import pandas as pd

from regviz.data.reading.columns import convert
from regviz.data.reading.decoding import as_utf8
from regviz.data.reading.delimited import read_delimited
from regviz.data.reading.footer import subtotal_notes, summary_row_notes
from regviz.data.reading.grid import Grid
from regviz.data.reading.limits import MAX_BYTES, check_size
from regviz.data.reading.options import ReadOptions
from regviz.data.reading.parquet import read_parquet
from regviz.data.reading.stacked import next_table
from regviz.data.reading.table import Table
from regviz.data.reading.workbook import read_workbook
from regviz.errors import InputError

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]

_NOT_TABLES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): "an image",
    (b"%PDF-",): "a PDF document",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ", b"Rar!\x1a", b"\x28\xb5\x2f\xfd"): "compressed",
    (b"\xd0\xcf\x11\xe0",): "an old xls workbook, or one with a password",
}


def read_table(source: Source, options: ReadOptions | None = None, **overrides: Any) -> Table:
    """Read delimited or aligned text, xlsx or Parquet. The content decides which, not the name.

    Keywords override the fields of ``options``. Raises ``AmbiguityError`` where the file can be
    read in two ways, and ``InputError`` where it cannot be read.

    >>> read_table(b"x;y\\n0,5;10%\\n1,5;20%").frame.to_dict("list")
    {'x': [0.5, 1.5], 'y': [10, 20]}
    """
    options = replace(options or ReadOptions(), **overrides)
    grid, how = read_cells(_load(source), options)
    # Text in a sheet's cells says as little about its decimal mark as text between tabs.
    converted = convert(grid, options, how.get("separator", "\t"))
    if not options.types:
        _require_numbers(converted.frame, grid.notes)
    grid.notes += summary_row_notes(converted.frame, grid) + subtotal_notes(converted.frame)
    return Table(
        converted.frame,
        tuple(grid.notes),
        decimal=converted.decimal or (None if "format" in how else "."),
        header_line=grid.header_line,
        day_first=converted.day_first,
        **how,
    )


def _load(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        try:
            check_size(Path(source).stat().st_size)
            with Path(source).open("rb") as file:
                return _load(file)
        except OSError as error:
            raise InputError(
                f"Cannot open “{os.fspath(source)[:200]}”: {error.strerror}. Check the path."
            ) from error
    if not isinstance(source, bytes | bytearray | memoryview):
        if source.seekable():  # an upload is read again on every rerun
            check_size(source.seek(0, os.SEEK_END))
            source.seek(0)
        source = source.read(-1 if source.seekable() else MAX_BYTES + 1)
    if isinstance(source, str):
        raise InputError("The file is open as text. Open it in binary mode, or pass its path.")
    check_size(len(source))
    return bytes(source)


def format_of(data: bytes) -> str:
    """One of "text", "xlsx" and "parquet". Raises ``InputError`` for other known formats."""
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "xlsx"
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or data[4:5] == b"\x15"):
        return "parquet"
    for signatures, what in _NOT_TABLES.items():
        if data.startswith(signatures):
            raise InputError(f"The file is {what}. Save the table as CSV, xlsx or Parquet.")
    return "text"


def read_cells(data: bytes, options: ReadOptions) -> tuple[Grid, dict[str, Any]]:
    """The first table's tidy cells, and the fields of ``Table`` that belong to the format."""
    grid, how = _read_down_to(None, data, options)
    if found := next_table(grid):
        last_line, header_line = found
        del grid
        grid, how = _read_down_to(last_line, data, options)
        grid.notes.append(
            f"Another table starts on line {header_line:,}, so all from there on is left out. "
            f"To read that one instead, set the header line to {header_line}."
        )
    return grid, how


def _read_down_to(
    last_line: int | None, data: bytes, options: ReadOptions
) -> tuple[Grid, dict[str, Any]]:
    how: dict[str, Any]
    kind = format_of(data)
    if kind == "xlsx":
        grid, sheet, sheets = read_workbook(data, options, last_line)
        how = {"format": kind, "sheet": sheet, "sheets": sheets}
    elif kind == "parquet":
        grid, how = read_parquet(data), {"format": kind}
    else:
        data, encoding = as_utf8(data, options.encoding)
        grid, separator = read_delimited(data, options, last_line)
        how = {"encoding": encoding, "separator": separator}
    grid.tidy()
    return grid, how


def _require_numbers(frame: pd.DataFrame, notes: list[str]) -> None:
    if not any(c.dtype.kind in "if" and c.notna().any() for _, c in frame.items()):
        near_miss = next((f" {note}" for note in notes if note.startswith("Kept")), "")
        raise InputError(
            "The table has no column of numbers, so there is nothing to model. Check the "
            f"separator and the decimal mark, or add a numeric column.{near_miss}"
        )
