"""Gradient descent and coordinate descent on two coefficients, beside the exact answer."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats
from regviz.errors import InputError, listed

Penalty = Literal["none", "ridge", "lasso"]
# A run is cut short once it is this many times further out than its start and the answer.
RUNAWAY = 1e6


@dataclass(frozen=True, eq=False)
class Objective:
    """RSS = yᵀy − 2βᵀXᵀy + βᵀXᵀXβ, plus λ·Σβ² for ridge or λ·Σ|β| for the lasso.

    >>> Objective(np.diag([4.0, 4.0]), np.array([12.0, 1.0]), penalty="lasso", lam=4).exact
    array([2.5, 0. ])
    """

    gram: Floats
    xty: Floats
    yty: float = 0.0
    penalty: Penalty = "none"
    lam: float = 0.0

    def __post_init__(self) -> None:
        if self.penalty not in get_args(Penalty):
            raise InputError(f"The penalty is {self.penalty!r}. Use {listed(get_args(Penalty))}.")
        if not 0 <= self.lam < math.inf:
            raise InputError(f"λ is {self.lam!r}. Give a finite number, 0 or more.")
        if np.shape(self.gram) != (2, 2) or np.shape(self.xty) != (2,):
            raise InputError("There must be two coefficients. Give a 2 × 2 XᵀX and a pair for Xᵀy.")
        (a, b), (c, d) = self.gram
        finite = np.isfinite([a, b, d, *self.xty, self.yty]).all()
        if not (finite and min(a, d) > 0 and math.isclose(b, c)) or abs(b) > (
            math.sqrt(a) * math.sqrt(d) * (1 + 1e-12)
        ):
            raise InputError("Give XᵀX and Xᵀy of two finite columns, neither of them all zero.")

    def rss(self, beta: ArrayLike) -> Floats:
        """The RSS at each β of a (..., 2) array, such as a path or a contour grid."""
        beta = np.asarray(beta, dtype=float)
        return self.yty + ((beta @ self.gram - 2 * self.xty) * beta).sum(axis=-1)

    def value(self, beta: ArrayLike) -> Floats:
        """RSS plus the penalty, at each β of a (..., 2) array."""
        size = np.abs(beta)
        return self.rss(beta) + ((self.ridge * size + self.lasso) * size).sum(axis=-1)

    @property
    def ridge(self) -> float:
        return self.lam if self.penalty == "ridge" else 0.0

    @property
    def lasso(self) -> float:
        return self.lam if self.penalty == "lasso" else 0.0

    @property
    def curvature(self) -> Floats:
        """Half the Hessian of the smooth part: XᵀX, plus λI for ridge."""
        return self.gram + self.ridge * np.eye(2)

    @property
    def critical_step(self) -> float:
        """Gradient descent converges from every start with any smaller step."""
        return 1 / float(np.linalg.eigvalsh(self.curvature)[-1])

    @property
    def exact(self) -> Floats:
        """The minimiser; one of the many if the columns are perfectly correlated."""
        scale = np.sqrt(self.curvature.diagonal())
        correlation = self.curvature / scale / scale[:, None]

        def stationary(signs: Floats) -> Floats:
            free = np.abs(signs)
            inverse = np.linalg.pinv(correlation * np.outer(free, free), rcond=1e-14)
            return free * (inverse @ ((self.xty - self.lasso / 2 * signs) / scale)) / scale + 0.0

        if not self.lasso:
            return stationary(np.ones(2))
        candidates = np.array([stationary(s) for s in np.array([*product((0, 1, -1), repeat=2)])])
        return candidates[self.value(candidates).argmin()]


@dataclass(frozen=True, eq=False)
class Descent:
    """``iterates`` is (steps + 1, 2) from the start onwards, with the ``objective`` at each.

    ``diverges`` says that the step is too long to converge from every start. Such a run has
    fewer iterates than were asked for if it runs away.
    """

    iterates: Floats
    objective: Floats
    diverges: bool


def correlated_objective(
    correlation: float,
    least_squares: ArrayLike,
    penalty: Penalty = "none",
    lam: float = 0.0,
    rows: int = 1,
) -> Objective:
    """Two standardised predictors with this correlation, whose RSS is 0 at ``least_squares``."""
    if not -1 <= correlation <= 1:
        raise InputError(f"The correlation is {correlation!r}. Give a number from −1 to 1.")
    gram = rows * np.array([[1.0, correlation], [correlation, 1.0]])
    beta = _pair(least_squares)
    return Objective(gram, gram @ beta, float(beta @ gram @ beta), penalty, lam)


def gradient_descent(
    objective: Objective, start: ArrayLike, step: float, iterations: int = 100
) -> Descent:
    """β ← β − step·∇, followed for the lasso by soft thresholding at step·λ."""
    if not 0 < step < math.inf:
        raise InputError(f"The step size is {step!r}. Give a finite number above 0.")
    (a, b), (_, d) = objective.curvature.tolist()
    (p, q), cut = objective.xty.tolist(), float(step * objective.lasso)
    rate = 2 * float(step)

    def move(_: int, u: float, v: float) -> tuple[float, float]:
        down_u, down_v = u - rate * (a * u + b * v - p), v - rate * (b * u + d * v - q)
        return _soft_threshold(down_u, cut), _soft_threshold(down_v, cut)

    return _run(objective, start, iterations, move, diverges=step >= objective.critical_step)


def coordinate_descent(objective: Objective, start: ArrayLike, iterations: int = 100) -> Descent:
    """Each iteration minimises exactly over one coefficient, the first and second in turn."""
    (a, b), (_, d) = objective.curvature.tolist()
    (p, q), cut = objective.xty.tolist(), objective.lasso / 2

    def move(iteration: int, u: float, v: float) -> tuple[float, float]:
        if iteration % 2:
            return u, _soft_threshold(q - b * u, cut) / d
        return _soft_threshold(p - b * v, cut) / a, v

    return _run(objective, start, iterations, move, diverges=False)


def _run(
    objective: Objective,
    start: ArrayLike,
    iterations: int,
    move: Callable[[int, float, float], tuple[float, float]],
    diverges: bool,
) -> Descent:
    if iterations < 0:
        raise InputError(f"There are {iterations} iterations. Give 0 or more.")
    path = [tuple(_pair(start).tolist())]
    limit = math.inf
    if diverges:
        limit = RUNAWAY * float(np.abs([*path[0], *objective.exact]).max())
    for iteration in range(iterations):
        u, v = move(iteration, *path[-1])
        if not (abs(u) <= limit and abs(v) <= limit):
            break
        path.append((u, v))
    iterates = np.array(path)
    with np.errstate(over="ignore", invalid="ignore"):
        values = objective.value(iterates)
    held = np.logical_and.accumulate(np.isfinite(values))
    return Descent(iterates[held], values[held], bool(diverges))


def _soft_threshold(value: float, cut: float) -> float:
    return value - max(-cut, min(cut, value))


def _pair(values: ArrayLike) -> Floats:
    pair = np.asarray(values, dtype=float)
    if pair.shape != (2,) or not np.isfinite(pair).all():
        raise InputError(f"{values!r} is not a pair of coefficients. Give two finite numbers.")
    return pair
