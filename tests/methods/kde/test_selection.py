"""Chosen bandwidths against R's, and on the data where cross-validation fails."""

from importlib.resources import files

import numpy as np
import pandas as pd
import pytest

from regviz.errors import InputError
from regviz.methods.kde import (
    CRITERIA,
    KERNELS,
    RULES,
    cv_scores,
    drawing_window,
    kde_cv,
    scott,
    sheather_jones,
    silverman,
)
from tests.shared_files import expected, reference_data

NORMAL = np.random.default_rng(1).normal(size=120)


def reference(name):
    first = reference_data(name).iloc[:, 0]
    return first / 1000 if name == "galaxies" else first, expected()["kde"][name]


@pytest.mark.parametrize("name", ["galaxies", "faithful"])
@pytest.mark.parametrize("kernel", ["gaussian", "epanechnikov"])
@pytest.mark.parametrize(
    ("criterion", "key", "optimum"),
    [("least-squares", "lscv", "lscv_min"), ("likelihood", "lcv", "lcv_max")],
)
def test_curves_and_optima_match_r(name, kernel, criterion, key, optimum):
    x, r = reference(name)
    rows = r[kernel]["at"] + r[kernel]["small_h"]
    curve = kde_cv(x, [row["h"] for row in rows], kernel, criterion)
    np.testing.assert_allclose(curve.score, [float(row[key]) for row in rows], rtol=1e-6)
    curve = kde_cv(x, kernel=kernel, criterion=criterion)
    assert curve.is_optimum
    assert curve.best == pytest.approx(r[kernel][optimum]["h"], rel=0.005)
    assert curve.best_score == pytest.approx(r[kernel][optimum]["value"], rel=1e-5)


@pytest.mark.parametrize("name", ["galaxies", "faithful"])
def test_rules_match_r(name):
    x, r = reference(name)
    assert silverman(x) == pytest.approx(r["rules"]["bw.nrd0"])
    assert scott(x) == pytest.approx(r["rules"]["bw.nrd"])
    assert sheather_jones(x) == pytest.approx(r["rules"]["bw.SJ_fine"], rel=1e-3)


def test_rules_fall_back_on_the_sd_and_follow_the_kernel():
    x = [0] * 8 + [3, 7]
    assert silverman(x) == pytest.approx(1.311420, abs=1e-6)
    for rule in RULES.values():
        assert rule(x, "epanechnikov") / rule(x) == pytest.approx(2.2138, abs=1e-4)


def test_notes_explain_ties_infinities_and_several_optima():
    x, _ = reference("faithful")
    assert "−∞ as h → 0" in kde_cv(x).notes[0]
    notes = " ".join(kde_cv(x, kernel="epanechnikov", criterion="likelihood").notes)
    assert "−∞ for h below 0.167" in notes
    assert "local optima" in notes
    assert kde_cv(reference("galaxies")[0]).notes == ()


@pytest.mark.parametrize(("file", "name"), [("auto", "horsepower"), ("credit", "Balance")])
@pytest.mark.parametrize("kernel", KERNELS)
def test_without_an_optimum_silverman_is_used_and_named(file, name, kernel):
    x = pd.read_csv(files("regviz.data") / "shipped_files" / f"{file}.csv")[name].dropna()
    curve = kde_cv(x, kernel=kernel)
    assert not curve.is_optimum
    assert curve.best == silverman(x, kernel)
    assert "CV has no optimum" in curve.notes[0]
    by_likelihood = kde_cv(x, None, kernel, "likelihood")
    assert by_likelihood.is_optimum == kde_cv(x, criterion="likelihood").is_optimum


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("kernel", KERNELS)
def test_ripples_from_rounding_are_not_chosen(kernel, criterion):
    x = np.random.default_rng(5).normal(size=400)
    curve = kde_cv(x.round(1), None, kernel, criterion)
    assert curve.is_optimum
    assert 0.45 < curve.best / silverman(x, kernel) < 2


def test_the_edge_of_a_given_grid_is_not_a_choice():
    curve = kde_cv(NORMAL, [5, 3, 4])
    assert curve.grid.tolist() == [5, 3, 4]
    assert not curve.is_optimum
    assert curve.best == silverman(NORMAL)


@pytest.mark.parametrize("kernel", KERNELS)
def test_optima_inside_the_rounding_are_passed_over(kernel):
    curve = kde_cv((2 * NORMAL).round() / 2, kernel=kernel)
    assert not curve.is_optimum or curve.best * KERNELS[kernel].sd > 0.5
    assert curve.score[0] < curve.best_score


def test_an_outlier_drags_likelihood_cv_but_not_least_squares():
    x = np.append(NORMAL, 1e6)
    assert kde_cv(x).best == pytest.approx(kde_cv(NORMAL).best, rel=0.05)
    assert kde_cv(x, criterion="likelihood").best == pytest.approx(1e6 / 11, rel=0.01)
    assert kde_cv(x, None, "uniform", "likelihood").best == pytest.approx(1e6, rel=0.003)
    window = drawing_window(x)
    assert (window.below, window.above) == (0, 1)
    assert window.low < NORMAL.min() < NORMAL.max() < window.high < 6


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("kernel", ["gaussian", "biweight"])
def test_the_default_search_finds_what_a_wide_fine_one_does(kernel, criterion):
    sign = -1 if criterion == "likelihood" else 1
    for x in (NORMAL[:3], NORMAL + 1e4 * (np.arange(120) % 2), np.exp(3 * NORMAL)):
        h = np.geomspace(1e-5, 1e5, 1500)
        least = (sign * cv_scores(x, h, kernel, criterion)).min()
        assert sign * kde_cv(x, None, kernel, criterion).best_score <= least + 1e-4 * abs(least)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_binning_adds_no_false_optima_to_a_flat_curve(criterion):
    curve = kde_cv(np.random.default_rng(3).normal(size=200_000), criterion=criterion)
    assert len(curve.optima) == 1
    assert 0.04 < curve.best < 0.2


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("scale", "shift"), [(1e150, 0), (1e-150, 0), (-60, 1.8e9)])
def test_every_choice_follows_the_units_and_ignores_row_order(kernel, scale, shift):
    def choices(x):
        by_cv = [kde_cv(x, None, kernel, criterion).best for criterion in CRITERIA]
        return np.array(by_cv + [rule(x, kernel) for rule in RULES.values()])

    moved = choices(NORMAL[::-1] * scale + shift)
    np.testing.assert_allclose(moved / abs(scale), choices(NORMAL), rtol=1e-5)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("x", [[0, 1] * 20, [1, 1, 2], [0, 1, 2], [0, 1e-9, 2e-9, 3e-9, 1, 1e150]])
def test_awkward_columns_get_a_usable_bandwidth(x, kernel, criterion):
    curve = kde_cv(x, None, kernel, criterion)
    assert 0 < curve.best < np.inf
    assert not np.isnan(curve.score).any()
    assert curve.is_optimum or "Silverman" in curve.notes[0]


def test_bad_input_is_named():
    for x, message in (([4, 4, 4], "constant"), ([1, 2], "too few"), (list("abc"), "text")):
        for choose in (kde_cv, *RULES.values()):
            with pytest.raises(InputError, match=message):
                choose(x)
    with pytest.raises(InputError, match="no criterion"):
        kde_cv(NORMAL, criterion="ucv")
