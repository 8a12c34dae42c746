"""The RSS of any straight line through one predictor's points, at no cost per row."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.data.design import as_values
from regviz.methods.ols import ols
from regviz.methods.scaling import scaling_of


@dataclass(frozen=True)
class LineLoss:
    """The RSS bowl over (intercept, slope), whose lowest point is ``intercept``, ``slope``.

    If x is constant the bowl is a trough, ``x_sd`` is 0 and the level line stands for the best.
    """

    n: int
    x_mean: float
    y_mean: float
    x_sd: float
    slope: float
    least_rss: float

    @property
    def intercept(self) -> float:
        return self.y_mean - self.slope * self.x_mean

    @property
    def gram(self) -> Floats:
        """XᵀX, where X is a column of ones beside x."""
        mean = self.x_mean
        return self.n * np.array([[1.0, mean], [mean, mean**2 + self.x_sd**2]])

    @property
    def xty(self) -> Floats:
        """Xᵀy."""
        products = self.x_mean * self.y_mean + self.slope * self.x_sd**2
        return self.n * np.array([self.y_mean, products])

    def rss(self, intercept: ArrayLike, slope: ArrayLike) -> Floats:
        """The RSS of each line; the arguments broadcast, so a grid gives a contour map."""
        lift, tilt = self._departure(intercept, slope)
        return self.least_rss + self.n * (lift**2 + tilt**2)

    def gradient(self, intercept: ArrayLike, slope: ArrayLike) -> tuple[Floats, Floats]:
        """∂RSS/∂intercept and ∂RSS/∂slope, that is 2(XᵀXβ − Xᵀy)."""
        lift, tilt = self._departure(intercept, slope)
        return 2 * self.n * lift, 2 * self.n * (lift * self.x_mean + tilt * self.x_sd)

    def _departure(self, intercept: ArrayLike, slope: ArrayLike) -> tuple[Floats, Floats]:
        """How far a line is above the best at the mean of x, and how much more it rises per SD."""
        steeper = np.asarray(slope, dtype=float) - self.slope
        higher = np.asarray(intercept, dtype=float) - self.intercept
        return higher + steeper * self.x_mean, steeper * self.x_sd


def line_loss(x: ArrayLike, y: ArrayLike) -> LineLoss:
    """Summarise the points (x, y), one value of each per row.

    >>> float(line_loss([0, 1, 2], [1, 3, 5]).rss(intercept=0, slope=2).round(9))
    3.0
    """
    values, target = as_values(x, "x"), as_values(y, "y")
    fit = ols(values, target)
    scaling = scaling_of(values[:, None])
    sd, slope = (0.0, 0.0) if fit.aliased else (float(scaling.sd[0]), float(fit.coef.iloc[1]))
    return LineLoss(fit.n, float(scaling.mean[0]), float(target.mean()), sd, slope, fit.rss)
