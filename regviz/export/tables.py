"""Tables as CSV files that are safe to open in a spreadsheet."""

import codecs
import io

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from regviz.data.design import is_text

# Apostrophes already there count too, so that different texts stay different.
FORMULA = r"^('*(?:[\s\xa0]*[=+\-@＝＋－＠]|[\t\r]))"


def table_csv(table: pd.DataFrame) -> bytes:
    """The columns without the index, in UTF-8 with the mark that Excel needs to see it."""
    arrow = pa.table([_cells(column) for _, column in table.items()], names=headers(table))
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(arrow, file)
    return file.getvalue()


def headers(table: pd.DataFrame) -> list[str]:
    return as_text(table.columns.to_series()).tolist()


def as_text(cells: pd.Series) -> pd.Series:
    """Text that starts like a formula gets the apostrophe that keeps it text."""
    return cells.astype("str").str.replace(FORMULA, r"'\1", regex=True)


def _cells(column: pd.Series) -> pa.Array:
    if is_text(column):
        column = as_text(column)
    elif column.dtype.kind == "M":
        column = column.astype("str")  # as short as it can be, which spreadsheets read as a date
    return pa.array(column, from_pandas=True)
