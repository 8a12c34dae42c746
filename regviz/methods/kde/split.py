"""Kernel sums over one band of similar bandwidths.

A target with few neighbours is summed pair by pair, and the crowded targets share a lattice.
"""

from dataclasses import dataclass
from typing import TypeGuard

import numpy as np

from regviz.arrays import Floats, Ints, Mask
from regviz.methods.kde.lattice import Lattice, lattice_of
from regviz.methods.kde.profiles import Pairs, Polynomials, Profile
from regviz.methods.kde.sample import Sample


@dataclass(frozen=True, eq=False)
class Split:
    """The ``crowded`` targets are on the ``lattice``; the rest have their ``pairs`` listed.

    The targets are the ``points``, or else the sample's own values, each left out in turn.
    """

    sample: Sample
    points: Floats | None
    crowded: Mask
    lattice: Lattice | None
    pairs: Pairs | None

    def log_sums(self, profile: Profile, h: Floats) -> Floats:
        """The log of each target's sum, as (h, targets)."""
        logs = np.empty((len(self.crowded), len(h)))
        if self.pairs:
            logs[~self.crowded] = profile.log_sums(self.pairs, h).T
        if self.lattice:
            sums = self._crowded_sums(self.lattice, profile, h)
            with np.errstate(divide="ignore"):
                logs[self.crowded] = np.log(np.maximum(sums, 0, out=sums), out=sums).T
        return logs.T

    def total(self, profile: Profile, h: Floats) -> Floats:
        """The sum over all pairs of different rows, for each h."""
        total, counts = np.zeros(len(h)), self.sample.counts
        if self.pairs:
            weight = self.pairs.weight * np.repeat(counts[~self.crowded], self.pairs.lengths)
            total += profile.totals(self.pairs.distance, weight, h)
        if self.lattice and _is_flat(profile):
            total += self._crowded_sums(self.lattice, profile, h) @ counts[self.crowded]
        elif self.lattice:
            own = self._own_part(self.lattice, profile, h) * counts[self.crowded]
            total += self.lattice.total(profile, h) - own.sum(axis=-1)
        return total

    def _crowded_sums(self, lattice: Lattice, profile: Profile, h: Floats) -> Floats:
        values, counts = self.sample.values, self.sample.counts
        if _is_flat(profile):  # no lattice can follow a jump
            targets = values if self.points is None else self.points
            sums = profile.flat_sums(values, counts, targets[self.crowded], h)
        else:
            sums = lattice.sums(profile, h)
        if self.points is None:
            sums -= self._own_part(lattice, profile, h)
        return sums

    def _own_part(self, lattice: Lattice, profile: Profile, h: Floats) -> Floats:
        """What to take from each crowded target's sum to leave one of its rows out."""
        peak = profile(np.zeros(1))
        if not profile.compact or _is_flat(profile):
            return peak
        return peak - self.sample.counts[self.crowded] * lattice.shortfall(profile, h)


def _is_flat(profile: Profile) -> TypeGuard[Polynomials]:
    return isinstance(profile, Polynomials) and profile.flat


def split(sample: Sample, points: Floats | None, profile: Profile, h: Floats, tails: bool) -> Split:
    """``points`` and ``h`` ascend. ``tails`` keeps even tiny sums right relative to their size."""
    values = sample.values
    if points is None:
        targets, nearest = values, sample.nearest
        before = after = np.arange(len(values))
        if tails:
            before, after = before - 1, after + 1
    else:
        targets, after = points, np.searchsorted(values, points)
        before = after - 1
        either_side = values.take([before, after], mode="clip")
        nearest = np.abs(either_side - points).min(axis=0)
    reach = profile.reach * h[-1] * (1 + 1e-6)
    # Far from the data, a Gaussian's terms count by their size beside the nearest one.
    radius = np.hypot(nearest, reach) if tails and not profile.compact else reach
    first = np.minimum(np.searchsorted(values, targets - radius), before.clip(0))
    stop = np.searchsorted(values, targets + radius, side="right")
    stop = np.maximum(stop, np.minimum(after + 1, len(values)))

    crowded = stop - first > profile.crowd
    if tails:
        crowded &= nearest <= profile.near * h[0]
    if profile.is_cheap(int((stop - first).sum()), len(h)):
        crowded[:] = False

    lattice = pairs = None
    if crowded.any():
        sources = _covered(first[crowded], stop[crowded], len(values))
        at, counts = values[sources], sample.counts[sources]
        if points is None:
            read = np.flatnonzero(crowded[sources])
        else:
            slots = np.searchsorted(at, points[crowded])
            at, counts = np.insert(at, slots, points[crowded]), np.insert(counts, slots, 0)
            read = slots + np.arange(len(slots))
        lattice = lattice_of(at, counts, read, h[0] / profile.nodes_per_h, reach)
    if not crowded.all():
        lone = np.flatnonzero(~crowded)
        lengths = stop[lone] - first[lone]
        offsets = first[lone] - (np.cumsum(lengths) - lengths)
        source = np.arange(lengths.sum()) + np.repeat(offsets, lengths)
        distance = np.abs(values[source] - np.repeat(targets[lone], lengths))
        weight = sample.counts[source]
        if points is None:
            own = lone - offsets
            weight[own] -= 1
            distance[own] = nearest[lone]  # 0 for a tie; otherwise the pair has no weight
        pairs = Pairs(distance, weight, lengths, nearest[lone])
    return Split(sample, points, crowded, lattice, pairs)


def _covered(first: Ints, stop: Ints, size: int) -> Mask:
    """Which of ``size`` positions lie in at least one of the ranges."""
    opened = np.bincount(first, minlength=size + 1) - np.bincount(stop, minlength=size + 1)
    return opened.cumsum()[:-1] > 0
