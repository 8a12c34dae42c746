import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regviz.data.spec import ModelSpec, build_model
from regviz.errors import InputError
from regviz.methods.comparison import NAMES, compare, refit


def table(rows, seed):
    rng = np.random.default_rng(seed)
    a = rng.uniform(1, 9, rows)
    frame = pd.DataFrame({"a": a, "b": a + rng.normal(size=rows) / 3})
    frame["kind"] = rng.choice(["North", "South"], rows)
    effect = np.log(a) + 0.5 * (frame["kind"] == "South")
    return frame.assign(y=np.exp(effect + 0.2 * rng.standard_t(8, rows)))


def predictors(frame, logged=()):
    model = build_model(frame, ModelSpec("y", ("a", "b", "kind"), logged))
    comparison = compare(model.X, model.y, 5, log_target="y" in logged)
    return lambda method: refit(comparison, frame, model, method)


@pytest.fixture(scope="module")
def logged():
    return predictors(table(500, 0), ("y", "a"))


def test_least_squares_intervals_match_statsmodels_in_original_units(logged):
    new = table(5, 1)
    fit = smf.ols("np.log(y) ~ np.log(a) + b + kind", table(500, 0)).fit()
    expected = fit.get_prediction(new).summary_frame(0.1)[["mean", "obs_ci_lower", "obs_ci_upper"]]
    result = logged("ols").predict(new, 0.9)
    assert result.iloc[:, :3].to_numpy() == pytest.approx(np.exp(expected.to_numpy()))
    assert set(result["interval"]) == {"90%, exact, from t"}


@pytest.mark.parametrize("method", NAMES)
def test_intervals_cover_fresh_rows(logged, method):
    new = table(3_000, 2)
    result = logged(method).predict(new, 0.9)
    assert new["y"].between(result["lower"], result["upper"]).mean() == pytest.approx(0.9, abs=0.04)
    assert ("out-of-fold" in result["interval"][0]) == (method != "ols")


@pytest.mark.parametrize("method", ["ols", "polynomial", "knn"])
def test_each_doubtful_row_gets_its_own_remark(logged, method):
    cases = [
        (5, 5, "North", ""),
        (5, 5, " NORTH", ""),
        (5, 5, "West", "Unseen category in “kind”: taken as “North”."),
        (9.5, 9, "South", "Extrapolation: “a” is above the range fitted."),
        (2, 8, "South", "Extrapolation: no row fitted had so unusual a combination of values."),
        (None, 5, "South", "No prediction: “a” is missing."),
        (5, np.inf, "NA", "No prediction: “b” is missing; “kind” is missing."),
        (-1, 5, "South", "No prediction: “a” must be above 0 to have a logarithm."),
        ("five", 5, "South", "No prediction: “a” is not a number."),
        (5, 1e200, "South", "No prediction: “b” is too large."),
    ]
    new = pd.DataFrame(cases, columns=["a", "b", "kind", "flags"])
    result = logged(method).predict(new)
    assert result["flags"].tolist() == new["flags"].tolist()
    assert result["prediction"].notna().tolist() == [True] * 5 + [False] * 5
    assert result["prediction"][:3].tolist() == pytest.approx([result["prediction"][0]] * 3)


def test_a_prediction_that_overflows_is_refused(logged):
    new = pd.DataFrame({"a": 5, "b": [1e100, -1e100], "kind": "North"})
    assert logged("ols").predict(new)["flags"].str.contains("too far out").all()


def test_too_few_residuals_give_no_interval():
    frame = table(18, 0)
    predictor = predictors(frame)("ridge")
    result = predictor.predict(frame, 0.95)
    assert result["upper"].isna().all()
    assert set(result["interval"]) == {"95%, too few rows"}
    assert predictor.reach(0.9) == np.abs(predictor.residuals).max()


def test_no_rows_give_none_and_an_absent_column_is_named(logged):
    assert logged("knn").predict(table(3, 0)[:0]).empty
    with pytest.raises(InputError, match="lack “b”"):
        logged("ols").predict(table(3, 0).drop(columns="b"))
