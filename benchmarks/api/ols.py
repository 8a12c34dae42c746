"""Least squares with leverage and Cook's distance against statsmodels, and degree selection."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd
import statsmodels.api as sm

from benchmarks.datasets import SIZES, regression_data
from benchmarks.race import Race
from regviz.methods.ols import ols
from regviz.methods.polynomial import select_degree

TARGETS = {"small": 2, "medium": 3, "large": 8}


def with_regviz(x: Any, y: Any) -> object:
    fit = ols(x, y)
    return fit.coef, fit.se, fit.leverage, fit.cooks_distance


def with_statsmodels(x: Any, y: Any) -> object:
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    influence = fit.get_influence()
    return fit.params, fit.bse, influence.hat_matrix_diag, influence.cooks_distance


def races(size: str, shape: str, seed: int) -> Iterator[Race]:
    x, y = regression_data(*SIZES[size], shape, seed)
    inputs = {"arrays": (x, y), "DataFrame": (pd.DataFrame(x).add_prefix("x"), pd.Series(y))}
    for kind, data in inputs.items():
        yield Race(
            f"OLS, leverage, Cook ({kind})",
            TARGETS.get(size),
            partial(with_regviz, *data),
            {"statsmodels": partial(with_statsmodels, *data)} if size in TARGETS else {},
        )
    yield Race("Degrees 0…12, 10-fold", None, partial(select_degree, x[:, 0], y), {})
