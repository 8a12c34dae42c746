"""Functions of distance ÷ h, and how each is summed over many pairs for many h at once."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.polynomial.hermite_e import hermeval
from numpy.polynomial.polynomial import polyval

from regviz.arrays import Floats, Ints

CELLS_PER_BLOCK = 60_000
# exp(-x) is slow where it underflows, and nothing beside a term of 1 long before that.
NEGLIGIBLE_EXPONENT = 200.0


@dataclass(frozen=True, eq=False)
class Pairs:
    """Weighted distances, in one run for each target. A run holds the target's nearest value."""

    distance: Floats
    weight: Floats
    lengths: Ints
    nearest: Floats

    @property
    def rows(self) -> Ints:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)


@dataclass(frozen=True)
class Gaussian:
    """The normal density with this SD, or an even derivative of the standard one."""

    sd: float = 1.0
    derivative: int = 0

    compact: ClassVar[bool] = False
    nodes_per_h: ClassVar[int] = 8
    cells_per_h: ClassVar[int] = 16
    # A target with more neighbours than this is quicker on a lattice than pair by pair.
    crowd: ClassVar[int] = 12
    # Within this many h of a value, a lattice is accurate relative to the sum itself.
    near: ClassVar[float] = 3.0

    @property
    def reach(self) -> float:
        return self.sd * (8.5 if self.derivative else 6.5)

    @property
    def _peak(self) -> float:
        return float(1 / (self.sd * np.sqrt(2 * np.pi)))

    def __call__(self, u: Floats) -> Floats:
        z = np.minimum(np.abs(u) / self.sd, 40.0)
        bell = self._peak * np.exp(-0.5 * z * z)
        return bell * hermeval(z, [0] * self.derivative + [1]) if self.derivative else bell

    def is_cheap(self, pairs: int, bandwidths: int) -> bool:
        return pairs * bandwidths <= 40_000

    def taps(self, steps: Floats, lags: int) -> Floats:
        """The (h, lags) values on lattices whose spacing is ``steps`` × h."""
        return self(np.outer(steps, np.arange(lags)))

    def totals(self, distance: Floats, weight: Floats, h: Floats) -> Floats:
        """Σ weight × profile(distance ÷ h) for each h."""
        within = distance < self.reach * h[-1]
        distance, weight = distance[within], weight[within]
        blocks = _blocks(h, len(distance))
        if self.derivative:
            return np.concatenate([self(distance / part[:, None]) @ weight for part in blocks])
        squares = (distance / h[0]) ** 2
        sums = [self._decay(squares, part / h[0]) @ weight for part in blocks]
        return self._peak * np.concatenate(sums)

    def log_sums(self, pairs: Pairs, h: Floats) -> Floats:
        """The log of each target's sum, as (h, targets), however far away its neighbours are."""
        nearest = np.repeat(pairs.nearest, pairs.lengths)
        starts = np.cumsum(pairs.lengths) - pairs.lengths
        with np.errstate(over="ignore"):
            excess = (pairs.distance - nearest) / h[0] * (pairs.distance + nearest) / h[0]
            lead = 0.5 * (pairs.nearest / (self.sd * h[:, None])) ** 2
        sums = [
            np.add.reduceat(self._decay(excess, part / h[0]) * pairs.weight, starts, axis=1)
            for part in _blocks(h, len(excess))
        ]
        return np.log(self._peak * np.concatenate(sums)) - lead

    def _decay(self, squares: Floats, h: Floats) -> Floats:
        exponent = (-0.5 / (self.sd * h[:, None]) ** 2) * squares
        return np.exp(np.maximum(exponent, -NEGLIGIBLE_EXPONENT, out=exponent), out=exponent)


@dataclass(frozen=True)
class Polynomials:
    """A sum of pieces (radius, coefficients): each a polynomial in |u| up to its radius."""

    pieces: tuple[tuple[float, tuple[float, ...]], ...]

    compact: ClassVar[bool] = True
    # Corners and jumps need a far finer lattice than the smooth Gaussian does.
    nodes_per_h: ClassVar[int] = 96
    cells_per_h: ClassVar[int] = 64
    crowd: ClassVar[int] = 64
    near: ClassVar[float] = 0.5

    @property
    def reach(self) -> float:
        return max(radius for radius, _ in self.pieces)

    @property
    def flat(self) -> bool:
        """True for a constant, which jumps to zero at its edge."""
        return len(self.pieces[0][1]) == 1

    def _edges(self, radius: float, h: Floats) -> Floats:
        """A pair at the very edge counts only in a flat profile, whichever way it was rounded."""
        return radius * h * (1 + 1e-9 if self.flat else 1 - 1e-12)

    def flat_sums(self, values: Floats, counts: Floats, targets: Floats, h: Floats) -> Floats:
        """A flat profile's sums over sorted ``values``, as (h, targets), by counting."""
        below, edges = np.append(0, counts.cumsum()), self._edges(self.reach, h)[:, None]
        first, stop = np.searchsorted(values, [targets - edges, targets + edges])
        return self(np.zeros(1)) * (below[stop] - below[first])

    def __call__(self, u: Floats) -> Floats:
        size = np.abs(u)
        return np.sum([polyval(np.minimum(size, r), c) * (size <= r) for r, c in self.pieces], 0)

    def is_cheap(self, pairs: int, bandwidths: int) -> bool:
        return pairs <= 200_000

    def taps(self, steps: Floats, lags: int) -> Floats:
        """Means over lattice cells, which keep the area, less the blur that averaging adds."""
        edges = np.outer(steps, np.arange(-1, lags + 2) - 0.5)
        area = np.zeros_like(edges)
        for radius, coefficients in self.pieces:
            u = np.clip(edges, -radius, radius)
            area += u * polyval(np.abs(u), [c / (k + 1) for k, c in enumerate(coefficients)])
        means = np.diff(area) / steps[:, None]
        return means[:, 1:-1] - np.diff(means, 2) / 24

    def totals(self, distance: Floats, weight: Floats, h: Floats) -> Floats:
        """Σ weight × profile(distance ÷ h) for each h."""
        return self._sums(distance, weight, 0, 1, h)[0]

    def log_sums(self, pairs: Pairs, h: Floats) -> Floats:
        """The log of each target's sum, as (h, targets); −∞ where nothing is in reach."""
        sums = self._sums(pairs.distance, pairs.weight, pairs.rows, len(pairs.lengths), h).T
        with np.errstate(divide="ignore"):
            return np.log(np.maximum(sums, 0))

    def _sums(
        self, distance: Floats, weight: Floats, rows: Ints | int, count: int, h: Floats
    ) -> Floats:
        """Running sums of each power of distance give every h for the price of one."""
        sums = np.zeros((count, len(h)))
        for radius, coefficients in self.pieces:
            edges = self._edges(radius, h)
            slot = rows * (len(h) + 1) + np.searchsorted(edges, distance)
            u = np.minimum(distance, edges[-1]) / h[0]
            term = weight
            for power, coefficient in enumerate(coefficients):
                if coefficient:
                    moments = np.bincount(slot, term, count * (len(h) + 1)).reshape(count, -1)
                    sums += moments[:, :-1].cumsum(axis=1) * (coefficient * (h[0] / h) ** power)
                term = term * u
        return sums


Profile = Gaussian | Polynomials


def _blocks(h: Floats, cells_each: int) -> list[Floats]:
    step = max(CELLS_PER_BLOCK // max(cells_each, 1), 1)
    return [h[start : start + step] for start in range(0, len(h), step)]
