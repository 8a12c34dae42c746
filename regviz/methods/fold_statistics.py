"""One pass over the data for all that a penalised fit and its cross-validation need."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats, Ints, Mask
from regviz.data.design import MAX_CELLS
from regviz.errors import InputError, counted
from regviz.methods.gram import EPSILON, Gram, TallGram, WideGram, times
from regviz.methods.scaling import row_blocks

NEVER_HELD_OUT = -1
# With less of y's sum of squares left over than this, a Gram matrix keeps under 9 digits of it.
NEAR_PERFECT = 1e-6


@dataclass(frozen=True, eq=False)
class Standardised:
    """A batch of standardised problems, each with the rows that it is scored on.

    ``mean`` and ``scale`` (1 ÷ SD, or 0 for a constant) are (batch, terms). Coefficients β have
    the mean squared error ‖``score_y`` − ``score_z`` β‖², however few rows those two hold.
    """

    gram: Gram
    mean: Floats
    scale: Floats
    y_mean: Floats
    score_z: Floats
    score_y: Floats

    def mse(self, fitted: Floats) -> Floats:
        """The (batch, λs) errors, from the (batch, λs, rows) values of ``score_z`` β."""
        residuals = fitted - self.score_y[:, None, :]
        return np.einsum("blm,blm->bl", residuals, residuals)


@dataclass(frozen=True, eq=False)
class Table:
    """The columns [1, x, y], each moved and rescaled so that its sums of squares are safe."""

    x: Floats
    y: Floats
    origin: Floats
    unit: Floats

    @classmethod
    def of(cls, x: Floats, y: Floats) -> Table:
        spaced = slice(None, None, max(len(y) // 64, 1))
        sample = np.sort(np.column_stack([x[spaced], y[spaced]]), axis=0)
        # A median stays near the mean of every training part, even one that lacks an outlier.
        origin, unit = sample[len(sample) // 2], sample[-1] - sample[0]
        for j in np.flatnonzero(unit == 0):
            unit[j] = np.ptp(x[:, j] if j < x.shape[1] else y) or 1.0
        return cls(x, y, np.append(0.0, origin), np.append(1.0, unit))

    @property
    def width(self) -> int:
        return len(self.unit)

    def take(self, rows: slice | Ints | Mask) -> Floats:
        y = self.y[rows]
        block = np.empty((len(y), self.width))
        block[:, 0], block[:, -1] = 1.0, y - self.origin[-1]
        np.subtract(self.x[rows], self.origin[1:-1], out=block[:, 1:-1])
        block /= self.unit
        return block

    def products(self, labels: Ints, groups: int) -> Floats:
        """The (groups, width, width) sums of products of the columns within each group."""
        total = np.zeros((groups, self.width, self.width))
        small_labels = labels.astype(np.min_scalar_type(groups))  # these sort in linear time
        for rows in row_blocks(len(labels), min(self.width, 100)):
            block = self.take(rows)
            if groups > 1:
                block = block.take(small_labels[rows].argsort(kind="stable"), axis=0)
            ends = np.bincount(labels[rows], minlength=groups).cumsum().tolist()
            for group, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
                total[group] += block[start:end].T @ block[start:end]
        return total

    def root(self, rows: Ints) -> Floats:
        """A square R with RᵀR = the products of these rows, by QR, which squares nothing."""
        root = np.zeros((self.width, self.width))
        for part in row_blocks(len(rows), min(self.width, 100)):
            root[:] = np.linalg.qr(np.vstack([root, self.take(rows[part])]), mode="r")
        return root


class FoldStatistics:
    """Each fold of a table, reduced to ``roots``: no more rows than columns, same products.

    Beside folds of one row each, other rows may be labelled ``NEVER_HELD_OUT``.
    """

    def __init__(self, table: Table, labels: Ints) -> None:
        self.table, self.labels = table, labels
        self.sizes = np.bincount(labels - NEVER_HELD_OUT)[1:]
        self.wide = table.x.shape[1] > len(labels)
        folds, width = len(self.sizes), table.width
        if folds > 10 and folds * width * min(width, len(labels)) > MAX_CELLS:
            raise InputError(
                f"{counted(folds, 'fold')} of {counted(width - 2, 'term')} need too much memory. "
                'Use fewer folds, or "loo".'
            )
        # The products of each fold, and last those of the rows that are never held out.
        self.products = np.zeros((0 if self.wide else folds + 1, width, width))
        if self.sizes.max() > width:
            self.products[:-1] = table.products(labels, folds)
            self.roots = self._roots_of_products()
            return
        self.roots = self._padded_rows()
        if not self.wide:
            self.products[:-1] = self.roots.mT @ self.roots
            if self.sizes.sum() < len(labels):
                self.products[-1] = table.products((labels == NEVER_HELD_OUT).astype(np.intp), 2)[1]

    def whole(self) -> Standardised:
        """The one problem of all rows, scored on the rows of all folds."""
        roots = self.roots.reshape(1, -1, self.table.width) / np.sqrt(self.sizes.sum())
        if self.wide:
            return self._from_rows(np.ones((1, len(self.labels)), dtype=bool), roots)
        return self._from_products(self.products.sum(axis=0, keepdims=True), roots)

    def training_parts(self) -> Standardised:
        """A problem for each fold: scaled and fitted without it, then scored on it."""
        roots = self.roots / np.sqrt(self.sizes)[:, None, None]
        if self.wide:
            return self._from_rows(self.labels != np.arange(len(self.sizes))[:, None], roots)
        # Adding up the other folds, unlike subtracting from the total, cannot cancel.
        others = self.products[:0:-1].cumsum(axis=0)[::-1]
        others[1:] += self.products[:-2].cumsum(axis=0)
        return self._from_products(others, roots)

    def _padded_rows(self) -> Floats:
        held = np.flatnonzero(self.labels != NEVER_HELD_OUT)
        roots = np.zeros((len(self.sizes), self.sizes.max(), self.table.width))
        filled = np.arange(roots.shape[1]) < self.sizes[:, None]
        roots[filled] = self.table.take(held[self.labels[held].argsort(kind="stable")])
        return roots

    def _roots_of_products(self) -> Floats:
        products, width = self.products[:-1], self.table.width
        squares = products.diagonal(axis1=1, axis2=2)
        # A nudge the size of the rounding error lets dependent columns through.
        nudge = 16 * width * EPSILON * np.where(squares > 0, squares, EPSILON**2)
        roots = np.asarray(np.linalg.cholesky(products + nudge[:, :, None] * np.eye(width)).mT)
        roots *= squares[:, None, :] > 0
        for fold in np.flatnonzero(roots[:, -1, -1] ** 2 < NEAR_PERFECT * squares[:, -1]):
            roots[fold] = self.table.root(np.flatnonzero(self.labels == fold))
        return roots

    def _from_products(self, products: Floats, roots: Floats) -> Standardised:
        rows = products[:, 0, 0]
        mean = products[:, 0] / rows[:, None]
        scale = _scale(mean, products.diagonal(axis1=1, axis2=2) / rows[:, None])
        centred = products[:, 1:-1] - products[:, 1:-1, :1] * mean[:, None, :]
        centred *= scale[:, :, None]
        xty = centred[:, :, -1] * self.table.unit[-1]
        gram = TallGram(centred[:, :, 1:-1] * scale[:, None, :], xty, rows)
        return self._standardised(gram, mean, scale, roots)

    def _from_rows(self, member: Mask, roots: Floats) -> Standardised:
        block, rows = self.table.take(slice(None)), member.sum(axis=1, dtype=float)
        mean = member @ block / rows[:, None]
        scale = _scale(mean, member @ block**2 / rows[:, None])
        x, y = block[:, 1:-1].copy(), block[:, -1] * self.table.unit[-1]
        return self._standardised(WideGram(x, y, member, scale, rows), mean, scale, roots)

    def _standardised(self, gram: Gram, mean: Floats, scale: Floats, roots: Floats) -> Standardised:
        unit = self.table.unit
        centred = roots - roots[:, :, :1] * mean[:, None, :]
        centre = self.table.origin + mean * unit
        return Standardised(
            gram,
            mean=centre[:, 1:-1],
            scale=scale / unit[1:-1],
            y_mean=centre[:, -1],
            score_z=centred[:, :, 1:-1] * scale[:, None, :],
            score_y=centred[:, :, -1] * unit[-1],
        )


def from_gram(matrix: Floats, xty: Floats, yty: float, rows: int) -> Standardised:
    """The problem with these ZᵀZ, Zᵀy and yᵀy, taken as already centred and scaled."""
    gram = TallGram(matrix[None], xty[None], np.array([float(rows)]))
    values, vectors, weights = gram.spectrum(onto=None)
    root = np.sqrt(values)[:, :, None] * vectors.mT
    explained = times(root, times(vectors, weights / np.where(values > 0, values, 1.0)))
    left_over = np.sqrt(max(yty - (explained**2).sum(), 0.0))
    zeros = np.zeros((1, len(xty)))
    score_z = np.concatenate([root, zeros[None]], axis=1) / np.sqrt(rows)
    score_y = np.append(explained, left_over)[None] / np.sqrt(rows)
    return Standardised(gram, zeros, zeros + 1, np.zeros(1), score_z, score_y)


def _scale(mean: Floats, mean_square: Floats) -> Floats:
    """1 ÷ SD for the x columns of a table; 0 where the spread is only rounding."""
    variance = (mean_square - mean**2)[:, 1:-1]
    return 1 / np.sqrt(np.where(variance > 1e-12 * mean_square[:, 1:-1], variance, np.inf))
