"""Ridge cross-validation over 100 λ."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import StandardScaler

from benchmarks.datasets import SIZES, regression_data
from benchmarks.race import Race
from regviz.arrays import Floats
from regviz.methods.shrinkage import ridge_cv, ridge_path

TEN_FOLD_TARGETS = {"small": 2, "medium": 8, "large": 12, "wide": 3}
LEAVE_ONE_OUT_TARGETS = {"small": 10, "medium": 30, "large": 25, "wide": 5}


def numpy_loop(x: Floats, y: Floats, lambdas: Floats, seed: int) -> Floats:
    """One decomposition per fold: of ZᵀZ where that is smaller than Z, else the SVD of Z."""
    labels = np.random.default_rng(seed).permutation(len(y)) % 10
    errors = np.zeros(len(lambdas))
    for fold in range(10):
        held = labels == fold
        train, target = x[~held], y[~held]
        mean, sd = train.mean(axis=0), train.std(axis=0)
        sd[sd == 0] = 1
        z = (train - mean) / sd
        if len(z) > z.shape[1]:
            values, vectors = np.linalg.eigh(z.T @ z)
        else:
            vectors, singular, _ = np.linalg.svd(z.T, full_matrices=False)
            values = singular**2
        weights = (target - target.mean()) @ z @ vectors
        beta = vectors @ (weights[:, None] / (values[:, None] + lambdas))
        errors += (((x[held] - mean) / sd @ beta + target.mean() - y[held, None]) ** 2).sum(axis=0)
    return errors / len(y)


def races(size: str, shape: str, seed: int) -> Iterator[Race]:
    x, y = regression_data(*SIZES[size], shape, seed)
    lambdas = ridge_path(x, y).lambdas
    yield Race(
        "Ridge, 10-fold, 100 λ",
        TEN_FOLD_TARGETS[size],
        lambda: ridge_cv(x, y, lambdas, seed=seed),
        {"NumPy loop": lambda: numpy_loop(x, y, lambdas, seed)},
    )
    yield Race(
        "Ridge, leave-one-out",
        LEAVE_ONE_OUT_TARGETS[size],
        lambda: ridge_cv(x, y, lambdas, folds="loo"),
        {"RidgeCV": lambda: RidgeCV(alphas=lambdas).fit(StandardScaler().fit_transform(x), y)},
    )
