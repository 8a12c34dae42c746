"""kNN cross-validation against one k-d tree query and a running sum for each fold."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.spatial import cKDTree

from benchmarks.datasets import SIZES, regression_data
from benchmarks.race import Race
from regviz.arrays import Floats, Ints
from regviz.methods.cross_validation import fold_labels
from regviz.methods.knn import knn_cv

KS = np.arange(1, 101)
TARGETS = {1: {"small": 2, "medium": 5, "large": 10}, 5: {"small": 2, "medium": 2}}


def tree_cv(x: Floats, y: Floats, labels: Ints) -> Floats:
    squares = np.zeros(len(KS))
    for fold in range(labels.max() + 1):
        held = labels == fold
        sd = x[~held].std(axis=0)
        nearest = cKDTree(x[~held] / sd).query(x[held] / sd, len(KS))[1]
        squares += ((y[~held][nearest].cumsum(axis=1) / KS - y[held, None]) ** 2).sum(axis=0)
    return squares / len(y)


def races(size: str, shape: str, seed: int) -> Iterator[Race]:
    rows, columns = SIZES[size]
    for predictors, targets in TARGETS.items():
        if size in targets:
            x, y = regression_data(rows, predictors, shape, seed)
            labels = fold_labels(rows, 10, seed)
            # On tied data a tree's time grows with the square of the rows.
            runs = size != "large" or shape != "ties"
            yield Race(
                f"kNN CV, k = 1…100, {predictors}-D, every row scored",
                targets[size],
                partial(knn_cv, x, y, KS, labels, max_scored=rows),
                {"cKDTree": partial(tree_cv, x, y, labels)} if runs else {},
            )
    x, y = regression_data(rows, columns, shape, seed)
    yield Race(f"kNN CV, {columns}-D, defaults (may sample)", None, partial(knn_cv, x, y), {})
