"""Nested cross-validation of every method on the same folds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints
from regviz.data.design import Predictors, as_inputs
from regviz.errors import InputError
from regviz.methods.comparison.candidates import FITS, NAMES, Training
from regviz.methods.comparison.schemes import ONLY_TRAINS, Kind, Scheme, Split
from regviz.methods.comparison.scores import Score, score_of
from regviz.methods.comparison.verdict import Verdict, judge
from regviz.methods.scaling import sample_rows
from regviz.methods.shrinkage import path_size
from regviz.methods.target_scale import LOG_TARGET_NOTE, original_units

MOST_ROWS = 10_000
MOST_CELLS = 150_000
LEAST_ROWS_PER_TERM = 10
MOST_CELLS_OF_MANY_TERMS = 750_000
# A fit's time grows with the cube of its rows or its terms, whichever are fewer.
MOST_RANK = 400
LARGEST_PATHS = {"ridge": 2_000, "lasso": 300}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """``scores`` has the models that could be fitted, and ``unfitted`` the reason for each other.

    ``scored`` holds the positions of the rows that were predicted, with their ``observed`` values
    in original units and their ``folds``. ``split`` cuts the rows at the positions ``used``.
    """

    scores: Mapping[str, Score]
    unfitted: Mapping[str, str]
    verdict: Verdict
    used: Ints
    split: Split
    scored: Ints
    folds: Ints
    observed: Floats
    scheme: Scheme
    seed: int
    log_target: bool
    notes: tuple[str, ...]

    @property
    def ranking(self) -> list[str]:
        """The fitted models, best first."""
        return [self.verdict.winner, *self.verdict.leads]

    def to_frame(self) -> pd.DataFrame:
        """A row for each model. ``t`` and ``p`` judge the winner's lead over it."""
        rows: dict[str, dict[str, object]] = {}
        for model in self.ranking:
            score, lead = self.scores[model], self.verdict.leads.get(model)
            errors = {"rmse": score.rmse, "se": score.se, "mae": score.mae, "r2": score.r2}
            rows[NAMES[model]] = errors | (vars(lead) if lead else {})
        rows |= {NAMES[model]: {"not_fitted": why} for model, why in self.unfitted.items()}
        return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="model"))

    def __repr__(self) -> str:
        return "\n".join([self.to_frame().to_string(na_rep=""), self.verdict.sentence, *self.notes])


def compare(
    X: Predictors,
    y: ArrayLike,
    folds: int = 10,
    seed: int = 0,
    *,
    scheme: Kind = "random",
    by: ArrayLike | None = None,
    log_target: bool = False,
) -> Comparison:
    """Score every method on y (rows) and X (rows, columns), tuning each inside every fold.

    ``scheme`` is "random", "grouped" or "time", and ``by`` gives each row's group or time. With
    ``log_target``, y holds logarithms and errors are in original units. Large data is compared on
    a seeded sample, and ``notes`` says so.

    >>> x = np.linspace(-1, 1, 60)
    >>> compare(x, x**2).verdict.winner
    'polynomial'
    """
    design, target = as_inputs(X, y)
    rows, terms = design.x.shape
    whole = Training(design, target, Scheme.of(scheme, rows, by), seed)
    used = sample_rows(rows, _affordable_rows(terms), seed)
    data = whole.take(used)
    split = data.scheme.split(folds, seed)
    scored = split.labels != ONLY_TRAINS
    observed, labels = original_units(data.y[scored], log_target), split.labels[scored]
    if not np.ptp(observed):
        raise InputError("The target has one value in every row scored. Choose another target.")
    predicted = {model: np.empty(len(used)) for model in FITS}
    tuned: dict[str, list[Mapping[str, object]]] = {model: [] for model in FITS}
    unfitted = _too_slow(rows, terms)
    for training, held_out in split:
        part, X_held_out = data.take(training), data.X.take(held_out)
        for model in [model for model in FITS if model not in unfitted]:
            try:
                with np.errstate(over="raise", invalid="raise"):
                    fitted = FITS[model](part)
                    predicted[model][held_out] = fitted.predict(X_held_out)
                tuned[model].append(fitted.parameters)
            except InputError as error:
                unfitted[model] = str(error)
            except FloatingPointError:
                unfitted[model] = "A row lies so far out that its numbers overflow. Exclude it."
    scores = {
        model: score_of(observed, original_units(values[scored], log_target), labels, tuned[model])
        for model, values in predicted.items()
        if model not in unfitted
    }
    notes = [LOG_TARGET_NOTE] if log_target else []
    if len(used) < rows:
        notes.append(
            f"Compared on a random sample of {len(used):,} of the {rows:,} rows (seed {seed}). The "
            "SEs allow for that, but flexible models may do better on all the rows."
        )
    rounding = 1e-9 * np.ptp(observed) + 1e-14 * np.abs(observed).max()
    return Comparison(
        scores=scores,
        unfitted={model: unfitted[model] for model in FITS if model in unfitted},
        verdict=judge(scores, rounding),
        used=used,
        split=split,
        scored=used[scored],
        folds=labels,
        observed=observed,
        scheme=whole.scheme,
        seed=seed,
        log_target=log_target,
        notes=tuple(notes),
    )


def _affordable_rows(terms: int) -> int:
    """How many rows of this many terms can be compared within a few seconds."""
    wanted = max(MOST_CELLS // terms, LEAST_ROWS_PER_TERM * terms)
    most = MOST_ROWS if terms <= MOST_RANK else MOST_RANK
    return min(wanted, most, MOST_CELLS_OF_MANY_TERMS // terms)


def _too_slow(rows: int, terms: int) -> dict[str, str]:
    """The models that would take too long to compare, or to refit on every row, and why."""
    reasons, most = {}, _affordable_rows(terms)
    if most <= terms < rows:
        reasons["ols"] = (
            f"With {terms:,} terms only {most} rows can be compared in good time, which is too "
            "few. Drop some."
        )
    for model, largest in LARGEST_PATHS.items():
        if path_size(rows, terms) > largest:
            reasons[model] = f"Nested paths of {terms:,} terms take too long. Drop some."
    return reasons
