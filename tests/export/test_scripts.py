import ast
import io
import tokenize

import numpy as np
import pandas as pd
import pytest

import regviz
from regviz.data.shipped import load_shipped
from regviz.data.spec import ModelSpec, build_model
from regviz.export.scripts import data_csv, script
from regviz.export.scripts.source import literal
from regviz.methods.kde.kernels import KERNELS
from regviz.panel.scene import Recipe
from tests.export.running import check, run

AWKWARD = [
    'it\'s "so"',
    "two\nlines",
    "=1+1",
    "'=1+1",
    "$a$",
    "back\\slash\\",
    "größe 温度",
    "{k} %s # sm. '''",
    " padded\r",
    "NA",
]
FITS = [
    ("mean", {}),
    ("ols", {}),
    ("ols", {"degree": 0}),
    ("ols", {"degree": 2, "intercept": False}),
    ("ols", {"degree": 3}),
    ("ridge", {"lam": 7.5}),
    ("ridge", {"lam": 0}),
    ("ridge", {"lam": np.inf}),
    ("lasso", {"lam": np.float64(7.5)}),
    ("lasso", {"lam": 0}),
    ("knn", {"k": 4}),
    ("knn", {"k": 4, "weights": "distance", "standardize": False}),
    ("ransac", {}),
]


def recipe_of(method, data, spec=None, **parameters):
    spec = spec or ModelSpec(data.columns[-1], tuple(data.columns[:-1]))
    if method == "ransac":
        model = build_model(data, spec)
        fit = regviz.ransac(model.X, model.y, parameters.get("threshold"))
        parameters = {"threshold": fit.threshold, "sample": fit.trials.sample[fit.trials.best[-1]]}
    return Recipe(method, data, spec, parameters)


def awkward_data():
    rng = np.random.default_rng(0)
    a, b, c, d, e, f, g, h, i, target = AWKWARD
    rows = 150
    data = pd.DataFrame(
        {
            a: rng.normal(size=rows),
            b: rng.uniform(1, 9, rows),
            c: rng.choice([*AWKWARD, "", "-", "007"], rows),
            d: rng.choice([-1.5, 4, 0.1 + 0.2], rows),
            e: pd.Timestamp("2021-03-04") + pd.to_timedelta(rng.integers(0, 9000, rows), "h"),
            f: rng.random(rows) < 0.5,
            g: rng.integers(4 * 10**9, 9 * 10**9, rows),
            h: rng.integers(4 * 10**9, 9 * 10**9, rows),
            i: rng.choice(["1", "01", "1.0"], rows),
            target: rng.lognormal(size=rows),
        },
        index=rng.permutation(rows) + 7,
    )
    spec = ModelSpec(
        target,
        tuple(AWKWARD[:-1]),
        logged=(b, target),
        interactions=((a, d), (b, e), (g, h), (f, i)),
        categorical=(d,),
        baselines=((c, "$a$"), (d, "4")),
    )
    return data, spec


@pytest.mark.parametrize(("method", "parameters"), FITS)
def test_every_part_of_the_specification_with_awkward_names(method, parameters, tmp_path):
    check(recipe_of(method, *awkward_data(), **parameters), tmp_path)


@pytest.mark.parametrize(("method", "parameters"), FITS)
def test_credit(method, parameters, tmp_path):
    credit = load_shipped("credit")
    check(recipe_of(method, credit.frame, credit.default_spec, **parameters), tmp_path)


@pytest.mark.parametrize(("method", "parameters"), FITS)
def test_constant_and_repeated_columns(method, parameters, tmp_path):
    x, z, noise = np.random.default_rng(1).normal(size=(3, 30))
    data = pd.DataFrame({"C": x, "F": 32 + 1.8 * x, "same": 0.1, "z": z, "y": x + z + noise})
    check(recipe_of(method, data, **parameters), tmp_path, unique=method != "lasso")


@pytest.mark.parametrize("method", ["ols", "ridge", "lasso", "knn", "ransac"])
@pytest.mark.parametrize(("unit", "origin"), [(1e-150, 0), (1e150, 0), (60, 1.7e9)])
def test_units_and_origin(method, unit, origin, tmp_path):
    x, z, noise = np.random.default_rng(2).normal(size=(3, 30))
    data = pd.DataFrame({"x": origin + unit * x, "z": z, "y": x + z + noise})
    parameters = {"ridge": {"lam": 3}, "lasso": {"lam": 3}, "knn": {"k": 3}}.get(method, {})
    check(recipe_of(method, data, **parameters), tmp_path)


@pytest.mark.parametrize(("method", "parameters"), [("ols", {}), *FITS[5:10]])
def test_more_columns_than_rows(method, parameters, tmp_path):
    data = pd.DataFrame(np.random.default_rng(3).normal(size=(20, 61))).add_prefix("x")
    data.insert(0, "group", ["a", "b"] * 10)
    recipe = recipe_of(method, data, **parameters)
    check(recipe, tmp_path)
    assert len(script(recipe).splitlines()) < 45


@pytest.mark.parametrize("origin", [0, 2000])
@pytest.mark.parametrize("hc3", [False, True])
def test_standard_errors_and_intervals(origin, hc3, tmp_path):
    x = np.linspace(-5, 5, 40)
    y = np.sin(x) + np.random.default_rng(4).normal(size=40)
    data = pd.DataFrame({"x": origin + x, "y": y})
    results = check(recipe_of("ols", data, degree=5, hc3=hc3, level=0.9), tmp_path)
    own = regviz.ols(data["x"], y, degree=5).table(0.9, "HC3" if hc3 else "classical")
    intervals = results["table" if origin else "fit"].conf_int(alpha=0.1)
    np.testing.assert_allclose(intervals, own[["lower", "upper"]], rtol=1e-6)


@pytest.mark.parametrize(("method", "parameters"), FITS)
@pytest.mark.parametrize("rows", [1, 2, 3])
def test_very_few_rows(method, parameters, rows, tmp_path):
    data = pd.DataFrame({"x": [1, 2, 4], "y": [3.0, 5, 6]}).head(rows)
    parameters = parameters | {"k": 1} if method == "knn" else parameters
    check(recipe_of(method, data, **parameters), tmp_path)


def test_what_lambda_means(tmp_path):
    data = pd.DataFrame({"x": [-1, -1, 1, 1], "y": [1, 3, 7, 9]})
    for method, slope in ("ridge", 1.5), ("lasso", 2.5):
        coef = run(recipe_of(method, data, lam=4), tmp_path)["coef"]
        assert coef.tolist() == pytest.approx([5, slope])


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_knn_shares_weight_among_ties(weights, tmp_path):
    data = pd.DataFrame({"x": [1, 3, 6], "y": [10, 20, 50]})
    predict = run(recipe_of("knn", data, k=1, weights=weights), tmp_path)["predict"]
    assert predict([2]) == pytest.approx(15)
    rng = np.random.default_rng(5)
    lattice = pd.DataFrame(rng.integers(0, 6, (60, 3)) / 10, columns=["a", "b", "y"])
    queries = rng.integers(0, 12, (40, 2)) / 20
    for k in 1, 5, 60:
        predict = check(recipe_of("knn", lattice, k=k, weights=weights), tmp_path)["predict"]
        own = regviz.knn(lattice[["a", "b"]], lattice["y"], k, weights).predict(queries)
        np.testing.assert_allclose([predict(query) for query in queries], own, atol=1e-12)


@pytest.mark.parametrize("rows", [60, 3000])
def test_ransac_finds_the_same_inliers_even_on_the_threshold(rows, tmp_path):
    rng = np.random.default_rng(6)
    x = rng.integers(0, 50, rows) / 10
    data = pd.DataFrame({"x": x, "y": 2 * x + rng.choice([0, 0, 0.1, -0.1, 3, 7], rows)})
    results = run(recipe_of("ransac", data, threshold=0.1), tmp_path)
    own = regviz.ransac(x, data["y"], 0.1)
    assert results["inliers"].tolist() == own.inliers.tolist()
    np.testing.assert_allclose(results["coef"], own.coef, atol=1e-10)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("values", [[5.0], np.random.default_rng(7).lognormal(size=50)])
def test_what_h_means(kernel, values, tmp_path):
    spec = ModelSpec("=x", (), logged=("=x",))
    check(recipe_of("kde", pd.DataFrame({"=x": values}), spec, h=0.3, kernel=kernel), tmp_path)


@pytest.mark.parametrize(("method", "parameters"), FITS)
def test_users_text_stands_only_in_literals(method, parameters):
    data, spec = awkward_data()
    source = script(recipe_of(method, data, spec, **parameters))
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    outside = " ".join(token.string for token in tokens if token.type != tokenize.STRING)
    assert not [word for word in ("größe", "$a$", "slash", "padded", "1+1") if word in outside]
    assert ("import statsmodels" in source) == (method == "ols")


def test_any_text_survives_as_a_literal():
    rng = np.random.default_rng(8)
    for _ in range(500):
        text = "".join(rng.choice(list("'\"\\\n\r\t#{}a é\u2028\u202e\x1b"), rng.integers(6)))
        assert ast.literal_eval(literal(text)) == text
        assert literal(text).isprintable()


def test_the_data_keeps_its_formula_guard():
    content = data_csv(recipe_of("mean", *awkward_data()))
    cells = pd.read_csv(io.BytesIO(content), header=None, dtype=str)
    assert "'=1+1" in cells.iloc[0].tolist() and "'=1+1" in cells[2][1:].tolist()
    assert not cells.stack().str.startswith("=").any()
