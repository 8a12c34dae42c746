"""How quickly each way of choosing the bandwidth closes in on a known density."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats, Ints
from regviz.data.densities import Density
from regviz.errors import InputError
from regviz.experiments.kde_loss import bias_and_variance, integrated_squared_error
from regviz.methods.kde import CRITERIA, as_sample, kde_cv

BEST_POSSIBLE = "best possible"
# No estimator's MISE falls faster than N to this power over all twice-differentiable densities.
LIMIT_SLOPE = -0.8
SIZES = (50, 160, 500, 1_600, 5_000)


@dataclass(frozen=True, eq=False)
class Rate:
    """For each N: the MISE, its standard error and the median h.

    The fitted line is log MISE = ``intercept`` + ``slope``·log N, in natural logs.
    """

    mise: Floats
    se: Floats
    bandwidth: Floats
    slope: float
    slope_se: float
    intercept: float


@dataclass(frozen=True, eq=False)
class Convergence:
    """``rates`` has "least-squares", "likelihood" and "best possible" for the N in ``sizes``."""

    sizes: Ints
    repeats: int
    rates: dict[str, Rate]


def convergence(
    truth: Density,
    sizes: Sequence[int] = SIZES,
    repeats: int = 20,
    kernel: str = "gaussian",
    seed: int = 0,
    progress: Callable[[float], object] | None = None,
) -> Convergence:
    """The mean integrated squared error over ``repeats`` samples of each size.

    The best possible h is the one with the least true error on each sample. ``progress`` is
    given the share done after each sample.
    """
    if len(set(sizes)) < 2 or repeats < 2:
        raise InputError("A slope needs two sample sizes and two repeats. Ask for at least those.")
    seeds = np.random.default_rng(seed).integers(2**63, size=(len(sizes), repeats))
    errors = np.empty((len(CRITERIA) + 1, len(sizes), repeats))
    chosen = np.empty_like(errors)
    for i, n in enumerate(sizes):
        theory = bias_and_variance(truth, n, np.geomspace(0.003, 5, 40), kernel)
        candidates = theory.grid[theory.mise.argmin()] * np.geomspace(0.5, 2, 13)
        for j in range(repeats):
            sample = as_sample(truth.sample(n, int(seeds[i, j])))
            h = np.append([kde_cv(sample, None, kernel, c).best for c in CRITERIA], candidates)
            error = integrated_squared_error(sample, truth, h, kernel)
            picks = [*range(len(CRITERIA)), int(error.argmin())]
            errors[:, i, j], chosen[:, i, j] = error[picks], h[picks]
            if progress:
                progress((i * repeats + j + 1) / seeds.size)
    names = (*CRITERIA, BEST_POSSIBLE)
    rates = {name: _rate(sizes, errors[k], chosen[k]) for k, name in enumerate(names)}
    return Convergence(np.array(sizes), repeats, rates)


def _rate(sizes: Sequence[int], errors: Floats, chosen: Floats) -> Rate:
    mise = errors.mean(axis=1)
    se = errors.std(axis=1, ddof=1) / np.sqrt(errors.shape[1])
    fitter = np.linalg.pinv(np.vander(np.log(sizes), 2))
    slope, intercept = fitter @ np.log(mise)
    slope_se = np.linalg.norm(fitter[0] * se / mise)
    return Rate(
        mise, se, np.median(chosen, axis=1), float(slope), float(slope_se), float(intercept)
    )
