import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_absolute_error, r2_score, root_mean_squared_error
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from regviz.data.design import as_design
from regviz.errors import InputError
from regviz.methods.comparison import NAMES, Scheme, candidates, compare, nested
from regviz.methods.comparison.candidates import FITS, Training
from regviz.methods.shrinkage import ridge_path

SCHEMES = {"random": None, "grouped": np.arange(90) // 4, "time": np.arange(90)[::-1] // 2}


def curved(rows=90, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, 3)) * [1, 20, 0.01]
    return x, 2 * x[:, 0] + x[:, 0] ** 2 + x[:, 1] / 20 + rng.normal(size=rows)


def library_predictions(method, tuned, x, y, new):
    def powers(values):
        return np.hstack([values**p for p in range(1, tuned.get("degree", 1) + 1)])

    if method == "ridge":
        model = Ridge(tuned["lam"])
    elif method == "lasso":
        model = Lasso(tuned["lam"] / (2 * len(y)), tol=1e-12)
    elif method == "knn":
        model = KNeighborsRegressor(tuned["k"])
    else:
        model = LinearRegression()
    return make_pipeline(StandardScaler(), model).fit(powers(x), y).predict(powers(new))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_predictions_and_scores_match_scikit_learn(scheme):
    x, y = curved()
    result = compare(x, y, 4, scheme=scheme, by=SCHEMES[scheme])
    assert list(result.scores) == list(NAMES)
    for method in ("ols", "polynomial", "ridge", "lasso", "knn"):
        score, expected = result.scores[method], np.empty(len(y))
        for tuned, (train, test) in zip(score.tuned, result.split, strict=True):
            expected[test] = library_predictions(method, tuned, x[train], y[train], x[test])
        pair = y[result.scored], expected[result.scored]
        assert score.predicted == pytest.approx(pair[1], abs=1e-6)
        metrics = root_mean_squared_error(*pair), mean_absolute_error(*pair), r2_score(*pair)
        assert (score.rmse, score.mae, score.r2) == pytest.approx(metrics)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_fold_is_predicted_without_its_own_targets_or_its_other_rows(scheme):
    x, y = curved()
    before = compare(x, y, 3, scheme=scheme, by=SCHEMES[scheme])
    training, held_out = list(before.split)[1]
    probe = np.flatnonzero(held_out)[0]
    y[~training] += 1_000
    x[~training & (np.arange(len(y)) != probe)] *= 30
    after = compare(x, y, 3, scheme=scheme, by=SCHEMES[scheme])
    at = np.searchsorted(before.scored, probe)
    for method in NAMES:
        assert after.scores[method].predicted[at] == before.scores[method].predicted[at]


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("method", ["ridge", "polynomial"])
def test_tuning_follows_the_scheme(scheme, method):
    x, y = curved(seed=3)
    data = Training(as_design(x), y, Scheme.of(scheme, len(y), SCHEMES[scheme]), seed=0)
    key, grid = ("lam", ridge_path(x, y).lambdas) if method == "ridge" else ("degree", [1, 2, 3])

    def error(value):
        return sum(
            ((library_predictions(method, {key: value}, x[a], y[a], x[b]) - y[b]) ** 2).sum()
            for a, b in data.inner
        )

    chosen = FITS[method](data).parameters[key]
    place = int(np.argmin(np.abs(np.subtract(grid, chosen))))
    rivals = [*grid[max(place - 1, 0) : place + 2], *grid[::20]]
    assert error(chosen) == pytest.approx(min(map(error, rivals)))


@pytest.mark.parametrize("seed", range(5))
def test_outer_and_inner_folds_keep_groups_whole_and_time_in_order(seed):
    by = np.random.default_rng(seed).integers(25, size=120) ** 2
    for kind in ("grouped", "time"):
        scheme = Scheme.of(kind, len(by), by)
        for outer, held_out in scheme.split(10, seed):
            inner = [(by[outer][a], by[outer][b]) for a, b in scheme.take(outer).split(5, seed)]
            for past, future in [(by[outer], by[held_out]), *inner]:
                assert len(past) * len(future) > 0
                assert not set(past) & set(future)
                assert kind == "grouped" or past.max() < future.min()


def test_standard_error_and_lead_follow_their_formulas():
    result = compare(*curved(), 10)
    best, rival = result.scores[result.verdict.winner], result.scores["knn"]
    squares = (result.observed - rival.predicted) ** 2
    fold_mse = pd.Series(squares).groupby(result.folds).mean()
    assert rival.se == pytest.approx(fold_mse.sem() / (2 * rival.rmse))
    gains = np.tanh(np.log(np.sqrt(fold_mse) / best.fold_rmse) / 2)
    t = stats.ttest_1samp(gains, 0).statistic / np.sqrt(1 + 10 / 9)
    lead = result.verdict.leads["knn"]
    assert (lead.t, lead.p) == pytest.approx((t, 6 * stats.t.sf(t, 9)))
    assert result.verdict.winner == "polynomial"
    assert result.verdict.beats_mean


def test_pure_noise_often_has_a_winner_but_hardly_ever_a_clear_one():
    verdicts = []
    for seed in range(30):
        rng = np.random.default_rng(seed)
        verdicts.append(compare(rng.normal(size=(30, 200)), rng.normal(size=30), 5, seed).verdict)
    assert sum(verdict.winner != "mean" for verdict in verdicts) >= 5
    assert sum(verdict.beats_mean for verdict in verdicts) <= 1


def test_a_perfect_line_goes_to_least_squares_and_ties_are_not_leads():
    x = np.arange(40.0)
    verdict = compare(x, 1 + 2 * x).verdict
    assert (verdict.winner, verdict.beats_mean) == ("ols", True)
    assert not verdict.leads["polynomial"].clear
    assert not verdict.leads["ransac"].clear


def test_a_logged_target_is_scored_in_original_units():
    x, y = curved()
    plain, logged = compare(x, y / 5, 3), compare(x, y / 5, 3, log_target=True)
    errors = np.exp(y / 5) - np.exp(plain.scores["ols"].predicted)
    assert logged.scores["ols"].rmse == pytest.approx(np.sqrt(np.mean(errors**2)))


@pytest.mark.parametrize("unit", [1e-150, 1e150])
@pytest.mark.parametrize("scheme", ["random", "time"])
def test_units_change_nothing(unit, scheme):
    x, y = curved(60)
    plain, scaled = (compare(x * u, y * u, 3, scheme=scheme) for u in (1, unit))
    for method, score in plain.scores.items():
        assert scaled.scores[method].rmse / unit == pytest.approx(score.rmse, rel=1e-6)
    assert scaled.verdict.sentence == plain.verdict.sentence


def test_models_that_cannot_be_fitted_are_listed_with_the_reason():
    rng = np.random.default_rng(0)
    wide = compare(rng.normal(size=(20, 30)), rng.normal(size=20))
    assert set(wide.unfitted) == {"ols", "polynomial", "ransac"}
    assert "18 rows, too few for 30 terms" in wide.unfitted["ols"]
    assert "too few for 30 terms" in repr(wide)
    assert list(compare([1, 2], [1, 3]).scores) == ["mean"]
    assert "number" in compare(pd.Series(list("ab") * 10), np.arange(20)).unfitted["polynomial"]


def test_large_data_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(nested, "MOST_ROWS", 50)
    x, y = curved(300)
    result = compare(x, y, 3)
    assert result.observed == pytest.approx(y[result.scored])
    assert "50 of the 300 rows" in result.notes[0]


def test_data_both_wide_and_tall_is_sampled_and_names_what_is_too_slow():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(600, 450))
    result = compare(x, x.sum(axis=1), 3)
    assert "400 of the 600 rows" in result.notes[0]
    assert "only 400 rows" in result.unfitted["ols"]
    assert "too long" in result.unfitted["lasso"]
    assert result.verdict.winner == "ridge"


def test_a_costly_choice_is_made_on_a_sample_and_fitted_on_every_row(monkeypatch):
    monkeypatch.setattr(candidates, "MOST_TUNING_ROWS", 60)
    x, y = curved(300)
    for method in ("polynomial", "knn"):
        fitted = FITS[method](Training(as_design(x), y, Scheme.of("random", len(y)), seed=0))
        expected = library_predictions(method, fitted.parameters, x, y, x[:5] / 2)
        assert fitted.predict(as_design(x[:5] / 2)) == pytest.approx(expected)
        assert "sample of 60 rows" in fitted.notes[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scheme": "grouped"}, "each row's group"),
        ({"scheme": "grouped", "by": np.zeros(90)}, "one group"),
        ({"scheme": "time", "by": np.arange(90) % 2}, "3 or more"),
        ({"scheme": "time", "by": [1, 2]}, "each of the 90"),
        ({"by": np.arange(90)}, "no use"),
        ({"scheme": "later"}, "unknown"),
        ({"folds": 1}, "2 or more"),
    ],
)
def test_bad_schemes_name_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        compare(*curved(), **options)
