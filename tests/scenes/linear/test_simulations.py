"""Sampling and Optimisers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats


@pytest.mark.parametrize("n", [8, 33, 200])
def test_the_read_outs_describe_the_samples(opened, n):
    view = opened(f"view=sampling&sigma=2&n={n}")
    samples, X = view.table("Samples"), np.c_[np.ones(n), np.linspace(0, 1, n)]
    sd = 2 * np.linalg.inv(X.T @ X)[1, 1] ** 0.5
    assert len(samples) == 1000
    assert view.read("SD by formula") == pytest.approx(sd, rel=5e-3)
    assert view.read("SD of slopes") == pytest.approx(samples.slope.std(), rel=5e-3)
    assert view.read("Mean estimate of σ²") == pytest.approx(4, rel=0.06)
    bars, bell, points = (view.frame.marks[key] for key in ("slopes", "bell", "sample"))
    assert_allclose(bell["y"], stats.norm.pdf(bell["x"], 3, sd) / stats.norm.pdf(3, 3, sd))
    density = np.histogram(samples.slope, bars["x"][::2], density=True)[0]
    assert_allclose(bars["y"][1:-1:2], density / stats.norm.pdf(3, 3, sd))
    assert np.polyfit(points["x"], points["y"], 1)[0] == pytest.approx(samples.slope[0])


def test_coverage_counts_the_intervals_that_hold_the_truth(opened):
    view = opened("view=sampling&show=intervals&shape=unequal&n=12")
    t = abs(view.table("Samples").eval("(slope - 3) / `slope SE`"))
    for kind, reach in ("z", stats.norm.ppf(0.975)), ("t", stats.t.ppf(0.975, 10)):
        assert view.read(f"{kind} covers") == pytest.approx(100 * (t <= reach).mean())
    assert view.read("t covers", n=200) < 93


@pytest.mark.parametrize("noise", ["normal", "skewed", "unequal"])
def test_the_regression_function_is_the_mean_of_the_density_drawn(opened, noise):
    view = opened(f"view=sampling&show=mean&shape={noise}&at=0.7")
    outline = view.frame.marks["density"]
    assert view.read("E(Y | X = x)") == 4.1
    assert np.average(outline["y"], weights=outline["x"] - 0.7) == pytest.approx(4.1, abs=0.01)


def test_gradient_descent_follows_its_formula(opened):
    view = opened("view=optimisers&correlation=0.5&step=0.2&iteration=7&start1=1&start2=-1")
    shrink = np.linalg.matrix_power(np.eye(2) - 0.4 * np.array([[1, 0.5], [0.5, 1]]), 7)
    end = view.frame.marks["gradient end"]
    assert_allclose([*end["x"], *end["y"]], [2, 0.5] + shrink @ [-1, -1.5])
    assert view.read("Step must be under") == 0.667


@pytest.mark.parametrize(
    ("penalty", "exact"), [("none", "2.00, 0.50"), ("ridge", "0.66, 0.52"), ("lasso", "1.40, 0.00")]
)
def test_both_methods_reach_the_exact_answer(opened, penalty, exact):
    view = opened(f"view=optimisers&penalty={penalty}&step=0.25&iteration=60")
    assert view.frame.readouts["Exact β"] == view.frame.readouts["Coordinate β"] == exact
    assert view.read("Gradient gap") < 1e-4


@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso"])
def test_divergence_is_claimed_only_when_the_run_ends_further_off(opened, penalty):
    view = opened(f"view=optimisers&penalty={penalty}&iteration=60")
    frames = view.scene.sweep("step", view.values)
    diverging = [f.marks["gradient gap"]["y"] for f in frames if "Diverging" in f.message]
    assert len(diverging) > 10
    assert all(gaps[-1] > gaps[0] for gaps in diverging)
