"""What a reader needs to know about a CV curve and the bandwidth chosen from it."""

import numpy as np

from regviz.arrays import Floats
from regviz.methods.kde.kernels import Kernel
from regviz.methods.kde.sample import Sample


def gap_floor(sample: Sample, kernel: Kernel) -> float:
    """On tied data, the h at which the kernel's SD is the median gap between distinct values."""
    return sample.median_gap / kernel.sd if sample.has_ties else 0.0


def ties_win(sample: Sample, kernel: Kernel, criterion: str) -> bool:
    """Whether ties make the criterion improve without limit as h → 0."""
    if not sample.has_ties:
        return False
    if criterion == "likelihood":
        return bool(sample.counts.min() > 1)
    n, tied = sample.n, sample.counts @ (sample.counts - 1)
    return bool(kernel.roughness * (n + tied) / n < 2 * kernel.pdf(0) * tied / (n - 1))


def explain(
    sample: Sample,
    kernel: Kernel,
    criterion: str,
    h: Floats,
    loss: Floats,
    optima: Floats,
    floor: float,
    best: float,
) -> tuple[str, ...]:
    """Notes on a ``loss`` over ascending ``h``, whose local ``optima`` are listed best first."""
    name = f"{criterion.capitalize()} CV"
    allowed = optima[optima > floor]
    ripples = optima[(optima > gap_floor(sample, kernel)) & (optima <= floor)]
    wide_enough = (
        f"whose kernel SD exceeds the median gap between distinct values ({sample.median_gap:.3g})"
        if floor
        else ""
    )
    notes = []
    if not len(allowed):
        where = f"between h = {h[0]:.3g} and {h[-1]:.3g}" if len(h) > 1 else "at a single h"
        notes.append(
            f"{name} has no optimum {wide_enough or where}, so h = {best:.3g} comes from "
            "Silverman's rule."
        )
    if ties_win(sample, kernel, criterion):
        notes.append(
            f"Ties send {criterion} CV to {'+∞' if criterion == 'likelihood' else '−∞'} as h → 0, "
            "because a value left out is still predicted by its twins."
        )
    if sample.has_ties and len(allowed):
        notes.append(
            f"So as not to fit the ties, CV takes the best interior optimum {wide_enough}."
        )
    if len(ripples):
        notes.append(
            f"Dips in {criterion} CV up to h = {ripples.max():.3g} are passed over as ripples that "
            "ties make in a compact kernel's curve: the Gaussian's has no optimum near them."
        )
    if kernel.compact and np.isinf(loss).any():
        loneliest = sample.nearest.argmax()
        notes.append(
            f"Likelihood CV is −∞ for h below {sample.nearest[loneliest]:.4g}: the value "
            f"{sample.values[loneliest]:.6g} then has no neighbour within the kernel's reach, so "
            "its leave-one-out density is 0."
        )
    elif np.isinf(loss).any():
        notes.append(
            "At the smallest h, one value is so far from the rest that likelihood CV is too low "
            "for a floating-point number, and is given as −∞."
        )
    if len(allowed) > 1:
        cause = "; a compact kernel adds a kink each time it reaches another pair" * kernel.compact
        notes.append(
            f"{name} has {len(optima):,} local optima{cause}. The one chosen is h = {best:.3g} "
            f"and the next best is h = {allowed[1]:.3g}."
        )
    if len(allowed) and not sample.has_ties and loss.argmin() in (0, len(h) - 1):
        notes.append(
            f"{name} is better still at h = {h[loss.argmin()]:.3g}, the end of the "
            "range searched, but an end is not an optimum."
        )
    return tuple(notes)
