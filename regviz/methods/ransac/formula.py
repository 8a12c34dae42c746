"""How many trials it takes to draw one sample free of outliers."""

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.errors import InputError

CONFIDENCE = 1 - 1e-6


def trials_needed(
    outlier_fraction: ArrayLike, sample_size: ArrayLike, confidence: float = CONFIDENCE
) -> Floats:
    """N = log(1 − p) / log(1 − (1 − ε)ˢ), rounded up; infinite where no sample can be clean.

    >>> int(trials_needed(0.5, 2, confidence=0.99))
    17
    """
    if not 0 < confidence < 1:
        raise InputError(f"confidence={confidence!r}: give a probability between 0 and 1.")
    with np.errstate(divide="ignore", over="ignore"):
        trials = np.log1p(-confidence) / np.log1p(-_clean_chance(outlier_fraction, sample_size))
    return np.maximum(np.ceil(trials), 1)


def success_chance(
    outlier_fraction: ArrayLike, sample_size: ArrayLike, trials: ArrayLike
) -> Floats:
    """p = 1 − (1 − (1 − ε)ˢ)ᴺ: the chance that at least one of N samples is clean."""
    return 1 - np.power(1 - _clean_chance(outlier_fraction, sample_size), trials)


def _clean_chance(outlier_fraction: ArrayLike, sample_size: ArrayLike) -> Floats:
    share = 1 - np.asarray(outlier_fraction, dtype=float)
    if not ((share >= 0) & (share <= 1)).all():
        raise InputError("The outlier fraction must lie between 0 and 1.")
    return np.power(share, sample_size)
