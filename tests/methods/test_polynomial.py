import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose

from regviz.methods import polynomial
from regviz.methods.ols import ols
from regviz.methods.polynomial import select_degree
from regviz.methods.target_scale import mean_squared_error


def cubic(rows=63):
    rng = np.random.default_rng(1)
    x = rng.uniform(-2, 2, rows)
    return x, (x**3 - 2 * x) / 2 + 0.2 * rng.normal(size=rows)


@pytest.mark.parametrize("log_target", [False, True])
def test_matches_refitting_every_fold(log_target):
    x, y = cubic()
    labels, back = np.arange(63) % 5, np.exp if log_target else np.asarray
    found = select_degree(x, y, 8, labels, log_target=log_target)
    assert list(found.degrees) == list(range(9))
    for degree in found.degrees:
        errors = [
            (back(y[out]) - back(Polynomial.fit(x[~out], y[~out], degree)(x[out]))) ** 2
            for out in labels == np.arange(5)[:, None]
        ]
        fit, se = ols(x, y, degree), np.std([e.mean() for e in errors], ddof=1) / 5**0.5
        training = np.mean((back(y) - back(fit.fitted)) ** 2)
        row = [training, np.concatenate(errors).mean(), se, fit.aic, fit.bic]
        assert_allclose(found.to_frame().loc[degree], row)
        assert_allclose(found.predict(x)[:, degree], fit.fitted)
    assert ("original units" in repr(found)) == log_target


@pytest.mark.parametrize("unit", [1e-150, 1.0, 1e150])
def test_finds_the_true_degree_in_any_units(unit):
    x, y = cubic(300)
    found = select_degree((x + 50) * unit, y * unit)
    assert found.cv.one_se == found.best_bic == 3 <= min(found.cv.best, found.best_aic)
    assert_allclose(found.cv.score, select_degree(x, y).cv.score * unit**2)


def test_leave_one_out_without_an_intercept():
    x, y = cubic(25)
    found = select_degree(x, y, 4, "loo", intercept=False)
    assert_allclose(found.cv.score, [ols(x, y, d, False).loo_mse for d in (1, 2, 3, 4)])


@pytest.mark.parametrize(
    ("x", "y", "last", "reason"),
    [
        (np.arange(20), np.arange(20) ** 2, 2, "perfect"),
        (np.arange(20), np.ones(20), 0, "perfect"),
        (np.arange(20) % 3, np.arange(20), 2, "distinct"),
        ([1, 2], [1, 5], 0, "rows"),
        ([1, 2, 3], [1, 5, 2], 1, "rows"),
    ],
)
def test_stops_where_the_data_do(x, y, last, reason):
    found = select_degree(x, y)
    assert found.degrees[-1] == last
    assert reason in found.notes[0]
    assert np.isfinite(found.cv.score).all()


def test_says_when_a_sample_stands_in(monkeypatch):
    monkeypatch.setattr(polynomial, "MOST_WORK", 25 * 400)
    monkeypatch.setattr(polynomial, "MOST_FOLDS", 100)
    x, y = cubic(1_000)
    found = select_degree(x, y, 4, "loo")
    assert "400 of 1,000 rows" in found.notes[0] and "100 of 400 folds" in found.notes[1]
    assert abs(found.cv.score[3] - 0.04) < 3 * found.cv.se[3]
    for lone in range(4):
        assert np.isfinite(select_degree(x, y, 4, np.arange(1_000) == lone).cv.score).all()


def test_a_wild_prediction_of_a_logarithm_does_not_overflow():
    assert 1e300 < mean_squared_error(np.zeros(10**5), np.full(10**5, 1e6), True) < np.inf
