"""The lasso, RSS + λ·Σ|β|, solved exactly at every λ by following its piecewise linear path."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats
from regviz.methods.gram import Gram
from regviz.methods.homotopy import follow_path


@dataclass(frozen=True, eq=False)
class LassoSolution:
    """The (batch, knots, terms) ``corners`` of the paths, at ``knots`` that fall to zero.

    Methods that return no batch axis describe the first problem.
    """

    knots: Floats
    corners: Floats

    @classmethod
    def of(cls, gram: Gram, onto: Floats | None = None) -> LassoSolution:
        """With (batch, rows, terms) ``onto``, ``coef`` gives ``onto``·β in place of β."""
        knots, corners = follow_path(gram)
        return cls(knots, corners if onto is None else corners @ onto.mT)

    def coef(self, lambdas: Floats) -> Floats:
        """(batch, λs, terms)."""
        lambdas = np.minimum(lambdas, self.knots[:, :1])
        below = np.maximum((self.knots[:, :, None] > lambdas[:, None, :]).sum(axis=1), 1)
        below += self.knots.shape[1] * np.arange(len(below))[:, None]
        high, low = self.knots.take(below - 1), self.knots.take(below)
        share = ((high - lambdas) / np.where(high > low, high - low, 1.0))[:, :, None]
        corners = self.corners.reshape(self.knots.size, -1)
        coef = corners.take(below - 1, axis=0)
        coef += share * (corners.take(below, axis=0) - coef)
        return coef

    def df(self, lambdas: Floats) -> Floats:
        """The rank of the active columns, which is their count: they are kept independent."""
        return (self.coef(lambdas)[0] != 0).sum(axis=1, dtype=float)

    @staticmethod
    def norm(coef: Floats) -> Floats:
        return np.abs(coef).sum(axis=-1)

    def budget(self, coef: Floats) -> Floats:
        return self.norm(coef)

    def events(self) -> list[tuple[float, int, bool]]:
        """(λ, term, whether it enters) for each change to the active set, as λ falls."""
        knots, corners = self.knots[0], self.corners[0]
        pieces = np.flatnonzero(knots[:-1] > knots[1:])
        active = (corners[pieces] != 0) | (corners[pieces + 1] != 0)
        changes = np.argwhere(np.diff(active, axis=0, prepend=False)).tolist()
        return [(knots[pieces[i]], term, active[i, term]) for i, term in changes]

    def lambda_at(self, shrinkage: Floats) -> Floats:
        budgets = np.maximum.accumulate(self.norm(self.corners[0]))
        return np.interp(shrinkage * budgets[-1], budgets, self.knots[0])


def lasso_grid(gram: Gram, count: int) -> Floats:
    """Up to the least λ that makes every coefficient of every problem zero."""
    xty = gram.xty
    top = 2 * np.abs(xty).max() or 1.0
    return top * np.logspace(-4 if gram.rows[0] > xty.shape[1] else -3, 0, count)
