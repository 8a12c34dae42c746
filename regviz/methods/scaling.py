"""Centring and scaling that hold at any magnitude."""

from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats, Ints, Mask

BLOCK_CELLS = 200_000
RUN = 32


@dataclass(frozen=True, eq=False)
class Scaling:
    """Column means and population SDs. A constant column has SD 1 and standardises to zeros."""

    mean: Floats
    sd: Floats
    constant: Mask

    def apply(self, x: Floats) -> Floats:
        z = x - self.mean
        z /= self.sd
        return z


def scaling_of(x: Floats) -> Scaling:
    """The scaling of a (rows, columns) matrix, without a copy of it."""
    low, high = down_columns(np.minimum, x), down_columns(np.maximum, x)
    constant = low == high
    span = np.where(constant, 1.0, high - low)
    rough = np.clip(np.ones(len(x)) @ x / len(x), low, high)
    sums, squares = np.zeros((2, x.shape[1]))
    for rows in row_blocks(*x.shape):
        centred = (x[rows] - rough) / span
        sums += np.ones(len(centred)) @ centred
        squares += np.einsum("ij,ij->j", centred, centred)
    drift = sums / len(x)  # the rounding in a long sum of large numbers, such as timestamps
    sd = span * np.sqrt(np.maximum(squares / len(x) - drift**2, 0.0))
    return Scaling(rough + span * drift, np.where(constant, 1.0, sd), constant)


def down_columns(extreme: np.ufunc, x: Floats) -> Floats:
    """Each column's minimum or maximum. NumPy is slow over short rows, so they go in runs."""
    if x.ndim == 2 and x.flags.c_contiguous and len(x) > RUN:
        runs = x[len(x) % RUN :].reshape(-1, RUN, x.shape[1])
        x = np.concatenate([x[:RUN], extreme.reduce(runs)])
    return extreme.reduce(x)


def row_blocks(rows: int, columns: int, fewest: int = 256) -> list[slice]:
    """Runs of rows small enough for their temporaries to stay in the processor's cache."""
    step = max(BLOCK_CELLS // max(columns, 1), fewest)
    return [slice(start, start + step) for start in range(0, rows, step)]


def sample_rows(rows: int, most: int, seed: int) -> Ints:
    """All row positions, or a seeded sample of ``most`` of them, in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))
