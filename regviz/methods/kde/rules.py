"""Bandwidths from a formula. Each is worked out for the Gaussian, as in R, and then converted."""

import numpy as np

from regviz.arrays import Floats
from regviz.errors import InputError
from regviz.methods.kde.kernels import equivalent_bandwidth
from regviz.methods.kde.profiles import Gaussian
from regviz.methods.kde.sample import Column, Sample, as_varied_sample
from regviz.methods.kde.sums import pair_totals


def silverman(x: Column, kernel: str = "gaussian") -> float:
    """0.9·min(SD, IQR ÷ 1.34)·n^(−⅕), which is R's ``bw.nrd0``.

    >>> round(silverman([0] * 8 + [3, 7]), 6)
    1.31142
    """
    return _rule_of_thumb(0.9, x, kernel)


def scott(x: Column, kernel: str = "gaussian") -> float:
    """1.06·min(SD, IQR ÷ 1.34)·n^(−⅕), which is R's ``bw.nrd``."""
    return _rule_of_thumb(1.06, x, kernel)


def sheather_jones(x: Column, kernel: str = "gaussian") -> float:
    """Sheather and Jones's (1991) solve-the-equation plug-in, which is R's ``bw.SJ``.

    Where the equation has several roots, as it can on rounded data, this is the largest.
    """
    sample = as_varied_sample(x)
    n, spread = sample.n, _spread(sample, iqr_of_normal=1.349)

    def roughness(order: int, pilots: Floats) -> Floats:
        """∫(f⁽ᵒʳᵈᵉʳ⁾)² at each pilot bandwidth, all in units of ``spread``."""
        profile = Gaussian(derivative=2 * order)
        total = pair_totals(sample, [profile], pilots * spread)[0] + n * profile(np.zeros(1))
        return np.abs(total) / (n * (n - 1)) / pilots ** (2 * order + 1)

    second = roughness(2, np.array([1.24 * n ** (-1 / 7)]))
    third = roughness(3, np.array([1.23 * n ** (-1 / 9)]))
    pilot_factor = 1.357 * (second / third) ** (1 / 7)
    for decades_down in range(0, 12, 2):
        h = np.geomspace(10, 0.1, 120) * n**-0.2 / 10**decades_down
        implied = (2 * np.sqrt(np.pi) * n * roughness(2, pilot_factor * h ** (5 / 7))) ** -0.2
        excess = np.log(implied / h)
        if len(crossings := np.flatnonzero((excess[:-1] < 0) & (excess[1:] >= 0))):
            around = slice(crossings[0], crossings[0] + 2)
            root = float(np.interp(0, excess[around], h[around]))
            return equivalent_bandwidth(root * spread, "gaussian", kernel)
    raise InputError(
        "The Sheather–Jones equation has no solution for these values. Use Silverman's rule."
    )


RULES = {"Silverman": silverman, "Scott": scott, "Sheather–Jones": sheather_jones}


def _rule_of_thumb(factor: float, x: Column, kernel: str) -> float:
    sample = as_varied_sample(x)
    h = factor * _spread(sample, iqr_of_normal=1.34) * sample.n**-0.2
    return equivalent_bandwidth(h, "gaussian", kernel)


def _spread(sample: Sample, iqr_of_normal: float) -> float:
    """The smaller of two estimates of the SD; the SD itself if the middle half is all tied."""
    return min(sample.sd, sample.iqr / iqr_of_normal) or sample.sd
