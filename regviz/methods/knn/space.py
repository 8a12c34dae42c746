"""Neighbours in any number of dimensions. Identical rows are searched once, as one site."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints
from regviz.errors import InputError
from regviz.methods.knn.search import Search
from regviz.methods.knn.weights import Weights, inverse_distance, opens_group
from regviz.methods.scaling import scaling_of

BLOCK_CELLS = 50_000
MAX_COORDINATE = 1e150


@dataclass(frozen=True, eq=False)
class Space:
    """Distinct scaled ``points``, with the number of rows at each and the sum of their y.

    ``factor`` turns a row into a point.
    """

    points: Floats
    counts: Ints
    sums: Floats
    factor: Floats
    search: Search

    def averages(
        self,
        x: Floats,
        ks: Ints,
        weights: Weights,
        leave_out: tuple[Ints, Floats] | None = None,
    ) -> Floats:
        """The (ks, rows) predictions. ``leave_out`` gives each row's own site and y, to omit."""
        queries = self.scaled(x)
        ks = np.minimum(ks, self.counts.sum() - (leave_out is not None))
        depth = int(ks.max())
        result = np.empty((len(ks), len(x)))
        # Two spare sites: one may be left out, and one shows whether the last tie goes on.
        pending, width = np.arange(len(x)), depth + 1 + (leave_out is not None)
        while pending.size:
            width = min(width, len(self.points))
            unfinished = []
            step = 1 + BLOCK_CELLS // max(depth, width)
            for rows in np.split(pending, range(step, len(pending), step)):
                own = leave_out and (leave_out[0][rows], leave_out[1][rows])
                distance, y, cut_short = self._ranked(queries[rows], depth, width, own)
                if weights == "uniform":
                    result[:, rows] = (y.cumsum(axis=1)[:, ks - 1] / ks).T
                else:
                    weight = inverse_distance(distance, magnitudes(queries[rows]))
                    total = (weight * y).cumsum(axis=1)[:, ks - 1]
                    result[:, rows] = (total / weight.cumsum(axis=1)[:, ks - 1]).T
                unfinished.append(rows[cut_short])
            pending, width = np.concatenate(unfinished), 2 * width + 16
        return result

    def scaled(self, x: Floats) -> Floats:
        with np.errstate(over="ignore"):
            queries = x * self.factor
        if np.abs(queries).max(initial=0) > MAX_COORDINATE:
            raise InputError("A row lies too far from the others to measure. Check its units.")
        return queries

    def _ranked(
        self, queries: Floats, depth: int, width: int, own: tuple[Ints, Floats] | None
    ) -> tuple[Floats, Floats, Ints]:
        """The distance and y of each query's ``depth`` nearest rows; tied rows hold their mean y.

        Also the queries whose last tie may run on beyond the ``width`` sites that were fetched.
        """
        distance, sites = self.search.nearest(queries, width)
        counts, sums = self.counts.take(sites), self.sums.take(sites)
        opens = opens_group(distance, magnitudes(queries))
        if own:
            is_own = sites == own[0][:, None]
            counts, sums = counts - is_own, sums - is_own * own[1][:, None]
        elif opens.all() and counts.max() == 1:
            return distance[:, :depth], sums[:, :depth], np.arange(0)
        before = counts.cumsum(axis=1) - counts
        firsts = np.flatnonzero(opens)
        group_counts = np.add.reduceat(counts.ravel(), firsts)
        means = np.add.reduceat(sums.ravel(), firsts) / np.maximum(group_counts, 1)
        places = np.clip(depth - before.take(firsts), 0, group_counts)
        complete = (opens & (before >= depth)).any(axis=1) | (width == len(self.points))
        return (
            np.repeat(distance.take(firsts), places).reshape(-1, depth),
            np.repeat(means, places).reshape(-1, depth),
            np.flatnonzero(~complete),
        )


def space_of(x: Floats, y: Floats, sites: Ints, standardize: bool) -> Space:
    """The space of these rows, whose ``sites`` label identical rows. Constant columns drop out."""
    scaling = scaling_of(x)
    # Without standardising, one common unit keeps squared distances from overflowing.
    unit = scaling.sd if standardize else scaling.sd[~scaling.constant].max(initial=0) or 1.0
    factor = ~scaling.constant / unit
    counts = np.bincount(sites)
    row_at = np.empty(len(counts), dtype=np.intp)
    row_at[sites] = np.arange(len(x))
    used = counts > 0
    points = x.take(row_at[used], axis=0)
    points *= factor
    sums = np.bincount(sites, y)[used].astype(float, copy=False)
    return Space(points, counts[used], sums, factor, Search(points))


def site_labels(x: Floats) -> Ints:
    """Labels from 0 that are equal just where whole rows are."""
    if np.diff(np.sort(x[:, 0])).all():  # sorting is several times quicker than hashing
        return np.arange(len(x))
    labels = np.zeros(len(x), dtype=np.intp)
    for column in x.T:
        labels, distinct = pd.factorize(labels * len(x) + pd.factorize(column)[0])
        if len(distinct) == len(x):
            break
    return labels


def magnitudes(queries: Floats) -> Floats:
    """The size of each query's coordinates, which sets the rounding in its distances."""
    return np.abs(queries).sum(axis=1, keepdims=True)
