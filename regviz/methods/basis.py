"""The well-conditioned columns that least squares works in, and the way back to the user's."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import binom

from regviz.arrays import Floats, Ints
from regviz.data.design import INTERCEPT, MAX_TERMS, Design
from regviz.errors import InputError
from regviz.methods.scaling import down_columns

MAX_DEGREE = 20


@dataclass(frozen=True, eq=False)
class Ruler:
    """Measures each column from near its mean, in a power of two, so scaling rounds nothing."""

    centre: Floats
    exponent: Ints

    @classmethod
    def of(cls, x: Floats) -> Ruler:
        low, high = down_columns(np.minimum, x), down_columns(np.maximum, x)
        # The floor keeps the powers of centre ÷ unit finite when a column barely varies.
        span = np.maximum(high - low, 1e-13 * np.abs(high))
        mean = np.ones(len(x)) @ x / len(x)
        return cls(np.minimum(np.maximum(mean, low), high), np.frexp(span)[1])

    @property
    def unit(self) -> Floats:
        return np.ldexp(1.0, self.exponent)


@dataclass(frozen=True, eq=False)
class Basis:
    """The intercept, every term, then the numeric terms' squares, their cubes and so on.

    With v = x ÷ unit and u = (x − centre) ÷ unit, the working column for power k is uᵏ, or
    v·uᵏ⁻¹ without an intercept. These span the same models as the plain powers vᵏ.
    ``term`` and ``power`` describe each column, and ``parent`` is the column one power below it.
    """

    ruler: Ruler
    intercept: bool
    names: tuple[str, ...]
    term: Ints
    power: Ints
    parent: Ints

    def columns(self, x: Floats, spare: int = 0) -> Floats:
        """The (rows, columns) working matrix, with ``spare`` unfilled columns at its end."""
        first, linear = int(self.intercept), int((self.power <= 1).sum())
        out = np.empty((len(self.names) + spare, len(x)))
        out[:first] = 1.0
        if linear == first:
            return out.T
        centre, unit = self.ruler.centre[:, None], self.ruler.unit[:, None]
        np.subtract(x.T, centre * first, out=out[first:linear])
        out[first:linear] *= 1 / unit
        if linear < len(self.names):
            u = out[first:linear] if self.intercept else (x.T - centre) / unit
            for j in range(linear, len(self.names)):
                np.multiply(out[self.parent[j]], u[self.term[j]], out=out[j])
        return out.T

    @property
    def shift(self) -> Floats:
        """v − u for each column's term."""
        return (self.ruler.centre / self.ruler.unit)[self.term]

    @property
    def exponent(self) -> Ints:
        """Each plain power xᵏ is vᵏ times two to this."""
        return self.ruler.exponent[self.term] * self.power

    def uncentred_norms(self, norms: Floats) -> Floats:
        """Given the working columns' norms, the sizes that rounding in x is relative to."""
        return norms + np.where(self.parent >= 0, np.abs(self.shift) * norms[self.parent], 0.0)

    def expansion(self, *, inverse: bool = False) -> Floats:
        """The triangular S with working columns = plain powers @ S, by the binomial theorem."""
        order = self.power - (not self.intercept)
        related = (self.term[:, None] == self.term) | (self.power[:, None] == 0)
        i, j = np.nonzero(related & (order[:, None] <= order))
        shift = self.shift[j] if inverse else -self.shift[j]
        matrix = np.zeros(related.shape)
        matrix[i, j] = binom(order[j], order[i]) * shift ** (order[j] - order[i])
        return matrix


def basis_of(design: Design, degree: int, intercept: bool) -> Basis:
    """The basis for powers up to ``degree``. Degree 0 is the intercept alone."""
    if not isinstance(degree, int | np.integer) or not 0 <= degree <= MAX_DEGREE:
        raise InputError(f"The degree is {degree!r}. Give a whole number from 0 to {MAX_DEGREE}.")
    own = design.names
    numeric = np.flatnonzero(design.encoder.numeric).tolist() if degree > 1 else []
    columns = [(0, 0)] if intercept else []
    columns += [(term, 1) for term in range(len(own)) if degree]
    columns += [(term, power) for power in range(2, degree + 1) for term in numeric]
    if not columns or not own:
        raise InputError("The model has no terms. Add a predictor, or raise the degree.")
    if len(columns) > MAX_TERMS + 1:
        raise InputError(
            f"Degree {degree} gives {len(columns):,} terms; the limit is {MAX_TERMS:,}. "
            "Lower the degree or use fewer predictors."
        )
    names: dict[str, None] = {}
    for term, power in columns:
        name = f"{own[term]}^{power}" if power > 1 else own[term] if power else INTERCEPT
        while name in names:
            name += "′"
        names[name] = None
    place = {column: j for j, column in enumerate(columns)}
    parent = [place.get((term if power > 1 else 0, power - 1), -1) for term, power in columns]
    terms, powers = np.array(columns).T
    return Basis(Ruler.of(design.x), bool(intercept), tuple(names), terms, powers, np.array(parent))
