"""Fit a line, Fit a plane and Move the points."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from regviz.data.shipped import load_shipped

AUTO = load_shipped("auto").frame
X, Y = AUTO.horsepower.to_numpy(float), AUTO.mpg.to_numpy()


def test_your_line_has_the_rss_and_gradient_of_its_residuals(opened):
    view = opened("view=fit&data=auto&slope=-0.1&intercept=30")
    residuals = Y - 30 + 0.1 * X
    assert view.read("Your RSS") == pytest.approx(residuals @ residuals, abs=0.5)
    assert view.read("Least RSS") == pytest.approx(np.polyfit(X, Y, 1, full=True)[1][0], abs=0.5)
    assert view.read("∂RSS/∂slope") == pytest.approx(-2 * X @ residuals, abs=0.5)
    assert view.read("∂RSS/∂intercept") == pytest.approx(-2 * residuals.sum(), abs=0.5)
    ring = view.frame.marks["level"]
    on_ring = ((Y[:, None] - ring["y"] - X[:, None] * ring["x"]) ** 2).sum(axis=0)
    assert_allclose(on_ring[:-1], residuals @ residuals)
    ball = opened("view=fit&data=auto&slope=-0.1&intercept=30&rss=bowl").frame.marks["you"]
    assert_allclose(ball["z"], residuals @ residuals)


def test_squares_are_square_on_the_screen_and_add_up_to_the_rss(opened):
    view = opened("view=fit&data=stackloss")
    corners = view.frame.marks["residuals"]
    wide, tall = (np.ptp(corners[axis].reshape(-1, 6)[:, :5], axis=1) for axis in "xy")
    ratio = view.tile("fit").plain()["layout"]["yaxis"]["scaleratio"]
    assert_allclose(wide, ratio * tall)
    assert view.read("Your RSS") == pytest.approx(tall @ tall, rel=1e-3)


def test_the_revealed_bands_match_statsmodels(opened):
    view = opened("view=fit&data=auto&reveal=1")
    line = view.shape("fit", "Least squares")
    bands = sm.OLS(Y, sm.add_constant(X)).fit().get_prediction(sm.add_constant(line["x"]))
    assert_allclose(line["y"], bands.predicted_mean)
    inner = view.shape("fit", "95% confidence")["y"].reshape(2, -1)
    assert_allclose(np.c_[inner[0], inner[1, ::-1]], bands.conf_int())
    outer = view.shape("fit", "95% prediction")["y"].reshape(2, -1)[:, :-1]
    assert_allclose(outer.T, bands.conf_int(obs=True))


@pytest.mark.parametrize("origin", [0, 2000])
def test_the_workings_hold_the_normal_equations_and_a_gradient_that_reaches_zero(opened, origin):
    x, y = origin + np.array([0.0, 1, 2, 3]), np.array([1.0, 3, 4, 8])
    view = opened("view=fit", {"x": x, "y": y})
    text = view.scene.workings(view.values)
    assert rf"4 & {x.sum():g} \\ {x.sum():g} & " in text
    assert rf"16 \\ {x @ y:g} \end" in text
    assert rf"{0.7 - 2.2 * origin:g} \\ 2.2 \end" in text
    line = view.frame.marks["line"]
    residuals = y - np.interp(x, line["x"], line["y"])
    assert rf"{-2 * residuals.sum():g} \\ {-2 * x @ residuals:g} \end" in text
    best = {slider.key: slider.jumps["Best"] for slider in view.scene.sliders}
    assert r"Y) = \begin{bmatrix} 0 \\ 0 \end" in view.scene.workings(best)
    assert view.read("Your RSS", **best) == view.read("Least RSS") == 1.8
    assert ("far from 0" in view.notes) == bool(origin)


def test_the_plane_opens_at_least_squares(opened):
    view = opened("view=plane&data=auto")
    both = AUTO[["horsepower", "weight"]]
    fit = sm.OLS(Y, sm.add_constant(both)).fit()
    assert_allclose(list(view.values.values()), fit.params[1:])
    sticks = view.frame.marks["residuals"]["z"].reshape(-1, 3)
    assert_allclose(sticks[:, 0] - sticks[:, 1], fit.resid)
    tilted = Y - Y.mean() - (both - both.mean()) @ [-0.1, 0]
    assert view.read("Your RSS", slope1=-0.1, slope2=0) == pytest.approx(tilted @ tilted, abs=0.5)
    assert view.tile("slopes").rows[0] == ["horsepower", "−0.1578", "−0.04730"]


def test_edits_are_fitted_and_leave_the_data_alone(opened):
    view = opened("view=move&data=auto&point=1,50,20&point=2&point=-1,300,40")
    x, y = np.r_[X[0] + 50, X[2:], 300], np.r_[Y[0] + 20, Y[2:], 40]
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    assert_allclose([view.read("Intercept"), view.read("Slope")], fit.params, rtol=1e-3)
    rows = view.table("Fitted rows")
    assert_allclose(rows["Cook's distance"], fit.get_influence().cooks_distance[0])
    assert view.frame.message.startswith("An added point has the most say")
    unedited = view.shape("points", "Unedited")
    assert_allclose(unedited["y"], np.polyval(np.polyfit(X, Y, 1), unedited["x"]))
    assert load_shipped("auto").frame.loc[0, ["horsepower", "mpg"]].tolist() == [130, 18]
