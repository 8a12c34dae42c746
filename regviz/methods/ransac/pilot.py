"""The default threshold, from a fit that survives nearly half the rows being outliers."""

import numpy as np
from numpy.typing import ArrayLike

from regviz.data.design import Predictors, as_inputs
from regviz.errors import InputError
from regviz.methods.ransac.formula import trials_needed
from regviz.methods.ransac.sampling import Pool, pool_of

NORMAL_MAD = 1.4826
BATCH = 128
MAX_BATCHES = 8
DEGENERATE = "No sample of rows fixes a plane. Remove predictors that nearly repeat others."


def default_threshold(X: Predictors, y: ArrayLike, seed: int = 0) -> float:
    """The threshold that ``ransac`` uses unless it is given one, in units of y.

    Fits least median of squares, refits least squares within 2.5 robust SDs of it, and takes twice
    that fit's residual SD. If most rows lie exactly on a plane, it allows for rounding only.
    """
    return pilot_threshold(pool_of(*as_inputs(X, y), seed), seed)


def pilot_threshold(pool: Pool, seed: int) -> float:
    rows, terms = len(pool.rows), pool.terms
    rng = np.random.default_rng([seed, 1])
    middle = min((rows + terms + 1) // 2, rows) - 1
    least, plane = np.inf, None
    for _ in range(int(np.ceil(trials_needed(0.5, terms) / BATCH).clip(max=MAX_BATCHES))):
        planes = pool.draw(BATCH, terms, rng)[1]
        distances = pool.distances(planes)
        # Counting is far quicker than finding a median, and rules out nearly every later plane.
        better = np.count_nonzero(distances < least, axis=1) > middle
        if better.any():
            medians = np.partition(distances[better], middle, axis=1)[:, middle]
            least, plane = medians.min(), planes[better][medians.argmin()]
    if plane is None:
        raise InputError(DEGENERATE)
    robust_sd = NORMAL_MAD * (1 + 5 / max(rows - terms, 1)) * least
    near = pool.distances(plane[None])[0] <= 2.5 * robust_sd + pool.rounding / pool.scale[-1]
    residuals = pool.distances(pool.refit(pool.rows[near], plane)[None])[0, near]
    sd = np.sqrt(residuals @ residuals / max(len(residuals) - terms, 1))
    return max(float(2 * sd * pool.scale[-1]), pool.rounding)
