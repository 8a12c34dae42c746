"""Training and held-out error against k."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints
from regviz.data.design import Predictors, as_inputs
from regviz.methods.cross_validation import (
    CVCurve,
    Folds,
    curve_from_folds,
    curve_from_scores,
    fold_labels,
)
from regviz.methods.knn.fit import checked_ks, is_line, knn
from regviz.methods.knn.line import lines_of, query_blocks
from regviz.methods.knn.search import quickest
from regviz.methods.knn.space import site_labels, space_of
from regviz.methods.knn.weights import Weights, check_weights
from regviz.methods.scaling import sample_rows

SEARCH_NANOSECONDS = 600_000_000
FEWEST_SCORED = 500
MOST_SCORED = 50_000
# Exact errors are worth a wait. A sample's SE falls so slowly that it gets this share of the time.
SAMPLE_SHARE = 0.2
ROWS_PER_PASS = 500_000


def k_grid(largest: int, stops: int = 100) -> Ints:
    """At most ``stops`` values from 1 to ``largest``: every small k, then in equal ratios.

    >>> k_grid(100, stops=8)
    array([  1,   2,   4,   8,  15,  28,  53, 100])
    """
    grid = [1]
    for left in range(min(stops, largest) - 1, 0, -1):
        grid.append(max(grid[-1] + 1, round(grid[-1] * (largest / grid[-1]) ** (1 / left))))
    return np.array(grid)


def knn_cv(
    X: Predictors,
    y: ArrayLike,
    ks: ArrayLike | None = None,
    folds: Folds = 10,
    seed: int = 0,
    weights: Weights = "uniform",
    standardize: bool = True,
    max_scored: int | None = None,
) -> CVCurve:
    """Held-out mean squared error for each k; by default 1 to 100, as far as the folds allow.

    Each fold refits the scaling; leave-one-out keeps that of the full data. Where k is above the
    size of a training fold, all of that fold's rows are used, and a note says so.

    Where a full search would take more than a second or so, or there are more rows than
    ``max_scored``, a seeded sample of rows is scored against whole training folds. ``notes`` then
    says so, and ``se`` includes the error of sampling.

    >>> knn_cv([1, 2, 4, 8], [1, 2, 4, 8], folds="loo").best
    1
    """
    design, target = as_inputs(X, y)
    check_weights(weights)
    x, rows = design.x, len(target)
    labels = fold_labels(rows, folds, seed)
    sizes = np.bincount(labels)
    training = rows - int(sizes.max())
    grid = np.arange(1, min(training, 100) + 1) if ks is None else checked_ks(ks, rows)
    on_line = is_line(design, weights) and len(sizes) < rows
    if max_scored is None:
        max_scored = _affordable(x, grid, on_line)
    scored = sample_rows(rows, max(max_scored, 2), seed + 1)  # apart from the folds' stream
    scored_sizes = np.bincount(labels[scored], minlength=len(sizes))
    if on_line and scored_sizes.all():
        fold_mse = _line_fold_mse(x[:, 0], target, labels, scored, grid)
        curve = _noting_sample(curve_from_folds(grid, fold_mse, scored_sizes), len(scored), rows)
    else:
        squares = _held_out_errors(x, target, labels, scored, grid, weights, standardize) ** 2
        if len(scored) < rows or len(sizes) == rows:
            curve = _curve_over_rows(grid, squares, rows)
        else:
            by_fold = np.add.reduceat(squares[:, labels.argsort()], sizes.cumsum() - sizes, axis=1)
            curve = curve_from_folds(grid, (by_fold / sizes).T, sizes)
    if grid.max() <= training:
        return curve
    note = f"A training fold has as few as {training:,} rows; a larger k uses all of them."
    return replace(curve, notes=(*curve.notes, note))


def knn_training_error(
    X: Predictors,
    y: ArrayLike,
    ks: ArrayLike,
    seed: int = 0,
    weights: Weights = "uniform",
    standardize: bool = True,
) -> CVCurve:
    """Mean squared error on the rows that were fitted, each of which is its own first neighbour.

    Large data is sampled as in ``knn_cv``. This error flatters a small k: never choose k by it.
    """
    fit = knn(X, y, 1, weights, standardize)
    rows = len(fit.y)
    grid = checked_ks(ks, rows)
    x = fit.design.x
    most = min(_affordable(x, grid, is_line(fit.design, weights)), MOST_SCORED)
    scored = sample_rows(rows, most, seed)
    scored = scored[x[scored, 0].argsort()]  # queries in order share what is in the cache
    errors = fit.y[scored] - fit.predict_many(fit.design.take(scored), grid)
    return _curve_over_rows(grid, errors**2, rows)


def _affordable(x: Floats, ks: Ints, on_line: bool) -> int:
    """How many rows to score: all of them if the budget allows."""
    if on_line:  # a sliding window bisects each gap between one k and the next
        most = SEARCH_NANOSECONDS / (5 * np.log2(2 * np.diff(np.unique(ks), prepend=0)).sum())
    else:
        most = min(SEARCH_NANOSECONDS / quickest(x.shape, int(ks.max()))[1], MOST_SCORED)
    return len(x) if len(x) <= most else max(int(SAMPLE_SHARE * most), FEWEST_SCORED)


def _curve_over_rows(ks: Ints, squares: Floats, rows: int) -> CVCurve:
    scored = squares.shape[1]
    if scored == 1:
        return curve_from_scores(ks, squares[:, 0], np.zeros(len(ks)))
    return _noting_sample(curve_from_folds(ks, squares.T, np.ones(scored)), scored, rows)


def _noting_sample(curve: CVCurve, scored: int, rows: int) -> CVCurve:
    note = f"Scored on a seeded sample of {scored:,} of the {rows:,} rows; the SE allows for that."
    return curve if scored == rows else replace(curve, notes=(note,))


def _held_out_errors(
    x: Floats, y: Floats, labels: Ints, scored: Ints, ks: Ints, weights: Weights, standardize: bool
) -> Floats:
    """The (ks, scored) residuals, each from a model that never saw the row's fold."""
    sites = site_labels(x)
    y = y - y.mean()
    if labels.max() == len(y) - 1:
        space = space_of(x, y, sites, standardize)
        return y[scored] - space.averages(x[scored], ks, weights, (sites[scored], y[scored]))
    errors = np.empty((len(ks), len(scored)))
    scored_labels = labels[scored]
    for fold in np.unique(scored_labels):
        kept, held = labels != fold, scored_labels == fold
        space = space_of(x[kept], y[kept], sites[kept], standardize)
        errors[:, held] = y[scored[held]] - space.averages(x[scored[held]], ks, weights)
    return errors


def _line_fold_mse(x: Floats, y: Floats, labels: Ints, scored: Ints, ks: Ints) -> Floats:
    """The (folds, ks) errors on one predictor. A fold's rows that share an x are one query."""
    order = x.argsort()
    x, y, labels = x[order], y[order] - y.mean(), labels[order]
    unit = np.abs(y).max() or 1.0
    y /= unit
    ascending, place = np.unique(ks, return_inverse=True)
    is_scored = np.bincount(scored, minlength=len(x)).astype(bool)[order]
    sizes = np.bincount(labels[is_scored])
    squares = np.zeros((len(sizes), len(ascending)))
    passes = min(len(sizes), 1 + len(sizes) * len(x) // ROWS_PER_PASS)
    for group in np.array_split(np.arange(len(sizes)), passes):
        kept = [labels != fold for fold in group]
        lines = lines_of([(x[rows], y[rows]) for rows in kept], ascending)
        held = [np.flatnonzero(is_scored & ~rows) for rows in kept]
        rows = np.concatenate(held)
        firsts = np.flatnonzero(np.append(True, (np.diff(x[rows]) != 0) | np.diff(labels[rows])))
        counts = np.diff(firsts, append=len(rows))
        means = np.add.reduceat(y[rows], firsts) / counts
        scatter = (y[rows] - np.repeat(means, counts)) ** 2
        squares += np.bincount(labels[rows], scatter, len(sizes))[:, None]
        queries, folds = x[rows[firsts]], labels[rows[firsts]]
        positions = np.concatenate(
            [lines.locate(sample, queries[folds == fold]) for sample, fold in enumerate(group)]
        )
        for block in query_blocks(len(queries)):
            errors = lines.averages(queries[block], positions[block], ascending)
            errors -= means[block]
            errors *= errors
            squares[group] += (counts[block] * (folds[block] == group[:, None])) @ errors.T
    return (squares / sizes[:, None] * unit**2)[:, place]
