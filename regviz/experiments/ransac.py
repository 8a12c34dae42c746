"""RANSAC by simulation: how often it succeeds, and where each method breaks down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints
from regviz.data.design import Predictors, as_inputs
from regviz.data.outliers import OutlierKind, contamination
from regviz.errors import InputError, listed
from regviz.methods.ransac import (
    LinearFit,
    default_threshold,
    huber,
    least_squares,
    ransac,
    success_chance,
    theil_sen,
)
from regviz.methods.ransac.sampling import distinct_draws, pool_of
from regviz.methods.scaling import row_blocks

METHODS = ("Least squares", "RANSAC", "Huber", "Theil–Sen")


@dataclass(frozen=True, eq=False)
class SuccessRates:
    """The chance of a clean sample within so many ``trials``: (fractions, trials) tables."""

    fractions: Floats
    trials: Ints
    simulated: Floats
    se: Floats
    formula: Floats


@dataclass(frozen=True, eq=False)
class Breakdown:
    """``error`` has a row for each outlier fraction and a column for each method.

    It is the median over repeats of the root mean square gap from the reference, in units of y.
    """

    error: pd.DataFrame
    threshold: float
    notes: tuple[str, ...]


def success_rates(
    fractions: ArrayLike,
    sample_size: int = 2,
    max_trials: int = 100,
    rows: int = 200,
    repeats: int = 1_000,
    seed: int = 0,
) -> SuccessRates:
    """Run RANSAC's own draws ``repeats`` times and see when the first clean sample comes.

    The formula draws with replacement and RANSAC without, so on few rows the formula is hopeful.
    """
    if not 1 <= sample_size <= rows or min(max_trials, repeats) < 1:
        raise InputError(
            f"Give a sample size from 1 to {rows:,}, and 1 or more trials and repeats."
        )
    shares = np.atleast_1d(np.asarray(fractions, dtype=float))
    trials = np.arange(1, max_trials + 1)
    formula = success_chance(shares[:, None], sample_size, trials)
    rng = np.random.default_rng(seed)
    # Rows turn into outliers from the first on, so a sample's lowest row says when it spoils.
    lowest = np.empty((max_trials, repeats), dtype=np.int32)
    for block in row_blocks(max_trials, repeats * sample_size, fewest=1):
        samples = distinct_draws(rows, lowest[block].size, sample_size, rng)
        lowest[block] = samples.min(axis=1).reshape(-1, repeats)
    survives = np.sort(np.maximum.accumulate(lowest), axis=1)
    spoilt = np.round(shares * rows).astype(np.int32)
    simulated = 1 - np.transpose([runs.searchsorted(spoilt) for runs in survives]) / repeats
    se = np.sqrt(simulated * (1 - simulated) / repeats)
    return SuccessRates(shares, trials, simulated, se, formula)


def breakdown(
    X: Predictors,
    y: ArrayLike,
    kind: OutlierKind,
    fractions: ArrayLike | None = None,
    methods: Sequence[str] = METHODS[:2],
    truth: ArrayLike | None = None,
    threshold: float | None = None,
    repeats: int = 5,
    seed: int = 0,
) -> Breakdown:
    """Each method's error as more of the rows turn into outliers; by default 0 to 90%.

    Error is measured at the original rows, against ``truth`` (the true mean of each) or else
    against the method's own fit before contamination. The threshold is set before contamination.
    """
    if unknown := [method for method in methods if method not in METHODS]:
        raise InputError(f"There is no method {listed(unknown)}. Use {listed(METHODS)}.")
    if repeats < 1:
        raise InputError(f"repeats={repeats}: give 1 or more.")
    design, target = as_inputs(X, y)
    shares = np.arange(19) / 20 if fractions is None else np.atleast_1d(fractions).astype(float)
    pool = pool_of(design, target, seed)
    x = design.x[pool.rows]
    reach = default_threshold(design, target, seed) if threshold is None else threshold
    fitters: dict[str, Callable[[Floats, Floats, int], LinearFit]] = {
        "Least squares": lambda x, y, _: least_squares(x, y),
        "RANSAC": lambda x, y, seed: ransac(x, y, reach, seed),
        "Huber": huber,
        "Theil–Sen": lambda x, y, seed: theil_sen(x, y, seed, subsets=200),
    }
    plans = [contamination(x, target[pool.rows], kind, seed + i) for i in range(repeats)]
    error = {}
    for method in methods:
        fit = fitters[method]
        if truth is None:
            wanted = fit(x, target[pool.rows], seed).predict(x)
        else:
            wanted = as_inputs(design, truth)[1][pool.rows]
        gaps = np.empty((repeats, len(shares)))
        for i, j in np.ndindex(gaps.shape):
            data = plans[i].at(float(shares[j]))
            gaps[i, j] = np.hypot.reduce(fit(data.x, data.y, seed + i).predict(x) - wanted)
        error[method] = np.median(np.abs(gaps), axis=0) / np.sqrt(len(x))
    note = f"Run on a seeded sample of {len(x):,} of the {len(target):,} rows."
    notes = (note,) if len(x) < len(target) else ()
    return Breakdown(pd.DataFrame(error, pd.Index(shares, name="outlier fraction")), reach, notes)
