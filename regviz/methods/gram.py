"""ZᵀZ and Zᵀy for a batch of standardised problems, such as the training parts of all folds.

Solvers work on the whole batch in each NumPy call, so ten folds cost little more than one.
"""

from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats, Ints, Mask

EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class TallGram:
    """``matrix`` is (batch, terms, terms) and ``xty`` is (batch, terms)."""

    matrix: Floats
    xty: Floats
    rows: Floats

    def times(self, vectors: Floats) -> Floats:
        return times(self.matrix, vectors)

    def column(self, terms: Ints) -> Floats:
        """One column of each problem's ZᵀZ."""
        return self.matrix[np.arange(len(terms)), terms]

    def spectrum(self) -> tuple[Floats, Floats, Floats]:
        """Eigenvalues d, eigenvectors V (as columns) and VᵀZᵀy. Null directions are all zeros."""
        values, vectors = np.linalg.eigh(self.matrix)
        values = _without_rounding(values, self.rows)
        varies = self.matrix.diagonal(axis1=1, axis2=2) > 0
        vectors *= varies[:, :, None] & (values > 0)[:, None, :]
        return values, vectors, times(vectors.mT, self.xty)


@dataclass(frozen=True, eq=False)
class WideGram:
    """The same for more terms than rows, where the rows are smaller than ZᵀZ.

    Each problem takes its ``member`` rows of the shared ``x`` and ``y``, centres them and
    multiplies the columns by its ``scale``.
    """

    x: Floats
    y: Floats
    member: Mask
    scale: Floats
    rows: Floats

    @property
    def xty(self) -> Floats:
        return self._correlate(self.y)

    def times(self, vectors: Floats) -> Floats:
        return self._correlate((vectors * self.scale) @ self.x.T)

    def column(self, terms: Ints) -> Floats:
        return self._correlate(self.x.T[terms] * self.scale[np.arange(len(terms)), terms, None])

    def spectrum(self) -> tuple[Floats, Floats, Floats]:
        values = np.zeros((len(self.rows), int(self.rows.max())))
        vectors = np.zeros((*values.shape, self.x.shape[1]))
        for i, member in enumerate(self.member):
            z = self.x[member]
            z -= z.mean(axis=0)
            z *= self.scale[i]
            d, u = np.linalg.eigh(z @ z.T)
            d = values[i, : len(z)] = _without_rounding(d[None], self.rows[i : i + 1])[0]
            np.matmul((u / np.sqrt(np.where(d > 0, d, np.inf))).T, z, out=vectors[i, : len(z)])
        return values, vectors.mT, times(vectors, self.xty)

    def _correlate(self, values: Floats) -> Floats:
        """Zᵀv, for one value v per row."""
        mean = (values * self.member).sum(axis=1) / self.rows
        products = ((values - mean[:, None]) * self.member) @ self.x
        products *= self.scale
        return products


Gram = TallGram | WideGram


def times(matrices: Floats, vectors: Floats) -> Floats:
    """Each matrix of a batch times its own vector."""
    return (matrices @ vectors[:, :, None])[:, :, 0]


def _without_rounding(ascending: Floats, rows: Floats) -> Floats:
    """Eigenvalues, with zero for those lost in rounding or beyond the rank of centred rows."""
    count = ascending.shape[1]
    real = ascending > 4 * EPSILON * np.sqrt(count) * ascending[:, -1:]
    return np.where(real & (np.arange(count, 0, -1) < rows[:, None]), ascending, 0.0)
