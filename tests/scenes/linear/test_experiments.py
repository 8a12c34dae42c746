"""Each claim of the guided experiments, on the view that it opens."""

import numpy as np
import pytest

from regviz.scenes.linear import PAGE

ARCH, LEVERAGE, COVERAGE, DEGREE, STEP = (experiment.link for experiment in PAGE.experiments)


def test_anscombes_sets_share_a_line_but_the_second_is_an_arch(opened):
    sticks = opened(ARCH).frame.marks["residuals"]
    ends = sticks["y"].reshape(-1, 3)[np.argsort(sticks["x"][::3])]
    assert "".join(np.where(ends[:, 0] > ends[:, 1], "+", "-")) == "--+++++++--"
    for number in "1234":
        view = opened(ARCH.replace("anscombe2", f"anscombe{number}"))
        assert view.table("Coefficients").estimate.round(2).tolist() == [3, 0.5]
        rows = view.table("Fitted rows")
        assert round(rows.fitted.var() / rows.observed.var(), 2) == 0.67


def test_the_line_follows_a_point_of_leverage_one(opened):
    view = opened(LEVERAGE)
    assert round(opened(LEVERAGE.partition("&point")[0]).read("Slope"), 2) == 0.5
    assert round(view.read("Slope"), 2) == -0.23
    far = view.table("Fitted rows").set_index("row").loc[8]
    assert (far.leverage, far.observed) == (1, pytest.approx(12.5 - 8))
    assert far.residual == pytest.approx(0, abs=1e-12)


def test_z_covers_nine_in_ten(opened):
    view = opened(COVERAGE)
    assert view.read("z covers") == pytest.approx(90, abs=1.5)
    assert view.read("t covers") == pytest.approx(95, abs=1.4)
    assert view.read("t reaches") == 2.45
    assert 0 <= view.read("t covers", n=100) - view.read("z covers", n=100) < 1


def test_degree_twelve_fits_better_and_predicts_worse(opened):
    view = opened(DEGREE)
    assert view.read("Training MSE") < view.read("Training MSE", degree=5)
    assert view.read("CV MSE") > 3 * view.read("CV MSE", degree=5)
    assert set(view.scene.sliders[0].jumps.values()) == {5}


def test_the_longer_step_diverges(opened):
    view = opened(STEP)
    assert view.read("Step must be under") == 0.556
    assert view.frame.message.startswith("Diverging")
    assert (np.diff(view.table("Gradient descent").objective) > 0).all()
    assert view.read("Gradient gap", step=0.5, iteration=60) < 1e-8
    assert view.read("Coordinate gap", iteration=60) < 1e-8
