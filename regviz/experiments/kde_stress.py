"""Ways to spoil a sample by degrees, to see which way of choosing a bandwidth gives way."""

import numpy as np

from regviz.arrays import Floats

TAIL_SHARE = 0.1


def with_outlier(x: Floats, place: float) -> Floats:
    return np.append(x, place)


def with_thicker_tails(x: Floats, weight: float) -> Floats:
    """The sorted values, with the outer tenth at each end stretched and the middle left alone.

    A value with a share p of the rows beyond it moves (0.1 ÷ p)^``weight`` times as far from the
    edge of the middle, which gives tails like Student's t with 1 ÷ ``weight`` degrees of freedom.

    >>> with_thicker_tails(np.arange(11.0), 1).round(1).tolist()[-3:]
    [8.0, 9.0, 11.2]
    """
    x = np.sort(x)
    middle = np.clip(x, *np.quantile(x, [TAIL_SHARE, 1 - TAIL_SHARE]))
    below = (np.searchsorted(x, x) + np.searchsorted(x, x, side="right")) / (2 * len(x))
    stretch = np.maximum(TAIL_SHARE / np.minimum(below, 1 - below), 1) ** weight
    return x + (x - middle) * (stretch - 1)


def rounded(x: Floats, step: float) -> Floats:
    """To the nearest multiple of ``step``; a step of 0 changes nothing."""
    return np.round(x / step) * step if step else x
