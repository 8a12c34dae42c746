"""Runs a recipe's script on its CSV file, and checks the results against regviz's own."""

import io
import warnings
from contextlib import redirect_stdout

import numpy as np
import pandas as pd

import regviz
from regviz.data.spec import build_model
from regviz.export.scripts import data_csv, script


def run(recipe, folder):
    file = folder / "data.csv"
    file.write_bytes(data_csv(recipe))
    source = script(recipe, str(file))
    assert "import regviz" not in source and "from regviz" not in source
    results = {}
    with redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "omni_normtest is not valid")  # under 8 rows
        exec(compile(source, "script", "exec"), results)
    assert printed.getvalue()
    return results


def check(recipe, folder, unique=True):
    """``unique`` is false where several sets of coefficients give the same fit."""
    results, model = run(recipe, folder), build_model(recipe.data, recipe.spec)
    if recipe.method == "kde":
        density = regviz.kde(model.y, **recipe.parameters).pdf(results["grid"])
        np.testing.assert_allclose(results["density"], density, atol=1e-4 * density.max())
        return results
    coef, fitted = own_fit(recipe, model)
    theirs = np.asarray(results["fitted"])
    spread = np.ptp(model.y) or abs(model.y[0])
    np.testing.assert_allclose(theirs, fitted[: len(theirs)], rtol=0, atol=1e-6 * spread)
    if coef is not None:
        assert list(results["coef"].index) == list(coef.index)
    if coef is not None and unique:
        # A coefficient of 0 is judged by how far it could move a fitted value.
        reach = pd.Series(np.ptp(model.X.x, axis=0), model.X.names).reindex(coef.index)
        slack = 1e-6 * spread / reach.replace(0, 1).fillna(1)
        assert (abs(results["coef"] - coef) <= 1e-5 * abs(coef) + slack).all()
    return results


def own_fit(recipe, model):
    X, y, given = model.X, model.y, dict(recipe.parameters)
    if recipe.method == "mean":
        return pd.Series({"(Intercept)": y.mean()}), np.full(len(y), y.mean())
    if recipe.method == "ols":
        fit = regviz.ols(X, y, int(given.get("degree", 1)), given.get("intercept", True))
        return fit.coef, fit.fitted
    if recipe.method == "knn":
        return None, regviz.knn(X, y, **given).predict(X)
    if recipe.method == "ransac":
        sample = np.asarray(given["sample"])
        trial = regviz.ols(X.take(sample), y[sample])
        inliers = abs(y - trial.predict(X)) <= given["threshold"] * (1 + 1e-9)
        fit = regviz.ols(X.take(inliers), y[inliers])
        return fit.coef, fit.predict(X)
    path = getattr(regviz, f"{recipe.method}_path")(X, y, [given["lam"]])
    intercept = pd.Series({"(Intercept)": path.intercept[0]})
    return pd.concat([intercept, path.coef.iloc[0]]), path.predict(X)[:, 0]
