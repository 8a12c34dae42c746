"""How far a kernel density estimate is from a known truth, against the bandwidth."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.data.densities import Density
from regviz.errors import InputError
from regviz.methods.kde import as_sample, least_squares_terms, log_pdfs, pdfs
from regviz.methods.kde.kernels import kernel_named
from regviz.methods.kde.sample import Column, as_bandwidths

# No known density has any detail left at the last of these frequencies.
FREQUENCY_STEP = 0.02
FREQUENCIES = FREQUENCY_STEP * (np.arange(5_000) + 0.5)


def integrated_squared_error(
    x: Column, truth: Density, bandwidths: ArrayLike, kernel: str = "gaussian"
) -> Floats:
    """∫(estimate − truth)² for each h: what least-squares CV + ``truth.roughness`` estimates."""
    sample, h = as_sample(x), as_bandwidths(bandwidths)
    # The points must be closer together than the narrowest bump is wide.
    step = float(np.clip(h.min() * kernel_named(kernel).sd / 16, 0.001, 0.01))
    points, probability = truth.quadrature(step)
    overlap = pdfs(sample, h, points, kernel) @ probability
    return least_squares_terms(sample, h, kernel).integral - 2 * overlap + truth.roughness


def kl_loss(x: Column, truth: Density, bandwidths: ArrayLike, kernel: str = "gaussian") -> Floats:
    """∫truth·log(truth ÷ estimate) for each h: what −likelihood CV − ``truth.entropy`` estimates.

    It is +∞ for a compact kernel, whose estimate is 0 where the truth is not, and for a truth
    without a variance, whose tails the Gaussian's cannot cover.
    """
    sample, h = as_sample(x), as_bandwidths(bandwidths)
    if kernel_named(kernel).compact or not truth.has_variance:
        return np.full(len(h), np.inf)
    points, probability = truth.quadrature()
    return -(log_pdfs(sample, h, points, kernel) @ probability) - truth.entropy


@dataclass(frozen=True, eq=False)
class ErrorParts:
    """Integrated squared bias and variance for each h of ``grid``."""

    grid: Floats
    squared_bias: Floats
    variance: Floats

    @property
    def mise(self) -> Floats:
        return self.squared_bias + self.variance


def bias_and_variance(
    truth: Density, n: int, bandwidths: ArrayLike, kernel: str = "gaussian"
) -> ErrorParts:
    """The two parts of the MISE on samples of ``n``, by Parseval's identity, with no simulation.

    >>> from regviz.data.densities import known_density
    >>> bias_and_variance(known_density("normal"), 100, [0.445]).mise.round(5)
    array([0.00541])
    """
    if n < 1:
        raise InputError(f"A sample cannot have {n} values. Ask for at least 1.")
    h, shape = as_bandwidths(bandwidths), kernel_named(kernel)
    power = truth.power(FREQUENCIES) * FREQUENCY_STEP / np.pi
    matters = power > 1e-16 * power.max()
    passed = shape.transform(np.outer(h, FREQUENCIES[matters]))
    return ErrorParts(
        grid=h,
        squared_bias=(1 - passed) ** 2 @ power[matters],
        variance=(shape.roughness / h - passed**2 @ power[matters]) / n,
    )
