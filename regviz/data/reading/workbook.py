"""The cells of one sheet of an xlsx workbook."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    SheetMetadata,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from regviz.data.reading.footer import TAIL_ROWS, count_footer
from regviz.data.reading.grid import Cells, Grid
from regviz.data.reading.layout import HEAD_ROWS, find_layout, layout_notes
from regviz.data.reading.limits import check_shape, check_size
from regviz.data.reading.options import ReadOptions
from regviz.data.reading.spellings import kind_of
from regviz.errors import InputError, listed

_MOST_SHEET_CELLS = 25_000_000
_FILLED_CELL = re.compile(rb'[<:]c [^>]*?\br="([A-Z]+)([0-9]{1,10})"[^>/]*>')
_STYLES = "xl/styles.xml"
_PERCENT_FORMATS = {b"9", b"10"}
_BROKEN = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


def read_workbook(
    data: bytes, options: ReadOptions, last_line: int | None
) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of the chosen sheet, or of the first with a table; its name; and all the names."""
    with _opened(data) as (book, sheets):
        names = tuple(sheet.name for sheet in sheets)
        if options.sheet is not None and options.sheet not in names:
            raise InputError(
                f"The workbook has no sheet “{options.sheet}”. Choose {listed(names)}."
            )
        visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible] or names
        name, rows = _first_table(book, visible if options.sheet is None else [options.sheet])
        percentages = _shows_percentages(data)
    grid = _as_grid(rows[:last_line], options)
    if percentages:
        grid.notes.append(
            "The workbook shows some cells as percentages. They are read as stored, so 45% is "
            "0.45, whereas in a CSV file it is 45."
        )
    if others := [other for other in names if other != name]:
        grid.notes.insert(0, f"Read the sheet “{name}” and not {listed(others)}.")
    return grid, name, names


def sheet_names(data: bytes) -> tuple[str, ...]:
    with _opened(data) as (_, sheets):
        return tuple(sheet.name for sheet in sheets)


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[CalamineWorkbook, list[SheetMetadata]]]:
    """The workbook and its sheets of cells. Any failure while it is open means it is broken."""
    try:
        _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        yield book, [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    except InputError:
        raise
    except _BROKEN as error:
        raise InputError(
            "The workbook is broken and cannot be opened. Save it again as xlsx or CSV."
        ) from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(
                "The file is a zip archive but not an xlsx workbook. "
                "Unpack it, or save the table as xlsx or CSV."
            )
        for part in archive.infolist():
            with archive.open(part) as content:
                _check_span(content)


def _shows_percentages(data: bytes) -> bool:
    """Whether any style of cell does. Calamine gives the values without their formats."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        styles = archive.read(_STYLES) if _STYLES in archive.namelist() else b""
    own = {
        number
        for tag in re.findall(rb"numFmt [^<>]*", styles)
        for number in re.findall(rb'numFmtId="(\d+)"', tag)
        if re.search(rb"[0#](?:\\? |\\?\xc2\xa0)?%", tag)
    }
    in_use = b"".join(styles.split(b"cellXfs")[1:2])
    return bool(set(re.findall(rb'numFmtId="(\d+)"', in_use)) & (own | _PERCENT_FORMATS))


def _check_span(xml: IO[bytes]) -> None:
    """One cell in a far corner would have every cell up to it stored."""
    rows = columns = 0
    carried = b""
    while block := xml.read(2**18):
        if cells := _FILLED_CELL.findall(carried + block):
            letters, numbers = map(set, zip(*cells, strict=True))
            last = max(letters, key=lambda name: (len(name), name))[:4]
            columns = max(columns, sum((c - 64) * 26**i for i, c in enumerate(reversed(last))))
            rows = max(rows, *map(int, numbers))
        carried = block[-200:]
        if rows * columns > _MOST_SHEET_CELLS:
            raise InputError(
                f"A sheet spans {rows:,} rows × {columns:,} columns; the limit is "
                f"{_MOST_SHEET_CELLS:,} cells. Clear any stray cells far from the table."
            )
        check_shape(rows, columns)


def _first_table(book: CalamineWorkbook, names: Sequence[str]) -> tuple[str, list[list[Any]]]:
    def promise(name: str) -> tuple[int, bool]:
        top = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=HEAD_ROWS)
        counts = [sum(kind_of(_text(cell)) == "number" for cell in row[:50]) for row in top]
        return min(sum(map(bool, counts)), 5), bool(top)

    if not names:
        raise InputError("The workbook has no sheet of cells. Choose another file.")
    name = names[0] if len(names) == 1 else max(names, key=promise)
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if not sheet.height:
        raise InputError(f"The sheet “{name}” is empty. Choose another sheet or file.")
    return name, sheet.to_python(skip_empty_area=False)


def _as_grid(rows: list[list[Any]], options: ReadOptions) -> Grid:
    margin = next((j for j in range(len(rows[0])) if any(row[j] != "" for row in rows)), 0)
    top = next((i for i, row in enumerate(rows) if any(cell != "" for cell in row)), 0)

    def texts(part: list[list[Any]]) -> list[list[str]]:
        return [[_text(cell) for cell in row[margin:]] for row in part]

    head = texts(rows[: max(top, options.header_line or 0) + HEAD_ROWS])
    lines = range(1, len(head) + 1)
    layout = find_layout(head, lines, options.header_line)
    tail = texts(rows[layout.first :][-TAIL_ROWS:])
    below = count_footer(tail, layout)
    body = rows[layout.first : len(rows) - below]
    # A sheet's header stands above its columns, whatever its length.
    names = layout.names if layout.header is None or layout.joined else head[layout.header]
    return Grid(
        names,
        [_as_cells([row[j] for row in body]) for j in range(margin, len(rows[0]))],
        lines=layout.first + 1 + np.arange(len(body)),
        header_line=0 if layout.header is None else layout.header + 1,
        notes=layout_notes(head, lines, layout, tail[len(tail) - below :]),
    )


def _as_cells(values: list[Any]) -> Cells:
    if all(type(value) in (float, int) or value == "" for value in values):
        return pa.chunked_array([[None if v == "" else float(v) for v in values]], pa.float64())
    return pa.chunked_array([[_text(value) for value in values]], pa.string())


def _text(value: Any) -> str:
    if isinstance(value, float):
        # A fourth decimal keeps 1.234 from looking like a number with a thousands separator.
        return re.sub(r"^(-?[1-9]\d{0,2}\.\d{3})$", r"\g<1>0", repr(value).removesuffix(".0"))
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).upper() if isinstance(value, bool) else str(value).strip()
