import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import scale

import regviz
from regviz.data.generators import curve_data
from regviz.data.shipped import load_shipped
from regviz.panel.text import number
from regviz.scenes.ridge_lasso import PAGE
from regviz.scenes.state.links import open_link
from regviz.scenes.state.workspace import Workspace

CREDIT = load_shipped("credit").frame
Y = CREDIT["Balance"]
X = pd.get_dummies(CREDIT.drop(columns="Balance"), drop_first=True, prefix_sep="").astype(float)


def frame_of(link, **sliders):
    scene, position = open_link(PAGE, link)
    return scene, scene.frame(position.sliders | sliders)


def experiment(index, **sliders):
    return frame_of(PAGE.experiments[index].link, **sliders)


def reference(method, x, y, lam):
    """scikit-learn's standardised coefficients."""
    model = (
        Ridge(lam) if method == "ridge" else Lasso(lam / (2 * len(y)), tol=1e-13, max_iter=10**6)
    )
    return model.fit(scale(x), y).coef_


def coefficients(frame, method):
    return pd.Series(frame.marks[method]["y"], frame.marks[method]["text"])


def value(frame, label):
    return float(frame.readouts[label].replace(",", "").replace("−", "-"))


@pytest.mark.parametrize("method", ["ridge", "lasso"])
@pytest.mark.parametrize("units", ["standardised", "original"])
def test_paths_mark_the_coefficients_and_errors_at_a_typed_lambda(method, units):
    _, frame = frame_of(f"view=paths&units={units}&folds=5&seed=3&lambda=777")
    expected = reference(method, X, Y, 777) / (1 if units == "standardised" else X.std(ddof=0))
    np.testing.assert_allclose(coefficients(frame, method)[X.columns], expected, atol=1e-6)
    curve = getattr(regviz, f"{method}_cv")(X, Y, [777], folds=5, seed=3)
    assert frame.readouts[f"{method.capitalize()} CV MSE"] == number(curve.score[0])


def test_a_sweep_holds_the_same_frames_as_single_requests():
    scene, _ = frame_of("view=paths&folds=loo")
    stops, swept = scene.sliders[0].positions, scene.sweep("lambda")
    for i in (0, 57, -1):
        assert swept[i].readouts == scene.frame({"lambda": stops[i]}).readouts


def test_the_jumps_are_the_cv_choices_and_are_stops():
    scene, _ = frame_of("view=paths&data=hitters")
    hitters = load_shipped("hitters").frame.dropna()
    (slider,) = scene.sliders
    curve = regviz.lasso_cv(hitters.drop(columns="Salary"), hitters["Salary"], slider.positions)
    assert (slider.jumps["Lasso min"], slider.jumps["Lasso 1 SE"]) == (curve.best, curve.one_se)
    assert scene.notes[0] == "59 rows dropped for gaps. Most gaps: “Salary” (59)."


def test_the_lasso_lines_bend_at_the_exact_knots():
    scene, _ = frame_of("view=paths")
    chart = next(tile for tile in scene.tiles if tile.key == "lasso")
    rating = next(mark for mark in chart.marks if mark["name"] == "Rating")["meta"]["shape"]
    assert np.isclose(rating["x"], 317250.159658947, rtol=1e-9).any()


def test_the_shrinkage_axis_shrinks_each_method_by_its_own_norm():
    _, frame = frame_of("view=paths&axis=shrinkage&shrinkage=0.4")
    full = np.linalg.lstsq(scale(X), Y - Y.mean())[0]
    for method, order in ("ridge", 2), ("lasso", 1):
        norm = np.linalg.norm(coefficients(frame, method), order)
        assert norm == pytest.approx(0.4 * np.linalg.norm(full, order))


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_geometry_touches_the_region_at_the_penalised_solution(method):
    scene, frame = frame_of("view=geometry&shrinkage=0.6")
    pair = X[["Income", "Rating"]]
    lam = next(r for r in scene.recipes({"shrinkage": 0.6}) if r.method == method).parameters["lam"]
    beta = np.concatenate([frame.marks[method][axis] for axis in "xy"])
    np.testing.assert_allclose(beta, reference(method, pair, Y, lam), atol=1e-6)

    def rss(shape):
        betas = np.array([shape["x"], shape["y"]])[:, np.isfinite(shape["x"])]
        return (((Y - Y.mean()).to_numpy()[:, None] - scale(pair) @ betas) ** 2).sum(axis=0)

    (least,) = rss(frame.marks[method])
    np.testing.assert_allclose(rss(frame.marks[f"{method} touch"]), least)
    assert rss(frame.marks[f"{method} region"]).min() >= least


def test_the_correlation_slider_gives_exactly_that_correlation():
    scene, _ = frame_of("view=geometry&data=generated")
    recipe, _ = scene.recipes({"shrinkage": 0.5, "correlation": -0.8})
    assert recipe.data["x1"].corr(recipe.data["x2"]) == pytest.approx(-0.8)


def test_fit_draws_the_ridge_polynomial():
    _, frame = frame_of("view=fit&degree=5&lambda=0.3")
    x, y = curve_data("wavy", 16, 0.35, 0).frame.to_numpy().T

    def powers(at):
        return np.vander(np.interp(at, (x.min(), x.max()), (-1, 1)), 6)[:, :-1]

    z = (powers(frame.marks["fit"]["x"]) - powers(x).mean(axis=0)) / powers(x).std(axis=0)
    expected = y.mean() + z @ reference("ridge", powers(x), y, 0.3)
    np.testing.assert_allclose(frame.marks["fit"]["y"], expected)


def test_the_posterior_is_prior_times_likelihood_and_the_spectrum_is_lifted():
    workspace = Workspace()
    scene, position = open_link(PAGE, "view=why-ridge&x1=x1&lambda=5", workspace)
    frame = scene.frame(position.sliders)
    data = workspace.inputs(workspace.view(PAGE)).data.frame
    z, y = scale(data["x1"]), (data["y"] - data["y"].mean()).to_numpy()
    sigma2 = np.linalg.lstsq(z[:, None], y)[1][0] / (len(y) - 2)
    posterior = frame.marks["posterior"]
    penalised = ((y[:, None] - np.outer(z, posterior["x"])) ** 2).sum(axis=0) + 5 * posterior[
        "x"
    ] ** 2
    np.testing.assert_allclose(posterior["y"], np.exp((penalised.min() - penalised) / (2 * sigma2)))
    every = scale(data.drop(columns="y"))
    np.testing.assert_allclose(
        frame.marks["lifted"]["y"], np.linalg.eigvalsh(every.T @ every + 5 * np.eye(20))[::-1]
    )
    assert frame.message.startswith("9 of the 20 eigenvalues")


def test_only_the_lasso_selects():
    _, frame = experiment(0)
    ridge, lasso = coefficients(frame, "ridge"), coefficients(frame, "lasso")
    assert (ridge != 0).sum() == 11
    assert ridge.abs().max() < 0.02 * lasso.abs().max()
    assert set(lasso[lasso != 0].index) == {"Rating", "Limit", "StudentYes"}


def test_ridge_shares_between_twins_and_the_lasso_picks_one():
    _, frame = experiment(1)
    ridge, lasso = coefficients(frame, "ridge"), coefficients(frame, "lasso")
    assert X["Limit"].corr(X["Rating"]) > 0.99
    assert ridge["Limit"] == pytest.approx(ridge["Rating"], rel=0.02)
    assert lasso["Limit"] == 0 < lasso["Rating"]


@pytest.mark.parametrize("shrinkage", [0.35, 0.2, 0.05])
def test_the_lasso_stays_on_its_corner(shrinkage):
    _, frame = experiment(2, shrinkage=shrinkage)
    assert frame.marks["lasso"]["x"] == 0 != frame.marks["lasso"]["y"]
    assert frame.marks["ridge"]["x"] != 0 != frame.marks["ridge"]["y"]


def test_geometry_opens_on_the_corner():
    assert "corner" in frame_of("view=geometry")[1].message


def test_the_best_fit_to_the_points_predicts_badly():
    scene, _ = experiment(3)
    swept = scene.sweep("lambda")
    training, held_out = (
        np.array([value(f, k) for f in swept]) for k in ("Training MSE", "CV MSE")
    )
    assert training[0] == training.min()
    assert held_out[0] > 5 * held_out.min()


@pytest.mark.parametrize(("truth", "winner"), [("dense", "ridge"), ("sparse", "lasso")])
def test_the_winner_depends_on_the_truth(truth, winner):
    scene, frame = frame_of(PAGE.experiments[4].link.replace("dense", truth))
    lowest = scene.tables({})["Error curves"].groupby("method")["test MSE"].min()
    assert lowest.idxmin() == winner
    assert f"{winner} wins" in frame.message
    parts = [value(frame, f"Ridge {part}") for part in ("bias²", "variance", "test MSE")]
    assert parts[0] + parts[1] + 2**2 == pytest.approx(parts[2], abs=0.02)
