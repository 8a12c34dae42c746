"""The coefficients of ridge or the lasso along a grid of λ."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regviz.arrays import Floats, Ints
from regviz.data.design import Encoder, Predictors
from regviz.errors import InputError
from regviz.methods.fold_statistics import Standardised
from regviz.methods.lasso import LassoSolution
from regviz.methods.lazy import on_first_use
from regviz.methods.ridge import RidgeSolution

Solution = RidgeSolution | LassoSolution


@dataclass(frozen=True, eq=False)
class Path:
    """A fit for each of ``lambdas``, in their order. λ = 0 is the limit from above.

    Every array has one entry, and every table one row, for each λ.
    """

    lambdas: Floats
    _solution: Solution
    _problem: Standardised
    _encoder: Encoder

    @on_first_use
    def beta(self) -> Floats:
        """The standardised coefficients as a bare (λs, terms) array."""
        return self._solution.coef(self.lambdas)[0]

    @on_first_use
    def coef_standardized(self) -> pd.DataFrame:
        """Coefficients for predictors with mean 0 and population SD 1."""
        return self._table(self.beta)

    @on_first_use
    def coef(self) -> pd.DataFrame:
        """Coefficients in the predictors' own units."""
        return self._table(self.beta * self._problem.scale)

    @on_first_use
    def intercept(self) -> Floats:
        """The intercept that goes with ``coef``."""
        return self._problem.y_mean - self.beta @ (self._problem.mean * self._problem.scale)[0]

    @on_first_use
    def df(self) -> Floats:
        """Effective degrees of freedom, not counting the intercept."""
        return self._solution.df(self.lambdas)

    @on_first_use
    def nonzero(self) -> Ints:
        return np.count_nonzero(self.beta, axis=1)

    @on_first_use
    def budget(self) -> Floats:
        """Σβ² for ridge and Σ|β| for the lasso, on standardised coefficients."""
        return self._solution.budget(self.beta)

    @on_first_use
    def shrinkage(self) -> Floats:
        """‖β(λ)‖ ÷ ‖β(0⁺)‖ in the method's own norm; 0 where there is nothing to fit."""
        full = self._solution.norm(self._solution.coef(np.zeros(1))[0, 0])
        return np.minimum(self._solution.norm(self.beta) / (full or 1.0), 1.0)

    @on_first_use
    def training_mse(self) -> Floats:
        return self._problem.mse(self.beta @ self._problem.score_z.mT)[0]

    @on_first_use
    def knots(self) -> pd.DataFrame:
        """Each ``lambda`` at which a ``variable`` enters or leaves the lasso as λ falls."""
        names = self._encoder.names
        events = [
            (knot, names[term], "enters" if enters else "leaves")
            for knot, term, enters in self._solution.events()
        ]
        return pd.DataFrame(events, columns=["lambda", "variable", "event"])

    def predict(self, X_new: Predictors) -> Floats:
        """Predictions of shape (rows, λs)."""
        z = (self._encoder.encode(X_new) - self._problem.mean) * self._problem.scale
        return self._problem.y_mean + z @ self.beta.T

    def at(self, lambdas: ArrayLike) -> Path:
        """The same path at other λs, exactly and without refitting. Infinity is allowed."""
        return replace(self, lambdas=as_lambdas(lambdas))

    def lambda_at(self, shrinkage: ArrayLike) -> Floats:
        """The λ for each shrinkage from 0 to 1. At 0: the lasso's first knot, or ∞ for ridge."""
        wanted = np.array(shrinkage, dtype=float, ndmin=1)
        if not ((wanted >= 0) & (wanted <= 1)).all():
            raise InputError("Shrinkage is a share of the unpenalised size. Give values in 0…1.")
        return self._solution.lambda_at(wanted)

    def _table(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, pd.Index(self.lambdas, name="lambda"), self._encoder.names)

    def __repr__(self) -> str:
        method = "ridge" if isinstance(self._solution, RidgeSolution) else "lasso"
        return f"Path({method})\n{self.coef.to_string(max_rows=12, max_cols=12)}"


def as_lambdas(lambdas: ArrayLike) -> Floats:
    """One or more penalties as a checked 1-D array."""
    remedy = "Give λ as a number, or a list of numbers, of 0 or more."
    try:
        values = np.array(lambdas, dtype=float, ndmin=1)
    except (TypeError, ValueError) as error:
        raise InputError(f"λ is not numeric. {remedy}") from error
    if values.ndim != 1 or not values.size or not (values >= 0).all():
        raise InputError(f"λ is empty, nested, negative or missing. {remedy}")
    return values
