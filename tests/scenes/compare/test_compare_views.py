import numpy as np
import pandas as pd
import pytest

from regviz.data.reading import AmbiguityError, ReadOptions
from regviz.data.shipped import load_shipped
from regviz.errors import InputError
from regviz.export.tables import table_csv
from regviz.panel.wire import plain_frames, plain_scene, to_json
from regviz.scenes.compare import PAGE
from regviz.scenes.compare.new_rows import read_new_rows, results_table, typical_value
from regviz.scenes.compare.shared import SCHEME
from regviz.scenes.state.links import open_link
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace


def uploaded(content, **options):
    workspace = Workspace()
    workspace.take_upload(load_file("mine.csv", content, ReadOptions(**options)))
    return workspace


def scores(link):
    scene, _ = open_link(PAGE, link)
    return scene.tables({})["Scores"].set_index("model"), scene.frame().message


def test_the_sheet_and_the_downloads_agree_with_the_file():
    scene, _ = open_link(PAGE, "view=models&data=hitters&log=Salary&x=Hits&x=Years&folds=4")
    rows = scene.tables({})["Out-of-fold predictions"]
    salary = load_shipped("hitters").frame["Salary"].to_numpy()[rows["row"] - 1]
    assert rows["observed"].to_numpy() == pytest.approx(salary)
    for name, rmse, mae, *_ in scene.frame().sheets["scores"]:
        errors = salary - rows[name]
        assert float(rmse.split()[0]) == pytest.approx(np.sqrt(np.mean(errors**2)), abs=0.5)
        assert float(mae) == pytest.approx(errors.abs().mean(), abs=0.5)
    held = scene.frame({"fold": 3}).marks["held"]["x"]
    assert held == pytest.approx(salary[rows["fold"] == 3])


def test_the_recipe_is_the_model_that_predicts():
    scene, _ = open_link(PAGE, "view=predict&data=auto&x=horsepower&model=polynomial")
    (recipe,) = scene.recipes({})
    x, y = recipe.data["horsepower"], recipe.data["mpg"]
    expected = np.polynomial.Polynomial.fit(x, y, recipe.parameters["degree"])(100)
    predicted = scene.predictor.predict(pd.DataFrame({"horsepower": [100]}))["prediction"][0]
    assert (recipe.method, len(x), predicted) == ("ols", 392, pytest.approx(expected))


def test_experiments_show_what_they_claim():
    noise, sparse, forecast, species = (scores(e.link) for e in PAGE.experiments)
    assert noise[0].index[0] == "kNN"
    assert "over the mean is within the noise" in noise[1]
    assert sparse[0].index[0] == "Lasso"
    assert "every other model" in sparse[1]
    assert scores("data=auto")[0]["rmse"].min() < 3
    assert forecast[0]["rmse"].min() == pytest.approx(4, abs=0.25)
    assert scores("data=penguins")[0]["r2"].max() == pytest.approx(0.87, abs=0.01)
    assert (species[0]["r2"] < 0).all()


def awkward_tables():
    rng = np.random.default_rng(0)
    x, e = rng.normal(size=(2, 40))
    for rows in (2, 3, 5):
        yield {"x": x[:rows], "y": e[:rows]}
    yield {"x": x, "twin": x, "flat": 1, "y": x > e}
    yield {"x": x, "twin": x, "y": (x > e) * 1}
    yield {"x": x * 1e150, "y": (x + e) * 1e-150}
    yield {"x": x * 1e-150, "y": (x + e) * 1e150}
    yield {"x": np.append(x[1:], 1e120), "y": x**3 + e}
    yield {"x": x, "y": np.append(e[1:], 1e140)}
    yield {"x": 1.7e9 + np.arange(40), "y": 1.7e9 + e}
    yield {"day": pd.date_range("2024-01-01", periods=40), "kind": list("ab") * 20, "y": e}
    yield {"x": x, "y": np.arange(40) // 39}


@pytest.mark.parametrize("columns", list(awkward_tables()))
def test_awkward_data_ends_in_finite_numbers_or_a_message(columns):
    workspace = uploaded(pd.DataFrame(columns).to_csv(index=False).encode())
    data = workspace.upload.data
    for scheme in ("random", "grouped", "time"):
        try:
            scene, _ = open_link(PAGE, f"view=models&folds=3&scheme={scheme}", workspace)
        except InputError:
            assert scheme != "random"
            continue
        to_json([plain_scene(scene, {}), plain_frames(scene.sweep("fold"))])
        table = scene.tables({})["Scores"].dropna(subset="rmse")
        assert np.isfinite(table[["rmse", "se", "mae"]]).all(axis=None)
        assert len(scene.frame().message) <= 125
        scene, _ = open_link(PAGE, f"view=predict&folds=3&scheme={scheme}", workspace)
        to_json(plain_scene(scene, {}))
        new = pd.DataFrame({s.column: typical_value(data, s.column) for s in scene.predictor.seen})
        assert np.isfinite(scene.predictor.predict(new)["prediction"]).all()


def test_a_constant_target_and_a_single_row_are_refused():
    for content in (b"x,y\n1,5\n2,5\n3,5", b"x,y\n1,5"):
        with pytest.raises(InputError, match=r"one value|2 rows"):
            open_link(PAGE, "view=models&y=y&x=x", uploaded(content))


def test_rows_without_a_group_are_dropped_with_a_note():
    scene, _ = open_link(PAGE, "data=penguins&x=bill_length_mm&scheme=grouped&group=sex&model=knn")
    assert "9 rows dropped for gaps in “sex”." in scene.notes
    assert "kNN cannot be fitted here, so the winner is used." in scene.notes
    assert len(scene.tables({})["Out-of-fold predictions"]) == 333


TRAINING = b"day;code;size;y\n" + b"".join(
    b"%d/03/2024;%s;%d,5;%d\n" % (d, [b"007", b"1e3", b"x", b"y"][d % 4], d, d * d)
    for d in range(1, 29)
)


@pytest.mark.parametrize(
    "content",
    [
        b"size;day;code\n1,250;03/04/2024;007\n-999;04/04/2024;1e3\n",
        b"day,code,size,other\n2024-04-03,007,1.25,a\n2024-04-04,1e3,-999,b\n",
    ],
)
def test_new_rows_are_read_as_the_training_file_was(content):
    file = uploaded(TRAINING, missing=("-999",)).upload
    frame = read_new_rows(content, file.data, ("day", "code", "size"), file, {}).frame
    assert frame["code"].tolist() == ["007", "1e3"]
    assert frame["day"][0] == pd.Timestamp("2024-04-03")
    assert frame["size"].tolist() == pytest.approx([1.25, np.nan], nan_ok=True)


@pytest.mark.parametrize("content", [b"code\nx\n", b"code,note\nx,first\ny,second\n"])
def test_new_rows_of_text_alone_keep_their_header(content):
    file = uploaded(TRAINING).upload
    assert read_new_rows(content, file.data, ("code",), file, {}).frame["code"][0] == "x"


def test_what_neither_file_settles_is_asked():
    file = uploaded(b"day,y\n2024-01-01,1\n2024-02-01,3\n2024-03-01,2").upload
    arguments = b"day\n03/04/2024\n", file.data, ("day",), file
    with pytest.raises(AmbiguityError):
        read_new_rows(*arguments, {})
    assert read_new_rows(*arguments, {"day_first": False}).frame["day"][0].month == 3


def test_results_keep_every_column_and_formulas_stay_text():
    new = pd.DataFrame({"row": ["=1+1"], "prediction": [7]}, index=[5])
    results = results_table(new, pd.DataFrame({"prediction": [1.5]}, index=[5]))
    lines = table_csv(results).decode("utf-8-sig").replace('"', "").splitlines()
    assert lines == ["row,prediction,row′,prediction′", "1,1.5,'=1+1,7"]


def test_a_series_is_pointed_to_folds_by_time():
    rows = "".join(f"2024-01-{day:02},{day % 7}\n" for day in range(1, 31))
    workspace = uploaded(f"when,y\n{rows}".encode())
    for view in PAGE.views:
        assert "choose folds by time" in " ".join(view.build(workspace.inputs(view)).notes)
    workspace.choose(SCHEME, "time", workspace.inputs(view))
    assert "choose folds by time" not in " ".join(view.build(workspace.inputs(view)).notes)


def test_new_rows_may_spell_a_name_in_another_case():
    file = uploaded(b"Floor area,Kind,y\n1,a,3\n2,b,5\n3,a,8\n").upload
    table = read_new_rows(b"kind,FLOOR AREA\n1,7\n", file.data, ["Floor area", "Kind"], file, {})
    assert table.frame.to_dict("list") == {"Kind": ["1"], "Floor area": [7]}
