"""Least squares with leverage and Cook's distance against statsmodels, and degree selection."""

from collections.abc import Iterator

import statsmodels.api as sm

from benchmarks.datasets import SIZES, regression_data
from benchmarks.race import Race
from regviz.methods.ols import ols

TARGETS = {"small": 2, "medium": 3, "large": 8}


def races(size: str, shape: str, seed: int) -> Iterator[Race]:
    x, y = regression_data(*SIZES[size], shape, seed)

    def ours() -> object:
        fit = ols(x, y)
        return fit.coef, fit.se, fit.leverage, fit.cooks_distance

    def statsmodels() -> object:
        fit = sm.OLS(y, sm.add_constant(x)).fit()
        influence = fit.get_influence()
        return fit.params, fit.bse, influence.hat_matrix_diag, influence.cooks_distance

    peers = {"statsmodels": statsmodels} if size in TARGETS else {}
    yield Race("OLS, leverage, Cook", TARGETS.get(size), ours, {**peers})
