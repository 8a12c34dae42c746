"""What the views of this page have in common."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.data.design import INTERCEPT
from regviz.errors import InputError
from regviz.methods.cross_validation import CVCurve
from regviz.methods.shrinkage import CrossValidator
from regviz.methods.shrinkage_path import Path
from regviz.panel.colors import LASSO, RIDGE
from regviz.panel.stops import log_stops

COLORS = {"ridge": RIDGE, "lasso": LASSO}
SHRINKAGE_STOPS = np.arange(100, -1, -1) / 100
"""From no penalty to all of it, so that right means a larger λ on every slider."""


def lambda_stops(*grids: Floats, count: int = 140) -> Floats:
    """Log-spaced λs across all the ``grids``, to three digits so that they can be typed."""
    low, high = min(grid.min() for grid in grids), max(grid.max() for grid in grids)
    return log_stops(low, 1.01 * high, count)


def require_varying(y: Floats, name: str) -> None:
    if y.min() == y.max():
        raise InputError(
            f"“{name}” has the same value in every row used, so every coefficient is 0 at any λ. "
            "Choose another target, or add rows."
        )


def score_lookup(validator: CrossValidator, curve: CVCurve) -> Callable[[Floats], Floats]:
    """CV error at any λs, read off ``curve`` where it has them: leave-one-out rereads the data."""
    known = dict(zip(curve.grid.tolist(), curve.score.tolist(), strict=True))

    def scores(lambdas: Floats) -> Floats:
        if all(value in known for value in lambdas.tolist()):
            return np.array([known[value] for value in lambdas.tolist()])
        return validator.at(lambdas).score

    return scores


def coefficient_table(fits: dict[str, Path]) -> pd.DataFrame:
    """The coefficients of each named fit at its one λ, in both kinds of units."""
    terms = list(next(iter(fits.values())).coef.columns)
    columns: dict[str, object] = {"term": [INTERCEPT, *terms]}
    for name, fit in fits.items():
        columns[name] = [fit.intercept[0], *fit.coef.iloc[0]]
        columns[f"{name}, standardised"] = [np.nan, *fit.beta[0]]
    return pd.DataFrame(columns)
