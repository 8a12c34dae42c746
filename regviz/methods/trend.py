"""Aids to reading residuals: a smooth trend, and the normal scores of a Q-Q plot."""

import numpy as np
from scipy.special import ndtri

from regviz.arrays import Floats

BINS = 48
# The SD of the smoothing weights, as a share of the range of x.
WIDTH = 0.12


def trend(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A local linear smooth of y against x, at the mean x of each occupied bin of equal width.

    >>> trend(np.array([0.0, 1.0, 2.0]), np.array([1.0, 3.0, 5.0]))[1].round(6)
    array([1., 3., 5.])
    """
    low, span = x.min(), np.ptp(x)
    share = (x - low) / (span or 1.0)
    bins = np.minimum(share * BINS, BINS - 1).astype(np.intp)
    counts = np.bincount(bins)
    held = counts > 0
    at, height = (np.bincount(bins, v)[held] / counts[held] for v in (share, y))
    weights = counts[held] * np.exp(-(((at[:, None] - at) / WIDTH) ** 2) / 2)
    weights = weights / weights.sum(axis=1, keepdims=True)
    centre = weights @ at
    offsets = at - centre[:, None]
    spread = (weights * offsets**2).sum(axis=1)
    slope = (weights * offsets) @ height / np.where(spread > 1e-9, spread, np.inf)
    return low + span * at, weights @ height + slope * (at - centre)


def normal_scores(values: Floats) -> Floats:
    """Where each value stands in a normal Q-Q plot, as R's ``qqnorm``. NaN stays NaN.

    >>> normal_scores(np.array([5.0, 1.0, 2.0])).round(3)
    array([ 0.869, -0.869,  0.   ])
    """
    n = int(np.isfinite(values).sum())
    offset = 3 / 8 if n <= 10 else 1 / 2
    scores = np.full(len(values), np.nan)
    scores[values.argsort()[:n]] = ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset))
    return scores
