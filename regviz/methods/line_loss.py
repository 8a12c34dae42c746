"""The RSS of any line or plane through the points, at no cost per row."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.methods.ols import OLSFit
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


def line_loss(fit: OLSFit) -> LineLoss:
    """Summarise a fit of an intercept and one predictor.

    >>> from regviz import ols
    >>> float(line_loss(ols([0, 1, 2], [1, 3, 5])).rss(intercept=0, slope=2).round(9))
    3.0
    """
    scaling = scaling_of(fit.design.x)
    sd, slope = (0.0, 0.0) if fit.aliased else (float(scaling.sd[0]), float(fit.coef.iloc[1]))
    return LineLoss(fit.n, float(scaling.mean[0]), float(fit.fitted.mean()), sd, slope, fit.rss)


@dataclass(frozen=True, eq=False)
class PlaneLoss:
    """The RSS bowl over the two slopes of a plane through the means, lowest at ``slopes``.

    ``alone`` is each predictor's slope without the other. A constant or repeated one has slope 0.
    """

    n: int
    x_mean: Floats
    y_mean: float
    x_sd: Floats
    correlation: float
    slopes: Floats
    alone: Floats
    least_rss: float

    def rss(self, first: ArrayLike, second: ArrayLike) -> Floats:
        """The RSS of each plane; the arguments broadcast."""
        u = (np.asarray(first) - self.slopes[0]) * self.x_sd[0]
        v = (np.asarray(second) - self.slopes[1]) * self.x_sd[1]
        r = self.correlation
        return self.least_rss + self.n * ((u + r * v) ** 2 + (1 - r * r) * v**2)

    def height(self, slopes: ArrayLike, x: Floats) -> Floats:
        """The plane with these two slopes at each (..., 2) place."""
        return self.y_mean + (x - self.x_mean) @ np.asarray(slopes)


def plane_loss(fit: OLSFit) -> PlaneLoss:
    """Summarise a fit of an intercept and two predictors.

    >>> from regviz import ols
    >>> fit = ols([[0, 0], [0, 2], [2, 0], [2, 2]], [0, 2, 4, 6])
    >>> float(plane_loss(fit).rss(2, 0).round(9))
    4.0
    """
    scaling = scaling_of(fit.design.x)
    z = scaling.apply(fit.design.x)
    r = float(np.clip(z[:, 0] @ z[:, 1] / fit.n, -1, 1))
    sd = np.where(scaling.constant, 0.0, scaling.sd)
    slopes = np.array([fit.coef.get(name, 0.0) for name in fit.design.names])
    alone = slopes + r * (slopes * sd)[::-1] / scaling.sd
    return PlaneLoss(fit.n, scaling.mean, float(fit.fitted.mean()), sd, r, slopes, alone, fit.rss)
