"""One model's held-out errors, summed up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from regviz.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Score:
    """Out-of-fold accuracy, in the target's original units.

    ``predicted`` has an entry for each scored row; ``fold_rmse``, ``fold_shares`` (of the scored
    rows) and ``tuned`` (what the method chose) have one for each fold.
    """

    rmse: float
    se: float
    mae: float
    r2: float
    predicted: Floats = field(repr=False)
    fold_rmse: Floats = field(repr=False)
    fold_shares: Floats = field(repr=False)
    tuned: Sequence[Mapping[str, Any]] = field(repr=False)


def score_of(
    observed: Floats, predicted: Floats, folds: Ints, tuned: Sequence[Mapping[str, Any]]
) -> Score:
    """Score (rows) predictions, each made while its fold was held out. ``observed`` must vary."""
    errors, sizes = observed - predicted, np.bincount(folds)
    shares, unit = sizes / len(folds), float(np.abs(errors).max()) or 1.0
    fold_mse = np.bincount(folds, (errors / unit) ** 2) / sizes
    mse, se = mean_and_se(fold_mse, shares)
    rmse = unit * mse**0.5
    spread = float(np.hypot.reduce(observed - observed.mean())) / len(observed) ** 0.5
    return Score(
        rmse=rmse,
        se=rmse * (se / (2 * mse)) if mse else 0.0,
        mae=float(np.abs(errors).mean()),
        r2=1 - (rmse / spread) * (rmse / spread),
        predicted=predicted,
        fold_rmse=unit * np.sqrt(fold_mse),
        fold_shares=shares,
        tuned=tuned,
    )


def mean_and_se(values: Floats, shares: Floats) -> tuple[float, float]:
    """The mean over rows of a value known for each fold, and its SE from the folds' spread."""
    mean, folds = float(shares @ values), len(values)
    return mean, float(np.linalg.norm(shares * (values - mean))) * (folds / (folds - 1)) ** 0.5
