"""Bias and variance of ridge and the lasso against λ, over many simulated training sets."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.errors import InputError
from regviz.methods.gram import TallGram, times
from regviz.methods.lasso import LassoSolution, lasso_grid
from regviz.methods.ridge import RidgeSolution
from regviz.methods.shrinkage import GRID_SIZE

SPARSE_COUNT = 2
COEFFICIENT_LENGTH = 2.0


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """One method at each of ``lambdas``: ``test_mse`` = ``bias_squared`` + ``variance`` + σ².

    ``shrinkage`` is the mean over the training sets, an axis that both methods can share.
    """

    lambdas: Floats
    bias_squared: Floats
    variance: Floats
    test_mse: Floats
    shrinkage: Floats

    @property
    def best(self) -> float:
        """The λ with the least test MSE."""
        return float(self.lambdas[self.test_mse.argmin()])

    def __repr__(self) -> str:
        table = pd.DataFrame(vars(self)).to_string(index=False, max_rows=8)
        return f"ErrorCurves(best={self.best:.6g})\n{table}"


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """Both methods on the same training sets. ``irreducible`` is σ²; ``beta`` is the truth."""

    ridge: ErrorCurves
    lasso: ErrorCurves
    irreducible: float
    beta: Floats


def true_coefficients(predictors: int, sparse: bool) -> Floats:
    """Equal sizes and alternating signs, on two predictors or on all, with the same Σβ²."""
    count = min(SPARSE_COUNT, predictors) if sparse else predictors
    beta = np.zeros(predictors)
    beta[:count] = (-1.0) ** np.arange(count) * COEFFICIENT_LENGTH / np.sqrt(count)
    return beta


def training_sets(
    beta: Floats, sets: int, rows: int, noise: float, correlation: float, seed: int
) -> tuple[Floats, Floats]:
    """Equally correlated standard normal x of shape (sets, rows, predictors), and its y."""
    rng = np.random.default_rng(seed)
    x = np.sqrt(1 - correlation) * rng.normal(size=(sets, rows, len(beta)))
    x += np.sqrt(correlation) * rng.normal(size=(sets, rows, 1))
    return x, x @ beta + noise * rng.normal(size=(sets, rows))


def bias_variance(
    sparse: bool = True,
    rows: int = 50,
    predictors: int = 20,
    noise: float = 2.0,
    correlation: float = 0.2,
    seed: int = 0,
    sets: int = 200,
) -> BiasVariance:
    """Fit ``sets`` training sets; the errors are exact averages over all possible test points.

    With the defaults, the lasso wins on the sparse truth and ridge on the dense one.

    >>> result = bias_variance(sparse=True)
    >>> bool(result.lasso.test_mse.min() < result.ridge.test_mse.min())
    True
    """
    if min(rows, sets) < 2 or predictors < 1 or not (noise >= 0 and 0 <= correlation <= 1):
        raise InputError(
            "The simulation needs at least 2 rows, 2 sets and 1 predictor, noise of 0 or more "
            "and a correlation from 0 to 1."
        )
    beta = true_coefficients(predictors, sparse)
    x, y = training_sets(beta, sets, rows, noise, correlation, seed)
    mean, y_mean = x.mean(axis=1, keepdims=True), y.mean(axis=1, keepdims=True)
    sd = x.std(axis=1, keepdims=True)
    z = (x - mean) / sd
    gram = TallGram(z.mT @ z, times(z.mT, y - y_mean), np.full(sets, float(rows)))

    def mean_square(slopes: Floats, intercept: Floats) -> Floats:
        """The mean of (intercept + slopes·x)² over the population of x."""
        own, shared = np.vecdot(slopes, slopes), (slopes @ np.ones(predictors)) ** 2
        return intercept**2 + (1 - correlation) * own + correlation * shared

    def curves(solution: RidgeSolution | LassoSolution, lambdas: Floats) -> ErrorCurves:
        slopes = solution.coef(lambdas)
        full = solution.norm(solution.coef(np.zeros(1)))
        shrinkage = (solution.norm(slopes) / np.where(full > 0, full, 1.0)).mean(axis=0)
        slopes /= sd
        intercept = y_mean - times(slopes, mean[:, 0])
        typical = slopes.mean(axis=0), intercept.mean(axis=0)
        bias_squared = mean_square(typical[0] - beta, typical[1])
        variance = mean_square(slopes - typical[0], intercept - typical[1]).mean(axis=0)
        test_mse = bias_squared + variance + noise**2
        return ErrorCurves(lambdas, bias_squared, variance, test_mse, shrinkage)

    ridge = RidgeSolution.of(gram)
    return BiasVariance(
        curves(ridge, ridge.grid(GRID_SIZE)),
        curves(LassoSolution.of(gram), lasso_grid(gram, GRID_SIZE)),
        noise**2,
        beta,
    )
