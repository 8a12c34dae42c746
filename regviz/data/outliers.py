"""Turning rows of a copy of the data into outliers, one by one."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints, Mask
from regviz.data.design import Predictors, as_inputs
from regviz.errors import InputError, counted, listed

OutlierKind = Literal["scattered", "vertical", "leverage cluster", "second line"]
OUTLIER_KINDS: tuple[OutlierKind, ...] = get_args(OutlierKind)
TREND_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Contaminated:
    """A (rows, terms) ``x`` and its ``y``, with the rows marked in ``outliers`` moved."""

    x: Floats
    y: Floats
    outliers: Mask
    note: str


@dataclass(frozen=True, eq=False)
class Contamination:
    """Where each row goes when its turn comes. Rows turn in ``order``."""

    kind: OutlierKind
    x: Floats
    y: Floats
    moved_x: Floats
    moved_y: Floats
    order: Ints

    def at(self, fraction: float) -> Contaminated:
        """A copy with this fraction of the rows moved; a larger fraction moves those and more."""
        if not 0 <= fraction <= 1:
            raise InputError(f"The outlier fraction is {fraction}. Give one between 0 and 1.")
        count = round(fraction * len(self.y))
        outliers = np.zeros(len(self.y), dtype=bool)
        outliers[self.order[:count]] = True
        return Contaminated(
            np.where(outliers[:, None], self.moved_x, self.x),
            np.where(outliers, self.moved_y, self.y),
            outliers,
            f"{count:,} of {counted(len(self.y), 'row')} turned into outliers ({self.kind}).",
        )


def contamination(X: Predictors, y: ArrayLike, kind: OutlierKind, seed: int = 0) -> Contamination:
    """Plan outliers for any data, in proportion to its own spread.

    Scattered ones fill a box around the data; vertical ones keep their x and rise; a leverage
    cluster sits beyond the largest x, against the trend; a second line lies above the first and
    slopes the other way. Columns with only two values, such as dummies, never move.

    >>> int(contamination(np.arange(10), np.arange(10), "vertical").at(0.3).outliers.sum())
    3
    """
    if kind not in OUTLIER_KINDS:
        raise InputError(f"kind={kind!r}: use one of {listed(OUTLIER_KINDS)}.")
    design, target = as_inputs(X, y)
    x, rows = design.x, len(target)
    rng = np.random.default_rng([seed, 2])  # apart from the stream that may have drawn the data
    order = rng.permutation(rows)
    low, high = x.min(axis=0), x.max(axis=0)
    moves = ((x > low) & (x < high)).any(axis=0)
    height = np.ptp(target) or abs(target[0]) or 1.0
    moved_x = x
    if kind == "scattered":
        moved_x = np.where(moves, rng.uniform(low, high, x.shape), x)
        moved_y = rng.uniform(target.min() - height / 2, target.max() + height / 2, rows)
    elif kind == "vertical":
        moved_y = target + height * rng.uniform(0.5, 1.5, rows)
    else:
        middle, width = (low + high) / 2, np.where(high > low, high - low, 1.0)
        z = (x - middle) / width
        some = order[:TREND_ROWS]
        slopes = np.linalg.lstsq(z[some] - z[some].mean(axis=0), target[some] - target.mean())[0]
        if kind == "second line":
            moved_y = target - 1.5 * (z @ slopes) + height
        else:
            moved_x = np.where(moves, middle + width * rng.normal(1, 0.04, x.shape), x)
            against = target.min() if slopes[moves].sum() >= 0 else target.max()
            moved_y = against + height * rng.normal(0, 0.08, rows)
    return Contamination(kind, x, target, moved_x, moved_y, order)
