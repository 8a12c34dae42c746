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

    @property
    def image_size(self) -> int:
        return self.matrix.shape[1]

    def image(self, terms: Ints) -> Floats:
        """A vector that stands for one term of each problem: here its column of ZᵀZ."""
        return self.matrix[np.arange(len(terms)), terms]

    def correlate(self, image: Floats) -> Floats:
        """ZᵀZβ, from the sum of the terms' images weighted by β."""
        return image

    def inner(self, images: Floats, terms: Ints, image: Floats) -> Floats:
        """The products of the terms behind (batch, slots) ``images`` with one more term."""
        return images[np.arange(len(terms)), :, terms]

    def spectrum(self, onto: Floats | None) -> tuple[Floats, Floats, Floats]:
        """Eigenvalues, eigenvectors V (or ``onto``·V) and VᵀZᵀy. Null directions are all zeros."""
        values, vectors = np.linalg.eigh(self.matrix)
        values = _without_rounding(values, self.rows)
        varies = self.matrix.diagonal(axis1=1, axis2=2) > 0
        vectors *= varies[:, :, None] & (values > 0)[:, None, :]
        return values, vectors if onto is None else onto @ vectors, times(vectors.mT, self.xty)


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
        return self.correlate(self._centred(self.y))

    @property
    def image_size(self) -> int:
        return len(self.y)

    def image(self, terms: Ints) -> Floats:
        """Here a term's image is its column of Z, with zeros for the rows of other problems."""
        return self._centred(self.x.T[terms] * self.scale[np.arange(len(terms)), terms, None])

    def correlate(self, image: Floats) -> Floats:
        products = image @ self.x
        products *= self.scale
        return products

    def inner(self, images: Floats, terms: Ints, image: Floats) -> Floats:
        return times(images, image)

    def spectrum(self, onto: Floats | None) -> tuple[Floats, Floats, Floats]:
        values, weights = np.zeros((2, len(self.rows), int(self.rows.max())))
        vectors = np.zeros((*(self.scale if onto is None else onto).shape[:2], values.shape[1]))
        for i, member in enumerate(self.member):
            z, y = self.x[member], self.y[member]
            z -= np.full(len(z), 1 / len(z)) @ z
            z *= self.scale[i]
            d, u = np.linalg.eigh(z @ z.T)
            d = values[i, : len(z)] = _without_rounding(d[None], self.rows[i : i + 1])[0]
            u /= np.sqrt(np.where(d > 0, d, np.inf))
            np.matmul(z.T if onto is None else onto[i] @ z.T, u, out=vectors[i, :, : len(z)])
            weights[i, : len(z)] = d * ((y - y.mean()) @ u)
        return values, vectors, weights

    def _centred(self, values: Floats) -> Floats:
        mean = (values * self.member).sum(axis=1) / self.rows
        return (values - mean[:, None]) * self.member


Gram = TallGram | WideGram


def times(matrices: Floats, vectors: Floats) -> Floats:
    """Each matrix of a batch times its own vector."""
    return (matrices @ vectors[:, :, None])[:, :, 0]


def _without_rounding(ascending: Floats, rows: Floats) -> Floats:
    """Eigenvalues, with zero for those lost in rounding or beyond the rank of centred rows."""
    count = ascending.shape[1]
    real = ascending > 4 * EPSILON * np.sqrt(count) * ascending[:, -1:]
    return np.where(real & (np.arange(count, 0, -1) < rows[:, None]), ascending, 0.0)
