"""Random samples of rows, and the plane through each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints, Mask
from regviz.data.design import INTERCEPT, Design, Encoder, Predictors
from regviz.methods.least_squares import triangle
from regviz.methods.scaling import row_blocks, sample_rows

POOL_ROWS = 2_000
# A column is dependent when this share of its length, or less, is new.
DEPENDENT = 1e-9
# So many rows of a large pool nearly always hold one that adds a direction to a sample.
SHORTLIST = 100


@dataclass(frozen=True, eq=False)
class LinearFit:
    """``coef`` has the intercept first. Columns in ``aliased`` repeat earlier ones and get none."""

    coef: pd.Series
    aliased: tuple[str, ...]
    encoder: Encoder
    notes: tuple[str, ...]

    def predict(self, X_new: Predictors) -> Floats:
        """One prediction for each new row."""
        coef, kept = self.coef.to_numpy(), [name not in self.aliased for name in self.encoder.names]
        slopes = np.zeros(len(kept))
        slopes[kept] = coef[1:]
        return coef[0] + self.encoder.encode(X_new) @ slopes

    def __repr__(self) -> str:
        return "\n".join([self.coef.to_string(), *self.notes])


@dataclass(frozen=True, eq=False)
class Pool:
    """The ``rows`` that samples come from: all of them, or a seeded sample that spans the data.

    ``table`` holds a 1, the independent ``columns`` and y for each, free of units and origin.
    A plane is a vector of coefficients in those terms.
    """

    design: Design
    y: Floats
    rows: Ints
    columns: Ints
    table: Floats
    centre: Floats
    scale: Floats

    @property
    def terms(self) -> int:
        return len(self.columns) + 1

    @property
    def rounding(self) -> float:
        """A residual, in units of y, too small to tell from zero."""
        return float(self.scale[-1] * (1e-11 + 4e-15 * np.abs(self.centre / self.scale).sum()))

    def distances(self, planes: Floats) -> Floats:
        """The (planes, pool rows) absolute residuals, in the table's units."""
        residuals = np.column_stack([planes, np.full(len(planes), -1.0)]) @ self.table.T
        return np.abs(residuals, out=residuals)

    def within(self, plane: Floats, distance: float) -> Mask:
        """Which rows of the whole data lie within a distance, in units of y, of a plane."""
        coef, slopes = self.coefficients(plane), np.zeros(self.design.x.shape[1])
        slopes[self.columns] = coef[1:]
        near = np.empty(len(self.y), dtype=bool)
        # matmul needs no copy of a block of a DataFrame's rows, but is slow on a single column.
        product = np.matmul if len(slopes) > 1 else np.dot
        for rows in row_blocks(len(self.y), 6):
            residuals = product(self.design.x[rows], slopes)
            residuals += coef[0]
            residuals -= self.y[rows]
            near[rows] = np.abs(residuals, out=residuals) <= distance
        return near

    def table_of(self, rows: Ints | slice) -> Floats:
        """Any rows of the whole data, in the terms of ``table``."""
        y = self.y[rows]
        table = np.empty((len(y), self.terms + 1), order="F")
        table[:, 0], table[:, 1:-1], table[:, -1] = 1, self.design.x[rows][:, self.columns], y
        table[:, 1:] -= self.centre
        table[:, 1:] /= self.scale
        return table

    def refit(self, rows: Ints, start: Floats) -> Floats:
        """Least squares on rows of the whole data; what they leave open stays as in ``start``."""
        if not len(rows):
            return start
        blocks = row_blocks(len(rows), 2 * self.terms + 8)
        with np.errstate(over="ignore", invalid="ignore"):  # a wild row only rules out Cholesky
            r = np.vstack([triangle(self.table_of(rows[block])) for block in blocks])
        lengths = np.abs(r[:, :-1]).max(axis=0)
        lengths[lengths == 0] = 1
        change = np.linalg.lstsq(r[:, :-1] / lengths, r[:, -1] - r[:, :-1] @ start, rcond=1e-12)[0]
        return start + change / lengths

    def coefficients(self, planes: Floats) -> Floats:
        """One plane, or a row for each of many, in the data's units."""
        result = planes * (self.scale[-1] / np.append(1.0, self.scale[:-1]))
        result[..., 0] += self.centre[-1] - result[..., 1:] @ self.centre[:-1]
        return result

    def named(self, plane: Floats) -> tuple[pd.Series, tuple[str, ...], Encoder]:
        """The first three fields of a ``LinearFit``."""
        names = self.design.names
        kept = [names[j] for j in self.columns]
        index = pd.Index([INTERCEPT, *kept], dtype=object)
        coef = pd.Series(self.coefficients(plane), index, copy=False)
        return coef, tuple(name for name in names if name not in kept), self.design.encoder

    def draw(self, count: int, size: int, rng: np.random.Generator) -> tuple[Ints, Floats, Mask]:
        """Up to ``count`` samples of the pool, their planes, and which replace a degenerate one."""
        samples = distinct_draws(len(self.rows), count, size, rng)
        r = _triangles(self.table[samples])
        redrawn = _is_degenerate(r, self.terms)
        if redrawn.any():
            samples[redrawn] = self._spanning_draws(int(redrawn.sum()), size, rng)
            r[redrawn] = _triangles(self.table[samples[redrawn]])
            usable = ~_is_degenerate(r, self.terms)
            samples, r, redrawn = samples[usable], r[usable], redrawn[usable]
        return samples, _back_substitute(r[:, : self.terms]), redrawn

    def _spanning_draws(self, count: int, size: int, rng: np.random.Generator) -> Ints:
        """Samples drawn row by row, skipping rows that add no direction.

        With many dummies hardly any plain sample holds every level, so drawing again would not end.
        """
        basis, each = self._directions, np.arange(count)
        priority = 1 + rng.random((count, len(basis)), dtype=np.float32)
        stride = len(basis) // SHORTLIST if len(basis) > 5 * SHORTLIST else 1
        spanned = np.zeros((count, self.terms, self.terms))
        samples = np.empty((count, size), dtype=np.intp)

        def new_part(vectors: Floats, known: Floats) -> Floats:
            rest = vectors - ((vectors[:, None] @ known.mT) @ known)[:, 0]
            return rest / np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), DEPENDENT)

        def choose(which: Ints | slice, probe: Floats, first: int, step: int) -> Ints:
            """Of every ``step``-th row, the foremost that shows along the probe; −1 if none."""
            adds = np.abs(probe[which] @ basis[first::step].T) > 1e-7
            best = (priority[which, first::step] * adds).argmax(axis=1)
            return np.where(adds.any(axis=1), first + step * best, -1)

        for j in range(size):
            if j < self.terms:
                # A row outside the span so far shows up along a random direction outside it.
                probe = new_part(rng.normal(size=(count, self.terms)), spanned[:, :j])
                samples[:, j] = choose(slice(None), probe, int(rng.integers(stride)), stride)
                if (unlucky := each[samples[:, j] < 0]).size:
                    samples[unlucky, j] = choose(unlucky, probe, 0, 1).clip(0)
                spanned[:, j] = new_part(basis[samples[:, j]], spanned[:, :j])
            else:
                samples[:, j] = priority.argmax(axis=1)
            priority[each, samples[:, j]] = 0
        return samples

    @cached_property
    def _directions(self) -> Floats:
        """Each row as a unit vector, in terms where the columns are orthonormal."""
        basis = np.linalg.qr(self.table[:, :-1])[0]
        return basis / np.linalg.norm(basis, axis=1, keepdims=True)


def pool_of(design: Design, y: Floats, seed: int, most: int = POOL_ROWS) -> Pool:
    """Pool ``most`` rows, and any more that it takes to span the data, such as a rare level's."""
    rows = sample_rows(len(y), max(most, 4 * design.x.shape[1]), seed)
    while True:
        values = np.column_stack([design.x[rows], y[rows]])
        order = values[:, -1].argsort()  # so that the order the rows came in does not matter
        if not np.diff(values[order, -1]).all():
            order = np.lexsort(values.T)
        rows, values = rows[order], values[order]
        centre = np.sort(values, axis=0)[len(rows) // 2]
        scale = _typical_size(values - centre, centre)
        table = np.column_stack([np.ones(len(rows)), (values - centre) / scale])
        kept = _independent(table[:, :-1], np.append(0.0, np.abs(centre / scale)[:-1]))
        used = np.append(kept[1:] - 1, -1)
        pool = Pool(
            design, y, rows, used[:-1], table[:, np.append(kept, -1)], centre[used], scale[used]
        )
        if len(rows) == len(y) or len(kept) == table.shape[1] - 1:
            return pool
        # Columns that are dependent here need not be so in the rows left out.
        aliased = np.setdiff1d(np.arange(table.shape[1] - 1), kept)
        relation = np.linalg.lstsq(table[:, kept], table[:, aliased])[0]
        breaks = np.empty((len(y), len(aliased)), dtype=bool)
        for block in row_blocks(*design.x.shape):
            z = (design.x[block] - centre[:-1]) / scale[:-1]
            gap = z[:, aliased - 1] - relation[0] - z[:, pool.columns] @ relation[1:]
            breaks[block] = np.abs(gap) > 1e-6 * np.abs(z).max(axis=1, keepdims=True).clip(1)
        breaks[rows] = False
        if not breaks.any():
            return pool
        rows = np.union1d(rows, np.concatenate([np.flatnonzero(b)[:20] for b in breaks.T]))


def distinct_draws(rows: int, count: int, size: int, rng: np.random.Generator) -> Ints:
    """(count, size) positions below ``rows``, distinct within each sample: Floyd's method."""
    limits = np.arange(rows - size, rows)
    draws = (rng.random((count, size)) * (limits + 1)).T.astype(np.intp, order="C")
    for j in range(1, size):
        draws[j, (draws[:j] == draws[j]).any(axis=0)] = limits[j]
    return draws.T


def _typical_size(deviations: Floats, centre: Floats) -> Floats:
    """The median of each column's non-zero deviations, which outliers cannot inflate."""
    ascending = np.sort(np.abs(deviations), axis=0)
    middle = (len(ascending) - 1 + (ascending == 0).sum(axis=0)) // 2
    size = ascending[middle, np.arange(len(centre))]
    return np.where(size > 0, size, np.where(centre == 0, 1.0, np.abs(centre)))


def _independent(table: Floats, origins: Floats) -> Ints:
    """The columns that do not repeat earlier ones, allowing for rounding far from the origin."""
    largest = np.abs(table).max(axis=0).clip(1)
    basis = np.empty((min(table.shape), len(table)))
    kept: list[int] = []
    for j, column in enumerate((table / largest).T):
        known = basis[: len(kept)]
        rest = column - known @ column @ known
        rest -= known @ rest @ known
        length = np.sqrt(rest @ rest)
        noise = 10 * DEPENDENT + 1e-15 * origins[[*kept, j]].max()
        if length > noise * np.sqrt(column @ column):
            basis[len(kept)] = rest / length
            kept.append(j)
            if len(kept) == len(basis):
                break
    return np.array(kept)


def _triangles(tables: Floats) -> Floats:
    """R of each table's QR decomposition, which holds all that least squares needs."""
    return np.asarray(np.linalg.qr(tables, mode="r"))


def _back_substitute(r: Floats) -> Floats:
    """Solve a batch of triangular systems, whose right-hand sides are their last columns."""
    solved = r[..., -1].copy()
    for j in reversed(range(r.shape[1])):
        solved[:, j] -= np.vecdot(r[:, j, j + 1 : -1], solved[:, j + 1 :])
        solved[:, j] /= r[:, j, j]
    return solved


def _is_degenerate(r: Floats, terms: int) -> Mask:
    square = np.abs(r[:, :terms, :terms])
    return (square.diagonal(axis1=1, axis2=2) <= DEPENDENT * square.max(axis=1)).any(axis=1)
