"""How far a neighbourhood on one predictor reaches, without ranking every row."""

import numpy as np

from regviz.arrays import Floats, Ints
from regviz.methods.knn.weights import tie_limit


def reach_on_line(ascending: Floats, queries: Floats, ks: Ints) -> tuple[Floats, Ints]:
    """For each pair of a query and a k: the k-th distance, and the rows within it, ties included.

    >>> reach, rows = reach_on_line(np.array([1.0, 3, 6]), np.array([2.0]), np.array([1]))
    >>> reach.round(6), rows
    (array([1.]), array([2]))
    """
    # Bisect for the first window of k rows that would not gain by moving one row to the right.
    start, last = np.zeros_like(ks), len(ascending) - ks
    while (start < last).any():
        middle = (start + last) // 2
        joining = ascending.take(middle + ks, mode="clip")
        gains = (start < last) & (joining - queries < queries - ascending[middle])
        start, last = np.where(gains, middle + 1, start), np.where(gains, last, middle)
    furthest = np.maximum(queries - ascending[start], ascending[start + ks - 1] - queries)
    reach = tie_limit(furthest, np.abs(queries))
    rows = ascending.searchsorted(queries + reach, "right") - ascending.searchsorted(
        queries - reach
    )
    return reach, rows
