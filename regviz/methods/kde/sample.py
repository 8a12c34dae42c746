"""A column as sorted distinct values with counts: the form that every kernel sum starts from."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.data.design import as_values
from regviz.errors import InputError, counted
from regviz.methods.scaling import scaling_of

FEWEST_VALUES = 3


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """Distinct ``values`` in ascending order, and how often each occurs."""

    values: Floats
    counts: Floats

    def __repr__(self) -> str:
        return f"Sample({counted(self.n, 'value')}, {len(self.values):,} distinct)"

    @cached_property
    def n(self) -> int:
        return int(self.counts.sum())

    @property
    def has_ties(self) -> bool:
        return len(self.values) < self.n

    @cached_property
    def gaps(self) -> Floats:
        return np.diff(self.values)

    @cached_property
    def median_gap(self) -> float:
        return float(np.median(self.gaps))

    @cached_property
    def nearest(self) -> Floats:
        """Each value's distance to the nearest other row, which is 0 for a tied one."""
        gaps = np.concatenate([[np.inf], self.gaps, [np.inf]])
        return np.where(self.counts > 1, 0.0, np.minimum(gaps[:-1], gaps[1:]))

    @cached_property
    def rows(self) -> Floats:
        """Every row's value, in ascending order."""
        return np.repeat(self.values, self.counts.astype(np.intp)) if self.has_ties else self.values

    @cached_property
    def sd(self) -> float:
        """The SD with n − 1."""
        if len(self.values) == 1:
            return 0.0
        return float(scaling_of(self.rows[:, None]).sd[0] * np.sqrt(self.n / (self.n - 1)))

    @cached_property
    def iqr(self) -> float:
        return self.quantile(0.75) - self.quantile(0.25)

    def quantile(self, share: float) -> float:
        row, fraction = divmod(share * (self.n - 1), 1)
        around = self.rows[int(row) : int(row) + 2]
        return float(around[0] + fraction * (around[-1] - around[0]))

    def without(self, position: int) -> Sample:
        """The sample less one row, whose value is at this position."""
        counts = self.counts.copy()
        counts[position] -= 1
        return Sample(self.values[counts > 0], counts[counts > 0])

    def merged(self, width: float) -> Sample:
        """Values within one cell of this width, pooled at their mean.

        The two ends of any wider gap stay put, so an isolated value keeps its nearest neighbour.
        """
        cell = np.cumsum(np.minimum(self.gaps, width) / width).astype(np.intp)
        wide = self.gaps >= width
        opens = np.concatenate([[True], wide | (np.diff(cell, prepend=0) > 0)])
        opens[:-1] |= wide
        opens[2:] |= wide[:-1]
        starts = np.flatnonzero(opens)
        first = self.values[starts]
        offset = self.values - np.repeat(first, np.diff(starts, append=len(opens)))
        counts = np.add.reduceat(self.counts, starts)
        return Sample(first + np.add.reduceat(offset * self.counts, starts) / counts, counts)


Column = Sample | ArrayLike


def as_sample(x: Column) -> Sample:
    """Check and sort a column. Passing the result on in place of ``x`` spares sorting again."""
    if isinstance(x, Sample):
        return x
    values, counts = np.unique(as_values(x, "x"), return_counts=True)
    if not len(values):
        raise InputError("x has no values. Give at least one.")
    return Sample(values, counts.astype(float))


def as_varied_sample(x: Column) -> Sample:
    """A sample with enough in it to choose a bandwidth from."""
    sample = as_sample(x)
    if sample.n < FEWEST_VALUES:
        raise InputError(
            f"The column has {counted(sample.n, 'value')}, too few to choose a bandwidth from. "
            f"Give at least {FEWEST_VALUES}."
        )
    if len(sample.values) == 1:
        raise InputError(
            f"The column is constant: every value is {sample.values[0]:g}, so there is no spread "
            "to choose a bandwidth from. Choose a column that varies."
        )
    return sample


def as_bandwidths(bandwidths: ArrayLike) -> Floats:
    h = as_values(bandwidths, "h")
    if not len(h) or h.min() <= 0:
        raise InputError("A bandwidth h must be above zero. Give one or more positive numbers.")
    return h
