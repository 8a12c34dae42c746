import numpy as np
import pandas as pd
import pytest

from regviz.data.reading import ReadOptions, read_table
from regviz.data.shipped import SHIPPED, load_shipped
from regviz.export.tables import table_csv
from regviz.panel.wire import plain_scene, to_json
from regviz.scenes.data import PAGE
from regviz.scenes.data.account import account
from regviz.scenes.state.links import open_link
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace

AWKWARD = {
    "one cell": "y\n5\n",
    "one row": "x,y\n1,2\n",
    "constant": "x,z,y\n1,0,2\n1,0,3\n1,0,5\n",
    "empty column": "x,gap,word,y\n1,,,2\n2,,a,3\n4,,,5\n",
    "no shared row": "x,z,y\n1,,2\n2,,3\n,1,5\n,3,4\n",
    "magnitudes": "x,y\n1e150,1e-150\n-1e150,3e-150\n2e149,2e-150\n",
    "timestamps": "t,y\n1700000000001,0\n1700000000002,1\n1700000000004,1\n",
    "dates": "day,at,y\n2024-01-31,2024-01-31 09:00:01,1\n,2024-01-31 09:00:09,2\n1850-01-01,,4\n",
    "one date": "day,y\n2024-01-31,1\n2024-01-31,2\n",
    "wide": pd.DataFrame(np.eye(3, 320)).add_prefix("x").to_csv(index=False),
}


def scene_of(link, text=None):
    workspace = Workspace()
    if text is not None:
        workspace.take_upload(load_file("t.csv", text.encode(), ReadOptions()))
    return open_link(PAGE, link, workspace)[0]


def dots_of(scene):
    return [m for m in scene.tiles[0].marks if "rows" in m["meta"]["shape"]]


@pytest.mark.parametrize("view", [view.key for view in PAGE.views])
@pytest.mark.parametrize("data", ["generated", *SHIPPED, *AWKWARD])
def test_every_view_takes_any_data(view, data):
    text = AWKWARD.get(data)
    scene = scene_of(f"view={view}&data={'upload' if text else data}", text)
    sent = to_json(plain_scene(scene, {})["tiles"])
    assert not any(word in sent for word in (b'"nan', b" nan", b"NaT", b'"None'))
    (table,) = scene.tables({}).values()
    assert table_csv(table)


def test_the_preview_shows_both_ends_exactly():
    rows = "".join(f"{i},{i + 0.123456789},\n" for i in range(1, 100))
    sheet = scene_of("view=preview", f"n,x,note\n{rows}100,,=1+1\n").tiles[0]
    assert list(sheet.columns) == ["Row", "n", "x", "note"]
    assert sheet.rows[:2] == [["Type", "number", "number", "text"], ["1", "1", "1.123456789", ""]]
    assert [row[0] for row in sheet.rows[50:53]] == ["50", "⋮", "91"]
    assert sheet.rows[-1] == ["100", "100", "", "=1+1"]


def test_columns_say_why_one_is_left_out():
    text = "id,same,x,z,kind,y\n" + "".join(
        f"{i},7,{i * i},{i % 3},{'ab'[i % 2]},{i}.5\n" for i in range(9)
    )
    numbers, texts = scene_of("view=columns&x=x&x=kind", text).tiles
    assert {row[0]: row[1] for row in numbers.rows} == {
        "id": "left out: an identifier",
        "same": "left out: constant",
        "x": "predictor",
        "z": "left out: by you",
        "y": "target",
    }
    assert numbers.rows[-1][2:8] == ["0", "4.5", "2.74", "0.5", "4.5", "8.5"]
    assert texts.rows == [["kind", "predictor", "0", "2", "a (5), b (4)"]]


def test_correlations_match_pandas_after_logs_and_exclusions():
    scene = scene_of("view=matrix&data=hitters&log=Salary&exclude=2-5")
    frame = load_shipped("hitters").frame.drop(index=[1, 4])
    frame["log(Salary)"] = np.log(frame["Salary"])
    table = scene.tables({})["Correlations"]
    assert len(table) == 6 and "log(Salary)" in table["second"].tolist()
    for first, second, r, rows in table.itertuples(index=False):
        assert r == pytest.approx(frame[first].corr(frame[second]))
        assert rows == len(frame[[first, second]].dropna())


def test_a_dot_stands_where_the_ticks_say():
    scene = scene_of("view=matrix", "x,y\n0,100\n10,300\n20,200\n")
    chart, shape = scene.tiles[0], dots_of(scene)[0]["meta"]["shape"]
    across = {label: place for place, label in chart.x.ticks.items() if place < 1}
    up = {label: place for place, label in chart.y.ticks.items()}
    assert shape["x"] == pytest.approx([across["0"], across["10"], across["20"]])
    assert shape["y"] == pytest.approx([up["100"], up["300"], up["200"]])
    assert shape["text"][1] == "x: 10, y: 300"


def test_groups_share_out_every_row():
    dots = dots_of(scene_of("view=matrix&data=penguins&group=sex&x3="))
    counts = {mark["name"]: len(set(mark["meta"]["shape"]["rows"])) for mark in dots}
    assert counts == {"female": 165, "male": 168, "(missing)": 9}


def test_large_data_is_sampled_with_its_extremes():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20_000, 4))).add_prefix("x")
    frame.loc[12_344, "x0"] = 50
    scene = scene_of("view=matrix", frame.to_csv(index=False))
    rows = dots_of(scene)[0]["meta"]["shape"]["rows"]
    assert len(rows) < 5_000 and 12_345 in rows
    assert "of 20,000 rows" in scene.notes[0]


def test_the_account_names_each_choice():
    table = read_table("Title\n\nday;größe\n13/01/2024;0,5\n02/03/2024;1,5\n".encode("cp1252"))
    assert account(table) == (
        "2 rows × 2 columns. Read as Windows-1252 text, separated by semicolons, "
        "header on line 3, decimal commas, day first."
    )
