import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge

from regviz import InputError
from regviz.methods.optimisers import (
    Objective,
    coordinate_descent,
    correlated_objective,
    gradient_descent,
)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso"])
def test_both_descend_to_scikit_learns_answer(penalty, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(30, 2)) + rng.normal(size=(30, 1))
    y, lam = x @ rng.normal(size=2) + rng.normal(size=30), 4.0 * 2**seed
    objective = Objective(x.T @ x, x.T @ y, y @ y, penalty, lam)
    peer = {"none": Ridge(0), "ridge": Ridge(lam), "lasso": Lasso(lam / 60, tol=1e-14)}[penalty]
    beta = peer.set_params(fit_intercept=False).fit(x, y).coef_
    cost = {"none": 0, "ridge": beta @ beta, "lasso": np.abs(beta).sum()}[penalty]
    assert_allclose(objective.exact, beta, atol=1e-10)
    step = 0.9 * objective.critical_step
    for run in (
        gradient_descent(objective, (3, -4), step, 300),
        coordinate_descent(objective, (3, 4)),
    ):
        assert not run.diverges
        assert_allclose(run.iterates[-1], beta, atol=1e-8)
        assert (np.diff(run.objective) < 1e-10).all()
        assert run.objective[-1] == pytest.approx(((y - x @ beta) ** 2).sum() + lam * cost)


def test_coordinate_descent_moves_one_coefficient_at_a_time():
    run = coordinate_descent(correlated_objective(0.5, (1, 2)), (0, 0), 3)
    assert_allclose(run.iterates, [[0, 0], [2, 0], [2, 1.5], [1.25, 1.5]])


@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso"])
@pytest.mark.parametrize("factor", [1.02, 10, 1e300])
def test_a_step_past_the_critical_one_runs_away_without_overflow(penalty, factor):
    objective = correlated_objective(0.8, (1, 2), penalty, 0.5)
    run = gradient_descent(objective, (-30, -10), factor * objective.critical_step, 5_000)
    assert run.diverges and 1 <= len(run.iterates) < 5_000
    assert np.isfinite(run.objective).all() and run.objective[-1] >= run.objective[0]


@pytest.mark.parametrize("penalty", ["none", "lasso"])
def test_perfectly_correlated_columns(penalty):
    objective = correlated_objective(1, (1, 2), penalty, 1)
    assert objective.exact.sum() == pytest.approx(3 if penalty == "none" else 2.5)


@pytest.mark.parametrize(
    "call",
    [
        lambda: correlated_objective(1.1, (1, 2)),
        lambda: correlated_objective(0, (1, 2), "net"),
        lambda: correlated_objective(0, (1, 2), "ridge", -1),
        lambda: Objective(np.array([[1, 2], [2, 1]]), np.ones(2)),
        lambda: gradient_descent(correlated_objective(0, (1, 2)), (0, 0), 0),
        lambda: coordinate_descent(correlated_objective(0, (1, 2)), (0, np.nan)),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()
