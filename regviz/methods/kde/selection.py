"""Choosing the bandwidth by cross-validation."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.methods.kde.criteria import cv_scores
from regviz.methods.kde.kernels import Kernel, equivalent_bandwidth, kernel_named
from regviz.methods.kde.notes import explain, gap_floor, ties_win
from regviz.methods.kde.optima import rough_minima, smooth_minima
from regviz.methods.kde.rules import silverman
from regviz.methods.kde.sample import Column, Sample, as_bandwidths, as_varied_sample

GRID_POINTS = 100
# The widest steps in log h that the search takes. A compact kernel's curve has many narrow dips,
# unless so many values average them out.
SMOOTH_STEP = 0.2
ROUGH_STEP = 0.015
MOST_ROUGH_VALUES = 2_000
MOST_WIDENINGS = 4
# On tied data, a compact kernel must smooth at least this share as much as the Gaussian's choice.
RIPPLE_SHARE = 0.5


@dataclass(frozen=True, eq=False)
class BandwidthCurve:
    """A CV ``score`` for each h of ``grid``, and the bandwidth to use.

    ``optima`` are the interior local optima, best first. On tied data only those above ``floor``
    may be chosen. ``best`` is the best of those, or Silverman's rule if ``is_optimum`` is false.
    """

    criterion: str
    kernel: str
    grid: Floats = field(repr=False)
    score: Floats = field(repr=False)
    best: float
    best_score: float
    is_optimum: bool
    optima: Floats = field(repr=False)
    optima_scores: Floats = field(repr=False)
    floor: float = field(repr=False)
    notes: tuple[str, ...]


def kde_cv(
    x: Column,
    bandwidths: ArrayLike | None = None,
    kernel: str = "gaussian",
    criterion: str = "least-squares",
) -> BandwidthCurve:
    """Leave-one-out CV of the (n,) values ``x``, by "least-squares" or "likelihood".

    The optimum is sought between the smallest and largest of ``bandwidths``, not only at them.
    By default they are 100 values on a log scale, widened while the curve improves at an end.

    >>> curve = kde_cv([1.0, 1.4, 2.1, 2.3, 3.6, 4.0, 5.5], criterion="likelihood")
    >>> curve.is_optimum, round(curve.best, 1)
    (True, 1.5)
    """
    sample, shape = as_varied_sample(x), kernel_named(kernel)
    sign = -1 if criterion == "likelihood" else 1
    floor = max(gap_floor(sample, shape), _ripple_floor(sample, shape, criterion))
    is_rough = shape.compact and len(sample.values) <= MOST_ROUGH_VALUES

    def loss_at(h: Floats) -> Floats:
        return sign * cv_scores(sample, h, kernel, criterion)

    given = bandwidths is not None
    grid = bandwidth_grid(sample, kernel, criterion) if bandwidths is None else bandwidths
    grid = as_bandwidths(grid)
    for widenings_left in range(0 if given else MOST_WIDENINGS, -1, -1):
        searched = _filled(grid, ROUGH_STEP if is_rough else SMOOTH_STEP)
        loss = loss_at(searched)
        low, high = searched[0], searched[-1]
        wants_less = loss.argmin() == 0 and low > floor and not ties_win(sample, shape, criterion)
        wants_more = loss[-1] < loss[-2:].max()
        if not widenings_left or not (wants_less or wants_more):
            break
        grid = np.geomspace(low / 10**wants_less, high * 10**wants_more, GRID_POINTS)

    if shape.compact:
        optima, depths = rough_minima(searched, loss, loss_at, floor)
    else:
        optima, depths = smooth_minima(searched, loss)
    order = np.argsort(depths, kind="stable")
    optima, depths = optima[order], depths[order]
    allowed = np.flatnonzero(optima > floor)
    if len(allowed):
        best, depth = optima[allowed[0]], depths[allowed[0]]
    else:
        best = silverman(sample, kernel)
        depth = loss_at(np.array([best]))[0]
    return BandwidthCurve(
        criterion=criterion,
        kernel=kernel,
        grid=grid,
        score=sign * loss[np.searchsorted(searched, grid)],
        best=float(best),
        best_score=float(sign * depth),
        is_optimum=bool(len(allowed)),
        optima=optima,
        optima_scores=sign * depths,
        floor=floor,
        notes=explain(sample, shape, criterion, searched, loss, optima, floor, best),
    )


def bandwidth_grid(
    x: Column, kernel: str = "gaussian", criterion: str = "likelihood", count: int = GRID_POINTS
) -> Floats:
    """Log-spaced bandwidths from far too small to far too large.

    The likelihood's range contains that of least squares, so it suits a slider for both.
    """
    sample, shape = as_varied_sample(x), kernel_named(kernel)
    rule = silverman(sample, kernel)
    # Narrow clusters far apart fool the rule, but not the gaps between neighbours.
    spread = sample.median_gap * len(sample.values) / 2.5
    low = min(rule, equivalent_bandwidth(spread * sample.n**-0.2, "gaussian", kernel)) / 15
    dive = sample.median_gap / shape.sd / 4
    if low / 10 < dive < low and ties_win(sample, shape, "least-squares"):
        low = dive  # far enough down to show what rounding does
    high = 5 * rule
    if criterion == "likelihood":
        high = max(high, 3 * _isolation(sample, shape))
    return np.geomspace(low, high, count)


def _ripple_floor(sample: Sample, kernel: Kernel, criterion: str) -> float:
    """The h below which a compact kernel's optima are only ripples, made by ties and rounding.

    The Gaussian's curve has the same trend and no ripples, so it shows where a true optimum is.
    """
    if not (kernel.compact and sample.has_ties):
        return 0.0
    smooth = kde_cv(sample, criterion=criterion)
    if not smooth.is_optimum:
        return np.inf
    return RIPPLE_SHARE * equivalent_bandwidth(smooth.best, "gaussian", kernel.name)


def _isolation(sample: Sample, kernel: Kernel) -> float:
    """A lower bound on likelihood CV's optimum, which has to reach the isolated values."""
    farthest = float(sample.nearest.max())
    if kernel.compact or not farthest:
        return farthest
    return farthest * float(np.linalg.norm(sample.nearest / farthest) / np.sqrt(sample.n))


def _filled(grid: Floats, step: float) -> Floats:
    """The distinct bandwidths in order, with more between any that are over ``step`` apart."""
    h = np.unique(grid)
    widths = np.diff(np.log(h))
    parts = np.ceil(widths / step).astype(np.intp).clip(1)
    within = np.arange(parts.sum()) - np.repeat(np.cumsum(parts) - parts, parts)
    filled = np.repeat(h[:-1], parts) * np.exp(within * np.repeat(widths / parts, parts))
    return np.append(filled, h[-1])
