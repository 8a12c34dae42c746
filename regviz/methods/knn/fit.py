"""A kNN model: its predictions, the neighbours behind them, and its steps."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints
from regviz.data.design import Design, Predictors, as_inputs
from regviz.errors import InputError, counted
from regviz.methods.knn.line import lines_of, opens_run, query_blocks
from regviz.methods.knn.space import Space, magnitudes, site_labels, space_of
from regviz.methods.knn.weights import Weights, check_weights, inverse_distance, opens_group


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The rows behind one prediction, nearest first; more than k of them where the last tie.

    ``weight`` sums to 1. ``distance`` is in SDs if the model standardises, else in raw units.
    """

    rows: Ints
    distance: Floats
    weight: Floats
    prediction: float

    def __repr__(self) -> str:
        table = pd.DataFrame({"distance": self.distance, "weight": self.weight}, self.rows)
        return f"Neighbours(prediction={self.prediction:.6g})\n{table.to_string(max_rows=12)}"


@dataclass(frozen=True, eq=False)
class Steps:
    """A step function: ``levels[i]`` holds from ``breaks[i − 1]`` to ``breaks[i]``.

    The first and last levels run on for ever. On a break, the rows on either side tie.
    """

    breaks: Floats
    levels: Floats


@dataclass(frozen=True, eq=False)
class KNNFit:
    """The result of ``knn``. Methods that take ``ks`` serve many values of k from one search."""

    design: Design
    y: Floats
    k: int
    weights: Weights
    standardize: bool

    def predict(self, X_new: Predictors) -> Floats:
        """One prediction for each new row."""
        return self.predict_many(X_new, [self.k])[0]

    def predict_many(self, X_new: Predictors, ks: ArrayLike) -> Floats:
        """The (ks, new rows) predictions."""
        x = self.design.encoder.encode(X_new)
        ascending, place = np.unique(checked_ks(ks, len(self.y)), return_inverse=True)
        if not is_line(self.design, self.weights):
            return self._space.averages(x, ascending, self.weights)[place]
        lines = lines_of([self._sorted], ascending)
        result = np.empty((len(place), len(x)))
        for block in query_blocks(len(x)):
            queries = x[block, 0]
            result[:, block] = lines.averages(queries, lines.locate(0, queries), ascending)[place]
        return result

    def neighbours(self, query: Predictors, k: int | None = None) -> Neighbours:
        """The neighbours of one new row, for the model's own k unless another is given."""
        return self.neighbours_many(query, [self.k if k is None else k])[0]

    def neighbours_many(self, query: Predictors, ks: ArrayLike) -> list[Neighbours]:
        """The neighbours of one new row for each k."""
        space, counts = self._space, checked_ks(ks, len(self.y))
        point = space.scaled(self.design.encoder.encode(query))
        if len(point) != 1:
            raise InputError(f"The query has {counted(len(point), 'row')}. Give exactly one.")
        distance = np.linalg.norm(space.points - point, axis=1)[self._sites]
        order = distance.argsort()
        distance = distance[order]
        edges = np.flatnonzero(np.append(opens_group(distance[None], magnitudes(point)), True))
        closeness = np.ones(len(order))
        if self.weights == "distance":
            closeness = inverse_distance(distance[None], magnitudes(point))[0]
        if not self.standardize:
            distance /= space.factor.max() or 1.0
        found = []
        for k, group in zip(counts, edges.searchsorted(counts), strict=True):
            inside, end = edges[group - 1 : group + 1]
            weight = closeness[:end].copy()
            weight[inside:] *= (k - inside) / (end - inside)
            weight /= weight.sum()
            rows = order[:end]
            found.append(Neighbours(rows, distance[:end], weight, float(weight @ self.y[rows])))
        return found

    def steps(self, k: int | None = None) -> Steps:
        """The exact fit on one predictor with uniform weights."""
        if not is_line(self.design, self.weights):
            raise InputError(
                "Only one predictor with uniform weights gives steps. Predict on a grid instead."
            )
        k = int(checked_ks([self.k if k is None else k], len(self.y))[0])
        x, _ = self._sorted
        # The window moves on where the row that leaves and the row that joins are equally far.
        moves = np.flatnonzero(x[:-k] < x[k:])
        breaks = (x[moves] + x[moves + k]) / 2
        distinct = opens_run(breaks)[: len(breaks)]
        starts = np.append(moves[distinct], len(x) - k)
        running, centre = self._running
        return Steps(breaks[distinct], centre + (running[starts + k] - running[starts]) / k)

    def __repr__(self) -> str:
        rows, terms = self.design.x.shape
        return (
            f"KNNFit(k={self.k}, weights={self.weights!r}, standardize={self.standardize}) "
            f"on {counted(rows, 'row')} and {counted(terms, 'term')}"
        )

    @cached_property
    def _sorted(self) -> tuple[Floats, Floats]:
        order = self.design.x[:, 0].argsort()
        return self.design.x[order, 0], self.y[order]

    @cached_property
    def _running(self) -> tuple[Floats, float]:
        lines = lines_of([self._sorted], np.array([1]))
        return lines.running[lines.offsets[0] :], lines.centre

    @cached_property
    def _sites(self) -> Ints:
        return site_labels(self.design.x)

    @cached_property
    def _space(self) -> Space:
        return space_of(self.design.x, self.y, self._sites, self.standardize)


def knn(
    X: Predictors, y: ArrayLike, k: int, weights: Weights = "uniform", standardize: bool = True
) -> KNNFit:
    """Predict the mean y of the k nearest of the (rows, predictors) in ``X``.

    Rows tied at the k-th distance share the remaining weight equally. ``weights="distance"``
    weighs by 1/distance, and then rows that match the query exactly take all the weight.

    >>> knn([1, 3, 6], [10, 20, 50], k=1).predict([2]).round(9)
    array([15.])
    """
    design, target = as_inputs(X, y)
    check_weights(weights)
    return KNNFit(design, target, int(checked_ks([k], len(target))[0]), weights, standardize)


def is_line(design: Design, weights: Weights) -> bool:
    """Whether sorting can stand in for a search."""
    return design.x.shape[1] == 1 and weights == "uniform"


def checked_ks(ks: ArrayLike, rows: int) -> Ints:
    values = np.atleast_1d(ks)
    if (
        values.ndim != 1
        or values.dtype.kind not in "fiu"
        or not values.size
        or not ((values >= 1) & (values <= rows) & (values == values.round())).all()
    ):
        raise InputError(f"k must be a whole number from 1 to the number of rows, {rows:,}.")
    return values.astype(np.intp)
