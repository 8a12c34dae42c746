import numpy as np
import pandas as pd
import pytest

from regviz.data.design import INTERCEPT
from regviz.data.outliers import OUTLIER_KINDS, contamination
from regviz.errors import InputError
from regviz.methods.ransac import (
    default_threshold,
    huber,
    least_squares,
    ransac,
    theil_sen,
    trials_needed,
)
from tests.shared_files import reference_data


def line(kind="scattered", fraction=0.3, seed=0, rows=200):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, rows)
    data = contamination(x, 2 + 10 * x + rng.normal(size=rows), kind, seed).at(fraction)
    return data.x[:, 0], data.y


def test_the_giant_stars_are_flagged():
    x, y = reference_data("starsCYG").to_numpy()[:, -2:].T
    giants = x < 3.6
    assert giants.sum() == 4
    fits = [ransac(x, y, seed=seed) for seed in range(100)]
    assert sum(fit.coef["x"] > 0 and not fit.inliers[giants].any() for fit in fits) >= 95


@pytest.mark.parametrize(
    ("kind", "fraction", "threshold"),
    [*((kind, 0.45, None) for kind in OUTLIER_KINDS), ("scattered", 0.8, 2.5)],
)
def test_the_slope_survives_gross_outliers(kind, fraction, threshold):
    slopes = [ransac(*line(kind, fraction, seed), threshold, seed).coef["x"] for seed in range(100)]
    assert np.isclose(slopes, 10, rtol=0.05).sum() >= 99


@pytest.mark.parametrize("rows", [200, 6000])
@pytest.mark.parametrize("size", [2, 4])
def test_the_record_replays_the_run(size, rows):
    x, y = line(fraction=0.5, rows=rows)
    fit = ransac(x, y, 2.5, sample_size=size)
    trials, best = fit.trials, 0
    for i, sample in enumerate(trials.sample):
        assert len(set(sample)) == size
        plane = np.polyfit(x[sample], y[sample], 1)
        near = np.abs(y - np.polyval(plane, x)) <= 2.5
        np.testing.assert_allclose(trials.coef[i], plane[::-1], rtol=1e-7)
        np.testing.assert_array_equal(fit.consensus(i), near)
        assert trials.estimated[i] or trials.count[i] == near.sum()
        best = i if near.sum() > trials.count[best] and i else best
        assert trials.best[i] == best
        needed = np.log(1e-6) / np.log(1 - (trials.count[best] / rows) ** size)
        assert (i + 1 >= needed) == (i + 1 == len(trials))
    np.testing.assert_array_equal(fit.inliers, fit.consensus(best))
    np.testing.assert_allclose(fit.coef, np.polyfit(x[fit.inliers], y[fit.inliers], 1)[::-1])
    assert (fit.stopped, fit.found, fit.coef.index[0]) == ("confidence", True, INTERCEPT)


def test_t_and_n_cut_the_same_run_short():
    x, y = line(fraction=0.6)
    whole = ransac(x, y, 2.5, max_trials=400)
    early = ransac(x, y, 2.5, stop_at=70)
    assert (len(whole.trials), whole.stopped, early.stopped) == (400, "limit", "consensus")
    assert len(early.trials) == np.argmax(whole.trials.count >= 70) + 1
    np.testing.assert_array_equal(early.trials.sample, whole.trials.sample[: len(early.trials)])
    hopeless = ransac(x, y, 2.5, stop_at=190)
    assert not hopeless.found
    assert "No consensus" in repr(hopeless)


@pytest.mark.parametrize("rows", [200, 6000])
def test_refining_gains_inliers_and_still_fits_them_by_least_squares(rows):
    gains = []
    for seed in range(20):
        x, y = line(fraction=0.5, seed=seed, rows=rows)
        fit = ransac(x, y, 2.0, seed, refine=True)
        gains.append(fit.inliers.sum() - ransac(x, y, 2.0, seed).inliers.sum())
        np.testing.assert_allclose(fit.coef, np.polyfit(x[fit.inliers], y[fit.inliers], 1)[::-1])
        assert np.abs(y - fit.predict(x))[fit.inliers].max() < 2.5
    assert min(gains) >= 0
    assert np.count_nonzero(gains) >= 10


def test_past_half_the_second_line_wins():
    assert ransac(*line("second line", 0.6), 2.5).coef["x"] == pytest.approx(-5, rel=0.05)


@pytest.mark.parametrize("method", [ransac, huber, theil_sen, least_squares])
@pytest.mark.parametrize(("unit", "origin"), [(1e149, 0), (1e-150, 0), (3, 1.7e9)])
def test_order_units_and_origin_do_not_matter(method, unit, origin):
    x, y = line()
    moved = method(x[::-1] * unit + origin, y[::-1] * unit).predict(x * unit + origin)
    np.testing.assert_allclose(moved / unit, method(x, y).predict(x), atol=1e-3)


def test_the_default_threshold_follows_the_noise_not_the_spread():
    x, y = line(fraction=0.3)
    assert ransac(x, y).threshold == default_threshold(x, y) == pytest.approx(2, rel=0.2)
    flat = np.arange(200) % 5 > 0
    np.testing.assert_array_equal(ransac(x, np.where(flat, 0.3, y)).inliers, flat)


@pytest.mark.parametrize("rows", [300, 30_000])
def test_rare_levels_and_aliased_columns(rows):
    rng = np.random.default_rng(0)
    x, level = rng.normal(size=rows), rng.integers(8, size=rows)
    level[:2] = 8, 9
    frame = pd.DataFrame({"c": x, "f": 32 + 1.8 * x, "one": 1.0, "g": level.astype(str)})
    y = 3 * x + level + 0.1 * rng.normal(size=rows)
    y[-rows // 10 :] += 50
    fit = ransac(frame, y)
    assert fit.aliased == ("f", "one")
    assert fit.trials.redrawn.any()
    assert not fit.inliers[-rows // 10 :].any()
    np.testing.assert_allclose(fit.predict(frame), 3 * x + level, atol=0.4)


def test_redrawn_samples_hold_every_level_and_no_row_twice():
    rng = np.random.default_rng(0)
    level = np.append(rng.integers(6, size=699), 6)
    fit = ransac(pd.Series(level.astype(str)), rng.normal(size=700), sample_size=9, max_trials=300)
    assert fit.trials.redrawn.mean() > 0.9
    for sample in fit.trials.sample:
        assert (len(set(sample)), len(set(level[sample]))) == (9, 7)
    assert len(np.unique(fit.trials.sample)) > 600


def test_a_row_too_wild_to_square_is_still_fitted_by_least_squares():
    x, y = line(fraction=0, rows=3000)
    x = np.append(1e150, 1e-20 * x[1:])
    assert least_squares(x, y).predict(x[:2]) == pytest.approx([y[0], y[1:].mean()])


def test_a_wild_x_is_just_an_outlier():
    x, y = line(fraction=0)
    x[0] = 1e30
    assert ransac(x, y).coef["x"] == pytest.approx(10, rel=0.01)


@pytest.mark.parametrize("method", [ransac, huber, theil_sen, least_squares])
@pytest.mark.parametrize("shape", [(1, 1), (2, 1), (3, 2), (5, 20)])
def test_too_few_rows_are_fitted_exactly(method, shape):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=shape), rng.normal(size=shape[0])
    np.testing.assert_allclose(method(x, y).predict(x), y)
    assert not ransac(x, y).found


@pytest.mark.parametrize("method", [huber, theil_sen])
def test_rivals_resist_vertical_outliers_and_sample_large_data(method):
    assert method(*line("vertical", 0.1)).coef["x"] == pytest.approx(10, rel=0.02)
    fit = method(*line("vertical", 0.1, rows=30_000))
    assert "seeded samples" in fit.notes[-1]
    assert abs(fit.coef["x"] - 10) < 6 * fit.sampling_se["x"] < 0.2


def test_trial_counts_match_hartley_and_zisserman():
    assert trials_needed([0.05, 0.3, 0.5], [[2], [8]], 0.99).tolist() == [[2, 7, 17], [5, 78, 1177]]
    assert trials_needed([0, 1], 2).tolist() == [1, np.inf]


@pytest.mark.parametrize(
    "options",
    [
        {"threshold": 0},
        {"threshold": np.nan},
        {"sample_size": 1},
        {"stop_at": 201},
        {"max_trials": 0},
    ],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        ransac(*line(), **options)
