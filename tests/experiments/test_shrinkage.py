import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz.errors import InputError
from regviz.experiments.shrinkage import bias_variance, training_sets
from regviz.methods.shrinkage import lasso_path, ridge_path


@pytest.mark.parametrize("seed", range(5))
def test_the_lasso_wins_on_a_sparse_truth_and_ridge_on_a_dense_one(seed):
    sparse, dense = bias_variance(sparse=True, seed=seed), bias_variance(sparse=False, seed=seed)
    assert sparse.lasso.test_mse.min() < 0.9 * sparse.ridge.test_mse.min()
    assert dense.ridge.test_mse.min() < 0.96 * dense.lasso.test_mse.min()
    for curves in (sparse.ridge, sparse.lasso, dense.ridge, dense.lasso):
        assert curves.lambdas[0] < curves.best < curves.lambdas[-1]


@pytest.mark.parametrize(("method", "fit"), [("ridge", ridge_path), ("lasso", lasso_path)])
@pytest.mark.parametrize(("rows", "predictors"), [(20, 4), (6, 9)])
def test_matches_separate_fits_scored_on_test_points(method, fit, rows, predictors):
    result = bias_variance(False, rows, predictors, noise=1, correlation=0.5, seed=1, sets=8)
    curves = getattr(result, method)
    training = zip(*training_sets(result.beta, 8, rows, 1, 0.5, seed=1), strict=True)
    paths = [fit(x, y, curves.lambdas[::11]) for x, y in training]
    (x,), (y,) = training_sets(result.beta, 1, 100_000, 1, 0.5, seed=2)
    predictions = np.array([path.predict(x) for path in paths])
    bias = predictions.mean(axis=0) - (x @ result.beta)[:, None]
    assert_allclose(curves.bias_squared[::11], (bias**2).mean(axis=0), rtol=0.02)
    assert_allclose(curves.variance[::11], predictions.var(axis=0).mean(axis=0), rtol=0.02)
    assert_allclose(curves.test_mse[::11], ((predictions - y[:, None]) ** 2).mean((0, 1)), 0.02)
    assert_allclose(curves.shrinkage[::11], np.mean([p.shrinkage for p in paths], 0), atol=1e-9)


@pytest.mark.parametrize("correlation", [0, 1])
@pytest.mark.parametrize(("rows", "predictors", "noise"), [(2, 1, 0), (3, 30, 0), (30, 2, 100)])
def test_extreme_settings_give_finite_curves(rows, predictors, noise, correlation):
    result = bias_variance(True, rows, predictors, noise, correlation)
    assert np.isfinite([*vars(result.ridge).values(), *vars(result.lasso).values()]).all()


def test_impossible_settings_are_refused():
    with pytest.raises(InputError, match="at least 2 rows"):
        bias_variance(rows=1)
