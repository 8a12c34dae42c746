"""kNN against a known truth: bias and variance, and the curse of dimensionality."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints
from regviz.data.generators import TRUTHS
from regviz.errors import InputError
from regviz.methods.knn import Weights, k_grid, knn
from regviz.methods.knn.fit import checked_ks
from regviz.methods.knn.line import lines_of

Truth = Callable[[Floats], Floats]

RACE_TRUTHS: dict[str, Truth] = {**TRUTHS, "wavy": lambda x: TRUTHS["wavy"](x) + x}
"""Truths for ``knn_against_linear``. A line needs a trend to find, or kNN never loses to it."""


@dataclass(frozen=True, eq=False)
class KNNBiasVariance:
    """Fits to repeated samples, on the grid ``x``.

    ``fan`` is (ks, samples shown, x) and ``mean_fit`` is (ks, x). ``bias_squared`` and ``variance``
    are averages over x for each k; with ``noise_variance`` they add up to ``test_error``.
    """

    ks: Ints
    x: Floats
    truth: Floats
    fan: Floats
    mean_fit: Floats
    bias_squared: Floats
    variance: Floats
    noise_variance: float

    @property
    def test_error(self) -> Floats:
        return self.bias_squared + self.variance + self.noise_variance

    @property
    def best(self) -> int:
        return int(self.ks[self.test_error.argmin()])


@dataclass(frozen=True, eq=False)
class KNNAgainstLinear:
    """Test error, noise included: ``knn`` is (dimensions, ks), ``linear`` (dimensions,)."""

    dimensions: Ints
    ks: Ints
    knn: Floats
    knn_se: Floats
    linear: Floats
    linear_se: Floats
    noise_variance: float

    @property
    def knn_loses_at(self) -> int | None:
        """The fewest dimensions at which even the best k is worse than linear regression."""
        losing = self.dimensions[self.knn.min(axis=1) > self.linear]
        return int(losing[0]) if losing.size else None


def knn_bias_variance(
    truth: Truth,
    rows: int = 100,
    noise: float = 0.3,
    ks: ArrayLike | None = None,
    repeats: int = 200,
    seed: int = 0,
    weights: Weights = "uniform",
    shown: int = 20,
    points: int = 100,
) -> KNNBiasVariance:
    """Fit ``repeats`` samples with x uniform on [−1, 1]. The ``ks`` come back sorted."""
    _check_simulation(rows, 1, noise, repeats)
    grid = np.unique(k_grid(rows) if ks is None else checked_ks(ks, rows))
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(-1, 1, (repeats, rows)))
    samples = list(zip(x, truth(x) + noise * rng.normal(size=x.shape), strict=True))
    at = (2 * np.arange(points) + 1) / points - 1
    if weights == "uniform":
        lines = lines_of(samples, grid)
        positions = np.concatenate([lines.locate(sample, at) for sample in range(repeats)])
        fits = lines.averages(np.tile(at, repeats), positions, grid).reshape(-1, repeats, points)
    else:
        fits = np.stack([knn(*sample, 1, weights).predict_many(at, grid) for sample in samples], 1)
    mean_fit = fits.mean(axis=1)
    bias_squared = ((mean_fit - truth(at)) ** 2).mean(axis=1)
    variance = fits.var(axis=1).mean(axis=1)
    fan = fits[:, :shown].copy()
    return KNNBiasVariance(grid, at, truth(at), fan, mean_fit, bias_squared, variance, noise**2)


def knn_against_linear(
    truth: Truth,
    rows: int = 100,
    noise: float = 0.3,
    ks: ArrayLike | None = None,
    dimensions: int = 20,
    repeats: int = 40,
    seed: int = 0,
    test_rows: int = 50,
) -> KNNAgainstLinear:
    """Test error with 1 to ``dimensions`` predictors on [−1, 1], of which only the first matters.

    Each added predictor joins the same samples, so the curves move smoothly.
    """
    _check_simulation(rows, dimensions + 2, noise, repeats)
    grid = k_grid(rows, 30) if ks is None else checked_ks(ks, rows)
    averages = (np.arange(rows)[:, None] < grid) / grid
    knn_mse = np.empty((repeats, dimensions, len(grid)))
    linear_mse = np.empty((repeats, dimensions))
    for repeat, draw in enumerate(_draws(rows, dimensions, repeats, test_rows, seed)):
        y, wanted = truth(draw.x) + noise * draw.errors, truth(draw.new_x)
        misses = y.take(draw.nearest) @ averages - wanted[:, None]
        knn_mse[repeat] = np.einsum("dik,dik->dk", misses, misses) / test_rows
        planes = (draw.new_q * (y @ draw.q)[:, None]).cumsum(axis=0)[1:]
        linear_mse[repeat] = ((planes - wanted) ** 2).mean(axis=1)
    return KNNAgainstLinear(
        np.arange(1, dimensions + 1),
        grid,
        knn_mse.mean(axis=0) + noise**2,
        knn_mse.std(axis=0, ddof=1) / np.sqrt(repeats),
        linear_mse.mean(axis=0) + noise**2,
        linear_mse.std(axis=0, ddof=1) / np.sqrt(repeats),
        noise**2,
    )


@dataclass(frozen=True, eq=False)
class _Draw:
    """All of one sample that does not depend on the truth. ``x`` is the predictor that matters.

    ``nearest`` ranks the rows, as (dimensions, test rows, rows). One QR serves every linear model
    that uses the first so many columns: ``q`` holds its rows, and ``new_q`` the test rows.
    """

    x: Floats
    new_x: Floats
    errors: Floats
    nearest: np.ndarray
    q: Floats
    new_q: Floats


@lru_cache(maxsize=1)  # several truths are raced in a row on the same samples
def _draws(rows: int, dimensions: int, repeats: int, test_rows: int, seed: int) -> list[_Draw]:
    rng, draws = np.random.default_rng(seed), []
    for _ in range(repeats):
        x, new = rng.uniform(-1, 1, (dimensions, rows)), rng.uniform(-1, 1, (dimensions, test_rows))
        # Squared distances add up a predictor at a time, and continuous draws never tie.
        sd = x.std(axis=1, keepdims=True)
        squares = np.square((new / sd)[:, :, None] - (x / sd)[:, None])
        for fewer, more in pairwise(squares):
            more += fewer
        nearest = squares.argsort()
        q, r = np.linalg.qr(np.vstack([np.ones(rows), x]).T)
        new_q = np.linalg.solve(r.T, np.vstack([np.ones(test_rows), new]))
        compact = nearest.astype(np.min_scalar_type(rows))
        draws.append(_Draw(x[0], new[0], rng.normal(size=rows), compact, q, new_q))
    return draws


def _check_simulation(rows: int, fewest: int, noise: float, repeats: int) -> None:
    if rows < fewest or repeats < 2 or not noise >= 0:
        raise InputError(
            f"The simulation needs {fewest} or more rows, 2 or more repeats and noise of 0 or more."
        )
