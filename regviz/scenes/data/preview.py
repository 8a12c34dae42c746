"""Preview: the top and the bottom of the table, as it was read."""

import numpy as np
import pandas as pd

from regviz.errors import counted
from regviz.panel.scene import Scene
from regviz.panel.text import clipped
from regviz.panel.tiles import Sheet
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.data.shared import EXAMPLE, GENERATOR, date_texts

FIRST_ROWS, LAST_ROWS = 50, 10
MOST_COLUMNS = 60
LONGEST_TEXT = 60

MATHS = """
Each column is read as numbers, dates or text.

- **Numbers** enter a model as they are. 45% is 45, and (12) is −12.
- **Dates** enter as days since 1 January 1970, so a slope is a change per day.
- **Text** becomes a column of 0s and 1s for each level except the first, which is the baseline.

Rows count from 1, below the header, on every page and in every download. A model leaves out the
rows that have a gap in a column that it uses, and says how many.
"""


def build(inputs: Inputs) -> Scene:
    data = inputs.data
    rows, columns = data.frame.shape
    shown = np.union1d(np.arange(min(rows, FIRST_ROWS)), np.arange(max(rows - LAST_ROWS, 0), rows))
    part = data.frame.iloc[shown, :MOST_COLUMNS]
    digits = 4 if data.generated else 15
    texts = [_texts(column, digits) for _, column in part.items()]
    cells = [[f"{row + 1:,}", *values] for row, *values in zip(shown.tolist(), *texts, strict=True)]
    notes = ["An empty cell is a missing value."]
    if len(shown) < rows:
        cells.insert(FIRST_ROWS, ["⋮"] * len(cells[0]))
        notes.append(f"Shown: the first {FIRST_ROWS} and the last {LAST_ROWS} rows.")
    if columns > MOST_COLUMNS:
        notes.append(f"Only the first {MOST_COLUMNS} columns are here; the download has all.")
    kinds = ["Type", *(data.profiles[name].kind for name in part.columns)]
    title = f"{data.name}: {counted(rows, 'row')} × {counted(columns, 'column')}"
    heads = ["Row", *(clipped(name, LONGEST_TEXT) for name in part.columns)]
    return Scene(
        [Sheet("preview", title, heads, [kinds, *cells])],
        notes=[" ".join(notes)],
        tables=lambda _: {"The table as read": data.frame},
    )


def _texts(column: pd.Series, digits: int) -> list[str]:
    if column.dtype.kind == "M":
        return date_texts(column)
    return ["" if pd.isna(value) else _text(value, digits) for value in column.tolist()]


def _text(value: object, digits: int) -> str:
    if value in (np.inf, -np.inf):
        return "∞" if value == np.inf else "-∞"
    return f"{value:.{digits}g}" if isinstance(value, float) else clipped(str(value), LONGEST_TEXT)


VIEW = View(
    "preview",
    "Preview",
    "The table as every page will see it. Check the names, the types, and the first and last rows.",
    build,
    MATHS,
    generator=GENERATOR,
    example=EXAMPLE,
)
