"""The fits that RANSAC is compared with: least squares, Huber and Theil–Sen."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.data.design import Predictors, as_inputs
from regviz.errors import InputError
from regviz.methods.ransac.sampling import LinearFit, Pool, pool_of

REPEATS = 4


@dataclass(frozen=True, eq=False, repr=False)
class RivalFit(LinearFit):
    """``sampling_se`` is the uncertainty that fitting only samples of large data adds, or None."""

    sampling_se: pd.Series | None = None


def least_squares(X: Predictors, y: ArrayLike) -> RivalFit:
    """Least squares on every row: the refit of a RANSAC that flags nothing."""
    pool = pool_of(*as_inputs(X, y), seed=0)
    return RivalFit(*pool.named(pool.refit(np.arange(len(pool.y)), np.zeros(pool.terms))), ())


def huber(X: Predictors, y: ArrayLike, seed: int = 0) -> RivalFit:
    """scikit-learn's Huber regression, unpenalised and free of units; sampled above 20,000 rows."""
    from sklearn.linear_model import HuberRegressor

    return _fit(lambda: HuberRegressor(alpha=0, max_iter=500), X, y, seed, 5_000)


def theil_sen(X: Predictors, y: ArrayLike, seed: int = 0, subsets: int = 1_000) -> RivalFit:
    """scikit-learn's Theil–Sen on at most ``subsets`` subsets; sampled above 4,000 rows."""
    from sklearn.linear_model import TheilSenRegressor

    return _fit(
        lambda: TheilSenRegressor(max_subpopulation=subsets, random_state=seed), X, y, seed, 1_000
    )


def _fit(make: Callable[[], Any], X: Predictors, y: ArrayLike, seed: int, most: int) -> RivalFit:
    """Fit all the rows or, if there are many, average the fits to samples of ``most`` of them."""
    design, target = as_inputs(X, y)
    sampled = len(target) > REPEATS * most
    pool = pool_of(design, target, seed, most if sampled else len(target))
    tables = [pool.table]
    for repeat in range(1, REPEATS if sampled else 1):
        tables.append(pool.table_of(pool_of(design, target, seed + repeat, most).rows))
    fits = [_plane(make(), pool, table) for table in tables]
    planes = np.array([plane for plane, _ in fits])
    coef, aliased, encoder = pool.named(planes.mean(axis=0))
    notes = () if all(settled for _, settled in fits) else ("The fit did not fully converge.",)
    if not sampled:
        return RivalFit(coef, aliased, encoder, notes)
    se = np.hypot.reduce(pool.coefficients(planes) - coef.to_numpy(), axis=0)
    se /= np.sqrt(REPEATS * (REPEATS - 1))
    note = f"The mean of {REPEATS} fits to seeded samples of {most:,} of the {len(target):,} rows."
    return RivalFit(coef, aliased, encoder, (*notes, note), pd.Series(se, coef.index))


def _plane(model: Any, pool: Pool, table: Floats) -> tuple[Floats, bool]:
    """The model's plane, and whether it converged."""
    from sklearn.exceptions import ConvergenceWarning

    x, y = table[:, 1:-1], table[:, -1]
    if pool.terms == 1:  # scikit-learn needs a column; with none, every robust fit is a middle y
        return np.median(y, keepdims=True), True
    if len(y) == pool.terms:
        return pool.refit(pool.rows, np.zeros(pool.terms)), True
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        try:
            model.fit(x, y)
        except ValueError as error:  # Huber's solver gives up on some extreme values
            raise InputError(
                f"scikit-learn's {type(model).__name__} failed on this data. Leave out the most "
                "extreme rows, or do without Huber and Theil–Sen."
            ) from error
    return np.append(model.intercept_, model.coef_), model.n_iter_ < model.max_iter - 1
