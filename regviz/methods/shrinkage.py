"""Ridge and the lasso: paths and cross-validation, all from one pass over the data.

Ridge minimises RSS + λ·Σβ² and the lasso RSS + λ·Σ|β|, on predictors with mean 0 and population
SD 1. The intercept is not penalised.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.data.design import Encoder, Factor, Predictors, as_inputs
from regviz.errors import InputError
from regviz.methods.cross_validation import (
    CVCurve,
    Folds,
    curve_from_folds,
    curve_from_scores,
    fold_labels,
)
from regviz.methods.fold_statistics import (
    NEVER_HELD_OUT,
    FoldStatistics,
    Standardised,
    Table,
    from_gram,
)
from regviz.methods.lasso import LassoSolution, lasso_grid
from regviz.methods.lazy import on_first_use
from regviz.methods.ridge import RidgeSolution, leave_one_out
from regviz.methods.scaling import sample_rows
from regviz.methods.shrinkage_path import Path, Solution, as_lambdas

GRID_SIZE = 100
# Past this ``path_size``, cross-validating both paths takes longer than a page can wait.
LARGEST_LIVE = 600


@dataclass(frozen=True, eq=False)
class CrossValidator:
    """Held-out error at any λ. ``lambdas`` is the default grid, the same as the path's."""

    _grid: Callable[[int], Floats] = field(repr=False)
    _curve: Callable[[Floats], CVCurve] = field(repr=False)
    notes: tuple[str, ...] = ()

    @on_first_use
    def lambdas(self) -> Floats:
        return self._grid(GRID_SIZE)

    def at(self, lambdas: ArrayLike | None = None) -> CVCurve:
        """The curve, without refitting. Only ridge's leave-one-out reads the rows again."""
        grid = self.lambdas if lambdas is None else as_lambdas(lambdas)
        return replace(self._curve(grid), notes=self.notes)


@dataclass(frozen=True, eq=False)
class Paths:
    """The ``ridge`` and ``lasso`` paths of one problem, each solved when first asked for."""

    _whole: Standardised = field(repr=False)
    _encoder: Encoder = field(repr=False)

    @on_first_use
    def ridge(self) -> Path:
        return Path(self._ridge.grid(GRID_SIZE), self._ridge, self._whole, self._encoder)

    @on_first_use
    def lasso(self) -> Path:
        gram = self._whole.gram
        return Path(lasso_grid(gram, GRID_SIZE), LassoSolution.of(gram), self._whole, self._encoder)

    @property
    def eigenvalues(self) -> Floats:
        """Those of ZᵀZ, one for each term, largest first. A singular one has exact zeros."""
        values = np.sort(self._ridge.values[0])[::-1]
        return np.pad(values, (0, len(self._encoder.terms)))[: len(self._encoder.terms)]

    @on_first_use
    def _ridge(self) -> RidgeSolution:
        return RidgeSolution.of(self._whole.gram)


@dataclass(frozen=True, eq=False)
class ShrinkageProblem(Paths):
    """Both paths and their cross-validators, ``ridge_cv`` and ``lasso_cv``."""

    _statistics: FoldStatistics = field(repr=False)
    _leave_one_out: bool
    _seed: int

    @property  # keeping it would make a cycle, which holds the data until the next collection
    def ridge_cv(self) -> CrossValidator:
        if self._leave_one_out:
            return CrossValidator(self._ridge_grid, self._ridge_leave_one_out)
        return CrossValidator(self._ridge_grid, _refitted(RidgeSolution, self._statistics))

    @on_first_use
    def lasso_cv(self) -> CrossValidator:
        statistics, notes = self._statistics, []
        if self._leave_one_out:
            rows, terms = statistics.table.x.shape
            held = sample_rows(rows, _affordable_refits(rows, terms), self._seed)
            labels = np.full(rows, NEVER_HELD_OUT)
            labels[held] = np.arange(len(held))
            statistics = FoldStatistics(statistics.table, labels)
            if len(held) < rows:
                notes.append(
                    f"Leave-one-out for the lasso held out a random {len(held):,} of the {rows:,} "
                    f"rows (seed {self._seed}), each predicted from all the others. The standard "
                    "error includes that sampling."
                )
        grid = partial(lasso_grid, self._whole.gram)
        return CrossValidator(grid, _refitted(LassoSolution, statistics), tuple(notes))

    def _ridge_grid(self, count: int) -> Floats:
        return self._ridge.grid(count)

    def _ridge_leave_one_out(self, lambdas: Floats) -> CVCurve:
        table = self._statistics.table
        score, se = leave_one_out(table.x, table.y, self._whole, self._ridge, lambdas)
        return curve_from_scores(lambdas, score, se)


def shrinkage_problem(
    X: Predictors, y: ArrayLike, folds: Folds | None = 10, seed: int = 0, *, patient: bool = False
) -> ShrinkageProblem:
    """Read the data once for both methods. With ``folds=None`` only the paths are available.

    Unless ``patient``, it refuses to cross-validate data that would take over a few seconds.

    >>> problem = shrinkage_problem([-1, -1, 1, 1], [1, 3, 7, 9], folds="loo")
    >>> problem.lasso.at(4).beta, problem.ridge_cv.at([0, 4]).best
    (array([[2.5]]), 0.0)
    """
    design, target = as_inputs(X, y)
    if folds is not None and not patient and path_size(*design.x.shape) > LARGEST_LIVE:
        raise InputError(
            f"Cross-validating {design.x.shape[1]:,} terms on {len(target):,} rows takes too long "
            f"here. Keep at most {LARGEST_LIVE} terms, or use ridge_cv and lasso_cv from Python."
        )
    loo = isinstance(folds, str) and folds == "loo"
    labels = None if folds is None else fold_labels(len(target), folds, seed)
    if labels is None or loo:  # leave-one-out starts from the fit to all rows
        labels = np.zeros(len(target), dtype=np.intp)
    statistics = FoldStatistics(Table.of(design.x, target), labels)
    return ShrinkageProblem(statistics.whole(), design.encoder, statistics, loo, seed)


def gram_problem(gram: ArrayLike, xty: ArrayLike, yty: float, rows: int) -> Paths:
    """Both paths from ZᵀZ (terms, terms), Zᵀy and yᵀy of standardised Z and centred y.

    >>> gram_problem([[4]], [12], yty=40, rows=4).ridge.at(4).beta
    array([[1.5]])
    """
    matrix, vector = np.array(gram, dtype=float), np.array(xty, dtype=float, ndmin=1)
    if (
        matrix.shape != 2 * vector.shape
        or not np.isfinite(np.append(matrix, [*vector, yty])).all()
        or rows < 1
    ):
        raise InputError("Give a finite square ZᵀZ, a value of Zᵀy for each column, and rows ≥ 1.")
    encoder = Encoder(tuple((Factor(f"x{j + 1}"),) for j in range(len(vector))), {})
    return Paths(from_gram(matrix, vector, yty, rows), encoder)


def ridge_path(X: Predictors, y: ArrayLike, lambdas: ArrayLike | None = None) -> Path:
    """Ridge fits of y (rows) on X (rows, columns); by default at 100 rising, log-spaced λs.

    >>> ridge_path([-1, -1, 1, 1], [1, 3, 7, 9], lambdas=[4]).coef.to_numpy()
    array([[1.5]])
    """
    path = shrinkage_problem(X, y, folds=None).ridge
    return path if lambdas is None else path.at(lambdas)


def lasso_path(X: Predictors, y: ArrayLike, lambdas: ArrayLike | None = None) -> Path:
    """Exact lasso fits, as ``ridge_path``. Of columns that repeat each other, one is used.

    >>> lasso_path([-1, -1, 1, 1], [1, 3, 7, 9], lambdas=[4]).coef.to_numpy()
    array([[2.5]])
    """
    path = shrinkage_problem(X, y, folds=None).lasso
    return path if lambdas is None else path.at(lambdas)


def ridge_cv(
    X: Predictors, y: ArrayLike, lambdas: ArrayLike | None = None, folds: Folds = 10, seed: int = 0
) -> CVCurve:
    """Ridge's held-out MSE at each λ. Folds refit the scaling; ``"loo"`` keeps that of all rows.

    >>> ridge_cv([-1, -1, 1, 1], [1, 3, 7, 9], lambdas=[0, 4], folds="loo").best
    0.0
    """
    return shrinkage_problem(X, y, folds, seed, patient=True).ridge_cv.at(lambdas)


def lasso_cv(
    X: Predictors, y: ArrayLike, lambdas: ArrayLike | None = None, folds: Folds = 10, seed: int = 0
) -> CVCurve:
    """The lasso's held-out MSE at each λ, with the scaling refitted in every fold.

    On large data ``"loo"`` holds out a seeded sample of the rows, and ``notes`` says so.

    >>> lasso_cv([-1, -1, 1, 1], [1, 3, 7, 9], lambdas=[0, 4], folds="loo").best
    0.0
    """
    return shrinkage_problem(X, y, folds, seed, patient=True).lasso_cv.at(lambdas)


def path_size(rows: int, terms: int) -> float:
    """The number of terms in a tall problem whose lasso path takes about as long as this one's."""
    rank = min(rows, terms)
    return rank * max(1, terms / (3 * rank)) ** (1 / 3)


def _refitted(method: type[Solution], statistics: FoldStatistics) -> Callable[[Floats], CVCurve]:
    """Solve every training part once, and keep only its predictions for the held-out fold."""
    if len(statistics.sizes) < 2:
        raise InputError('Cross-validation needs folds. Give a count of 2 or more, or "loo".')
    parts = statistics.training_parts()
    fitted = method.of(parts.gram, onto=parts.score_z)
    return partial(_fold_curve, parts, fitted, statistics.sizes)


def _fold_curve(parts: Standardised, fitted: Solution, sizes: ArrayLike, grid: Floats) -> CVCurve:
    return curve_from_folds(grid, parts.mse(fitted.coef(grid)), sizes)


def _affordable_refits(rows: int, terms: int) -> int:
    """How many lasso paths take about a second."""
    rank = min(rows, terms)
    return int(np.clip(2_000_000 // (rank * max(rank, terms // 5)), 20, 2_000))
