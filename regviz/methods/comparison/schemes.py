"""Ways of cutting rows into folds: at random, by group, or in time order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.arrays import Ints, Mask
from regviz.errors import InputError, counted, listed
from regviz.methods.cross_validation import fold_labels

Kind = Literal["random", "grouped", "time"]
ONLY_TRAINS = -1


@dataclass(frozen=True, eq=False)
class Split:
    """Each row's fold, from 0, or ``ONLY_TRAINS``. If ``forward``, only earlier folds train."""

    labels: Ints
    forward: bool = False

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1

    def __iter__(self) -> Iterator[tuple[Mask, Mask]]:
        """The training rows and the held-out rows of each fold."""
        for fold in range(self.count):
            held_out = self.labels == fold
            yield self.labels < fold if self.forward else ~held_out, held_out


@dataclass(frozen=True, eq=False)
class Scheme:
    """A rule for folds that holds for any subset of the rows, so inner folds obey it too.

    ``ranks`` orders the rows' groups or times. Rows of equal rank always share a fold.
    """

    kind: Kind
    ranks: Ints

    @classmethod
    def of(cls, kind: Kind, rows: int, by: ArrayLike | None = None) -> Scheme:
        """``by`` holds each row's group or time; without it, time is the order of the rows.

        >>> Scheme.of("time", 6, by=[9, 8, 7, 7, 2, 1]).split(3, seed=0).labels
        array([ 2,  1,  0,  0, -1, -1])
        """
        if kind not in get_args(Kind):
            raise InputError(f"scheme={kind!r} is unknown. Give one of {listed(get_args(Kind))}.")
        if by is None:
            if kind == "grouped":
                raise InputError("Grouped folds need each row's group. Give it as `by`.")
            return cls(kind, np.arange(rows))
        if kind == "random":
            raise InputError('Random folds make no use of `by`. Choose "grouped" or "time".')
        ranks = pd.factorize(pd.Series(by), sort=True)[0]
        if len(ranks) != rows or (ranks < 0).any():
            raise InputError(f"`by` must hold a value for each of the {counted(rows, 'row')}.")
        return cls(kind, ranks)

    def take(self, rows: Ints | Mask) -> Scheme:
        return replace(self, ranks=self.ranks[rows])

    def split(self, folds: int, seed: int) -> Split:
        """``folds`` folds, or as many as there are rows, groups or later times to fill."""
        if not isinstance(folds, int | np.integer) or folds < 2:
            raise InputError(f"folds={folds!r}: give a count of 2 or more.")
        if self.kind == "random":
            return Split(fold_labels(len(self.ranks), folds, seed))
        sizes = np.bincount(self.ranks)
        place = (np.cumsum(sizes > 0) - 1)[self.ranks]
        sizes = sizes[sizes > 0]
        if self.kind == "grouped":
            return Split(_deal_groups(sizes, folds, seed)[place])
        return Split(_cut_times(len(sizes), folds)[place], forward=True)


def _deal_groups(sizes: Ints, folds: int, seed: int) -> Ints:
    """Each group's fold. Dealing the largest first, back and forth, keeps the folds even."""
    if len(sizes) < 2:
        raise InputError("All the rows are in one group. Group by a column with more values.")
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    turn = np.arange(len(sizes)) % (2 * folds)
    dealt = np.empty(len(sizes), dtype=np.intp)
    dealt[shuffled[np.argsort(-sizes[shuffled], stable=True)]] = np.minimum(
        turn, 2 * folds - 1 - turn
    )
    return dealt


def _cut_times(times: int, folds: int) -> Ints:
    """Each time's fold. The earlier half only trains, so that no fit starts from a few rows."""
    if times < 3:
        raise InputError(
            "Folds in time order need 3 or more different times. Order by a column with more."
        )
    later = times - times // 2
    blocks = np.arange(later) * min(folds, later) // later
    return np.append(np.full(times // 2, ONLY_TRAINS), blocks)
