"""Least squares by QR in row blocks, passing over columns that repeat earlier ones."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack, solve_triangular

from regviz.arrays import Floats, Ints
from regviz.methods.basis import Basis, Ruler

ALIASED = 1e-12
ROUNDING = 16 * float(np.finfo(float).eps)
CACHE_CELLS = 100_000
TALL = 1_000
WELL_CONDITIONED = 1e-3


@dataclass(frozen=True, eq=False)
class Problem:
    """A basis and a target, which is worked on as (y − ``centre``) ÷ ``unit``."""

    basis: Basis
    centre: float
    unit: float

    @classmethod
    def of(cls, basis: Basis, y: Floats) -> Problem:
        ruler = Ruler.of(y)
        return cls(basis, float(ruler.centre) * basis.intercept, float(ruler.unit))

    def blocks(self, rows: int) -> list[slice]:
        """Runs of rows that fit the cache, yet are tall enough for a QR to shrink them."""
        width = len(self.basis.names) + 1
        step = max(CACHE_CELLS // width, 8 * width)
        return [slice(start, start + step) for start in range(0, rows, step)]

    def factor(self, x: Floats, y: Floats) -> Floats:
        """R of [working columns, target]. Rows of R stand in for the rows they came from."""
        parts = []
        for rows in self.blocks(len(x)):
            block = self.basis.columns(x[rows], spare=1)
            block[:, -1] = (y[rows] - self.centre) / self.unit
            parts.append(triangle(block))
        return parts[0] if len(parts) == 1 else triangle(np.vstack(parts))

    def predict(self, x: Floats, coef: Floats) -> Floats:
        """Predictions from working coefficients: one set, or a column for each model."""
        predicted = np.empty((len(x), *coef.shape[1:]))
        for rows in self.blocks(len(x)):
            predicted[rows] = self.centre + self.unit * (self.basis.columns(x[rows]) @ coef)
        return predicted


@dataclass(frozen=True, eq=False)
class Solution:
    """A solved problem, in working units.

    ``kept`` lists the columns with a coefficient, and Q = those columns @ ``inverse`` is
    orthonormal. ``rotated`` is Qᵀ[every column, target]. ``repeats`` maps each other column to
    the kept ones that it is made of. ``sizes`` is the uncentred norm of each column and the target.
    """

    kept: Ints
    inverse: Floats
    rotated: Floats
    leftover: float
    sizes: Floats
    repeats: dict[int, Ints]

    @property
    def effects(self) -> Floats:
        """Qᵀy: the square of each is what its column takes off the RSS."""
        return self.rotated[:, -1]

    def coefficients(self, count: int | None = None) -> Floats:
        """A coefficient for every column, when only the first ``count`` kept ones are fitted."""
        coef = np.zeros(len(self.sizes) - 1)
        if len(kept := self.kept[:count]):
            r = self.rotated[: len(kept), kept]
            coef[kept] = lapack.dtrtrs(r, self.effects[: len(kept)])[0]
        return coef

    def residual_norm(self, count: int) -> float:
        """√RSS on the first ``count`` kept columns; exactly 0 if it is only rounding error."""
        norm = math.hypot(self.leftover, *self.effects[count:])
        noise = ROUNDING * (self.sizes[-1] + np.abs(self.coefficients(count)) @ self.sizes[:-1])
        return norm if norm > noise else 0.0

    def orthonormal(self, columns: Floats) -> Floats:
        """The rows of Q for these rows of the working matrix."""
        return (self.inverse.T @ (columns[:, self.kept] if self.repeats else columns).T).T

    def to_plain(self, basis: Basis) -> Floats:
        """The matrix that takes kept working coefficients to those of the kept plain powers."""
        expansion = basis.expansion()
        if not self.repeats:
            return expansion
        plain, dropped = expansion[:, self.kept], list(self.repeats)
        if plain[dropped].any():
            # A kept power expands into a dropped lower one: hand that share to what it repeats.
            null = expansion[:, dropped] - plain @ self.inverse @ self.rotated[:, dropped]
            plain = plain - null @ solve_triangular(null[dropped], plain[dropped])
        return plain[self.kept]


def triangle(matrix: Floats) -> Floats:
    """The R of a QR factorisation. It may overwrite ``matrix``."""
    if len(matrix) >= max(TALL, matrix.shape[1]):
        # Cholesky gives the same R several times sooner, but squares the condition number.
        gram = matrix.T @ matrix
        r, failed = lapack.dpotrf(gram)
        if not failed and lapack.dtrcon(r / np.sqrt(gram.diagonal()))[0] > WELL_CONDITIONED:
            return r
    size = min(matrix.shape)
    panel = min(size, max(8, min(32, size // 8)))
    return np.triu(lapack.dgeqrt(panel, matrix, overwrite_a=True)[0][:size])


def solve(problem: Problem, factor: Floats, rows: int) -> Solution:
    """Take the columns in order, keeping each that adds more than rounding error could."""
    r = factor.copy()
    norms = np.sqrt(np.einsum("ij,ij->j", r, r))
    target_size = norms[-1] + abs(problem.centre) / problem.unit * math.sqrt(rows)
    sizes = np.append(problem.basis.uncentred_norms(norms[:-1]), target_size)
    inverse = np.zeros((len(r), len(r)))
    kept, kept_sizes = np.empty(len(r), dtype=np.intp), np.empty(len(r))
    repeats: dict[int, Ints] = {}
    rank, spanned = 0, None
    for j, size in enumerate(sizes[:-1].tolist()):
        if spanned is None and rank == len(r):
            spanned = r[:rank].T @ inverse[:rank, :rank].T  # one product for all the later columns
        weights = inverse[:rank, :rank] @ r[:rank, j] if spanned is None else spanned[j]
        # A small difference of large columns, such as end − start, inherits their rounding.
        noise = max(ALIASED * size, ROUNDING * (np.abs(weights) @ kept_sizes[:rank]))
        fresh = r[rank : j + 1, j]
        if math.hypot(*fresh.tolist()) <= noise:
            shares = np.abs(weights) * norms[kept[:rank]]
            repeats[j] = kept[:rank][shares > max(noise, 1e-8 * norms[j])]
            fresh[:] = 0.0
            continue
        if len(fresh) > 1:
            _reflect(r[rank : j + 1, j:])
        inverse[rank, rank] = 1 / r[rank, j]
        inverse[:rank, rank] = weights / -r[rank, j]
        kept[rank], kept_sizes[rank] = j, size
        rank += 1
    leftover = math.hypot(*r[rank:, -1])
    return Solution(kept[:rank], inverse[:rank, :rank], r[:rank], leftover, sizes, repeats)


def _reflect(block: Floats) -> None:
    """One Householder step, in place, that clears the first column below its top."""
    mirror = block[:, 0].copy()
    mirror[0] += math.copysign(math.hypot(*mirror), mirror[0])
    mirror /= math.hypot(*mirror)
    block -= np.outer(2 * mirror, mirror @ block)
    block[1:, 0] = 0.0
