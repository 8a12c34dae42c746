import numpy as np
import pandas as pd
import pytest

from regviz.errors import InputError
from regviz.methods.knn import k_grid, knn, knn_cv, knn_training_error
from regviz.methods.knn.search import Search, quickest
from tests.shared_files import expected, reference_data


def slow_predict(x, y, query, ks, weights="uniform", sd=None):
    sd = x.std(axis=0) if sd is None else sd
    distance = np.sqrt((((x - query) / sd) ** 2).sum(axis=1))
    predictions = []
    for k in np.minimum(ks, len(y)):
        edge = np.sort(distance)[k - 1]
        tied = np.isclose(distance, edge, rtol=1e-11, atol=0)
        inside = (distance < edge) & ~tied
        weight = inside + tied * (k - inside.sum()) / tied.sum()
        if weights == "distance":
            weight = weight * (distance == 0) if distance.min() == 0 else weight / distance
        predictions.append(weight @ y / weight.sum())
    return np.array(predictions)


def sample(rows, columns, tied, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns))
    return np.round(2 * x) if tied else x, x[:, 0] + rng.normal(size=rows)


@pytest.mark.parametrize("case", ["raw", "standardised", "standardised_refitted"])
def test_leave_one_out_matches_r(case):
    data = reference_data("advertising").rename(columns=str.lower)
    results = pd.DataFrame(expected()["knn"][f"advertising_{case}"]["results"])
    x, y, ks = data[["tv", "radio", "newspaper"]], data["sales"], results["k"]
    if case == "standardised_refitted":
        fits = [knn(x.drop(i), y.drop(i), 1).predict_many(x.loc[[i]], ks) for i in x.index]
        score = ((np.hstack(fits) - y.to_numpy()) ** 2).mean(axis=1)
    else:
        score = knn_cv(x, y, ks, "loo", standardize=case != "raw").score
    np.testing.assert_allclose(score, results["loo_mse"], rtol=1e-9)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("order", [[0, 1, 2], [2, 1, 0], [1, 2, 0]])
def test_tied_neighbours_share_the_weight(order, weights):
    fit = knn(np.array([1, 3, 6])[order], np.array([10, 20, 50])[order], 1, weights)
    assert fit.predict([2]) == pytest.approx([15])
    assert fit.neighbours([2]).weight == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize(("rows", "columns"), [(40, 1), (40, 2), (300, 6), (2500, 4)])
def test_predictions_and_neighbours_match_the_slow_way(rows, columns, tied, weights):
    x, y = sample(rows, columns, tied)
    queries = np.vstack([x[:5], x[5:15] + 0.5, x[:1] + 30, x[:1] - 30])
    fit = knn(x, y, 3, weights)
    for ks in (np.arange(1, 20), [7, 1, 30, 7], [rows, rows - 1, 2]):
        wanted = np.array([slow_predict(x, y, query, ks, weights) for query in queries])
        np.testing.assert_allclose(fit.predict_many(queries, ks).T, wanted, atol=1e-10)
        found = [[n.prediction for n in fit.neighbours_many(query, ks)] for query in queries]
        np.testing.assert_allclose(found, wanted, atol=1e-10)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize("loo", [False, True])
@pytest.mark.parametrize("ks", [range(1, 44), [9, 2, 33, 43]])
def test_cv_matches_the_slow_way(ks, loo, columns, tied, weights):
    x, y = sample(43, columns, tied)
    labels, sd = (np.arange(43), x.std(axis=0)) if loo else (np.arange(43) % 4, None)
    others = labels != labels[:, None]
    fits = [slow_predict(x[o], y[o], q, ks, weights, sd) for o, q in zip(others, x, strict=True)]
    squares = pd.DataFrame((fits - y[:, None]) ** 2)
    curve = knn_cv(x, y, ks, labels, weights=weights)
    np.testing.assert_allclose(curve.score, squares.mean(), rtol=1e-10)
    np.testing.assert_allclose(curve.se, squares.groupby(labels).mean().sem(), rtol=1e-9)
    assert "a larger k uses all" in curve.notes[0]


@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize(
    ("unit", "origin"), [(1, 0), (0.1, 0.7), (0.1, 1.7e9), (1e150, 0), (1e-150, 0)]
)
def test_cv_of_tied_data_ignores_order_units_and_origin(columns, unit, origin):
    x, y = sample(200, columns, tied=True)
    labels, order = np.arange(200) % 10, np.random.default_rng(1).permutation(200)
    moved = knn_cv((x * unit + origin)[order, ::-1], y[order] * unit, folds=labels[order])
    np.testing.assert_allclose(moved.score / unit**2, knn_cv(x, y, folds=labels).score, rtol=1e-9)


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("k", [1, 2, 9, 49, 50])
def test_steps_are_the_predictions(k, tied):
    x, y = sample(50, 1, tied)
    steps, at = knn(x, y, k).steps(), np.random.default_rng(1).uniform(-7, 7, 200)
    wanted = [slow_predict(x, y, query, [k])[0] for query in at]
    np.testing.assert_allclose(steps.levels[steps.breaks.searchsorted(at)], wanted, atol=1e-12)


@pytest.mark.parametrize("spread", [1, 1e-7])
@pytest.mark.parametrize(
    ("method", "rows", "columns", "width"),
    [
        ("scan", 500, 3, 200),
        ("scan", 20_000, 3, 2_000),
        ("sieve", 20_000, 9, 50),
        ("tree", 20_000, 2, 5),
    ],
)
def test_every_search_is_exact_even_in_tight_clusters(method, rows, columns, width, spread):
    points = spread * sample(rows, columns, tied=False)[0] + np.arange(rows)[:, None] % 2
    assert quickest(points.shape, width)[0] == method
    queries = points[:20] + spread / 3
    distance = np.linalg.norm(points - queries[:, None], axis=2)
    found, positions = Search(points).nearest(queries, width)
    np.testing.assert_allclose(found, np.sort(distance)[:, :width], rtol=1e-10)
    np.testing.assert_allclose(found, np.take_along_axis(distance, positions, 1), rtol=1e-12)


def test_training_error_runs_from_nothing_to_the_variance():
    x, y = sample(60, 2, tied=False)
    assert knn_training_error(x, y, [1, 60]).score == pytest.approx([0, y.var()])


@pytest.mark.parametrize("columns", [1, 3])
def test_a_sampled_curve_says_so_and_covers_the_exact_one(columns):
    x, y = sample(1500, columns, tied=False)
    exact, sampled = knn_cv(x, y, [1, 20]), knn_cv(x, y, [1, 20], max_scored=300)
    assert not exact.notes
    assert "300 of the 1,500" in sampled.notes[0]
    assert (np.abs(sampled.score - exact.score) < 3 * sampled.se).all()


def test_units_matter_without_standardising():
    x, y = np.array([[0, 0], [1, 300], [0, 1000]]), [1, 2, 3]
    assert knn(x, y, 1).predict([1, 100]) == pytest.approx([2])
    raw = knn(x, y, 1, standardize=False)
    assert raw.predict([1, 100]) == pytest.approx([1])
    assert raw.neighbours([1, 100]).distance == pytest.approx([np.hypot(1, 100)])


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("columns", [1, 5])
@pytest.mark.parametrize("rows", [1, 2, 3])
def test_constant_columns_give_the_mean(rows, columns, standardize):
    x, y = np.ones((rows, columns)), np.arange(rows)
    assert knn(x, y, 1, standardize=standardize).predict(x + 1) == pytest.approx(y.mean())
    assert knn_training_error(x, y, [1]).score == pytest.approx([y.var()])
    if rows > 1:
        assert knn_cv(x, y).score[0] == pytest.approx(y.var() * (rows / (rows - 1)) ** 2)


@pytest.mark.parametrize("largest", [1, 2, 100, 101, 10**6])
def test_the_grid_of_k_rises_from_one_to_the_largest(largest):
    grid = k_grid(largest)
    assert (grid[0], grid[-1], len(grid)) == (1, largest, min(largest, 100))
    assert (np.diff(grid) > 0).all()


@pytest.mark.parametrize("options", [{"k": 0}, {"k": 4}, {"k": 1.5}, {"k": 1, "weights": "x"}])
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        knn([1, 2, 3], [1, 2, 3], **options)
