"""Columns: a summary of each, and its part in the model."""

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.summary import ColumnSummary, summarise
from regviz.errors import counted
from regviz.panel.scene import Scene, Values
from regviz.panel.text import clipped, number
from regviz.panel.tiles import Sheet
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.data.shared import EXAMPLE, GENERATOR, date_texts

MOST_LISTED = 300
BARS = "▁▂▃▄▅▆▇█"
STATISTICS = ("mean", "sd", "minimum", "median", "maximum")

MATHS = r"""
The summaries use every value that is present. The SD divides by $n - 1$. The shape is a histogram
from the minimum to the maximum.

The target starts as a column named like one, such as *y* or *price*, or else as the last sound
column of numbers that is not a year or an uncertainty. Every other sound column is a predictor.
These are left out until you choose them in the sidebar:

- **an identifier**, such as a row number or a name, which says nothing about a new row;
- **a constant**, which repeats the intercept;
- **a column with many gaps**, which would take the rows that the model loses past a tenth;
- **text with many levels**, each of which would need a coefficient of its own.
"""


def build(inputs: Inputs) -> Scene:
    data, spec = inputs.data, inputs.spec
    names, chosen = list(data.profiles), set(spec.predictors)

    def role(name: str) -> str:
        if name == spec.target or name in chosen:
            return "target" if name == spec.target else "predictor"
        return f"left out: {data.profiles[name].flaw or 'by you'}"

    def tables(_: Values) -> dict[str, pd.DataFrame]:
        records = []
        for name in names:
            summary = summarise(data.frame[name])
            about = {"column": name, "type": data.profiles[name].kind, "role": role(name)}
            counts = {"missing": summary.missing, "levels": summary.levels}
            records.append(about | counts | {key: getattr(summary, key) for key in STATISTICS})
        return {"Column summary": pd.DataFrame(records)}

    measured, labelled = [], []
    for name in names[:MOST_LISTED]:
        summary, kind = summarise(data.frame[name]), data.profiles[name].kind
        start = [name, role(name), f"{summary.missing:,}"]
        if kind == "text":
            labelled.append([*start, f"{summary.levels:,}", _commonest(summary)])
        else:
            measured.append([*start, *_statistics(summary, kind), _sparkline(summary.histogram)])
    heads = ["Column", "In the model", "Missing"]
    statistics = ["Mean", "SD", "Minimum", "Median", "Maximum", "Shape"]
    sheets = [Sheet("numbers", "Numbers and dates", [*heads, *statistics], measured)]
    if labelled:
        sheets.append(Sheet("text", "Text", [*heads, "Levels", "Commonest"], labelled))
    notes = []
    if len(names) > MOST_LISTED:
        notes.append(
            f"Listed: the first {MOST_LISTED} of {counted(len(names), 'column')}. "
            "The download has all."
        )
    return Scene(
        sheets,
        layout=[sheet.key for sheet in sheets],
        heights=[min(len(rows), 12) + 2.3 for rows in (measured, labelled)],
        notes=notes,
        tables=tables,
    )


def _statistics(summary: ColumnSummary, kind: str) -> list[str]:
    values = [getattr(summary, key) for key in STATISTICS]
    if summary.mean is None:
        return [""] * len(values)
    sd = "" if summary.sd is None else _trimmed(number(summary.sd, 3))
    if kind == "date":
        ends = date_texts(pd.Series(values[2:]).dt.floor("s"))
        return [str(summary.mean)[:10], sd and f"{sd} days", *ends]
    # Enough digits for the spread to show, as years and timestamps need.
    ratio = abs(summary.mean) / (summary.sd or np.inf)
    digits = 4 + int(np.clip(np.log10(max(ratio, 1)) - 1, 0, 10))
    mean, *ends = (_trimmed(number(value, digits)) for value in (values[0], *values[2:]))
    return [mean, sd, *ends]


def _trimmed(text: str) -> str:
    """Without thousands separators, which would make a year or a decimal comma look misread."""
    text = text.replace(",", "")
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def _commonest(summary: ColumnSummary) -> str:
    named = [f"{clipped(level, 30)} ({count:,})" for level, count in summary.commonest]
    return ", ".join(named + ["…"] * (len(named) < (summary.levels or 0)))


def _sparkline(counts: Floats) -> str:
    """Only an empty bin gets the lowest bar, so that a lone outlier shows."""
    heights = np.ceil(counts / counts.max(initial=1) * (len(BARS) - 1))
    return "".join(BARS[int(height)] for height in heights)


VIEW = View(
    "columns",
    "Columns",
    "What each column holds, and its part in the model. Your choice of model holds on every page.",
    build,
    MATHS,
    generator=GENERATOR,
    example=EXAMPLE,
)
