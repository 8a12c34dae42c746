"""The nearest points to each query, exactly, by whichever of three searches is quickest."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from regviz.arrays import Floats, Ints
from regviz.methods.scaling import row_blocks

Method = Literal["scan", "sieve", "tree"]

# The sieve guesses each query's radius from about this many of its neighbours.
GUESS_RANK = 16
BLOCK_CELLS = 500_000


def quickest(shape: tuple[int, ...], width: int) -> tuple[Method, float]:
    """The search for ``width`` neighbours, and its rough cost in nanoseconds for each query."""
    points, columns = shape
    costs: dict[Method, float] = {"scan": points * (columns / 3 + 3) + 20 * width}
    if points > max(20 * width, 1_000):
        costs["sieve"] = points * (0.4 + columns / 60) + (width + 30) * (40 + 3 * columns)
        costs["tree"] = (width + 20) * 35 * 2 ** min(columns / 2, 30)
    return min(costs.items(), key=lambda cost: cost[1])


@dataclass(frozen=True, eq=False)
class Search:
    """Searches of a (points, columns) matrix whose columns have an SD of about 1 or less."""

    points: Floats

    def nearest(self, queries: Floats, width: int) -> tuple[Floats, Ints]:
        """The distances and positions of the ``width`` nearest points, nearest first."""
        method = quickest(self.points.shape, width)[0]
        if method == "tree":
            return self._tree.query(queries, range(1, width + 1))
        search = self._sieve if method == "sieve" else self._scan
        step = max(BLOCK_CELLS // len(self.points), 8)
        found = [search(queries[i : i + step], width) for i in range(0, len(queries), step)]
        squares, positions = map(np.concatenate, zip(*found, strict=True))
        return np.sqrt(squares), positions

    def _scan(self, queries: Floats, width: int) -> tuple[Floats, Ints]:
        from scipy.spatial.distance import cdist

        return _smallest(cdist(queries, self.points, "sqeuclidean"), width)

    def _sieve(self, queries: Floats, width: int) -> tuple[Floats, Ints]:
        """Measure exactly only the points that a cheap lower bound puts within a guessed radius."""
        centre, lifted = self._lifted
        if np.abs(queries - centre).max() > 1e15:  # its square would overflow single precision
            return self._scan(queries, width)
        centred = queries - centre
        terms = [-2 * centred, np.ones(len(queries)), _shrunk_squares(centred)]
        bounds = np.column_stack(terms).astype(np.float32) @ lifted
        stride = (2 * width + GUESS_RANK) // GUESS_RANK + 1
        radius = np.partition(bounds[:, ::stride], GUESS_RANK, axis=1)[:, GUESS_RANK]
        owners, candidates = np.divmod(np.flatnonzero(bounds <= radius[:, None]), len(self.points))
        counts = np.bincount(owners, minlength=len(queries))
        gaps = self.points.take(candidates, axis=0)
        gaps -= queries.repeat(counts, axis=0)
        filled = np.arange(max(counts.max(), width)) < counts[:, None]
        table = np.full(filled.shape, np.inf)
        table[filled] = np.einsum("ij,ij->i", gaps, gaps)
        squares, places = _smallest(table, width)
        positions = candidates.take(places + (counts.cumsum() - counts)[:, None], mode="clip")
        if (too_small := squares[:, -1] > radius).any():
            squares[too_small], positions[too_small] = self._scan(queries[too_small], width)
        return squares, positions

    @cached_property
    def _lifted(self) -> tuple[Floats, np.ndarray]:
        """The centre, and columns (p, ‖p‖², 1): one product then gives ‖p‖² − 2p·q + ‖q‖²."""
        centre = self.points[:: 1 + len(self.points) // 1_000].mean(axis=0)
        lifted = np.ones((len(centre) + 2, len(self.points)), dtype=np.float32)
        for rows in row_blocks(*self.points.shape):
            centred = self.points[rows] - centre
            lifted[:-2, rows], lifted[-2, rows] = centred.T, _shrunk_squares(centred)
        return centre, lifted

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self.points, leafsize=48, balanced_tree=False, compact_nodes=False)


def _shrunk_squares(vectors: Floats) -> Floats:
    """Squared lengths, less the most that single-precision rounding can add to a distance."""
    rounding = 2 * (vectors.shape[1] + 4) * float(np.finfo(np.float32).eps)
    return (1 - rounding) * np.einsum("ij,ij->i", vectors, vectors)


def _smallest(squares: Floats, width: int) -> tuple[Floats, Ints]:
    """The ``width`` least of each row of non-negative numbers, ascending, and their positions."""
    row_starts = np.arange(0, squares.size, squares.shape[1])[:, None]
    if squares.shape[1] > 2**14:
        places = squares.argpartition(width - 1, axis=1)[:, :width]
        places = np.take_along_axis(places, squares.take(row_starts + places).argsort(axis=1), 1)
    else:
        # Sorting beats argsort, so each position rides in the last 14 bits, far below a tie's gap.
        keys = squares.view(np.int64) & -(2**14)
        keys |= np.arange(squares.shape[1])
        if squares.shape[1] > 4 * width:
            keys.partition(width, axis=1)
            keys = keys[:, :width]
        keys.sort(axis=1)
        places = keys[:, :width] & (2**14 - 1)
    return squares.take(row_starts + places), places
