"""When two distances tie, and how much each neighbour counts."""

from typing import Literal, get_args

import numpy as np

from regviz.arrays import Floats, Mask
from regviz.errors import InputError, listed

Weights = Literal["uniform", "distance"]

RELATIVE_TIE = 1e-10
ROUNDING = 4 * np.finfo(float).eps


def check_weights(weights: str) -> None:
    if weights not in get_args(Weights):
        raise InputError(f"weights={weights!r}: use one of {listed(get_args(Weights))}.")


def tie_limit(distance: Floats | float, magnitude: Floats | float) -> Floats:
    """The largest distance that ties with ``distance``, among coordinates of this magnitude."""
    return np.multiply(distance, 1 + RELATIVE_TIE) + ROUNDING * magnitude


def opens_group(distance: Floats, magnitude: Floats) -> Mask:
    """In each row of ascending distances, those that do not tie with the one before."""
    opens = np.ones(distance.shape, dtype=bool)
    opens[:, 1:] = distance[:, 1:] > tie_limit(distance[:, :-1], magnitude)
    return opens


def inverse_distance(distance: Floats, magnitude: Floats) -> Floats:
    """Weights in proportion to 1/distance along each row. Exact matches take all the weight."""
    apart = distance > tie_limit(0.0, magnitude)
    nearest = distance[:, :1] * apart[:, :1]
    return np.divide(nearest, distance, out=np.ones(distance.shape), where=apart)
