"""What a model has seen of each predictor, and how new rows stand against that."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regviz.arrays import Mask
from regviz.data.design import MAX_MAGNITUDE, level_positions, numbers
from regviz.data.reading.labels import label_key
from regviz.data.reading.spellings import MISSING_ANYWHERE
from regviz.data.spec import gaps_in
from regviz.errors import InputError


@dataclass(frozen=True, eq=False)
class Checked:
    """A new column in the model's terms. Each dictionary gives the rows that a remark is about.

    ``faults`` rule a prediction out; ``flags`` only cast doubt on it.
    """

    values: pd.Series
    faults: dict[str, Mask]
    flags: dict[str, Mask]


@dataclass(frozen=True)
class Span:
    """The range of a column of numbers, or of dates as days since 1970."""

    column: str
    low: float
    high: float
    logged: bool
    dates: bool

    @classmethod
    def of(cls, column: pd.Series, logged: bool) -> Span:
        low, high = numbers(pd.Series([column.min(), column.max()]))
        return cls(str(column.name), float(low), float(high), logged, column.dtype.kind == "M")

    def check(self, cells: pd.Series) -> Checked:
        name, gaps = f"“{self.column}”", gaps_in(cells)
        values = np.full(len(cells), np.nan)
        if not gaps.all() and self.dates != (cells.dtype.kind == "M"):
            wanted = "dates" if self.dates else "numbers"
            raise InputError(f"{name} held {wanted} when the model was fitted. Give {wanted}.")
        if cells.dtype.kind in "Mm":
            values[~gaps] = numbers(cells[~gaps])
        else:
            values = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        faults = {
            f"{name} is missing": gaps,
            f"{name} is not a number": np.isnan(values) & ~gaps,
            f"{name} is too large": (np.abs(values) >= MAX_MAGNITUDE) & ~gaps,
            f"{name} must be above 0 to have a logarithm": (values <= 0) & self.logged,
        }
        flags = {
            f"Extrapolation: {name} is below the range fitted": values < self.low,
            f"Extrapolation: {name} is above the range fitted": values > self.high,
        }
        return Checked(pd.Series(values), faults, flags)


@dataclass(frozen=True)
class Levels:
    """The categories of a column, the baseline first."""

    column: str
    levels: tuple[str, ...]

    def check(self, cells: pd.Series) -> Checked:
        """Labels match whatever their case and spacing, as they do when a file is read."""
        codes, distinct = pd.factorize(cells)
        by_key = {label_key(level): i for i, level in enumerate(self.levels)}
        exact = level_positions(pd.Series(distinct), self.levels)
        labels = [str(value).strip() for value in distinct]
        loose = np.array([by_key.get(label_key(label), -1) for label in labels], dtype=np.intp)
        places = np.append(np.where(exact >= 0, exact, loose), -1)[codes]
        blank = np.array([*(not label or label in MISSING_ANYWHERE for label in labels), True])
        name, unknown = f"“{self.column}”", places < 0
        return Checked(
            pd.Series(pd.Categorical.from_codes(np.maximum(places, 0), pd.Index(self.levels))),
            {f"{name} is missing": unknown & blank[codes]},
            {f"Unseen category in {name}: taken as “{self.levels[0]}”": unknown & ~blank[codes]},
        )
