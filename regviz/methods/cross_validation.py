"""Folds, and the curve that cross-validation draws."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints
from regviz.errors import InputError, counted

Folds = int | Literal["loo"] | ArrayLike
"""A count, ``"loo"`` for leave-one-out, or a label for each row."""


@dataclass(frozen=True, eq=False)
class CVCurve:
    """Held-out mean squared error along a grid of λ, k or degree.

    ``best`` is the grid value with the least ``score``. ``one_se`` is the simplest model whose
    score is within one standard error of that. ``notes`` says when a sample stood in for the data.
    """

    grid: np.ndarray
    score: Floats
    se: Floats
    best: float
    one_se: float
    notes: tuple[str, ...] = ()

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"score": self.score, "se": self.se}, pd.Index(self.grid, name="grid"))

    def __repr__(self) -> str:
        head = f"CVCurve(best={self.best:.6g}, one_se={self.one_se:.6g})"
        return "\n".join([head, self.to_frame().to_string(max_rows=12), *self.notes])


def fold_labels(rows: int, folds: Folds, seed: int) -> Ints:
    """Each row's fold, numbered from 0. A count above the number of rows gives leave-one-out."""
    if rows < 2:
        raise InputError("Cross-validation needs at least 2 rows. Add more data.")
    if isinstance(folds, str) and folds == "loo":
        return np.arange(rows)
    if isinstance(folds, int | np.integer) and folds >= 2:
        return np.random.default_rng(seed).permutation(rows) % folds
    if np.ndim(folds) != 1:
        raise InputError(f'folds={folds!r}: give a count of 2 or more, "loo", or a label per row.')
    labels, distinct = pd.factorize(np.asarray(folds), sort=True)
    if len(labels) != rows or (labels < 0).any():
        raise InputError(f"The fold labels must be one for each of the {counted(rows, 'row')}.")
    if len(distinct) < 2:
        raise InputError("Every row has the same fold label. Give at least 2 different labels.")
    return labels


def curve_from_folds(grid: np.ndarray, fold_mse: Floats, fold_sizes: ArrayLike) -> CVCurve:
    """The curve for a (folds, grid) table of each fold's MSE, where larger values are simpler."""
    if not np.isfinite(fold_mse).all():
        raise InputError("The held-out errors are too large to square. Rescale the target.")
    sizes = np.asarray(fold_sizes, dtype=float)
    largest = fold_mse.max(axis=0)
    unit = np.where(largest > 0, largest, 1.0)  # squaring an MSE of 1e300 would overflow
    se = unit * (fold_mse / unit).std(axis=0, ddof=1) / np.sqrt(len(sizes))
    return curve_from_scores(grid, sizes / sizes.sum() @ fold_mse, se)


def curve_from_scores(grid: np.ndarray, score: Floats, se: Floats) -> CVCurve:
    """Pick the minimum and the one-SE choice, where larger grid values are simpler models."""
    lowest = np.flatnonzero(score == score.min())
    best = lowest[grid[lowest].argmax()]
    return CVCurve(
        grid, score, se, grid[best].item(), grid[score <= score[best] + se[best]].max().item()
    )
