"""Kernel sums over crowded values: spread onto an even lattice and convolved by FFT."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import fft, sparse

from regviz.arrays import Floats, Ints
from regviz.methods.kde.profiles import Profile

# Each value is shared among six nodes by Lagrange's weights. That is right to about 1e-7 for a
# Gaussian at eight nodes per SD, where the usual two-node binning is right to 1e-3.
STENCIL = np.arange(6)
LAGRANGE = np.linalg.inv(np.vander(STENCIL - 2.0, increasing=True))


@dataclass(frozen=True, eq=False)
class Lattice:
    """``spectrum`` is the FFT of the binned sources; ``reader`` interpolates at the targets."""

    spacing: float
    lags: int
    size: int
    spectrum: np.ndarray
    reader: sparse.csr_array
    target_counts: Floats

    def sums(self, profile: Profile, h: Floats) -> Floats:
        """Σ count × profile((target − source) ÷ h), as (h, targets)."""
        taps = np.zeros((len(h), self.size))
        taps[:, : self.lags] = profile.taps(self.spacing / h, self.lags)
        taps[:, : -self.lags : -1] = taps[:, 1 : self.lags]
        at_nodes = fft.irfft(fft.rfft(taps).real * self.spectrum, self.size)
        return (self.reader @ at_nodes.T).T

    def total(self, profile: Profile, h: Floats) -> Floats:
        """The total of ``sums`` over the targets, each by its count, with no FFT for each h."""
        return profile.taps(self.spacing / h, self.lags) @ self._pairs_at_lag

    @cached_property
    def _pairs_at_lag(self) -> Floats:
        targets = fft.rfft(self.reader.T @ self.target_counts)
        pairs = fft.irfft(2 * (self.spectrum * targets.conj()).real, self.size)[: self.lags]
        pairs[0] /= 2
        return pairs

    def shortfall(self, profile: Profile, h: Floats) -> Floats:
        """How far below profile(0) the lattice puts a target's effect on itself, as (h, targets).

        Binning rounds off a pointed peak, which matters for a value that many rows share.
        """
        width = len(STENCIL)
        shares = self.reader.data.reshape(-1, width)
        at_lag = np.array(
            [np.einsum("ij,ij->i", shares[:, lag:], shares[:, : width - lag]) for lag in STENCIL]
        )
        at_lag[1:] *= 2
        return profile(np.zeros(1)) - profile.taps(self.spacing / h, width) @ at_lag


def lattice_of(
    points: Floats, counts: Floats, targets: Ints, spacing: float, reach: float
) -> Lattice:
    """A lattice under sorted ``points``, to be read at those whose positions are ``targets``.

    Gaps wider than ``reach`` are closed up, so that tails and outliers cost few nodes.
    """
    lags = int(reach / spacing) + 3
    clear = lags + len(STENCIL)
    position = np.zeros(len(points))
    np.cumsum(np.minimum(np.diff(points), clear * spacing) / spacing, out=position[1:])
    size = fft.next_fast_len(max(int(position[-1]), lags) + clear + 1, real=True)
    node = position.astype(np.intp)
    powers = np.ones((len(STENCIL), len(points)))
    for power in STENCIL[1:]:
        np.multiply(powers[power - 1], position - node, out=powers[power])
    shares, nodes = powers.T @ LAGRANGE, node[:, None] + STENCIL
    binned = np.bincount(nodes.ravel(), (shares * counts[:, None]).ravel(), size)
    row_starts = len(STENCIL) * np.arange(len(targets) + 1)
    reader = sparse.csr_array(
        (shares.take(targets, axis=0).ravel(), nodes.take(targets, axis=0).ravel(), row_starts),
        shape=(len(targets), size),
    )
    return Lattice(spacing, lags, size, fft.rfft(binned), reader, counts[targets])
