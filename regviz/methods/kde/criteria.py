"""The two leave-one-out criteria, at any bandwidths."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.errors import InputError, listed
from regviz.methods.kde.kernels import kernel_named
from regviz.methods.kde.sample import Column, as_bandwidths, as_varied_sample
from regviz.methods.kde.sums import mean_log_sums_of_others, pair_totals

CRITERIA = ("least-squares", "likelihood")


@dataclass(frozen=True, eq=False)
class LeastSquaresTerms:
    """For each h: ``integral`` is ∫f², and ``left_out`` is the mean of f₋ᵢ(xᵢ)."""

    integral: Floats
    left_out: Floats

    @property
    def score(self) -> Floats:
        return self.integral - 2 * self.left_out


def least_squares_terms(
    x: Column, bandwidths: ArrayLike, kernel: str = "gaussian"
) -> LeastSquaresTerms:
    """The two terms of least-squares CV = ∫f² − 2·mean f₋ᵢ(xᵢ), which is minimised.

    >>> least_squares_terms([0, 10, 20], [1], "uniform").integral.round(4)
    array([0.1667])
    """
    sample, h, shape = as_varied_sample(x), as_bandwidths(bandwidths), kernel_named(kernel)
    n = sample.n
    overlaps, heights = pair_totals(sample, [shape.convolved, shape.profile], h)
    return LeastSquaresTerms(
        integral=(overlaps + n * shape.roughness) / n**2 / h, left_out=heights / (n * (n - 1)) / h
    )


def cv_scores(
    x: Column, bandwidths: ArrayLike, kernel: str = "gaussian", criterion: str = "least-squares"
) -> Floats:
    """The criterion at each bandwidth, with no search for an optimum.

    Likelihood CV = mean log f₋ᵢ(xᵢ) is −∞ while a compact kernel leaves a value with no neighbour.

    >>> cv_scores([0, 1, 5], [2], "uniform", "likelihood")
    array([-inf])
    """
    if criterion not in CRITERIA:
        raise InputError(f"There is no criterion “{criterion}”. Use one of {listed(CRITERIA)}.")
    if criterion == "least-squares":
        return least_squares_terms(x, bandwidths, kernel).score
    sample, h = as_varied_sample(x), as_bandwidths(bandwidths)
    logs = mean_log_sums_of_others(sample, kernel_named(kernel).profile, h)
    return logs - np.log((sample.n - 1) * h)
