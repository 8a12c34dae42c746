"""The decimal mark and the order of day and month, settled on the evidence of the whole file."""

import re
from collections.abc import Collection
from typing import TypeVar

import pandas as pd

from regviz.data.reading.dates import Readings
from regviz.data.reading.grid import Cells, Grid
from regviz.data.reading.numbers import two_way_value
from regviz.data.reading.options import WHITESPACE, AmbiguityError
from regviz.data.reading.spellings import quoted

T = TypeVar("T")


def agreed(shown: Collection[T | None]) -> T | None:
    """What the columns show, unless they show nothing or disagree."""
    distinct = set(shown) - {None}
    return distinct.pop() if len(distinct) == 1 else None


def assumed_mark(name: str, cells: Cells, grid: Grid, separator: str | None) -> str:
    """The decimal mark of a column when nothing in the file shows one."""
    value = None if separator == "," else two_way_value(cells)
    # Points between thousands come from spreadsheets, which separate by semicolons or tabs.
    if value is None or ("." in value and separator in (None, WHITESPACE, "|")):
        return "."
    digits = re.sub("[^0-9.,]", "", value)
    whole, part = re.split("[.,]", digits)
    readings = {True: f"{float(f'{whole}.{part}'):g}", False: whole + part}
    point, comma = readings["." in digits], readings["," in digits]
    raise AmbiguityError(
        f"In “{name}”, {quoted(value)} in {grid.place(cells.index(value).as_py())} could be "
        f"{point} or {comma}, and nothing else in the file settles it. "
        "Choose the decimal mark.",
        "decimal",
        (
            (f"Decimal point: {digits} is {point}", "."),
            (f"Decimal comma: {digits} is {comma}", ","),
        ),
    )


def require_one_order(name: str, cells: Cells, grid: Grid, readings: Readings) -> None:
    """Ask for the order of day and month, if it matters to this column."""
    if (row := readings.first_in_doubt) is None:
        return
    value = cells[row].as_py()
    dates = (pd.Timestamp(readings.under(order)[row]) for order in (True, False))
    day, month = (
        f"{d.day} {d.month_name()} {d.year}" if d is not pd.NaT else "no date" for d in dates
    )
    raise AmbiguityError(
        f"In “{name}”, {quoted(value)} in {grid.place(row)} could be {day} or {month}, and nothing "
        "else in the file settles it. Choose whether the day or the month comes first.",
        "day_first",
        ((f"Day first: {value} is {day}", True), (f"Month first: {value} is {month}", False)),
    )
