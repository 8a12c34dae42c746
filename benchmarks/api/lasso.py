"""Lasso cross-validation over 100 λ, and the simulation of bias and variance."""

import shutil
import subprocess
import warnings
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LassoCV, LassoLarsCV, lasso_path, ridge_regression
from sklearn.preprocessing import StandardScaler

from benchmarks.datasets import SIZES, regression_data
from benchmarks.race import Race, Seconds
from regviz.arrays import Floats
from regviz.experiments.shrinkage import BiasVariance, bias_variance, training_sets
from regviz.methods.shrinkage import lasso_cv

TARGETS = {"small": 5, "medium": 15, "large": 25, "wide": 2}
# The first call loads code, so a small one goes untimed before the real one.
GLMNET = """
suppressMessages(library(glmnet))
shape <- as.integer(commandArgs(TRUE))
table <- matrix(readBin(file("stdin", "rb"), "double", prod(shape)), shape[1])
x <- table[, -1]
y <- table[, 1]
invisible(cv.glmnet(x[1:60, ], y[1:60]))
times <- c()
while (length(times) < 5 && sum(times) < 1) times <- c(times, system.time(cv.glmnet(x, y))[[3]])
cat(min(times))
"""


@cache
def has_glmnet() -> bool:
    check = ["Rscript", "-e", "library(glmnet)"]
    return (
        bool(shutil.which("Rscript")) and not subprocess.run(check, capture_output=True).returncode
    )


def cv_glmnet(x: Floats, y: Floats) -> Seconds:
    table = np.column_stack([y, x])
    command = ["Rscript", "-e", ";".join(GLMNET.strip().splitlines()), *map(str, table.shape)]
    done = subprocess.run(command, input=table.tobytes("F"), capture_output=True, check=True)
    return Seconds(done.stdout)


def quiet_fit(model: BaseEstimator, x: Floats, y: Floats) -> object:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(StandardScaler().fit_transform(x), y)


def simulation_loop(like: BiasVariance, seed: int) -> list[tuple[Floats, Floats]]:
    """The fits alone, with one call per method and data set for all λ."""
    fits, ridge, lasso = [], like.ridge.lambdas, like.lasso.lambdas
    sets = training_sets(like.beta, sets=200, rows=50, noise=2.0, correlation=0.2, seed=seed)
    for x, y in zip(*sets, strict=True):
        z, centred = (x - x.mean(axis=0)) / x.std(axis=0), y - y.mean()
        copies = np.tile(centred[:, None], len(ridge))
        ridge_fit = ridge_regression(z, copies, ridge, solver="svd")
        fits.append((ridge_fit, lasso_path(z, centred, alphas=lasso / (2 * len(y)))[1]))
    return fits


def races(size: str, shape: str, seed: int) -> Iterator[Race]:
    x, y = regression_data(*SIZES[size], shape, seed)
    peers: dict[str, Callable[[], object]] = {
        "LassoCV": lambda: quiet_fit(LassoCV(cv=10), x, y),
        "LassoLarsCV": lambda: quiet_fit(LassoLarsCV(cv=10), x, y),
    }
    if has_glmnet():
        peers["cv.glmnet"] = cache(lambda: cv_glmnet(x, y))  # R repeats the job itself
    yield Race("Lasso, 10-fold, 100 λ", TARGETS[size], lambda: lasso_cv(x, y, seed=seed), peers)
    if (size, shape) == ("small", "plain"):
        like = bias_variance(seed=seed)
        yield Race(
            "Bias and variance, 200 data sets",
            6,
            lambda: bias_variance(seed=seed),
            {"scikit-learn loop": lambda: simulation_loop(like, seed)},
        )
