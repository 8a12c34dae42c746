"""Errors in the target's original units, so that models of y and of log y can be compared."""

import numpy as np

from regviz.arrays import Floats
from regviz.data.design import MAX_MAGNITUDE

LOG_TARGET_NOTE = (
    "Errors are in the target’s original units: each prediction of the logarithm is turned back "
    "with exp, which estimates the median rather than the mean."
)


def original_units(values: Floats, log_target: bool) -> Floats:
    """Targets or predictions as the user knows them: exp(values) if the target was logged.

    No smearing correction is made, so the same rule serves every method. A wild extrapolation
    is held at ±``MAX_MAGNITUDE``, where its squared error is still a number.
    """
    if log_target:
        return np.exp(np.minimum(values, np.log(MAX_MAGNITUDE)))
    return np.clip(values, -MAX_MAGNITUDE, MAX_MAGNITUDE)


def mean_squared_error(y: Floats, predicted: Floats, log_target: bool) -> Floats:
    """MSE in original units, from y (rows) and predictions (rows, or rows × models) as fitted.

    >>> float(mean_squared_error(np.log([1.0, 10.0]), np.log([3.0, 10.0]), True).round(9))
    2.0
    """
    errors = original_units(predicted, log_target).T - original_units(y, log_target)
    errors *= len(y) ** -0.5  # before squaring, or the sum could overflow
    return np.einsum("...i,...i->...", errors, errors)
