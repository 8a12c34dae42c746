"""Split text into cells: a few lines in Python, the bulk of a file in Arrow."""

import csv
import io
import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.csv

from regviz.data.reading.grid import Cells
from regviz.data.reading.layout import Row, extent, is_comment

BLOCK_BYTES = 2**22
_TYPED_ATTEMPTS = 2


def split_lines(text: Sequence[str], mark: str) -> tuple[list[Row], list[int]]:
    """The rows in these lines, and the line on which each starts, with one more for the end."""
    # A lone quotation mark in a comment must not swallow the table.
    text = [t.replace('"', "") if t.startswith("#") and t.count('"') % 2 else t for t in text]
    reader = csv.reader(text, delimiter=mark, skipinitialspace=True)
    rows, lines = [], [1]
    for row in reader:
        rows.append(list(map(str.strip, row)))
        lines.append(reader.line_num + 1)
    return rows, lines


def split_rows(
    body: pa.Buffer, mark: str, types: list[pa.DataType], decimal: str | None, has_quotes: bool
) -> tuple[list[Cells], list[int]]:
    """The columns, and the positions of the rows with too many cells, which are left empty.

    A column that does not keep to its type comes back as text. Short rows are padded.
    """
    for _ in range(_TYPED_ATTEMPTS):
        try:
            return _split_as(body, mark, types, decimal, has_quotes)
        except pa.ArrowInvalid as error:
            culprit = re.match(r"In CSV column #(\d+)", str(error))
            types = [
                t if culprit and j != int(culprit[1]) else pa.string() for j, t in enumerate(types)
            ]
    return _split_as(body, mark, [pa.string()] * len(types), decimal, has_quotes)


def _split_as(
    body: pa.Buffer, mark: str, types: list[pa.DataType], decimal: str | None, has_quotes: bool
) -> tuple[list[Cells], list[int]]:
    names = [str(j) for j in range(len(types))]
    uneven: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    def parse(text: pa.Buffer, threads: bool = False) -> pa.Table:
        return pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(
                use_threads=threads, block_size=BLOCK_BYTES, column_names=names
            ),
            pyarrow.csv.ParseOptions(
                delimiter=mark,
                newlines_in_values=has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=None if threads else set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                column_types=dict(zip(names, types, strict=True)),
                null_values=[""],
                decimal_point=decimal or ".",
            ),
        )

    if body.size > 2 * BLOCK_BYTES:
        try:
            return parse(body, threads=True).columns, []
        except pa.ArrowInvalid as error:
            if "CSV parse error" not in str(error):  # else rows are uneven: one thread numbers them
                raise
    table = parse(body)
    if not uneven:
        return table.columns, []
    evened, too_long = io.StringIO(), []
    writer = csv.writer(evened, delimiter=mark)
    for position, text in uneven.items():
        row = next(iter(split_lines([text], mark)[0]), [])
        if extent(row) > len(types) and not is_comment(row):
            too_long.append(position)
        if extent(row) > len(types) or is_comment(row):
            row = []
        writer.writerow((row + [""] * len(types))[: len(types)])
    is_uneven = np.zeros(len(table) + len(uneven), dtype=bool)
    is_uneven[list(uneven)] = True
    order = np.argsort(np.argsort(is_uneven, kind="stable"))
    columns = pa.concat_tables([table, parse(pa.py_buffer(evened.getvalue().encode()))]).columns
    del table
    for j, cells in enumerate(columns):
        columns[j] = cells.take(order)
    return columns, too_long
