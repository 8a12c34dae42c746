import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from regviz.errors import InputError
from regviz.methods import shrinkage
from regviz.methods.shrinkage import (
    gram_problem,
    lasso_cv,
    lasso_path,
    ridge_cv,
    ridge_path,
    shrinkage_problem,
)
from tests.shared_files import expected, reference_data

METHODS = {"ridge": (ridge_path, ridge_cv), "lasso": (lasso_path, lasso_cv)}
each_method = pytest.mark.parametrize("method", METHODS)


def credit():
    frame = reference_data("credit")
    return frame.drop(columns="Balance"), frame["Balance"]


def sample(rows, columns, seed=0, noise=1.0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    return x, x[:, :3].sum(axis=1) + noise * rng.normal(size=rows)


def standardised(x):
    return (x - x.mean(axis=0)) / np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)


def refitted_errors(fit, x, y, lambdas, labels):
    errors = np.empty((len(y), len(lambdas)))
    for fold in np.unique(labels):
        held = labels == fold
        errors[held] = fit(x[~held], y[~held], lambdas).predict(x[held]) - y[held, None]
    return errors**2


def hard_design(kind, seed):
    rng = np.random.default_rng(seed)
    rows, columns = int(rng.integers(15, 120)), int(rng.integers(4, 14))
    x = rng.normal(size=(rows, columns))
    if kind == "duplicated":
        x = np.column_stack([x, x[:, :2], -3 * x[:, 0], x[:, 1] + x[:, 2], np.ones(rows)])
    elif kind == "nearly duplicated":
        x = np.column_stack([x, x + 10.0 ** -rng.integers(3, 13) * rng.normal(size=x.shape)])
    elif kind == "twins":  # their differences are about as large as the rounding in ZᵀZ
        x = np.column_stack([x, x + 10 ** -rng.uniform(6, 7.5) * rng.normal(size=x.shape)])
    elif kind == "tied binary":
        x = rng.integers(2, size=(rng.integers(6, 20), rng.integers(4, 40))).astype(float)
        return x, x[:, :3].sum(axis=1) + rng.integers(2, size=len(x))
    elif kind == "correlated":
        x = np.sqrt(0.001) * x + np.sqrt(0.999) * rng.normal(size=(rows, 1))
    elif kind == "polynomial":
        x = rng.uniform(rng.choice([-1, 0, 1]), 2, size=(rows, 1)) ** np.arange(1, 11)
    elif kind == "wide":
        x = rng.normal(size=(rows // 3, 150))
        x[-1] = x[0]
    return x, np.sin(3 * x[:, 0]) + x[:, 1] + 0.3 * rng.normal(size=len(x))


HARD = [
    "duplicated",
    "nearly duplicated",
    "twins",
    "tied binary",
    "correlated",
    "polynomial",
    "wide",
]


def optimality_violation(x, y):
    """The worst breach of the lasso's conditions, as a multiple of what is allowed."""
    z, centred = standardised(x), y - y.mean()
    top = 2 * np.abs(z.T @ centred).max() or 1.0
    lambdas = top * np.geomspace(1e-6, 1.1, 80)[:, None]
    beta = lasso_path(x, y, lambdas[:, 0]).beta
    slope = 2 * (centred - beta @ z.T) @ z
    breach = np.where(beta == 0, np.abs(slope) - lambdas, np.abs(slope - lambdas * np.sign(beta)))
    return (breach / (1e-5 * lambdas + 1e-7 * top)).max()


@each_method
def test_credit_matches_r(method):
    fit, cv = METHODS[method]
    fits = expected()[method]["fits"]
    lambdas = [row["lambda"] for row in fits]
    path, curve = fit(*credit(), lambdas), cv(*credit(), lambdas, folds=np.arange(400) % 10)
    for ours, key in [(path.coef, "coef_original"), (path.coef_standardized, "coef_standardised")]:
        assert_allclose(ours, pd.DataFrame([row[key] for row in fits])[ours.columns], rtol=1e-8)
    for ours, key in [
        (path.intercept, "intercept_original"),
        (400 * path.training_mse, "rss"),
        (path.df, "df" if method == "ridge" else "nonzero"),
        (curve.score, "cv_mse"),
        (curve.se, "cv_se"),
    ]:
        assert_allclose(ours, [row[key] for row in fits], rtol=1e-8)


def test_credit_knots_match_r():
    knots = pd.DataFrame(expected()["lasso"]["path"]["knots"])
    pd.testing.assert_frame_equal(lasso_path(*credit()).knots, knots, rtol=1e-9)
    assert ridge_path(*credit()).knots.empty


def test_knots_match_lars_where_a_variable_leaves():
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import lars_path

    x, y = load_diabetes(return_X_y=True)
    alphas = lars_path(standardised(x), y - y.mean(), method="lasso")[0]
    path = lasso_path(x, y)
    assert_allclose(path.knots["lambda"], 2 * len(y) * alphas[:-1], rtol=1e-8)
    assert path.knots.query("event == 'leaves'")["variable"].tolist() == ["x7"]
    assert path.at(path.knots["lambda"]).nonzero.tolist() == [*range(10), 9, 9]


@pytest.mark.parametrize(("fit", "slope"), [(ridge_path, 1.5), (lasso_path, 2.5)])
def test_what_lambda_means(fit, slope):
    path = fit([-1, -1, 1, 1], [1, 3, 7, 9], [4])
    assert_allclose([path.intercept[0], path.coef.iloc[0, 0]], [5, slope])


@pytest.mark.parametrize("kind", HARD)
def test_lasso_is_optimal_on_hard_designs(kind):
    seeds = [*range(25), 77, 854]  # the last two are hard on rounding errors
    assert max(optimality_violation(*hard_design(kind, seed)) for seed in seeds) < 1


@pytest.mark.parametrize("kind", HARD)
def test_lasso_folds_match_refitting_on_hard_designs(kind):
    for seed in range(5):
        x, y = hard_design(kind, seed)
        labels, lambdas = np.arange(len(y)) % 5, lasso_path(x, y).lambdas[::9]
        assert np.isfinite(lasso_cv(x, y, folds="loo").score).all()
        direct = refitted_errors(lasso_path, x, y, lambdas, labels).mean(axis=0)
        assert_allclose(lasso_cv(x, y, lambdas, folds=labels).score, direct, rtol=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_lasso_uses_the_first_of_columns_that_repeat_each_other(seed):
    x, y = sample(40, 5, seed)
    beta = lasso_path(np.column_stack([x, 32 - 1.8 * x]), y).beta
    assert_allclose(beta, np.pad(lasso_path(x, y).beta, [(0, 0), (0, 5)]), atol=1e-10)


@pytest.mark.parametrize("kind", ["duplicated", "tied binary", "wide"])
def test_lasso_df_is_the_rank_of_the_active_columns(kind):
    x, y = hard_design(kind, 1)
    path, z = lasso_path(x, y), standardised(x)
    assert path.df[:-1].tolist() == [np.linalg.matrix_rank(z[:, b != 0]) for b in path.beta[:-1]]


@pytest.mark.parametrize("kind", ["duplicated", "correlated", "wide"])
def test_ridge_solves_its_equations_and_ends_at_the_shortest_least_squares_fit(kind):
    x, y = hard_design(kind, 0)
    z, centred = standardised(x), y - y.mean()
    direct = np.linalg.solve(z.T @ z + 3 * np.eye(z.shape[1]), z.T @ centred)
    shortest = np.linalg.lstsq(z, centred, rcond=1e-10)[0]
    assert_allclose(ridge_path(x, y, [3, 0]).beta, [direct, shortest], rtol=1e-7, atol=1e-10)


@each_method
@pytest.mark.parametrize("shape", [(200, 5), (30, 8), (22, 20), (20, 50)])
def test_folds_match_refitting(method, shape):
    fit, cv = METHODS[method]
    x, y = sample(*shape)
    x[:, 3] = np.arange(len(y)) == 4  # constant once its fold is held out
    x[7, 4] = 1e9
    labels, lambdas = np.arange(len(y)) % 7, [30, 0.5, np.inf, 4]
    direct = refitted_errors(fit, x, y, lambdas, labels).mean(axis=0)
    assert_allclose(cv(x, y, lambdas, folds=labels).score, direct, rtol=1e-7)


@pytest.mark.parametrize("shape", [(40, 5), (12, 30)])
def test_ridge_leave_one_out_matches_refitting_with_the_full_scaling(shape):
    x, y = sample(*shape)
    x[:, 3] = np.arange(len(y)) == 4  # leverage 1
    z, errors = standardised(x), []
    for i in range(len(y)):
        others, target = np.delete(z, i, axis=0), np.delete(y, i)
        centred, row = others - others.mean(axis=0), z[i] - others.mean(axis=0)
        inverses = [np.linalg.pinv(centred, rcond=1e-10)]
        inverses += [np.linalg.solve(centred.T @ centred + 2 * np.eye(shape[1]), centred.T)]
        errors.append([(target.mean() + row @ a @ target - y[i]) ** 2 for a in inverses])
    curve = ridge_cv(x, y, [0, 2], folds="loo")
    assert_allclose(curve.score, np.mean(errors, axis=0), rtol=1e-8)
    assert_allclose(curve.se, np.std(errors, axis=0, ddof=1) / np.sqrt(len(y)), rtol=1e-8)


@pytest.mark.parametrize("shape", [(40, 5), (12, 30)])
def test_lasso_leave_one_out_is_exact_on_small_data(shape):
    x, y = sample(*shape)
    curve = lasso_cv(x, y, [0.1, 5], folds="loo")
    direct = refitted_errors(lasso_path, x, y, [0.1, 5], np.arange(len(y)))
    assert_allclose(curve.score, direct.mean(axis=0), rtol=1e-8)
    assert not curve.notes


def test_lasso_leave_one_out_samples_large_data_and_says_so():
    x, y = sample(30_000, 4)
    curve, exact = lasso_cv(x, y, [0], folds="loo"), ridge_cv(x, y, [0], folds="loo")
    assert "2,000 of the 30,000" in curve.notes[0]
    assert abs(curve.score - exact.score) < 3 * curve.se
    assert curve.se > 3 * exact.se


@each_method
@pytest.mark.parametrize("repeats", [0, 2])
def test_errors_do_not_cancel_on_a_near_perfect_fit(method, repeats):
    fit, cv = METHODS[method]
    x, y = sample(500, 4, noise=1e-8)
    x, labels = np.column_stack([x, x[:, :repeats]]), np.arange(500) % 5
    direct = refitted_errors(fit, x, y, [0], labels).mean()
    assert 0.8e-16 < direct < 1.3e-16
    assert_allclose(cv(x, y, [0], folds=labels).score, direct, rtol=1e-4)
    assert_allclose(cv(x, y, [0], folds="loo").score, direct, rtol=0.05)
    path = fit(x, y, [0])
    assert_allclose(path.training_mse, np.mean((path.predict(x)[:, 0] - y) ** 2), rtol=1e-4)


@each_method
@pytest.mark.parametrize("shape", [(60, 4), (10, 25)])
@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e150, 1e150), (1e-150, 1e150), (1e150, 1e-150)])
def test_units_and_row_order_do_not_matter(method, shape, x_unit, y_unit):
    fit, cv = METHODS[method]
    x, y = sample(*shape)
    labels, scaled = np.arange(len(y)) % 5, (x[::-1] * x_unit, y[::-1] * y_unit)
    plain, path = fit(x, y), fit(*scaled)
    assert_allclose(path.beta / y_unit, plain.beta, atol=1e-8)
    assert_allclose(path.shrinkage, plain.shrinkage, atol=1e-8)
    for before, after in [(labels, labels[::-1]), ("loo", "loo")]:
        score = cv(*scaled, folds=after).score / y_unit**2
        assert_allclose(score, cv(x, y, folds=before).score, rtol=1e-7)


@each_method
@pytest.mark.parametrize("folds", [5, "loo"])
def test_origin_does_not_matter(method, folds):
    x, y = (np.round(8 * values) for values in sample(80, 4))
    cv = METHODS[method][1]
    assert_allclose(cv(x + 1.7e15, y, folds=folds).score, cv(x, y, folds=folds).score, rtol=1e-8)


@each_method
@pytest.mark.parametrize("kind", ["duplicated", "polynomial", "wide"])
def test_lambda_at_inverts_shrinkage(method, kind):
    path, wanted = METHODS[method][0](*hard_design(kind, 2)), np.linspace(0, 1, 21)
    found = path.at(path.lambda_at(wanted))
    assert_allclose(found.shrinkage, wanted, atol=1e-9)
    assert found.lambdas[-1] == 0
    power = 2 if method == "ridge" else 1
    assert_allclose(found.budget, (np.abs(found.beta) ** power).sum(axis=1))


@each_method
@pytest.mark.parametrize("rows", [1, 2, 3, 30])
@pytest.mark.parametrize("columns", [1, 5])
@pytest.mark.parametrize("constant", ["x", "y", None])
def test_tiny_and_constant_data(method, rows, columns, constant):
    fit, cv = METHODS[method]
    x, y = sample(rows, columns)
    x, y = np.full_like(x, 0.1) if constant == "x" else x, y * 0 + 0.3 if constant == "y" else y
    path = fit(x, y)
    path = path.at([*path.lambdas, *path.lambda_at([0, 0.5, 1])])
    direct = ((path.predict(x) - y[:, None]) ** 2).mean(axis=0)
    assert_allclose(path.training_mse, direct, atol=1e-12)
    assert np.isfinite([path.df, path.shrinkage, path.intercept]).all()
    if constant or rows == 1:
        assert not path.beta.any()
        assert path.knots.empty
    for folds in [10, "loo"] if rows > 1 else []:
        assert np.isfinite(cv(x, y, folds=folds).to_frame()).all(axis=None)


@each_method
def test_gram_statistics_give_the_same_path(method):
    x, y = sample(50, 3)
    z, centred = standardised(x), y - y.mean()
    path = getattr(gram_problem(z.T @ z, z.T @ centred, centred @ centred, 50), method)
    direct = METHODS[method][0](x, y)
    assert_allclose(path.beta, direct.beta, atol=1e-10)
    assert_allclose(path.training_mse, direct.training_mse)


def test_one_problem_serves_both_methods_and_survives_pickling():
    x, y = sample(50, 3)
    problem = shrinkage_problem(x, y, folds=5, seed=3)
    for method, (fit, cv) in METHODS.items():
        path, validator = getattr(problem, method), getattr(problem, f"{method}_cv")
        curve = pickle.loads(pickle.dumps(validator)).at()
        assert_allclose(path.beta, fit(x, y).beta, atol=1e-10)
        assert_allclose(curve.score, cv(x, y, folds=5, seed=3).score)
        assert np.array_equal(curve.grid, path.lambdas)
        assert method in repr(path)


@pytest.mark.parametrize("lambdas", [[-1], [], [np.nan], "big", [[1, 2]]])
def test_bad_lambdas_are_refused(lambdas):
    with pytest.raises(InputError, match="λ"):
        ridge_path(*sample(9, 2), lambdas)


def test_a_problem_too_large_for_a_page_is_refused_there_but_not_in_the_api(monkeypatch):
    monkeypatch.setattr(shrinkage, "LARGEST_LIVE", 5)
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(30, 6)), rng.normal(size=30)
    with pytest.raises(InputError, match="at most 5 terms"):
        shrinkage_problem(x, y)
    assert_allclose(ridge_cv(x, y).grid, shrinkage_problem(x, y, None).ridge.lambdas)
    assert np.isfinite(lasso_cv(x, y).score).all()
