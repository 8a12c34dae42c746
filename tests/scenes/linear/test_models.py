"""Transformed features and Report."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from regviz.data.shipped import load_shipped

AUTO, CREDIT = load_shipped("auto").frame, load_shipped("credit").frame
FEATURES = "view=features&data=auto&folds=loo&degree=2&x=horsepower"


def left_out(fit):
    """Each row's prediction from the fit without it."""
    return fit.model.endog - fit.resid / (1 - fit.get_influence().hat_matrix_diag)


def test_the_criteria_and_the_refit_match_statsmodels(opened):
    view, fit = opened(FEATURES), smf.ols("mpg ~ horsepower + I(horsepower**2)", AUTO).fit()
    wanted = {"Training MSE": fit.ssr / 392, "CV MSE": np.mean((AUTO.mpg - left_out(fit)) ** 2)}
    wanted |= {"AIC": fit.aic + 2, "BIC": fit.bic + np.log(392)}
    assert {label: view.read(label) for label in wanted} == pytest.approx(wanted, rel=3e-4)
    curve = view.frame.marks["curve"]
    assert_allclose(curve["y"], np.polyval(fit.params[::-1], curve["x"]))
    assert view.frame.sheets["refit"][1] == ["horsepower", "−0.46619", "0.03112"]
    assert "Transforms and rows" in view.notes


def test_logs_and_interactions_act_and_errors_stay_in_original_units(opened):
    view = opened(f"{FEATURES}&x=year&log=mpg&log=horsepower&cross=horsepower&cross=year")
    data = AUTO.assign(h=np.log(AUTO.horsepower))
    terms = "h + year + h:year + I(h**2) + I(year**2)"
    logged, plain = (smf.ols(f"{y} ~ {terms}", data).fit() for y in ("np.log(mpg)", "mpg"))
    for label, predicted in (
        ("CV MSE", np.exp(left_out(logged))),
        ("CV MSE without log", left_out(plain)),
    ):
        assert view.read(label) == pytest.approx(np.mean((AUTO.mpg - predicted) ** 2), rel=3e-4)
    assert "AIC" not in view.frame.readouts
    assert view.read("AIC (log scale)") == pytest.approx(logged.aic + 2, abs=0.01)
    curve, points = view.frame.marks["curve"], view.frame.marks["points"]
    assert_allclose(curve["y"], logged.predict(pd.DataFrame({"h": curve["x"], "year": 76})))
    assert_allclose(points["y"], logged.predict(data.assign(year=76)) + logged.resid)


def test_a_sample_is_never_passed_off_as_all_rows(opened, monkeypatch):
    monkeypatch.setattr("regviz.methods.polynomial.MOST_WORK", 1)
    view = opened(FEATURES)
    assert view.tile("curve").title == "The fit to the sample"
    assert "260 of 392 rows" in view.notes
    assert_allclose(
        view.table("Coefficients").estimate[::-1], np.polyfit(AUTO.horsepower, AUTO.mpg, 2)
    )


@pytest.mark.parametrize("errors", ["classical", "hc3"])
@pytest.mark.parametrize("intercept", [0, 1])
def test_the_report_matches_statsmodels(opened, errors, intercept):
    view = opened(f"view=report&x=Income&x=Limit&errors={errors}&intercept={intercept}&level=90")
    model = smf.ols(f"Balance ~ {intercept} + Income + Limit", CREDIT)
    classical = model.fit()
    fit = model.fit(cov_type="HC3", use_t=True) if errors == "hc3" else classical
    wanted = np.c_[fit.params, fit.bse, fit.tvalues, fit.conf_int(0.1)]
    sheet = [[*row[1:4], *row[5:7]] for row in view.frame.sheets["terms"]]
    assert_allclose(np.char.replace(sheet, "−", "-").astype(float), wanted, rtol=5e-3)
    assert_allclose(view.table("Coefficients").p, fit.pvalues)
    sd = CREDIT[["Income", "Limit"]].std(ddof=0).to_numpy()[:, None]
    drawn = view.frame.marks["intervals"]["x"].reshape(-1, 3)[:, :2]
    assert_allclose(drawn, sd * wanted[intercept:, 3:])
    assert view.read("R²" if intercept else "Uncentred R²") == round(classical.rsquared, 4)
    assert view.read(f"F(2, {398 - intercept})") == pytest.approx(classical.fvalue, rel=1e-3)
    [recipe] = view.scene.recipes(view.values)
    assert recipe.parameters == {"intercept": intercept, "hc3": errors == "hc3", "level": 0.9}


def test_diagnostics_name_the_rows_of_the_file(opened):
    hitters = load_shipped("hitters").frame
    view, fit = opened("view=report&data=hitters&x=Hits"), smf.ols("Salary ~ Hits", hitters).fit()
    influence = fit.get_influence()
    standardised = influence.resid_studentized_internal
    for chart, x, y in (
        ("residuals", fit.fittedvalues, fit.resid),
        ("scale", fit.fittedvalues, abs(standardised) ** 0.5),
        ("leverage", influence.hat_matrix_diag, standardised),
    ):
        points = view.tile(chart).marks[0]["meta"]["shape"]
        assert_allclose([points["x"], points["y"], points["rows"]], [x, y, fit.resid.index + 1])


def test_an_excluded_row_stays_visible_with_what_it_changed(opened):
    view = opened("view=report&data=anscombe3&exclude=3")
    for chart in "residuals", "leverage", "qq", "scale":
        assert view.shape(chart, "Excluded")["rows"].tolist() == [3]
    assert view.tile("changes").rows[1] == ["x", "0.4997", "0.3454", "−1.3"]
    assert view.frame.readouts["R²"] == "0.6663 → 1.000"


def test_a_row_excluded_for_having_no_logarithm_is_not_brought_back(opened):
    view = opened("view=report&log=y&exclude=1", {"x": [1, 2, 3, 5], "y": [0, 2, 3, 9]})
    assert "cannot be fitted with the excluded rows" in view.notes
    assert "never rank" in view.notes


@pytest.mark.parametrize("data", ["credit", "anscombe3"])
def test_cooks_contours_are_in_view_and_at_their_levels(opened, data):
    view = opened(f"view=report&data={data}")
    chart, terms = view.tile("leverage"), len(view.table("Coefficients"))
    shapes = (mark["meta"]["shape"] for mark in chart.marks)
    names = next(s for s in shapes if s.get("text", [""])[0].startswith("Cook"))
    h, r = names["x"], names["y"]
    assert_allclose(r**2 * h / (terms * (1 - h)), [float(text[5:]) for text in names["text"]])
    assert (abs(r) < chart.y.limits[1]).all()
