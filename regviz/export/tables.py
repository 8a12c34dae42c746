"""Tables as CSV files that are safe to open in a spreadsheet."""

import codecs
import io

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from regviz.data.design import is_text

FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"


def table_csv(table: pd.DataFrame) -> bytes:
    """The columns without the index, in UTF-8 with the mark that Excel needs to see it."""
    columns = [as_text(column) if is_text(column) else column for _, column in table.items()]
    arrow = pa.table([pa.array(c, from_pandas=True) for c in columns], names=headers(table))
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(arrow, file)
    return file.getvalue()


def headers(table: pd.DataFrame) -> list[str]:
    return as_text(table.columns.to_series()).tolist()


def as_text(cells: pd.Series) -> pd.Series:
    """Text that starts like a formula gets the apostrophe that keeps it text."""
    return cells.astype("str").str.replace(FORMULA, r"'\1", regex=True)
