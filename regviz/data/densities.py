"""Densities known exactly, to draw samples from and to judge estimates against."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln, gammaln, kv

from regviz.arrays import Floats
from regviz.errors import InputError, listed

DENSITIES = ("normal", "bimodal", "skewed", "claw", "heavy-tailed")
DEFAULT_TAIL_WEIGHT = 0.4


class Density(ABC):
    """A density on about −3 to 3, tails aside."""

    @abstractmethod
    def pdf(self, points: ArrayLike) -> Floats: ...

    @abstractmethod
    def power(self, frequency: Floats) -> Floats:
        """The squared size of the characteristic function, at positive frequencies."""

    @abstractmethod
    def _draw(self, n: int, seed: int) -> Floats: ...

    @property
    @abstractmethod
    def has_variance(self) -> bool: ...

    @property
    @abstractmethod
    def _extent(self) -> float:
        """How far from zero an integral has to go."""

    def sample(
        self, n: int, seed: int = 0, rounding: float | None = None, outlier: float | None = None
    ) -> Floats:
        """``n`` values, rounded to multiples of ``rounding``; the last is moved to ``outlier``.

        >>> float(known_density("claw").sample(5, seed=1, outlier=30)[-1])
        30.0
        """
        if n < 1:
            raise InputError(f"A sample cannot have {n} values. Ask for at least 1.")
        if rounding is not None and not 0 <= rounding < np.inf:
            raise InputError(f"Cannot round to multiples of {rounding}. Give a positive step.")
        x = self._draw(n, seed)
        if rounding:
            x = np.round(x / rounding) * rounding
        if outlier is not None:
            x[-1] = outlier
        return x

    def quadrature(self, step: float = 0.005) -> tuple[Floats, Floats]:
        """Points and probabilities whose weighted sums are means under this density.

        The points are ``step`` apart at zero and spread out into the tails.
        """
        steps = int(np.arcsinh(self._extent) / step)
        t = step * np.arange(-steps, steps + 1)
        points = np.sinh(t)
        return points, self.pdf(points) * np.cosh(t) * step

    @property
    def roughness(self) -> float:
        """∫f²."""
        points, probability = self.quadrature()
        return float(probability @ self.pdf(points))

    @property
    def entropy(self) -> float:
        """−∫f log f."""
        points, probability = self.quadrature()
        return float(-probability @ np.log(self.pdf(points)))


@dataclass(frozen=True)
class NormalMixture(Density):
    weights: tuple[float, ...]
    means: tuple[float, ...]
    sds: tuple[float, ...]

    has_variance = True
    _extent = 9.0

    def pdf(self, points: ArrayLike) -> Floats:
        z = (np.asarray(points, dtype=float)[..., None] - self.means) / self.sds
        return np.exp(-0.5 * z**2) @ np.divide(self.weights, self.sds) / np.sqrt(2 * np.pi)

    def power(self, frequency: Floats) -> Floats:
        exponent = 1j * np.outer(frequency, self.means) - 0.5 * np.outer(frequency, self.sds) ** 2
        return np.abs(np.exp(exponent) @ self.weights) ** 2

    def _draw(self, n: int, seed: int) -> Floats:
        # Separate streams let a larger sample start with the smaller one.
        parts, noise = np.random.default_rng(seed).spawn(2)
        part = parts.choice(len(self.weights), n, p=self.weights)
        return np.take(self.means, part) + np.take(self.sds, part) * noise.normal(size=n)


@dataclass(frozen=True)
class StudentT(Density):
    df: float

    @property
    def has_variance(self) -> bool:
        return self.df > 2

    @property
    def _extent(self) -> float:
        return 9 * 10 ** (9 / max(self.df, 1.5))

    def pdf(self, points: ArrayLike) -> Floats:
        decay = (self.df + 1) / 2 * np.log1p(np.asarray(points, dtype=float) ** 2 / self.df)
        return np.exp(-decay - betaln(0.5, self.df / 2)) / np.sqrt(self.df)

    def power(self, frequency: Floats) -> Floats:
        order, s = self.df / 2, np.sqrt(self.df) * frequency
        return (2 * kv(order, s) * np.exp(order * np.log(s / 2) - gammaln(order))) ** 2

    def _draw(self, n: int, seed: int) -> Floats:
        # Bailey's polar method: each value slides outwards smoothly as the tails thicken.
        radius, angle = np.random.default_rng(seed).random((n, 2)).T
        squared = self.df * np.expm1(-2 / self.df * np.log1p(-radius))
        return np.sqrt(squared) * np.cos(2 * np.pi * angle)


# Numbers 1, 7, 3 and 10 of Marron and Wand (1992).
_MIXTURES = {
    "normal": NormalMixture((1.0,), (0.0,), (1.0,)),
    "bimodal": NormalMixture((0.5, 0.5), (-1.5, 1.5), (0.5, 0.5)),
    "skewed": NormalMixture(
        (1 / 8,) * 8,
        tuple(3 * ((2 / 3) ** k - 1) for k in range(8)),
        tuple((2 / 3) ** k for k in range(8)),
    ),
    "claw": NormalMixture(
        (0.5,) + (0.1,) * 5, (0.0, -1.0, -0.5, 0.0, 0.5, 1.0), (1.0,) + (0.1,) * 5
    ),
}


def known_density(name: str, tail_weight: float = DEFAULT_TAIL_WEIGHT) -> Density:
    """One of ``DENSITIES``.

    "heavy-tailed" is Student's t with 1 ÷ ``tail_weight`` degrees of freedom: nearly normal at
    0.02, of infinite variance from 0.5, and Cauchy at 1.

    >>> round(known_density("normal").entropy, 4)
    1.4189
    """
    if name not in DENSITIES:
        raise InputError(f"There is no density “{name}”. Use one of {listed(DENSITIES)}.")
    if name in _MIXTURES:
        return _MIXTURES[name]
    if not 0.02 <= tail_weight <= 1:
        raise InputError(f"The tail weight is {tail_weight:g}. Give one from 0.02 to 1.")
    return StudentT(1 / tail_weight)
