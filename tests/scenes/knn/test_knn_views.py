import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsRegressor

from regviz import knn
from regviz.data.generators import curve_data
from regviz.data.shipped import load_shipped
from regviz.methods.knn.reach import reach_on_line
from regviz.scenes.knn import PAGE
from regviz.scenes.state.links import open_link
from tests.scenes.uploads import workspace_with
from tests.shared_files import expected, reference_data

CURVE = curve_data("wavy", 80, 0.4, 0).frame


def shown(link, table=None):
    scene, position = open_link(PAGE, link, None if table is None else workspace_with(table))
    return scene, scene.frame(position.sliders)


def experiment(number):
    return shown(PAGE.experiments[number - 1].link)


def value(frame, label):
    return float(frame.readouts[label].replace(",", ""))


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_curve_and_query_match_scikit_learn(weights):
    _, frame = shown(f"view=fit&k=7&query=0.31&weights={weights}")
    peer = KNeighborsRegressor(7, weights=weights).fit(CURVE[["x"]].to_numpy(), CURVE.y)
    x, y = frame.marks["fit"]["x"], frame.marks["fit"]["y"]
    if weights == "uniform":
        x, y = (x[::2] + x[1::2]) / 2, y[::2]
    assert y == pytest.approx(peer.predict(x[:, None]))
    assert frame.marks["query"]["y"] == pytest.approx(peer.predict([[0.31]]))
    nearest = peer.kneighbors([[0.31]])[1][0]
    assert sorted(frame.marks["neighbours"]["x"]) == sorted(CURVE.x[nearest])


def test_k_runs_from_one_to_the_rows_and_is_thinned_on_large_data():
    assert shown("view=fit")[0].sliders[0].positions.tolist() == list(range(1, 81))
    stops = shown("view=fit&rows=6000")[0].sliders[0].positions
    assert (stops[:3].tolist(), stops[-1], len(stops)) == ([1, 2, 3], 6000, 100)


def test_a_typed_k_between_stops_gets_its_own_errors():
    scene, frame = shown("view=fit&rows=300&k=299")
    assert 299 not in scene.sliders[0].positions
    data = curve_data("wavy", 300, 0.4, 0).frame
    fitted = KNeighborsRegressor(299).fit(data[["x"]], data.y).predict(data[["x"]])
    assert frame.marks["training"]["y"] == pytest.approx(np.mean((data.y - fitted) ** 2))


def test_tied_neighbours_light_up_together():
    table = pd.DataFrame({"x": [1, 3, 6], "y": [10, 20, 50]})
    _, frame = shown("view=fit&k=1&query=2", table)
    assert frame.marks["neighbours"]["x"].tolist() == [1, 3]
    assert (frame.readouts["Neighbours"], value(frame, "Their average")) == ("2, with ties", 15)


def test_reach_agrees_with_ranking_every_row():
    rng = np.random.default_rng(0)
    x = np.sort(rng.integers(0, 25, 40) / 10)
    queries, ks = rng.integers(-10, 60, 200) / 20, rng.integers(1, 41, 200)
    fit = knn(x, x, 1, standardize=False)
    for query, k, reach, rows in zip(queries, ks, *reach_on_line(x, queries, ks), strict=True):
        ranked = fit.neighbours([query], k)
        assert (rows, reach) == (len(ranked.rows), pytest.approx(ranked.distance.max(), abs=1e-9))


@pytest.mark.parametrize("scaling", ["raw", "standardised"])
def test_many_predictors_give_r_s_leave_one_out_error(scaling):
    table = reference_data("advertising")[["TV", "radio", "newspaper", "sales"]]
    scene, _ = shown(f"view=fit&y=sales&x1=&folds=loo&standardise={int(scaling != 'raw')}", table)
    for row in expected()["knn"][f"advertising_{scaling}"]["results"]:
        drawn = scene.frame({"k": row["k"]}).marks["cv"]["y"]
        assert drawn == pytest.approx(row["loo_mse"], rel=1e-9)


def test_a_query_row_is_the_average_of_the_rows_that_light_up():
    scene, frame = shown("view=fit&data=credit&x1=&k=9&query=17")
    assert frame.marks["query"]["x"] == load_shipped("credit").frame.Balance[16]
    assert frame.marks["query"]["y"] == pytest.approx(frame.marks["neighbours"]["x"].mean())
    assert scene.tables({"k": 9})["Fitted rows"].fitted[16] == pytest.approx(
        frame.marks["query"]["y"][0]
    )


def test_a_moved_point_moves_the_fit_but_not_the_query():
    before, after = shown("view=fit&k=80")[1], shown("view=fit&k=80&point=1,3,8")[1]
    assert after.marks["query"]["y"] - before.marks["query"]["y"] == pytest.approx(0.1)
    assert after.marks["query"]["x"] == before.marks["query"]["x"]


@pytest.mark.parametrize("standardise", [0, 1])
def test_surface_matches_scikit_learn(standardise):
    scene, frame = shown(f"view=surface&k=4&standardise={standardise}")
    data = scene.recipes({"k": 4})[0].data
    x = data[["x1", "x2"]].to_numpy()
    unit = x.std(axis=0) if standardise else 1
    surface = frame.marks["surface"]
    cells = np.stack(np.meshgrid(surface["x"], surface["y"]), axis=-1).reshape(-1, 2)
    peer = KNeighborsRegressor(4).fit(x / unit, data.y)
    assert surface["z"] == pytest.approx(peer.predict(cells / unit))


def test_variance_at_one_neighbour_is_the_noise():
    scene, frame = shown("view=bias-variance&truth=linear&noise=0.5&k=1")
    assert value(frame, "Variance") == pytest.approx(0.25, rel=0.05)
    assert value(frame, "Test MSE") == pytest.approx(0.5, rel=0.05)
    assert 79 not in scene.sliders[0].positions
    assert scene.frame({"k": 79}).readouts != scene.frame({"k": 80}).readouts


def test_experiment_zero_training_error():
    scene, frame = experiment(1)
    assert value(frame, "Training MSE") == 0
    assert value(frame, "CV MSE") > 1.5 * value(scene.frame(), "CV MSE")


def test_experiment_k_is_the_number_of_rows():
    scene, frame = experiment(2)
    assert frame.marks["fit"]["y"] == pytest.approx(CURVE.y.mean())
    assert all(f.readouts == frame.readouts for f in scene.sweep("query", {"k": 80}))


def test_experiment_raw_units():
    _, raw = experiment(3)
    _, even = shown(PAGE.experiments[2].link.replace("standardise=0", "standardise=1"))
    assert "“x2” 99.99%" in raw.message
    heights = raw.marks["surface"]["z"].reshape(50, 50)
    assert heights.var(axis=1).mean() < 0.1 * heights.var()
    assert value(even, "CV MSE") < value(raw, "CV MSE") / 2


def test_experiment_agreeing_fits():
    scene, frame = experiment(4)
    rough = scene.frame({"k": 1})
    assert value(frame, "Bias²") > 10 * value(frame, "Variance")
    assert value(rough, "Variance") > 10 * value(rough, "Bias²")


def test_experiment_useless_predictors():
    frames = experiment(5)[0].sweep("dimensions")

    def first_loss(truth):
        return [frame.readouts[truth].startswith("Line") for frame in frames].index(True)

    assert frames[0].marks["wavy ratio"]["y"] == pytest.approx(0.1, abs=0.015)
    assert [first_loss(t) for t in ("Linear", "Mildly curved", "Strongly curved")] == [0, 3, 6]


def test_a_fit_to_a_sample_says_so_and_gives_its_standard_error():
    link = "view=fit&data=generated&rows=6000&weights=distance"
    scene = open_link(PAGE, link)[0]
    curve = scene.tables({"k": 1})["CV curve"]
    least = curve.loc[curve["CV MSE"].idxmin()]
    notes = " ".join(scene.notes)
    assert "sample of 5,000 of the 6,000 rows" in notes
    assert (
        f"{least['CV MSE']:.4f} with a standard error of {least['CV standard error']:.2g}" in notes
    )
    assert "standard error" not in " ".join(open_link(PAGE, "view=fit")[0].notes)


def test_a_query_on_dates_reads_as_a_date():
    table = pd.DataFrame({"day": pd.date_range("2017-12-01", periods=30), "y": np.arange(30) ** 2})
    scene = open_link(PAGE, "view=fit&y=y", workspace_with(table))[0]
    assert scene.frame({"query": 17_510}).readings == {"query": "10 Dec 2017"}
    assert any("days since" in note for note in scene.notes)
