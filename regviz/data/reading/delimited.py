"""The cells of a text file: its first and last lines show where the table lies."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regviz.arrays import Ints
from regviz.data.reading.aligned import with_tabs
from regviz.data.reading.footer import TAIL_ROWS, count_footer
from regviz.data.reading.grid import Cells, Grid, at_lines, is_text
from regviz.data.reading.layout import (
    HEAD_ROWS,
    Layout,
    Row,
    find_layout,
    layout_notes,
)
from regviz.data.reading.limits import MAX_ROWS, check_shape
from regviz.data.reading.numbers import plain_columns
from regviz.data.reading.options import WHITESPACE, ReadOptions
from regviz.data.reading.separators import find_separator
from regviz.data.reading.splitting import BLOCK_BYTES, split_lines, split_rows
from regviz.errors import InputError

_SAMPLE_BYTES = 2**17
_MOST_HEAD_LINES = 20_000
# A control character, to split by when each line is one cell.
_NO_SEPARATOR = "\x1f"
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_delimited(
    data: bytes, options: ReadOptions, last_line: int | None
) -> tuple[Grid, str | None]:
    """The cells of UTF-8 text, and its separator: None if there is only one column."""
    if last_line:
        data = b"".join(data.splitlines(keepends=True)[:last_line])
    head = _first_lines(data, options.header_line or 0)
    _require_text("".join(head))
    separator = options.separator or find_separator(head)
    if separator == WHITESPACE:
        data = with_tabs(data, head)
        head = _first_lines(data, options.header_line or 0)
    mark = {WHITESPACE: "\t", None: _NO_SEPARATOR}.get(separator, separator or "")
    check_shape(0, min(line.count(mark) for line in head[len(head) // 2 :][:3]))
    try:
        return _read_grid(data, head, mark, separator, options), separator
    except (csv.Error, pa.ArrowInvalid) as error:
        raise InputError(
            "The file has a cell or a line too long for a table, perhaps after a quotation mark "
            "that is never closed. Check the quotation marks and the separator."
        ) from error


def _read_grid(
    data: bytes, head: list[str], mark: str, separator: str | None, options: ReadOptions
) -> Grid:
    rows, lines = split_lines(head, mark)
    layout = find_layout(rows, lines[:-1], options.header_line)
    first_line = lines[layout.first]
    start = sum(len(line.encode()) for line in head[: first_line - 1])
    end, footer = _find_end(data, start, mark, layout)
    _check_length(data, start, end, layout.width)
    header_line = 0 if layout.header is None else lines[layout.header]
    grid = Grid(layout.names, [], header_line=header_line)
    grid.notes = layout_notes(rows, lines, layout, footer)
    if start == end:
        return grid
    body = pa.py_buffer(data)[start:end]
    types, grid.decimal = plain_columns(rows[layout.first :], layout.width, separator, options)
    has_quotes = data.find(b'"', start, end) >= 0
    columns, left_out = split_rows(body, mark, types, grid.decimal, has_quotes)
    check_shape(len(columns[0]), 0)
    grid.lines = first_line + np.arange(len(columns[0]))
    if has_quotes:
        grid.lines += _extra_lines(columns, grid.lines, data)
        if f'{mark} "' in "".join(head):
            columns = [_unquoted(cells) if is_text(cells) else cells for cells in columns]
    if left_out:
        grid.notes.append(
            f"Left out {at_lines(grid.lines[left_out].tolist())}, with more than the table's "
            f"{layout.width:,} cells. Put quotation marks around text that holds the separator, "
            "and save any second table on its own."
        )
        grid.lines = np.delete(grid.lines, left_out)
        kept = np.delete(np.arange(len(columns[0])), left_out)
        columns = [cells.take(kept) for cells in columns]
    grid.columns = columns
    return grid


def _first_lines(data: bytes, header_line: int) -> list[str]:
    head: list[str] = []
    size = filled = 0
    last = min(header_line, MAX_ROWS) + _MOST_HEAD_LINES
    for line in islice(io.TextIOWrapper(io.BytesIO(data), "utf-8", newline=""), last):
        head.append(line)
        if len(head) > header_line and line.strip():
            size, filled = size + len(line), filled + (not line.startswith("#"))
        if filled >= HEAD_ROWS or (size > _SAMPLE_BYTES and filled >= 20):
            break
    return head


def _require_text(head: str) -> None:
    if not head.strip():
        raise InputError("The file is empty. Choose a file with a header and rows of data.")
    if len(_CONTROL.findall(head[:4000].replace("\0" * 2, ""))) > 2 + len(head[:4000]) / 20:
        raise InputError(
            "The file holds binary data, not a table. Save the table as CSV, xlsx or Parquet, "
            "or choose its encoding if it is text."
        )
    if re.match(r'(?i)\s*(<!doctype|<html|<\?xml|<table|\[?\s*\{\s*")', head):
        raise InputError("The file is a web page, XML or JSON. Save the table as CSV or xlsx.")


def _find_end(data: bytes, start: int, mark: str, layout: Layout) -> tuple[int, list[Row]]:
    """Where the rows of data end, and the rows below them."""
    cut = max(start, len(data) - _SAMPLE_BYTES)
    tail = data[cut:].splitlines(keepends=True)[cut > start :]
    blank = next((i for i, line in enumerate(reversed(tail)) if line.strip(b" \t,;\r\n")), 0)
    tail = tail[-TAIL_ROWS - blank :]
    # Up to a line with an open quotation mark, lines may be parts of a cell.
    tail = tail[max((i + 1 for i, line in enumerate(tail) if line.count(b'"') % 2), default=0) :]
    rows = [split_lines([line.decode().strip("\x1a\0")], mark)[0][0] for line in tail]
    kept = len(rows) - count_footer(rows, layout)
    return len(data) - sum(map(len, tail[kept:])), rows[kept:]


def _check_length(data: bytes, start: int, end: int, width: int) -> None:
    """Refuse too many rows before any is stored, counting in blocks to let other threads run."""
    view = np.frombuffer(data, dtype=np.uint8)[start:end]
    ending = ord("\n" if data.find(b"\n", start, end) >= 0 else "\r")
    blocks = (view[i : i + BLOCK_BYTES] for i in range(0, len(view), BLOCK_BYTES))
    check_shape(sum(int(np.count_nonzero(block == ending)) for block in blocks), width)


def _extra_lines(columns: Sequence[Cells], lines: Ints, data: bytes) -> Ints:
    """For each row, the line breaks inside the cells above it."""
    breaks = np.zeros(len(lines), dtype=np.int64)
    for cells in filter(is_text, columns):
        breaks += np.asarray(pc.count_substring(cells, "\n" if b"\n" in data else "\r"))
    if breaks.any() and data.count(b'"') % 2:
        row = int(breaks.argmax())
        raise InputError(
            f"A quotation mark on line {lines[row] + breaks[:row].sum():,} is never closed. "
            "Close it or remove it."
        )
    return np.cumsum(breaks) - breaks


def _unquoted(cells: Cells) -> Cells:
    """Arrow keeps the quotation marks of a cell that starts with a space."""
    return pc.replace_substring_regex(cells, r'^ +"(.*)" *$', r"\1")
