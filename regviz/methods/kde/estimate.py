"""The kernel density estimate f(x) = Σ K((x − xᵢ) ÷ h) ÷ nh."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints
from regviz.data.design import as_values
from regviz.errors import InputError
from regviz.methods.kde.kernels import Conversions, Kernel, kernel_named
from regviz.methods.kde.sample import Column, Sample, as_bandwidths, as_sample, as_varied_sample
from regviz.methods.kde.sums import log_sums_at, log_sums_of_others


@dataclass(frozen=True, eq=False)
class KernelDensity:
    """An estimate at one bandwidth."""

    sample: Sample
    h: float
    kernel: Kernel

    def pdf(self, points: ArrayLike) -> Floats:
        """The estimate at each of ``points``."""
        return pdfs(self.sample, [self.h], points, self.kernel.name)[0]

    def bumps(self) -> tuple[Floats, Floats]:
        """Outlines of each distinct value's share of the estimate: x and y, as (values, points)."""
        u, height = self.kernel.outline
        share = self.sample.counts / (self.sample.n * self.h)
        return self.sample.values[:, None] + self.h * u, share[:, None] * height

    @property
    def conversions(self) -> Conversions:
        """This bandwidth as R, SciPy and scikit-learn take it."""
        return self.kernel.conversions(self.h, self.sample.sd)


def kde(x: Column, h: float, kernel: str = "gaussian") -> KernelDensity:
    """The estimate from the (n,) values ``x``.

    ``h`` is the Gaussian kernel's SD, and the half-width of the others.

    >>> kde([0, 10], h=1).pdf([0]).round(6)
    array([0.199471])
    """
    return KernelDensity(as_sample(x), _one_bandwidth(h), kernel_named(kernel))


def pdfs(x: Column, bandwidths: ArrayLike, points: ArrayLike, kernel: str = "gaussian") -> Floats:
    """The estimate for many bandwidths at once, as (bandwidths, points).

    >>> pdfs([0], [1, 2], [0], "epanechnikov").round(3).tolist()
    [[0.75], [0.375]]
    """
    return np.exp(log_pdfs(x, bandwidths, points, kernel, tails=False))


def log_pdfs(
    x: Column,
    bandwidths: ArrayLike,
    points: ArrayLike,
    kernel: str = "gaussian",
    *,
    tails: bool = True,
) -> Floats:
    """The log of ``pdfs``; with ``tails``, right even where the estimate underflows to 0."""
    sample, h = as_sample(x), as_bandwidths(bandwidths)
    profile = kernel_named(kernel).profile
    logs = log_sums_at(sample, as_values(points, "points"), profile, h, tails=tails)
    return logs - np.log(sample.n * h)[:, None]


def leave_one_out(x: ArrayLike, h: float, kernel: str = "gaussian", *, log: bool = False) -> Floats:
    """f₋ᵢ(xᵢ), or its log: the density that all the other rows give each row, in row order.

    >>> leave_one_out([0, 0, 5], h=1, kernel="uniform").round(3).tolist()
    [0.25, 0.25, 0.0]
    """
    values, h = as_values(x, "x"), _one_bandwidth(h)
    if len(values) < 2:
        raise InputError("Leaving one value out leaves nothing to score it by. Give at least 2.")
    sample = as_sample(values)
    logs = log_sums_of_others(sample, kernel_named(kernel).profile, np.array([h]))
    logs = logs[np.searchsorted(sample.values, values)] - np.log((sample.n - 1) * h)
    return logs if log else np.exp(logs)


def left_out_logs(
    x: Column, positions: Ints, bandwidths: ArrayLike, kernel: str = "gaussian"
) -> Floats:
    """log f₋ᵢ(xᵢ) for a few ``positions`` among the distinct values, as (bandwidths, positions).

    >>> np.exp(left_out_logs([0, 0, 5], np.array([0, 1]), [1], "uniform")).round(3).tolist()
    [[0.25, 0.0]]
    """
    sample, h = as_varied_sample(x), as_bandwidths(bandwidths)
    values = sample.values[positions]
    own = (kernel_named(kernel).pdf(0) / h)[:, None]
    others = sample.n * pdfs(sample, h, values, kernel) - own
    # Where a value has next to no neighbours, the subtraction leaves only rounding error.
    lonely = others < own / 100
    logs = np.log(np.where(lonely, own, others) / (sample.n - 1))
    for i in np.flatnonzero(lonely.any(axis=0)):
        rest = sample.without(positions[i])
        logs[lonely[:, i], i] = log_pdfs(rest, h[lonely[:, i]], values[i : i + 1], kernel)[:, 0]
    return logs


def _one_bandwidth(h: float) -> float:
    bandwidths = as_bandwidths(h)
    if len(bandwidths) > 1:
        raise InputError(f"h holds {len(bandwidths):,} bandwidths. Give a single number.")
    return float(bandwidths[0])
