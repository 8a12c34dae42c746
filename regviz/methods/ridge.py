"""Ridge regression, RSS + λ·Σβ², at every λ from one eigendecomposition."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats
from regviz.methods.fold_statistics import Standardised
from regviz.methods.gram import EPSILON, Gram
from regviz.methods.scaling import row_blocks


@dataclass(frozen=True, eq=False)
class RidgeSolution:
    """β(λ) = ``vectors`` · (``weights`` ÷ (``values`` + λ)), for a batch of problems.

    Methods that return no batch axis describe the first problem.
    """

    values: Floats
    vectors: Floats
    weights: Floats

    @classmethod
    def of(cls, gram: Gram, onto: Floats | None = None) -> RidgeSolution:
        """With (batch, rows, terms) ``onto``, ``coef`` gives ``onto``·β in place of β."""
        return cls(*gram.spectrum(onto))

    def coef(self, lambdas: Floats) -> Floats:
        """(batch, λs, terms)."""
        values = np.where(self.values > 0, self.values, np.inf)
        return (
            self.weights[:, None, :] / (values[:, None, :] + lambdas[:, None])
        ) @ self.vectors.mT

    def df(self, lambdas: Floats) -> Floats:
        values = self.values[self.values > 0]
        return (values / (values + lambdas[:, None])).sum(axis=1)

    @staticmethod
    def norm(coef: Floats) -> Floats:
        unit = np.abs(coef).max() or 1.0
        shares = coef / unit
        return unit * np.sqrt(np.vecdot(shares, shares))

    def budget(self, coef: Floats) -> Floats:
        return self.norm(coef) ** 2

    def events(self) -> list[tuple[float, int, bool]]:
        return []

    def grid(self, count: int) -> Floats:
        """From a fit that is all but least squares to one that is all but flat."""
        values = self.values[self.values > 0] if self.values.any() else np.ones(1)
        return np.logspace(min(np.log10(values.min()) - 2, -1), np.log10(values.max()) + 2, count)

    def lambda_at(self, shrinkage: Floats) -> Floats:
        lambdas = np.where(shrinkage > 0, 0.0, np.inf)
        if not self.weights.any():
            return lambdas
        values, weights = self.values[self.values > 0], self.weights[self.values > 0]
        least_squares = weights / values
        pull = (least_squares / self.norm(least_squares) * values) ** 2
        # Below ε², the shrinkage is inversely proportional to λ, and its square may underflow.
        wanted = np.maximum(shrinkage[shrinkage > 0], EPSILON**2)
        found = np.zeros(len(wanted))
        # 1/‖β‖ is concave and nearly straight in λ, so Newton's method climbs to the answer.
        for _ in range(100):
            inverse = 1 / (values + found[:, None])
            squared = inverse**2 @ pull
            excess = np.sqrt(squared) / wanted - 1
            if (excess < 1e-13).all():
                break
            found += np.where(wanted < 1, excess, 0.0) * squared / (inverse**3 @ pull)
        lambdas[shrinkage > 0] = np.maximum(found, 0) * wanted / shrinkage[shrinkage > 0]
        return lambdas


def leave_one_out(
    x: Floats, y: Floats, whole: Standardised, solution: RidgeSolution, lambdas: Floats
) -> tuple[Floats, Floats]:
    """The mean of (residual ÷ (1 − leverage))² at each λ, and its standard error.

    Both parts of the ratio are their least-squares value plus what the penalty adds, so neither
    cancels where the fit passes through a point.
    """
    rows, kept = len(y), solution.values[0] > 0
    values = solution.values[0, kept]
    unit = np.ptp(y) or 1.0
    to_orthonormal = (solution.vectors[0] * whole.scale.T)[:, kept] / np.sqrt(values)
    along = solution.weights[0, kept] / np.sqrt(values) / unit
    penalty = np.maximum(lambdas, EPSILON**2 * values.min(initial=1.0))
    given_up = np.vstack([1 / (1 + values[:, None] / penalty), np.ones(len(lambdas))])
    lost_fit = np.append(along, 1.0)[:, None] * given_up
    # The mean as a float can be well off centre for a column far from zero, such as timestamps.
    parts = row_blocks(rows, 4 * len(lambdas))
    offset = sum(np.ones(len(y[part])) @ (x[part] - whole.mean) for part in parts) / rows
    total, total_squares = np.zeros((2, len(lambdas)))
    for part in parts:
        u = np.empty((len(values) + 1, len(y[part])))
        np.matmul(to_orthonormal.T, (x[part] - whole.mean).T, out=u[:-1])
        u[:-1] -= (offset @ to_orthonormal)[:, None]
        u[-1] = (y[part] - whole.y_mean) / unit - along @ u[:-1]
        squares = u * u
        squares[-1] = 1 - 1 / rows - squares[:-1].sum(axis=0)
        passed_through = (squares[-1] < 1e-11) | (len(values) == rows - 1)
        u[-1, passed_through] = squares[-1, passed_through] = 0.0
        errors = lost_fit.T @ u
        errors /= given_up.T @ squares
        errors *= errors
        total += errors @ np.ones(errors.shape[1])
        total_squares += np.vecdot(errors, errors)
    mean = total / rows
    variance = np.maximum(total_squares - rows * mean**2, 0) / (rows - 1)
    return mean * unit**2, np.sqrt(variance / rows) * unit**2
