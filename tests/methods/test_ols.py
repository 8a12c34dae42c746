import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from benchmarks.datasets import SHAPES, regression_data
from regviz import InputError
from regviz.data.design import INTERCEPT
from regviz.methods.ols import ols


def data(rows=40, columns=3, seed=0):
    return regression_data(rows, columns, "plain", seed)


def said(fit, words):
    return any(words in note for note in fit.notes) and words in repr(fit)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("rows", "degree"), [(40, 1), (40, 3), (9_000, 2)])
def test_matches_statsmodels(rows, degree, intercept):
    x, y = data(rows)
    x += 1
    plain = np.hstack([np.ones((rows, int(intercept))), *(x**k for k in range(1, degree + 1))])
    fit, peer = ols(x, y, degree, intercept), sm.OLS(y, plain).fit()
    influence, robust = peer.get_influence(), peer.get_robustcov_results("HC3", use_t=True)
    for errors, p in ("classical", peer), ("HC3", robust):
        table = np.c_[p.params, p.bse, p.tvalues, p.pvalues, p.conf_int(0.2)]
        assert_allclose(fit.table(0.8, errors), table, rtol=1e-7)
    assert_allclose(
        [fit.r2, fit.adjusted_r2, fit.f, fit.f_p, fit.log_likelihood, fit.aic - 2],
        [peer.rsquared, peer.rsquared_adj, peer.fvalue, peer.f_pvalue, peer.llf, peer.aic],
    )
    assert_allclose(fit.leverage, influence.hat_matrix_diag)
    assert_allclose(fit.standardised_residuals, influence.resid_studentized_internal, atol=1e-9)
    assert_allclose(fit.cooks_distance, influence.cooks_distance[0], atol=1e-12)
    assert_allclose(fit.predict(x), peer.fittedvalues, atol=1e-9)
    others = [sm.OLS(c, np.delete(plain, j, 1)).fit() for j, c in [*enumerate(plain.T)][intercept:]]
    assert_allclose(fit.vif, [1 / (1 - other.rsquared) for other in others])


def test_leave_one_out_is_refitting_without_each_row():
    x, y = data(12)
    errors = [y[i] - ols(np.delete(x, i, 0), np.delete(y, i)).predict(x[i])[0] for i in range(12)]
    assert ols(x, y).loo_mse == pytest.approx(np.mean(np.square(errors)))


@pytest.mark.parametrize("shape", SHAPES)
def test_residuals_are_orthogonal_to_the_columns(shape):
    x, y = regression_data(6_000, 30, shape, 1)
    fit = ols(x, y)
    assert fit.aliased == ()
    assert_allclose(fit.residuals @ (x / x.std(axis=0)), 0, atol=1e-8)
    assert fit.leverage.sum() == pytest.approx(31)


@pytest.mark.parametrize("x_unit", [1e-150, 1.0, 1e150])
@pytest.mark.parametrize("y_unit", [1e-150, 1e150])
def test_units_and_row_order_do_not_matter(x_unit, y_unit):
    x, y = data()
    fit, other = ols(x, y), ols(x[::-1] * x_unit, y[::-1] * y_unit)
    assert_allclose(other.coef.iloc[1:], fit.coef.iloc[1:] * y_unit / x_unit)
    assert_allclose(other.table(errors="HC3").t, fit.table(errors="HC3").t)
    assert_allclose(other.cooks_distance[::-1], fit.cooks_distance)
    assert_allclose([other.r2, other.f, *other.vif], [fit.r2, fit.f, *fit.vif])
    assert_allclose([other.rss, other.loo_mse], np.array([fit.rss, fit.loo_mse]) * y_unit**2)


def test_a_coefficient_beyond_a_float_is_refused_but_predictions_stand():
    x, y = data(columns=1)
    for unit in 1e-150, 1e150:
        fit = ols(x * unit, y, 3)
        assert_allclose(fit.predict(x * unit), ols(x, y, 3).fitted)
        with pytest.raises(InputError, match="Rescale"):
            fit.table()


def test_origin_does_not_matter():
    x, y = np.arange(30.0), data(30)[1]
    assert_allclose(ols(x + 1.7e9, y, 8).fitted, ols(x, y, 8).fitted)
    years = np.arange(2000, 2011)
    fit = ols(years, (years - 2005) ** 2, 2)
    assert fit.coef.to_dict() == pytest.approx({INTERCEPT: 4020025, "x": -4010, "x^2": 1})
    assert fit.r2 == 1


def test_a_repeated_column_is_named_and_gets_no_coefficient():
    fit = ols({"C": [0, 10, 20, 30, 40], "F": [32, 50, 68, 86, 104]}, [1, 3, 4, 8, 9])
    assert fit.repeats == {"F": ("C",)}
    assert fit.coef.to_dict() == pytest.approx({INTERCEPT: 0.8, "C": 0.21})
    assert said(fit, "“F” repeats “C”")


def test_a_small_difference_of_large_columns_is_aliased():
    rng = np.random.default_rng(0)
    start, length = 1.7e9 + 1e8 * rng.random(200), 100 * rng.random(200)
    fit = ols({"start": start, "end": start + length, "length": length}, rng.normal(size=200))
    assert fit.repeats == {"length": ("start", "end")}


@pytest.mark.parametrize("intercept", [True, False])
def test_powers_of_an_aliased_column_get_the_plain_coefficients(intercept):
    x, y = data(columns=2)
    a, b = x.T + 3
    fit = ols({"a": a, "b": b, "c": a + b}, y, 3, intercept)
    powers = [v**k for k in (2, 3) for v in (a, b, a + b)]
    plain = ols(np.transpose([a, b, *powers]), y, 1, intercept)
    assert fit.aliased == ("c",)
    assert_allclose(fit.table(), plain.table(), rtol=1e-6)
    assert_allclose(fit.vif, plain.vif, rtol=1e-6)


def test_only_numbers_get_powers_and_names_stay_distinct():
    x, y = data()
    frame = pd.DataFrame({"x": x[:, 0], "x^2": x[:, 1], "g": np.where(x[:, 2] > 0, "b", "a")})
    assert list(ols(frame, y, 2).coef.index) == [INTERCEPT, "x", "x^2", "gb", "x^2′", "x^2^2"]
    assert ols(frame, y, 0).coef.to_dict() == pytest.approx({INTERCEPT: y.mean()})


def test_r2_without_an_intercept_is_labelled():
    x, y = [1, 2, 3, 4, 5], [101, 99, 102, 98, 100]
    fit = ols(x, y, intercept=False)
    assert ols(x, y).r2 == pytest.approx(0.09)
    assert (fit.coef["x"], fit.r2) == pytest.approx((27.21818, 0.81475), abs=1e-5)
    assert said(fit, "uncentred")


def test_constant_target():
    fit = ols(data()[0], np.full(40, 0.1))
    assert list(fit.coef) == [0.1, 0, 0, 0]
    assert (fit.r2, fit.f, fit.aic, fit.sigma) == (None, None, None, 0)
    assert said(fit, "R² is undefined")


@pytest.mark.parametrize("x", [[0.1] * 3, [0.3, 0.1 + 0.2, 0.3], [0] * 3])
def test_vertical_stack(x):
    fit = ols(x, [1, 2, 6])
    assert fit.coef.to_dict() == pytest.approx({INTERCEPT: 3})
    assert (fit.r2, fit.f, fit.repeats) == (0, None, {"x": ()})
    assert said(fit, "no slope is defined")


@pytest.mark.parametrize("rows", [5, 400, 200_000])
def test_a_perfect_fit_is_told_from_a_nearly_perfect_one(rows):
    x, noise = data(rows)
    y = 0.1 + x @ [0.3, -7, 1e-3]
    fit = ols(x, y)
    assert (fit.sigma, fit.r2, fit.f, fit.bic) == (0, 1, None, None)
    assert fit.table().p.isna().all()
    assert said(fit, "perfect")
    assert ols(x, y + 1e-10 * noise).sigma == pytest.approx(1e-10 * ols(x, noise).sigma, rel=1e-3)


@pytest.mark.parametrize("rows", [1, 2, 3, 30])
def test_more_columns_than_rows(rows):
    x, y = data(rows, 60) if rows > 1 else (np.ones((1, 60)), np.ones(1))
    fit = ols(x, y)
    assert (fit.rank, len(fit.aliased), fit.sigma, fit.loo_mse) == (rows, 61 - rows, None, None)
    assert_allclose(fit.predict(x), y)
    assert fit.table(errors="HC3").se.isna().all()
    assert np.isnan(fit.cooks_distance).all()
    assert said(fit, "61 columns but only")


def test_a_row_with_leverage_one():
    fit = ols([8, 8, 8, 8, 19], [1, 2, 4, 3, 9])
    assert list(np.isnan(fit.cooks_distance)) == [False] * 4 + [True]
    assert fit.loo_mse is None
    assert said(fit, "Leverage is 1 in 1 row")


def test_nothing_to_fit():
    fit = ols([0, 0], [1, 2], intercept=False)
    assert (fit.rank, fit.rss, list(fit.predict([3]))) == (0, pytest.approx(5), [0])
    assert fit.vif.empty and fit.table(errors="HC3").empty
    assert said(fit, "is zero in every row")


def test_bad_settings():
    x, y = data()
    for degree in -1, 1.5, 99:
        with pytest.raises(InputError, match="degree"):
            ols(x, y, degree)
    with pytest.raises(InputError, match="no terms"):
        ols(x, y, 0, intercept=False)
    with pytest.raises(InputError, match="level"):
        ols(x, y).table(95)
    with pytest.raises(InputError, match="HC3"):
        ols(x, y).table(errors="robust")


def test_needs_less_memory_than_a_copy_of_x():
    x, y = data(100_000, 20)
    tracemalloc.start()
    fit = ols(x, y)
    fit.table(errors="HC3"), fit.cooks_distance
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.nbytes / 2


@pytest.mark.parametrize("gap", [1, 1e-2, 3e-3, 1e-4, 1e-6])
def test_tall_data_stay_accurate_as_columns_close_in(gap):
    x, y = data(5_001)
    x[:, 1] = x[:, 0] + gap * x[:, 1]
    peer = np.linalg.lstsq(np.c_[np.ones(len(x)), x], y)[0]
    assert_allclose(ols(x, y).coef, peer, rtol=1e-8)
