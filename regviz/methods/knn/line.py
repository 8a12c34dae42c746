"""Uniform weights on one predictor: the neighbours are a window of the sorted rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats, Ints, Mask
from regviz.methods.knn.weights import RELATIVE_TIE, tie_limit
from regviz.methods.scaling import row_blocks

# Padding beyond any data. The two differ in size so that they never tie with each other.
FAR_LEFT, FAR_RIGHT = -1e300, 2e300
QUERY_BLOCK = 4_096


@dataclass(frozen=True, eq=False)
class Lines:
    """Several sorted samples laid end to end, so that one pass serves every fold or repeat.

    Rows that share an x each count as their mean y, which settles ties on one side of a query.
    ``running[i]`` sums y − ``centre`` before position i. ``edges`` bounds the runs of equal x.
    """

    x: Floats
    running: Floats
    centre: float
    edges: Ints
    offsets: Ints
    sizes: Ints

    def locate(self, sample: int, queries: Floats) -> Ints:
        """The position of the first row of a sample that is not left of each query."""
        offset = self.offsets[sample]
        return offset + self.x[offset : offset + self.sizes[sample]].searchsorted(queries)

    def averages(self, queries: Floats, positions: Ints, ks: Ints) -> Floats:
        """The (ks, queries) predictions for ascending ``ks``, from the positions of ``locate``."""
        sizes = self.sizes[self.offsets.searchsorted(positions, "right") - 1].astype(float)
        slack = tie_limit(0.0, np.abs(queries))

        def excess(left: Floats, right: Floats) -> tuple[Floats, Floats]:
            """How much further the left row is than the right one, and how much is still a tie."""
            reach = right - queries
            return queries - left - reach, RELATIVE_TIE * reach + slack

        result = np.empty((len(ks), len(queries)))
        starts = np.empty(result.shape, dtype=np.intp)
        start, previous, may_tie = positions, 0, False
        for i, k in enumerate(ks.tolist()):
            # The window grows leftwards by at most k − previous rows: bisect, leaning left on ties.
            for bit in reversed(range((k - previous).bit_length())):
                wider = start - (1 << bit)
                gap, tie = excess(self.x.take(wider), self.x[k:].take(wider))
                start = start - ((gap <= tie) << bit if bit else gap <= tie)
                # Growing row by row meets every tie; a jump may pass over one.
                may_tie = may_tie or bit > 0 or bool((np.abs(gap) <= tie).any())
            np.subtract(self.running[k:].take(start), self.running.take(start), out=result[i])
            starts[i], previous = start, k
        if may_tie:
            ends = starts + ks[:, None]
            gap, tie = excess(self.x.take(starts), self.x.take(ends))
            tied = np.abs(gap) <= tie
            result[tied] = self._shared_total(starts[tied], ends[tied])
        result /= ks[:, None] if previous <= sizes.min() else np.minimum(ks[:, None], sizes)
        result += self.centre
        return result

    def _shared_total(self, start: Ints, end: Ints) -> Floats:
        """A window's sum when the runs at its two ends tie, and so share what is left of k."""
        left, right = self.edges.searchsorted([start, end], "right")
        outer = self.edges[left - 1], self.edges[right]
        inner = self.edges[left], self.edges[np.maximum(left, right - 1)]
        inner_sum = self.running[inner[1]] - self.running[inner[0]]
        tied_sum = self.running[outer[1]] - self.running[outer[0]] - inner_sum
        inner_rows = inner[1] - inner[0]
        return inner_sum + tied_sum * (end - start - inner_rows) / (
            outer[1] - outer[0] - inner_rows
        )


def lines_of(samples: Sequence[tuple[Floats, Floats]], ks: Ints) -> Lines:
    """Lay out (x, y) samples, each in ascending order of x, for windows of ascending ``ks``."""
    sizes = np.array([len(x) for x, _ in samples])
    # Room for a window wider than its sample, and for a look beyond it as far as the next k.
    pad = max(ks[-1] - sizes.min(), 0) + np.diff(ks, prepend=0).max() + 1
    ends = np.cumsum(sizes + 2 * pad)
    offsets = ends - sizes - pad
    centre = float(samples[0][1].mean())
    all_x, running = np.empty(ends[-1]), np.zeros(ends[-1] + 1)
    all_y = running[1:]
    opens = np.zeros(len(all_x), dtype=bool)
    for (x, y), offset, end in zip(samples, offsets, ends, strict=True):
        all_x[offset - pad : offset], all_x[end - pad : end] = FAR_LEFT, FAR_RIGHT
        all_x[offset : end - pad] = x
        np.subtract(y, centre, out=all_y[offset : end - pad])
        opens[offset : end - pad] = opens_run(x)
    repeats = np.count_nonzero(opens) < sizes.sum()
    opens[offsets - pad] = opens[ends - pad] = True
    edges = np.flatnonzero(np.append(opens, True))
    if repeats:
        counts = np.diff(edges)
        all_y[:] = np.repeat(np.add.reduceat(all_y, edges[:-1]) / counts, counts)
    return Lines(all_x, running.cumsum(out=running), centre, edges, offsets, sizes)


def opens_run(x: Floats) -> Mask:
    """The values that differ from the one before by more than rounding."""
    opens, after, before = np.ones(max(len(x), 1), dtype=bool), x[1:], x[:-1]
    for rows in row_blocks(len(after), 16):
        opens[1:][rows] = np.abs(after[rows] - before[rows]) > tie_limit(0.0, np.abs(after[rows]))
    return opens


def query_blocks(count: int) -> list[slice]:
    """Runs of queries whose temporaries stay in the processor's cache."""
    return [slice(start, start + QUERY_BLOCK) for start in range(0, count, QUERY_BLOCK)]
