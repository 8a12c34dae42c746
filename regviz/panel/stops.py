"""Stops for a slider, chosen so that they can be read and typed."""

import math

import numpy as np

from regviz.arrays import Floats


def round_stops(low: float, high: float, most: int) -> Floats:
    """Multiples of 1, 2 or 5 times a power of ten, in at most ``most`` steps between the two.

    >>> round_stops(0.03, 1, most=5).tolist()
    [0.2, 0.4, 0.6, 0.8, 1.0]
    """
    least = (high - low) / most
    power = math.floor(math.log10(least))
    digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= least)
    step = digit * 10.0**power
    counts = range(math.ceil(low / step), math.floor(high / step) + 1)
    return np.array([float(f"{count * digit}e{power}") for count in counts])


def log_stops(low: float, high: float, count: int, digits: int = 3) -> Floats:
    """Up to ``count`` values in equal ratios, each cut to so many significant ``digits``."""
    return np.unique([float(f"{value:.{digits}g}") for value in np.geomspace(low, high, count)])
