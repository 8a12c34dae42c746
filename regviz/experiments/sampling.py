"""Many samples from y = 2 + 3x + noise with x held fixed, and the line fitted to each."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtr

from regviz.arrays import Floats, Mask
from regviz.errors import InputError, listed
from regviz.methods.ols import t_quantile

Noise = Literal["normal", "skewed", "unequal"]
TRUE_INTERCEPT, TRUE_SLOPE = 2.0, 3.0
X_RANGE = (0.0, 1.0)
MAX_SAMPLES, MAX_ROWS = 1_000, 5_000
# Unequal noise has an SD in proportion to exp(GROWTH·x).
GROWTH = 2.5


@dataclass(frozen=True)
class Population:
    """The truth. Noise has mean 0, and variance ``sigma``² on average over ``X_RANGE``.

    Skewed noise is a gamma of shape 2; unequal noise is normal and widens with x.
    """

    noise: Noise = "normal"
    sigma: float = 1.0

    def __post_init__(self) -> None:
        if self.noise not in get_args(Noise):
            raise InputError(f"The noise is {self.noise!r}. Use one of {listed(get_args(Noise))}.")
        if not 1e-150 <= self.sigma <= 1e150:
            raise InputError(f"σ is {self.sigma!r}. Give a number from 1e-150 to 1e150.")

    def mean(self, x: ArrayLike) -> Floats:
        """The regression function E(Y | X = x)."""
        return TRUE_INTERCEPT + TRUE_SLOPE * np.asarray(x, dtype=float)

    def sd(self, x: ArrayLike) -> Floats:
        """The SD of Y given X = x."""
        if self.noise != "unequal":
            return np.full(np.shape(x), float(self.sigma))
        mean_square = math.expm1(2 * GROWTH) / (2 * GROWTH)
        return self.sigma * np.exp(GROWTH * np.asarray(x)) / math.sqrt(mean_square)

    def density(self, y: ArrayLike, x: ArrayLike) -> Floats:
        """The density of Y at y given X = x. The arguments broadcast."""
        sd = self.sd(x)
        z = (np.asarray(y) - self.mean(x)) / sd
        if self.noise != "skewed":
            return _bell(z) / sd
        gamma = np.maximum(2 + math.sqrt(2) * z, 0.0)
        return math.sqrt(2) * gamma * np.exp(-gamma) / sd

    def standard_noise(self, rows: int, samples: int, seed: int) -> Floats:
        """(samples, rows) draws of mean 0 and SD 1. More of either leave the earlier ones alone."""
        rng, shape = np.random.default_rng(seed), (rows, MAX_SAMPLES)
        if self.noise == "skewed":
            return (rng.standard_gamma(2.0, shape).T[:samples] - 2) / math.sqrt(2)
        return rng.standard_normal(shape).T[:samples]


@dataclass(frozen=True, eq=False)
class SampledFits:
    """The fits at one sample size: arrays have an entry per sample, but ``x`` and ``first_y``.

    ``formula_sd`` is the slope's SD from σ²(XᵀX)⁻¹, with σ² the mean noise variance at these x.
    It equals ``true_sd``, and ``expected_sigma2`` equals σ², unless the variance is unequal.
    """

    x: Floats
    first_y: Floats
    intercepts: Floats
    slopes: Floats
    sigma2: Floats
    slope_se: Floats
    formula_sd: float
    true_sd: float
    expected_sigma2: float

    @property
    def n(self) -> int:
        return len(self.x)

    def reach(self, kind: Literal["z", "t"], level: float = 0.95) -> float:
        """The multiple of the estimated SE that an interval spans on each side."""
        exact = t_quantile(level, self.n - 2)
        return exact if kind == "t" else float(ndtri((1 + level) / 2))

    def covers(self, kind: Literal["z", "t"], level: float = 0.95) -> Mask:
        """Which samples' intervals hold the true slope."""
        return np.abs(self.slopes - TRUE_SLOPE) <= self.reach(kind, level) * self.slope_se

    def coverage(self, kind: Literal["z", "t"], level: float = 0.95) -> float:
        """The share of the samples' intervals that hold the true slope."""
        return float(self.covers(kind, level).mean())

    def normal_theory_coverage(self, kind: Literal["z", "t"], level: float = 0.95) -> float:
        """The long-run coverage when the noise is normal and of equal variance."""
        return float(2 * stdtr(self.n - 2, self.reach(kind, level)) - 1)

    def slope_density(self, slopes: ArrayLike) -> Floats:
        """The normal curve that σ²(XᵀX)⁻¹ predicts for the histogram of slopes."""
        return _bell((np.asarray(slopes) - TRUE_SLOPE) / self.formula_sd) / self.formula_sd

    def __repr__(self) -> str:
        return (
            f"SampledFits(n={self.n}, samples={len(self.slopes)}, mean slope "
            f"{self.slopes.mean():.4g}, SD {self.slopes.std():.4g} against {self.formula_sd:.4g}, "
            f"95% coverage: z {self.coverage('z'):.1%}, t {self.coverage('t'):.1%})"
        )


def sample_fits(
    population: Population, sizes: Sequence[int], samples: int = MAX_SAMPLES, seed: int = 0
) -> tuple[SampledFits, ...]:
    """The experiment at each sample size, with x evenly spaced over ``X_RANGE``.

    All sizes share one draw of noise, so a size's fits do not depend on which others are asked for.

    >>> [fits] = sample_fits(Population("normal"), [8])
    >>> round(fits.normal_theory_coverage("z"), 3)
    0.902
    """
    if not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"There are {samples:,} samples. Ask for 1 to {MAX_SAMPLES:,}.")
    if not len(sizes) or not 3 <= min(sizes) <= max(sizes) <= MAX_ROWS:
        raise InputError(f"A sample size is missing or out of range. Use 3 to {MAX_ROWS:,} rows.")
    noise = population.standard_noise(max(sizes), samples, seed)
    squares = noise**2
    return tuple(_fit_all(population, noise[:, :n], squares[:, :n]) for n in sizes)


def _fit_all(population: Population, noise: Floats, squares: Floats) -> SampledFits:
    """Every sample's line at once: each estimate's error is a weighted sum of the noise."""
    n = noise.shape[1]
    x = np.linspace(*X_RANGE, n)
    sd, centred = population.sd(x), x - x.mean()
    sxx = centred @ centred
    slope_weights = sd * centred / sxx
    lift, tilt = noise @ (sd / n), noise @ slope_weights
    sigma2 = np.maximum(squares @ sd**2 - n * lift**2 - sxx * tilt**2, 0.0) / (n - 2)
    leverage = 1 / n + centred**2 / sxx
    return SampledFits(
        x=x,
        first_y=population.mean(x) + sd * noise[0],
        intercepts=TRUE_INTERCEPT + lift - tilt * x.mean(),
        slopes=TRUE_SLOPE + tilt,
        sigma2=sigma2,
        slope_se=np.sqrt(sigma2 / sxx),
        formula_sd=math.sqrt(np.mean(sd**2) / sxx),
        true_sd=math.hypot(*slope_weights),
        expected_sigma2=float((1 - leverage) @ sd**2 / (n - 2)),
    )


def _bell(z: Floats) -> Floats:
    return np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi)
