"""The five kernels, their constants, and what h is called elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import hyp0f1

from regviz.arrays import Floats
from regviz.errors import InputError, listed
from regviz.methods.kde.profiles import Gaussian, Polynomials, Profile


@dataclass(frozen=True)
class Conversions:
    """Arguments that give the same estimate elsewhere; None where the kernel is not offered.

    R: ``density(x, bw=r_bw, kernel=r_kernel)``. SciPy: ``gaussian_kde(x, scipy_bw_method)``.
    scikit-learn: ``KernelDensity(bandwidth=sklearn_bandwidth, kernel=sklearn_kernel)``.
    """

    r_kernel: str
    r_bw: float
    scipy_bw_method: float | None
    sklearn_kernel: str | None
    sklearn_bandwidth: float | None


@dataclass(frozen=True)
class Kernel:
    """A kernel K at h = 1, where h is the Gaussian's SD and a compact kernel's half-width.

    ``convolved`` is K∗K and ``transform`` is K's characteristic function.

    >>> float(KERNELS["epanechnikov"].pdf(0))
    0.75
    """

    name: str
    sd: float
    profile: Profile = field(repr=False)
    convolved: Profile = field(repr=False)
    transform: Callable[[Floats], Floats] = field(repr=False)
    r_name: str = field(repr=False)
    sklearn_name: str | None = field(repr=False)

    def pdf(self, u: ArrayLike) -> Floats:
        return self.profile(np.asarray(u, dtype=float))

    @property
    def compact(self) -> bool:
        return self.profile.compact

    @cached_property
    def outline(self) -> tuple[Floats, Floats]:
        """A few points (u, K(u)) that draw the kernel, from the ground on one side to the other."""
        u = np.linspace(-1, 1, 19) * (1 if self.compact else 3.2)
        return np.pad(u, 1, mode="edge"), np.pad(self.pdf(u), 1)

    @cached_property
    def roughness(self) -> float:
        """∫K²."""
        return float(self.convolved(np.zeros(1))[0])

    @property
    def efficiency(self) -> float:
        """The share of the data that Epanechnikov's kernel needs for the same asymptotic MISE."""
        best = KERNELS["epanechnikov"]
        return best.sd * best.roughness / (self.sd * self.roughness)

    @property
    def canonical_bandwidth(self) -> float:
        """(∫K² ÷ SD⁴)^⅕: every kernel's best h is the same multiple of this."""
        return float((self.roughness / self.sd**4) ** 0.2)

    def relative_error(self, ratio: ArrayLike) -> Floats:
        """Asymptotic MISE at ``ratio`` times the best h, over the least that any kernel reaches.

        >>> KERNELS["epanechnikov"].relative_error([0.5, 1, 2]).round(2).tolist()
        [1.61, 1.0, 3.6]
        """
        r = np.asarray(ratio, dtype=float)
        return (4 / r + r**4) / 5 / self.efficiency**0.8

    def conversions(self, h: float, data_sd: float) -> Conversions:
        """``h`` for R, SciPy and scikit-learn. SciPy's depends on the data's SD (with n − 1)."""
        return Conversions(
            r_kernel=self.r_name,
            r_bw=h * self.sd,
            scipy_bw_method=h / data_sd if data_sd and not self.compact else None,
            sklearn_kernel=self.sklearn_name,
            sklearn_bandwidth=h if self.sklearn_name else None,
        )


def _piece(radius: float, factor: float, *coefficients: float) -> Polynomials:
    return Polynomials(((radius, tuple(factor * c for c in coefficients)),))


KERNELS = {
    kernel.name: kernel
    for kernel in (
        Kernel(
            "gaussian",
            sd=1.0,
            profile=Gaussian(),
            convolved=Gaussian(sd=2**0.5),
            transform=lambda s: np.exp(-0.5 * s**2),
            r_name="gaussian",
            sklearn_name="gaussian",
        ),
        Kernel(
            "epanechnikov",
            sd=5**-0.5,
            profile=_piece(1, 3 / 4, 1, 0, -1),
            convolved=_piece(2, 3 / 160, 32, 0, -40, 20, 0, -1),
            transform=lambda s: hyp0f1(2.5, -(s**2) / 4),
            r_name="epanechnikov",
            sklearn_name="epanechnikov",
        ),
        Kernel(
            "triangular",
            sd=6**-0.5,
            profile=_piece(1, 1, 1, -1),
            convolved=Polynomials(
                _piece(2, 1 / 6, 8, -12, 6, -1).pieces + _piece(1, -2 / 3, 1, -3, 3, -1).pieces
            ),
            transform=lambda s: np.sinc(s / (2 * np.pi)) ** 2,
            r_name="triangular",
            sklearn_name="linear",
        ),
        Kernel(
            "biweight",
            sd=7**-0.5,
            profile=_piece(1, 15 / 16, 1, 0, -2, 0, 1),
            convolved=_piece(2, 5 / 3584, 512, 0, -768, 0, 672, -336, 0, 24, 0, -1),
            transform=lambda s: hyp0f1(3.5, -(s**2) / 4),
            r_name="biweight",
            sklearn_name=None,
        ),
        Kernel(
            "uniform",
            sd=3**-0.5,
            profile=_piece(1, 1 / 2, 1),
            convolved=_piece(2, 1 / 4, 2, -1),
            transform=lambda s: np.sinc(s / np.pi),
            r_name="rectangular",
            sklearn_name="tophat",
        ),
    )
}


def kernel_named(name: str) -> Kernel:
    if name not in KERNELS:
        raise InputError(f"There is no kernel “{name}”. Use one of {listed(list(KERNELS))}.")
    return KERNELS[name]


def equivalent_bandwidth(h: float, source: str, target: str) -> float:
    """The h at which kernel ``target`` smooths as much as ``source`` does at ``h``.

    >>> round(equivalent_bandwidth(1, "gaussian", "epanechnikov"), 3)
    2.214
    """
    return h * (kernel_named(target).canonical_bandwidth / kernel_named(source).canonical_bandwidth)
