"""Choosing a polynomial's degree: training error, cross-validation, AIC and BIC."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints
from regviz.data.design import Encoder, Predictors, as_inputs
from regviz.methods.basis import basis_of
from regviz.methods.cross_validation import CVCurve, Folds, curve_from_folds, fold_labels
from regviz.methods.least_squares import Problem, Solution, solve, triangle
from regviz.methods.ols import criteria
from regviz.methods.scaling import sample_rows
from regviz.methods.target_scale import LOG_TARGET_NOTE, mean_squared_error

# Beyond these a seeded sample stands in: rows × columns² of the QR, and refits.
MOST_WORK = 1_000_000_000
MOST_FOLDS = 500


@dataclass(frozen=True, eq=False, repr=False)
class DegreeSelection:
    """Each criterion at each of ``degrees``. ``cv.best`` and ``cv.one_se`` are degrees too.

    AIC and BIC are −∞ at a degree that fits perfectly. ``n`` is the number of rows fitted: all of
    them, unless ``notes`` says that a sample stood in.
    """

    n: int
    degrees: Ints
    training_mse: Floats
    cv: CVCurve
    aic: Floats
    bic: Floats
    notes: tuple[str, ...]
    _encoder: Encoder
    _problem: Problem
    _coef: Floats

    @property
    def best_aic(self) -> int:
        return int(self.degrees[self.aic.argmin()])

    @property
    def best_bic(self) -> int:
        return int(self.degrees[self.bic.argmin()])

    def predict(self, X_new: Predictors) -> Floats:
        """A (rows, degrees) table of every degree's refit, on the scale that y was given in."""
        return self._problem.predict(self._encoder.encode(X_new), self._coef)

    def to_frame(self) -> pd.DataFrame:
        errors = {"training_mse": self.training_mse, "cv_mse": self.cv.score, "cv_se": self.cv.se}
        index = pd.Index(self.degrees, name="degree")
        return pd.DataFrame({**errors, "aic": self.aic, "bic": self.bic}, index)

    def __repr__(self) -> str:
        head = (
            f"Best degree: {self.cv.best} by CV, {self.cv.one_se} within one SE, "
            f"{self.best_aic} by AIC, {self.best_bic} by BIC"
        )
        return "\n".join([head, self.to_frame().to_string(), *self.notes])


def select_degree(
    X: Predictors,
    y: ArrayLike,
    max_degree: int = 12,
    folds: Folds = 10,
    seed: int = 0,
    *,
    intercept: bool = True,
    log_target: bool = False,
) -> DegreeSelection:
    """Compare degrees from 0 (1 without an intercept) up to as many as the data can support.

    With ``log_target``, y holds logarithms and the errors are reported in original units.

    >>> x = np.arange(20.0)
    >>> select_degree(x, x**2 + np.sin(7 * x**2)).cv.one_se
    2
    """
    design, target = as_inputs(X, y)
    labels = fold_labels(len(target), folds, seed)
    problem = Problem.of(basis_of(design, max_degree, intercept), target)
    x, notes = design.x, []
    width = len(problem.basis.names)
    if len(x) > (most := max(MOST_WORK // width**2, 20 * width)):
        notes.append(f"Degrees are compared on a random sample of {most:,} of {len(x):,} rows.")
        rows = _sample_with_two_folds(labels, most, seed)
        x, target, labels = x[rows], target[rows], np.unique(labels[rows], return_inverse=True)[1]
    held_out, never_held_out = _split(labels, seed)
    if len(never_held_out):
        notes.append(f"CV scores a random sample of {MOST_FOLDS} of {labels.max() + 1:,} folds.")
    groups = [rows for rows in (*held_out, never_held_out) if len(rows)]
    factors = [problem.factor(x[rows], target[rows]) for rows in groups]
    whole = solve(problem, triangle(np.vstack(factors)), len(x))
    sizes = [len(rows) for rows in held_out]
    degrees, reason = _supported_degrees(problem, whole, max_degree, len(x) - max(sizes))
    notes += [f"Degrees stop at {degrees[-1]}: {reason}."] if reason else []

    def errors(rows: Ints, coef: Floats) -> Floats:
        """These rows' MSE at each degree."""
        total = np.zeros(len(degrees))
        for block in (rows[part] for part in problem.blocks(len(rows))):
            mse = mean_squared_error(target[block], problem.predict(x[block], coef), log_target)
            total += len(block) / len(rows) * mse
        return total

    fold_mse = np.empty((len(held_out), len(degrees)))
    for fold, rows in enumerate(held_out):
        training = triangle(np.vstack(factors[:fold] + factors[fold + 1 :]))
        solution = solve(problem, training, len(x) - len(rows))
        fold_mse[fold] = errors(rows, _coefficients(problem, solution, degrees))
    if log_target:
        notes.append(
            f"{LOG_TARGET_NOTE} AIC and BIC are on the log scale and rank only these fits."
        )
    # The curve takes larger grid values as simpler, so it is drawn over minus the degree.
    cv = curve_from_folds(-degrees, fold_mse, sizes)
    cv = replace(cv, grid=degrees, best=-cv.best, one_se=-cv.one_se, notes=tuple(notes))
    coef = _coefficients(problem, whole, degrees)
    _, aic, bic = np.transpose(
        [
            criteria(whole.residual_norm(rank) * problem.unit, len(x), rank)
            for rank in _ranks(problem, whole, degrees)
        ]
    )
    training_mse = errors(np.arange(len(x)), coef)
    return DegreeSelection(
        len(x), degrees, training_mse, cv, aic, bic, tuple(notes), design.encoder, problem, coef
    )


def _sample_with_two_folds(labels: Ints, most: int, seed: int) -> Ints:
    """A sample of rows, with one from each of the first two folds so that CV stays possible."""
    anchors = [(labels == fold).argmax() for fold in (0, 1)]
    rows = sample_rows(len(labels), most, seed)
    return rows if np.ptp(labels[rows]) else np.union1d(rows[1:], anchors)


def _split(labels: Ints, seed: int) -> tuple[list[Ints], Ints]:
    """The rows of each fold to be scored, and the rows of all the other folds."""
    scored = sample_rows(int(labels.max()) + 1, MOST_FOLDS, seed)
    group = np.full(labels.max() + 1, len(scored), dtype=np.int16)  # 16 bits sort in linear time
    group[scored] = np.arange(len(scored))
    of_row = group[labels]
    ends = np.bincount(of_row).cumsum()[: len(scored)]
    *held_out, rest = np.split(of_row.argsort(stable=True), ends)
    return held_out, rest


def _ranks(problem: Problem, solution: Solution, degrees: Ints) -> list[int]:
    """How many coefficients each degree has. Columns come in order of power, so fits nest."""
    return np.searchsorted(problem.basis.power[solution.kept], degrees, side="right").tolist()


def _coefficients(problem: Problem, solution: Solution, degrees: Ints) -> Floats:
    return np.transpose([solution.coefficients(r) for r in _ranks(problem, solution, degrees)])


def _supported_degrees(
    problem: Problem, whole: Solution, max_degree: int, training_rows: int
) -> tuple[Ints, str]:
    """The degrees worth comparing, and why they stop early if they do."""
    degrees = np.arange(int(not problem.basis.intercept), max_degree + 1)
    ranks = _ranks(problem, whole, degrees)
    for i in range(1, len(degrees)):
        if not whole.residual_norm(ranks[i - 1]):
            return degrees[:i], "that fit is already perfect, so its AIC and BIC are −∞"
        if ranks[i] == ranks[i - 1]:
            return degrees[:i], "the predictors have too few distinct values for a higher power"
        if ranks[i] > training_rows:
            return degrees[:i], "the next has more coefficients than a fold leaves rows to fit"
    return degrees, ""
