"""Kernel sums for many bandwidths at once, on any number of values of any shape.

Bandwidths are taken in bands of similar size. Within a band, a target with few neighbours is
summed pair by pair, and the crowded targets share a lattice fitted to that band.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats, Ints, Mask
from regviz.methods.kde.lattice import Lattice, lattice_of
from regviz.methods.kde.profiles import Pairs, Profile
from regviz.methods.kde.sample import Sample

BAND_RATIO = 4.0
# Totals cost one FFT however many h share it, so they can afford a finer lattice.
TOTALS_BAND_RATIO = 8.0
MOST_UNMERGED = 2_000
# Merging again between bands must not put a step into a curve that is flat to 1e-8.
LATER_CELLS_PER_H = 128


def log_sums_at(
    sample: Sample, points: Floats, profile: Profile, h: Floats, *, tails: bool
) -> Floats:
    """log Σⱼ profile((point − xⱼ) ÷ h), as (h, points).

    With ``tails``, the logs hold even where a sum is vanishingly small, which takes longer.
    """
    targets, place = np.unique(points, return_inverse=True)
    logs = np.empty((len(h), len(targets)))
    for band, merged in _bands(sample, profile, h, BAND_RATIO):
        logs[band] = _split(merged, targets, profile, h[band], tails).log_sums(profile, h[band])
    return logs[:, place]


def log_sums_of_others(sample: Sample, profile: Profile, h: Floats) -> Floats:
    """log Σ_{j≠i} profile((xᵢ − xⱼ) ÷ h) at each distinct value, for the one bandwidth in ``h``."""
    return _split(sample, None, profile, h, tails=True).log_sums(profile, h)[0]


def mean_log_sums_of_others(sample: Sample, profile: Profile, h: Floats) -> Floats:
    """The mean over rows of ``log_sums_of_others``, for each h."""
    means = np.empty(len(h))
    for band, merged in _bands(sample, profile, h, BAND_RATIO):
        logs = _split(merged, None, profile, h[band], tails=True).log_sums(profile, h[band])
        means[band] = logs @ (merged.counts / sample.n)
    return means


def pair_totals(sample: Sample, profiles: list[Profile], h: Floats) -> Floats:
    """Σ_{i≠j} profile((xᵢ − xⱼ) ÷ h), as (profiles, h). List the widest profile first."""
    totals = np.empty((len(profiles), len(h)))
    for band, merged in _bands(sample, profiles[0], h, TOTALS_BAND_RATIO):
        split = _split(merged, None, profiles[0], h[band], tails=False)
        totals[:, band] = split.totals(profiles, merged.counts, h[band])
    return totals


def _bands(
    sample: Sample, profile: Profile, h: Floats, ratio: float
) -> Iterator[tuple[Ints, Sample]]:
    """Positions in ``h`` by ascending band, each with the sample at the detail that band needs."""
    order = np.argsort(h)
    ascending = h[order]
    start = 0
    while start < len(h):
        stop = int(np.searchsorted(ascending, ratio * ascending[start], side="right"))
        if len(sample.values) > MOST_UNMERGED:
            cells = LATER_CELLS_PER_H if start else profile.cells_per_h
            sample = sample.merged(ascending[start] / cells)
        yield order[start:stop], sample
        start = stop


@dataclass(frozen=True, eq=False)
class _Split:
    """The ``crowded`` targets are on the ``lattice``; the rest have their ``pairs`` listed.

    ``counts`` are given where the targets are the sample's own values, each left out in turn.
    """

    crowded: Mask
    lattice: Lattice | None
    pairs: Pairs | None
    counts: Floats | None

    def log_sums(self, profile: Profile, h: Floats) -> Floats:
        logs = np.empty((len(self.crowded), len(h)))
        if self.pairs:
            logs[~self.crowded] = profile.log_sums(self.pairs, h).T
        if self.lattice:
            sums = self.lattice.sums(profile, h)
            if self.counts is not None:
                sums -= self._own_part(self.lattice, self.counts[self.crowded], profile, h)
            with np.errstate(divide="ignore"):
                logs[self.crowded] = np.log(np.maximum(sums, 0, out=sums), out=sums).T
        return logs.T

    def totals(self, profiles: list[Profile], counts: Floats, h: Floats) -> Floats:
        totals = np.zeros((len(profiles), len(h)))
        if self.pairs:
            weight = self.pairs.weight * np.repeat(counts[~self.crowded], self.pairs.lengths)
            totals += [p.totals(self.pairs.distance, weight, h) for p in profiles]
        if self.lattice:
            weight = counts[self.crowded]
            totals += self.lattice.totals(profiles, weight, h)
            for total, profile in zip(totals, profiles, strict=True):
                total -= (self._own_part(self.lattice, weight, profile, h) * weight).sum(axis=-1)
        return totals

    @staticmethod
    def _own_part(lattice: Lattice, counts: Floats, profile: Profile, h: Floats) -> Floats:
        """What to take from each crowded target's sum to leave one of its rows out."""
        peak = profile(np.zeros(1))
        return peak - counts * lattice.shortfall(profile, h) if profile.compact else peak


def _split(
    sample: Sample, points: Floats | None, profile: Profile, h: Floats, tails: bool
) -> _Split:
    """Targets are the sorted ``points``, or else the sample's own values, each left out in turn."""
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
    return _Split(crowded, lattice, pairs, sample.counts if points is None else None)


def _covered(first: Ints, stop: Ints, size: int) -> Mask:
    """Which of ``size`` positions lie in at least one of the ranges."""
    opened = np.bincount(first, minlength=size + 1) - np.bincount(stop, minlength=size + 1)
    return opened.cumsum()[:-1] > 0
