"""Kernel sums for many bandwidths at once, on any number of values of any shape.

Bandwidths are taken in bands of similar size, each on the sample at the detail that it needs.
"""

from collections.abc import Iterator

import numpy as np

from regviz.arrays import Floats, Ints
from regviz.methods.kde.profiles import Profile
from regviz.methods.kde.sample import Sample
from regviz.methods.kde.split import split

BAND_RATIO = 4.0
# Totals cost one FFT however many h share it, so they can afford a finer lattice.
TOTALS_BAND_RATIO = 8.0
MOST_UNMERGED = 2_000
# A compact kernel's edge feels each step of the rounding, which merging would blur.
MOST_UNMERGED_ROUNDED = 20_000
# Merging again between bands must not put a step into a curve that is flat to 1e-8.
LATER_CELLS_PER_H = 128
# A Gaussian's mean log is so smooth in log h that a few bandwidths fix it across a band.
CHEBYSHEV = np.polynomial.chebyshev.chebpts2(9)
MOST_UNINTERPOLATED = 300
# This many SDs out, even the log of a Gaussian is on the point of overflowing.
OVERFLOWING_REACH = 1e150


def log_sums_at(
    sample: Sample, points: Floats, profile: Profile, h: Floats, *, tails: bool
) -> Floats:
    """log Σⱼ profile((point − xⱼ) ÷ h), as (h, points).

    With ``tails``, the logs hold even where a sum is vanishingly small, which takes longer.
    """
    targets, place = np.unique(points, return_inverse=True)
    logs = np.empty((len(h), len(targets)))
    for band, merged in _bands(sample, profile, h, BAND_RATIO):
        logs[band] = split(merged, targets, profile, h[band], tails).log_sums(profile, h[band])
    return logs[:, place]


def log_sums_of_others(sample: Sample, profile: Profile, h: Floats) -> Floats:
    """log Σ_{j≠i} profile((xᵢ − xⱼ) ÷ h) at each distinct value, for the one bandwidth in ``h``."""
    return split(sample, None, profile, h, tails=True).log_sums(profile, h)[0]


def mean_log_sums_of_others(sample: Sample, profile: Profile, h: Floats) -> Floats:
    """The mean over rows of ``log_sums_of_others``, for each h."""
    means = np.full(len(h), -np.inf)
    farthest = sample.nearest.max()
    finite = np.flatnonzero(h * (1 + 1e-6 if profile.compact else OVERFLOWING_REACH) >= farthest)
    interpolate = not profile.compact and len(sample.values) > MOST_UNINTERPOLATED
    for band, merged in _bands(sample, profile, h[finite], BAND_RATIO):
        wanted = at = h[finite[band]]
        if interpolate and len(np.unique(wanted)) > len(CHEBYSHEV):
            at = wanted[0] * (wanted[-1] / wanted[0]) ** ((CHEBYSHEV + 1) / 2)
        logs = split(merged, None, profile, at, tails=True).log_sums(profile, at)
        mean = logs @ (merged.counts / sample.n)
        means[finite[band]] = mean if at is wanted else _interpolated(mean, wanted)
    return means


def _interpolated(at_nodes: Floats, h: Floats) -> Floats:
    """A curve at ascending ``h``, from its values at the Chebyshev nodes of their range in logs."""
    position = 2 * np.log(h / h[0]) / np.log(h[-1] / h[0]) - 1
    return np.vander(position, len(CHEBYSHEV)) @ np.linalg.solve(np.vander(CHEBYSHEV), at_nodes)


def pair_totals(sample: Sample, profiles: list[Profile], h: Floats) -> Floats:
    """Σ_{i≠j} profile((xᵢ − xⱼ) ÷ h), as (profiles, h). List the widest profile first."""
    totals = np.empty((len(profiles), len(h)))
    for band, merged in _bands(sample, profiles[0], h, TOTALS_BAND_RATIO):
        parts = split(merged, None, profiles[0], h[band], tails=False)
        totals[:, band] = [parts.total(profile, h[band]) for profile in profiles]
    return totals


def _bands(
    sample: Sample, profile: Profile, h: Floats, ratio: float
) -> Iterator[tuple[Ints, Sample]]:
    """Positions in ``h`` by ascending band, each with the sample at the detail that band needs."""
    order = np.argsort(h)
    ascending = h[order]
    most = MOST_UNMERGED_ROUNDED if profile.compact and sample.has_ties else MOST_UNMERGED
    merge = len(sample.values) > most
    start = 0
    while start < len(h):
        stop = int(np.searchsorted(ascending, ratio * ascending[start], side="right"))
        if merge and len(sample.values) > MOST_UNMERGED:
            cells = LATER_CELLS_PER_H if start else profile.cells_per_h
            sample = sample.merged(ascending[start] / cells)
        yield order[start:stop], sample
        start = stop
