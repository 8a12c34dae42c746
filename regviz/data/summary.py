"""A summary of one column."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.design import is_text, numbers
from regviz.data.spec import gaps_in

BINS = 10
COMMONEST = 4


@dataclass(frozen=True, eq=False)
class ColumnSummary:
    """What does not apply is None. Dates have dates for statistics, but an ``sd`` in days."""

    missing: int
    levels: int | None = None
    commonest: tuple[tuple[str, int], ...] = ()
    mean: Any = None
    sd: float | None = None
    minimum: Any = None
    median: Any = None
    maximum: Any = None
    histogram: Floats = field(default_factory=lambda: np.empty(0))


def summarise(column: pd.Series) -> ColumnSummary:
    """Infinite values count as missing, as they do in a model.

    >>> summarise(pd.Series([1, 2, 6, None])).median
    2.0
    """
    gaps = gaps_in(column)
    present, missing = column[~gaps] if gaps.any() else column, int(gaps.sum())
    if is_text(column):
        counts = present.value_counts()
        counts = counts[counts > 0]
        commonest = tuple((str(level), n) for level, n in counts[:COMMONEST].items())
        return ColumnSummary(missing, len(counts), commonest)
    if present.empty:
        return ColumnSummary(missing)
    dates = column.dtype.kind == "M"
    values = numbers(present) if dates else present.to_numpy(dtype=float)
    low, high = values.min(), values.max()
    # In units of the largest value, no sum or square can overflow.
    unit = max(-low, high) or 1.0
    shares, span = values / unit - low / unit, high / unit - low / unit
    sd = float(shares.std(ddof=1) * unit) if len(values) > 1 else None
    if dates:
        places = present.mean(), present.min(), present.median(), present.max()
    else:
        mean = (low / unit + shares.mean()) * unit
        places = float(mean), float(low), float(np.median(values / 2) * 2), float(high)
    return ColumnSummary(missing, None, (), places[0], sd, *places[1:], bin_counts(shares, span))


def bin_counts(offsets: Floats, span: float, bins: int = BINS) -> Floats:
    """How many of the ``offsets``, which run from 0 to ``span``, fall in each of equal bins."""
    places = offsets / span * bins if span else np.full(len(offsets), bins // 2)
    return np.bincount(np.minimum(places.astype(np.intp), bins - 1), minlength=bins).astype(float)
