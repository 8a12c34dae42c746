"""Ordinary least squares, with the inference and diagnostics of R's ``lm``."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import fdtrc, stdtr, stdtrit

from regviz.arrays import Floats
from regviz.data.design import Design, Predictors, as_inputs
from regviz.errors import InputError
from regviz.methods import ols_text
from regviz.methods.basis import basis_of
from regviz.methods.least_squares import Problem, Solution, solve

# 1 − leverage below this is rounding error: the fit is forced through that row.
FORCED = 1e-10


@dataclass(frozen=True, eq=False, repr=False)
class OLSFit:
    """A least-squares fit. Series have an entry for each coefficient, arrays one for each row.

    What the data leave undefined is None, or NaN within an array or table, and ``notes`` says why.
    """

    fitted: Floats
    residuals: Floats
    leverage: Floats
    design: Design
    _problem: Problem
    _solution: Solution
    _residual_norm: float

    @property
    def n(self) -> int:
        return len(self.fitted)

    @property
    def intercept(self) -> bool:
        return self._problem.basis.intercept

    @property
    def rank(self) -> int:
        """The number of coefficients, the intercept among them."""
        return len(self._solution.kept)

    @property
    def df_model(self) -> int:
        return self.rank - self.intercept

    @property
    def df_residual(self) -> int:
        return self.n - self.rank

    @property
    def exact(self) -> bool:
        """True when the fit passes through every point, but for rounding."""
        return not self._residual_norm

    @property
    def aliased(self) -> tuple[str, ...]:
        """The columns that repeat earlier ones. They are absent from ``coef``."""
        return tuple(self.repeats)

    @cached_property
    def repeats(self) -> dict[str, tuple[str, ...]]:
        """For each aliased column, the earlier ones it is made of: none if it is constant."""
        names = self._problem.basis.names
        return {
            names[j]: tuple(names[i] for i in sources if i >= self.intercept)
            for j, sources in self._solution.repeats.items()
        }

    @cached_property
    def coef(self) -> pd.Series:
        return self._series(self._in_own_units(self._plain_coef), "estimate")

    @cached_property
    def se(self) -> pd.Series:
        """Classical standard errors; ``table(errors="HC3")`` has the robust ones."""
        return self._series(self._in_own_units(self._plain_se("classical")), "se")

    def table(self, level: float = 0.95, errors: str = "classical") -> pd.DataFrame:
        """Columns estimate, se, t, p, lower and upper. ``errors`` is "classical" or "HC3"."""
        coef, se = self._plain_coef, self._plain_se(errors)
        t = coef / np.where(se > 0, se, np.nan)
        reach = t_quantile(level, self.df_residual) * se
        own = self._in_own_units
        columns = {"estimate": own(coef), "se": own(se), "t": t}
        columns["p"] = 2 * stdtr(self.df_residual, -np.abs(t))
        columns["lower"], columns["upper"] = own(coef - reach), own(coef + reach)
        return pd.DataFrame(columns, self._index)

    @cached_property
    def vif(self) -> pd.Series:
        """Variance inflation of each term; about zero, not the mean, if there is no intercept."""
        solution, first = self._solution, int(self.intercept)
        plain = self._problem.basis.expansion(inverse=True)[:, solution.kept]
        spread = np.hypot.reduce(solution.rotated[first:, :-1] @ plain, axis=0, initial=0.0)
        inflation = (spread * self._unit_se)[first:] ** 2
        return pd.Series(inflation, self._index[first:], name="vif")

    @property
    def rss(self) -> float:
        norm = self._residual_norm * self._problem.unit
        return norm * norm

    @property
    def sigma(self) -> float | None:
        """The residual standard error, √(RSS ÷ residual degrees of freedom)."""
        return self._working_sigma * self._problem.unit if self.df_residual else None

    @cached_property
    def r2(self) -> float | None:
        """The share of variation explained: about the mean, or about 0 without an intercept."""
        if not self._solution.residual_norm(int(self.intercept)):
            return None
        return self._explained / (self._explained + self._residual_norm**2)

    @property
    def adjusted_r2(self) -> float | None:
        if self.r2 is None or not self.df_residual:
            return None
        return 1 - (1 - self.r2) * (self.n - self.intercept) / self.df_residual

    @property
    def f(self) -> float | None:
        """F for all the terms together, on ``df_model`` and ``df_residual`` degrees of freedom."""
        if self.exact or not self.df_model:
            return None
        return self._explained / self.df_model / self._working_sigma**2

    @property
    def f_p(self) -> float | None:
        return None if self.f is None else float(fdtrc(self.df_model, self.df_residual, self.f))

    @property
    def log_likelihood(self) -> float | None:
        return None if self.exact else self._criteria[0]

    @property
    def aic(self) -> float | None:
        return None if self.exact else self._criteria[1]

    @property
    def bic(self) -> float | None:
        return None if self.exact else self._criteria[2]

    @cached_property
    def standardised_residuals(self) -> Floats:
        """Residual ÷ (σ̂·√(1 − leverage)), as R's ``rstandard``."""
        return self.residuals / (self.sigma or np.nan) / np.sqrt(self._slack)

    @cached_property
    def cooks_distance(self) -> Floats:
        return self.standardised_residuals**2 * self.leverage / self._slack / (self.rank or np.nan)

    @cached_property
    def loo_residuals(self) -> Floats:
        """Each row's error when the model is fitted without it."""
        return self.residuals / self._slack

    @property
    def loo_mse(self) -> float | None:
        unit = self._problem.unit
        mse = float(np.mean((self.loo_residuals / unit) ** 2)) * unit * unit
        return None if math.isnan(mse) else mse

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Plain statements of what is left out or undefined, and why."""
        return ols_text.notes(self)

    def predict(self, X_new: Predictors) -> Floats:
        """The fitted mean at each new row."""
        x, problem = self.design.encoder.encode(X_new), self._problem
        return problem.predict(x, self._solution.coefficients())

    def intervals(self, X_new: Predictors, level: float = 0.95) -> pd.DataFrame:
        """Columns fit, confidence_lower/upper (the mean) and prediction_lower/upper (a new y)."""
        x = self.design.encoder.encode(X_new)
        fit, leverage = _project(self._problem, self._solution, x)
        reach = t_quantile(level, self.df_residual) * self._working_sigma * self._problem.unit
        columns = {"fit": fit}
        for kind, variance in ("confidence", leverage), ("prediction", 1 + leverage):
            half = reach * np.sqrt(variance)
            columns[f"{kind}_lower"], columns[f"{kind}_upper"] = fit - half, fit + half
        return pd.DataFrame(columns)

    def __repr__(self) -> str:
        return ols_text.summary(self)

    def _series(self, values: Floats, name: str) -> pd.Series:
        return pd.Series(values, self._index, name=name, copy=False)

    @cached_property
    def _index(self) -> pd.Index:
        names = self._problem.basis.names
        return pd.Index([names[j] for j in self._solution.kept.tolist()], dtype=object)

    @cached_property
    def _to_plain(self) -> Floats:
        return self._solution.to_plain(self._problem.basis)

    @cached_property
    def _plain_coef(self) -> Floats:
        coef = self._to_plain @ self._solution.coefficients()[self._solution.kept]
        coef[: self.intercept] += self._problem.centre / self._problem.unit
        return coef

    @cached_property
    def _unit_se(self) -> Floats:
        return np.hypot.reduce(self._to_plain @ self._solution.inverse, axis=1, initial=0.0)

    def _plain_se(self, errors: str) -> Floats:
        if errors == "classical":
            return self._working_sigma * self._unit_se
        if errors != "HC3":
            raise InputError(f'errors={errors!r} is unknown. Give "classical" or "HC3".')
        influence = (self._to_plain @ self._solution.inverse).T / self._unit_se
        weights = (self.loo_residuals / self._problem.unit) ** 2
        blocks = _rows_of_q(self._problem, self._solution, self.design.x)
        return self._unit_se * np.sqrt(
            sum(weights[rows] @ (q @ influence) ** 2 for rows, q in blocks)
        )

    def _in_own_units(self, plain: Floats) -> Floats:
        problem = self._problem
        exponent = int(math.log2(problem.unit)) - problem.basis.exponent[self._solution.kept]
        reached = np.frexp(plain)[1] + exponent
        if (exponent < -1020).any() or (reached > 1024).any():
            raise InputError(
                "In these units a coefficient is too large or too small to be held as a number. "
                "Rescale the columns, or lower the degree."
            )
        return np.ldexp(plain, exponent)

    @property
    def _working_sigma(self) -> float:
        return self._residual_norm / math.sqrt(self.df_residual or math.nan)

    @property
    def _explained(self) -> float:
        return math.hypot(*self._solution.effects[self.intercept :]) ** 2

    @property
    def _criteria(self) -> tuple[float, float, float]:
        return criteria(self._residual_norm * self._problem.unit, self.n, self.rank)

    @cached_property
    def _slack(self) -> Floats:
        return np.where(self.leverage < 1, 1 - self.leverage, np.nan)


def ols(X: Predictors, y: ArrayLike, degree: int = 1, intercept: bool = True) -> OLSFit:
    """Fit y (rows) to X (rows, columns). Text becomes dummies; ``degree`` adds powers of numbers.

    >>> ols([0, 10, 20, 30, 40], [1, 3, 4, 8, 9]).coef.round(2).to_dict()
    {'(Intercept)': 0.8, 'x': 0.21}
    """
    design, target = as_inputs(X, y)
    problem = Problem.of(basis_of(design, degree, intercept), target)
    solution = solve(problem, problem.factor(design.x, target), len(target))
    residual_norm = solution.residual_norm(len(solution.kept))
    fitted, leverage = _project(problem, solution, design.x)
    leverage[leverage > 1 - FORCED] = 1.0
    if not residual_norm:
        fitted[:] = target
    return OLSFit(fitted, target - fitted, leverage, design, problem, solution, residual_norm)


def t_quantile(level: float, df: int) -> float:
    """How many standard errors a two-sided interval at ``level`` reaches each way."""
    if not 0 < level < 1:
        raise InputError(f"The level is {level!r}. Give a share between 0 and 1, such as 0.95.")
    return -float(stdtrit(df, (1 - level) / 2)) if df else math.nan


def criteria(residual_norm: float, rows: int, rank: int) -> tuple[float, float, float]:
    """Log-likelihood, AIC and BIC from √RSS, counting σ as a parameter as R does."""
    log_norm = math.log(residual_norm) if residual_norm else -math.inf
    deviance = rows * (math.log(2 * math.pi / rows) + 1 + 2 * log_norm)
    return -deviance / 2, deviance + 2 * (rank + 1), deviance + math.log(rows) * (rank + 1)


def _rows_of_q(problem: Problem, solution: Solution, x: Floats) -> Iterator[tuple[slice, Floats]]:
    for rows in problem.blocks(len(x)):
        yield rows, solution.orthonormal(problem.basis.columns(x[rows]))


def _project(problem: Problem, solution: Solution, x: Floats) -> tuple[Floats, Floats]:
    """The fitted value and the leverage of each row of ``x``."""
    fitted, leverage = np.empty(len(x)), np.empty(len(x))
    for rows, q in _rows_of_q(problem, solution, x):
        fitted[rows] = problem.centre + problem.unit * (q @ solution.effects)
        leverage[rows] = np.einsum("ij,ij->i", q, q)
    return fitted, leverage
