"""The methods that are compared. Each tunes and fits itself on the rows it is given, and no more.

One that cannot be fitted raises an InputError with the reason.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from regviz.arrays import Floats, Ints, Mask
from regviz.data.design import Design
from regviz.errors import InputError, counted
from regviz.methods.comparison.schemes import Scheme, Split
from regviz.methods.knn import k_grid, knn, knn_cv
from regviz.methods.ols import OLSFit, ols
from regviz.methods.polynomial import select_degree
from regviz.methods.ransac import ransac
from regviz.methods.scaling import sample_rows
from regviz.methods.shrinkage import shrinkage_problem
from regviz.methods.shrinkage_path import Path
from regviz.methods.target_scale import mean_squared_error

INNER_FOLDS = 5
LARGEST_K = 100
MOST_SCORED_FOR_K = 1_000
MOST_TUNING_ROWS = 50_000
# Past these, ten nested fits take far longer than anyone waits for a page.
MOST_POLYNOMIAL_TERMS = 200
MOST_RANSAC_TERMS = 40


@dataclass(frozen=True, eq=False)
class Training:
    """The rows that a fit may see, with the rule for cutting them into inner folds."""

    X: Design
    y: Floats
    scheme: Scheme
    seed: int

    def take(self, rows: Ints | Mask) -> Training:
        return Training(self.X.take(rows), self.y[rows], self.scheme.take(rows), self.seed)

    def sampled(self) -> tuple[Training, tuple[str, ...]]:
        """The rows on which to make a costly choice, with a note if they are only a sample."""
        if len(self.y) <= MOST_TUNING_ROWS:
            return self, ()
        note = f"Tuned on a random sample of {MOST_TUNING_ROWS:,} rows, then fitted on them all."
        return self.take(sample_rows(len(self.y), MOST_TUNING_ROWS, self.seed)), (note,)

    @cached_property
    def inner(self) -> Split:
        try:
            return self.scheme.split(INNER_FOLDS, self.seed)
        except InputError as error:
            unit = {"random": "rows", "grouped": "groups", "time": "times"}[self.scheme.kind]
            raise InputError(f"A fold trains on too few {unit} to tune it. Add more.") from error


@dataclass(frozen=True, eq=False)
class Fitted:
    """A fit, and what it chose: ``degree``, ``lam``, ``k``, or ``threshold`` and ``sample``."""

    predict: Callable[[Design], Floats] = field(repr=False)
    parameters: Mapping[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def least_squares_fit(data: Training) -> OLSFit:
    """Least squares, unless it has so many terms that it passes through any y."""
    rows, terms = data.X.x.shape
    if terms >= rows or not (fit := ols(data.X, data.y)).df_residual:
        raise _too_few_rows(data)
    return fit


def _mean(data: Training) -> Fitted:
    mean = data.y.mean()
    return Fitted(lambda X: np.full(len(X.x), mean))


def _least_squares(data: Training) -> Fitted:
    return Fitted(least_squares_fit(data).predict)


def _polynomial(data: Training) -> Fitted:
    (rows, terms), numeric = data.X.x.shape, int(data.X.encoder.numeric.sum())
    if not numeric:
        raise InputError("No predictor is a number that could be raised to a power.")
    if terms + numeric > MOST_POLYNOMIAL_TERMS:
        raise InputError(f"Its squares make over {MOST_POLYNOMIAL_TERMS} terms. Drop some.")
    room = min(rows // 2, MOST_POLYNOMIAL_TERMS) - terms
    highest = min(1 + room // numeric, 8 if numeric <= 2 else 3)
    if highest < 2:
        raise _too_few_rows(data)
    tuning, notes = data.sampled()
    degree = _best_degree(tuning, highest)
    return Fitted(ols(data.X, data.y, degree).predict, {"degree": degree}, notes)


def _best_degree(data: Training, highest: int) -> int:
    degrees = range(1, highest + 1)
    if data.inner.forward:
        scores = _forward_scores(
            data, lambda past, X: np.transpose([ols(past.X, past.y, d).predict(X) for d in degrees])
        )
    else:
        scores = select_degree(data.X, data.y, highest, data.inner.labels, data.seed).cv.score[1:]
    return degrees[scores.argmin()] if len(scores) else 1


def _ridge(data: Training) -> Fitted:
    return _penalised(data, "ridge")


def _lasso(data: Training) -> Fitted:
    return _penalised(data, "lasso")


def _penalised(data: Training, method: str) -> Fitted:
    def path_of(part: Training) -> Path:
        return getattr(shrinkage_problem(part.X, part.y, folds=None), method)

    if data.inner.forward:
        path = path_of(data)
        scores = _forward_scores(data, lambda past, X: path_of(past).at(path.lambdas).predict(X))
        lam = float(path.lambdas[scores == scores.min()].max())
    else:
        problem = shrinkage_problem(data.X, data.y, data.inner.labels, patient=True)
        path, lam = getattr(problem, method), getattr(problem, f"{method}_cv").at().best
    fit = path.at(lam)
    return Fitted(lambda X: fit.predict(X)[:, 0], {"lam": lam})


def _neighbours(data: Training) -> Fitted:
    tuning, notes = data.sampled()
    k = _best_k(tuning)
    return Fitted(knn(data.X, data.y, k).predict, {"k": k}, notes)


def _best_k(data: Training) -> int:
    fewest = min(int(training.sum()) for training, _ in data.inner)
    ks = k_grid(min(fewest, LARGEST_K), stops=25)
    if data.inner.forward:
        scores = _forward_scores(
            data,
            lambda past, X: knn(past.X, past.y, 1).predict_many(X, ks).T,
            most=MOST_SCORED_FOR_K // INNER_FOLDS,
        )
        return int(ks[scores == scores.min()].max())
    labels = data.inner.labels
    return int(knn_cv(data.X, data.y, ks, labels, data.seed, max_scored=MOST_SCORED_FOR_K).best)


def _ransac(data: Training) -> Fitted:
    rows, terms = data.X.x.shape
    if terms > MOST_RANSAC_TERMS:
        raise InputError(
            f"With over {MOST_RANSAC_TERMS} terms, hardly any sample is clean. Drop some."
        )
    if rows < 2 * (terms + 1):
        raise _too_few_rows(data)
    fit = ransac(data.X, data.y, seed=data.seed)
    sample = fit.trials.sample[fit.trials.best[-1]]
    return Fitted(fit.predict, {"threshold": fit.threshold, "sample": sample})


def _forward_scores(
    data: Training, predict: Callable[[Training, Design], Floats], most: int | None = None
) -> Floats:
    """Held-out MSE along a grid, from ``predict``'s (rows, grid) table for each inner fold.

    The methods' own cross-validation trains on every other fold, which here would be the future.
    """
    scores, sizes = [], []
    for past, held_out in data.inner:
        rows = np.flatnonzero(held_out)
        sizes.append(len(rows))
        rows = rows[sample_rows(len(rows), most or len(rows), data.seed)]
        predicted = predict(data.take(past), data.X.take(rows))
        scores.append(mean_squared_error(data.y[rows], predicted, log_target=False))
    return np.divide(sizes, sum(sizes)) @ scores


def _too_few_rows(data: Training) -> InputError:
    rows, terms = data.X.x.shape
    return InputError(
        f"A fold trains on {counted(rows, 'row')}, too few for {counted(terms, 'term')}."
    )


FITS: dict[str, Callable[[Training], Fitted]] = {
    "mean": _mean,
    "ols": _least_squares,
    "polynomial": _polynomial,
    "ridge": _ridge,
    "lasso": _lasso,
    "knn": _neighbours,
    "ransac": _ransac,
}
"""In order of precedence: a tie goes to the earlier."""

NAMES = {
    "mean": "The mean",
    "ols": "Least squares",
    "polynomial": "Polynomial",
    "ridge": "Ridge",
    "lasso": "Lasso",
    "knn": "kNN",
    "ransac": "RANSAC",
}


def mid_sentence(model: str) -> str:
    """A model's name as it is written after a sentence's first word."""
    name = NAMES[model]
    if model in ("polynomial", "lasso"):
        return f"the {name.lower()}"
    return name.lower() if name[1].islower() else name
