"""Least squares against R, the textbooks and NIST."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from regviz.data.design import INTERCEPT
from regviz.methods.ols import ols
from tests.shared_files import expected, reference_data, shared_path

MODELS = {
    "credit": ("credit", "Balance", None, 1),
    "advertising_tv": ("advertising", "sales", ["TV"], 1),
    "advertising_all": ("advertising", "sales", None, 1),
    "auto_quadratic": ("auto", "mpg", ["horsepower"], 2),
}
NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{i}" for i in range(1, 6)]


def fitted(name):
    data, target, predictors, degree = MODELS[name]
    frame = reference_data(data)
    y = frame.pop(target)
    return ols(frame[predictors or frame.columns], y, degree)


def prostate():
    frame = reference_data("prostate")
    train, y = frame.pop("train"), frame.pop("lpsa")
    scaled = (frame - frame.mean()) / frame.std()
    fit = ols(scaled[train], y[train])
    return fit, (y[~train] - fit.predict(scaled[~train])) ** 2


@pytest.mark.parametrize("name", MODELS)
def test_matches_r(name):
    r, fit = expected()["ols"][name], fitted(name)
    names = [n.replace("I(horsepower^2)", "horsepower^2") for n in r["coefficients"]]
    assert list(fit.coef.index) == names
    rows = [
        [c["estimate"], c["se"], c["t"], c["p"], *c["ci95"]] for c in r["coefficients"].values()
    ]
    assert_allclose(fit.table(), rows, rtol=1e-8)
    assert_allclose(np.c_[fit.coef, fit.se], np.array(rows)[:, :2], rtol=1e-8)
    ours = {"n": fit.n, "sigma": fit.sigma, "rss": fit.rss, "df_residual": fit.df_residual}
    ours |= {"r2": fit.r2, "adj_r2": fit.adjusted_r2, "logLik": fit.log_likelihood}
    ours |= {"AIC": fit.aic, "BIC": fit.bic, "loo_mse": fit.loo_mse}
    assert ours == pytest.approx({key: r[key] for key in ours}, rel=1e-8)
    assert_allclose([fit.f, fit.df_model, fit.df_residual, fit.f_p], [*r["F"].values()], rtol=1e-8)
    top = r["cooks_top3"]
    assert_allclose(np.sort(fit.cooks_distance)[:-4:-1], [row["D"] for row in top], rtol=1e-8)
    for row in top:
        found = fit.cooks_distance[row["row"] - 1], fit.leverage[row["row"] - 1]
        assert_allclose(found, [row["D"], row["leverage"]], rtol=1e-8)
    new = r["prediction"]
    bands = fit.intervals(pd.DataFrame([new["at"]])).iloc[0]
    assert_allclose(bands, [new["fit"], *new["confidence95"], *new["prediction95"]], rtol=1e-8)
    assert fit.notes == ()


def test_prostate_matches_r():
    r, (fit, errors) = expected()["prostate_ols"], prostate()
    rows = [list(row.values()) for row in r["coefficients"].values()]
    assert_allclose(fit.table()[["estimate", "se", "t"]], rows, rtol=1e-8)
    assert_allclose([errors.mean(), errors.sem()], [r["test_mse"], r["test_mse_se"]], rtol=1e-8)


@pytest.mark.parametrize("name", ["islr_3_1", "islr_3_4", "islr_3_10", "esl_3_2"])
def test_textbook_tables_to_their_last_digit(name):
    book = expected()["printed"][name]
    model = book["compare"].removeprefix("ols.")
    table = (fitted(model) if model in MODELS else prostate()[0]).table()
    for term, row in book["table"].items():
        for heading, printed in row.items():
            column = {"coefficient": "estimate", "z": "t"}.get(heading, heading)
            ours = table.loc[INTERCEPT if term == "Intercept" else term, column]
            if printed == "<0.0001":
                assert ours < 1e-4
            else:
                assert abs(ours - printed) <= 10.0 ** -len(str(printed).partition(".")[2])


@pytest.mark.parametrize("name", NIST)
def test_nist(name):
    case = json.loads(shared_path("reference/nist/certified.json").read_text())["sets"][name]
    data = pd.read_csv(shared_path(f"reference/nist/{case['file']}"))
    fit = ols(data[case["predictors"]], data.y, case["degree"] or 1, case["intercept"])
    assert fit.aliased == ()
    assert_allclose(fit.coef, case["coefficients"], rtol=10**-6.5 if name == "Wampler5" else 1e-8)
    assert_allclose(fit.se, case["standard_errors"], rtol=1e-8)
    assert_allclose([fit.sigma, fit.r2], [case["residual_sd"], case["r_squared"]], rtol=1e-8)
