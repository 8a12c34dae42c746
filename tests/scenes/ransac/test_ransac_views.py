import numpy as np
import pandas as pd
import pytest

from regviz import InputError, ransac
from regviz.scenes.ransac import PAGE
from regviz.scenes.ransac.controls import KINDS
from regviz.scenes.state.links import open_link
from tests.scenes.uploads import workspace_with
from tests.shared_files import reference_data


def shown(link, table=None):
    scene, position = open_link(PAGE, link, None if table is None else workspace_with(table))
    return scene, scene.frame(position.sliders), scene.values(position.sliders)


def experiment(number):
    return shown(PAGE.experiments[number - 1].link)


def value(frame, label):
    return float(frame.readouts[label].replace(",", "").replace("−", "-").rstrip("%"))


def points(frame):
    """Every drawn point of Fit, by its row."""
    groups = [pd.DataFrame(frame.marks[key]).assign(group=key) for key in ("inliers", "flagged")]
    return pd.concat(groups).set_index("rows").sort_index()


@pytest.mark.parametrize("kind", KINDS)
def test_points_turn_one_by_one_while_the_threshold_holds_still(kind):
    frames = shown(f"view=fit&kind={kind}")[0].sweep("outliers")
    heights = np.array([points(frame).y for frame in frames])
    assert (np.diff(heights, axis=0) != 0).sum(axis=1).tolist() == [1] * 90
    widths = [frame.marks["band"]["y"][-1] - frame.marks["band"]["y"][0] for frame in frames]
    assert widths == pytest.approx([widths[0]] * 91)


def test_lines_and_flags_follow_from_the_points_drawn():
    scene, frame, values = shown("view=fit&outliers=30&threshold=1.2")
    drawn, band = points(frame), frame.marks["band"]
    inliers = drawn[drawn.group == "inliers"]
    for name, rows in {"RANSAC": inliers, "Least squares": drawn}.items():
        line = frame.marks[name]
        assert line["y"] == pytest.approx(np.polyval(np.polyfit(rows.x, rows.y, 1), line["x"]))
    gap = abs(drawn.y - np.interp(drawn.x, band["x"][:2], band["y"][:2] + 1.2))
    flagged = drawn.index[gap > 1.2].tolist()
    assert drawn.index[drawn.group == "flagged"].tolist() == flagged
    assert scene.tables(values)["Flagged rows"].row.tolist() == flagged
    assert sorted(int(row[0]) for row in frame.sheets["flagged"]) == flagged


def test_any_dragged_point_lands_where_it_was_put():
    scene, frame, values = shown("view=fit&outliers=45")
    planted = scene.tables(values)["Fitted rows"].set_index("row")["planted outlier"]
    rows = [planted.idxmax(), planted.idxmin()]
    edits = "".join(f"&point={row},0.5,-2" for row in rows)
    edited, after, kept = shown(f"view=fit&outliers=45{edits}&point=-1,4,9")
    moves = (points(after)[["x", "y"]] - points(frame)[["x", "y"]]).loc[rows]
    assert moves.to_numpy() == pytest.approx(np.array([[0.5, -2]] * 2))
    assert kept == values
    assert points(edited.frame({"outliers": 90})).loc[-1, ["x", "y"]].tolist() == [4, 9]


def test_real_data_starts_untouched_and_says_what_was_added():
    scene, frame, values = shown("view=fit&data=auto&x1=weight&kind=vertical")
    assert values["outliers"] == 0
    assert frame.message.startswith("No outliers added")
    assert (
        "98 of 392 rows made outliers in a copy (vertical)" in scene.frame({"outliers": 25}).message
    )


def test_the_giant_stars_are_flagged():
    scene, frame, values = shown("view=fit&y=log.light", reference_data("starsCYG"))
    assert {11, 20, 30, 34} <= set(scene.tables(values)["Flagged rows"].row)
    assert value(frame, "RANSAC slope") > 0 > value(frame, "Least squares slope")


def test_no_consensus_is_said():
    assert shown("view=fit&consensus=95")[1].message.startswith("No consensus")
    assert "no consensus" in shown("view=step-through&consensus=95")[0].sweep("trial")[-1].message


@pytest.mark.parametrize("link", ["sample=1", "consensus=101", "view=step-through&threshold=0"])
def test_impossible_settings_name_their_control(link):
    with pytest.raises(InputError, match=r"“(Sample s|Stop at T|Band t)”"):
        shown(link)


def test_the_users_settings_reach_the_run_and_its_recipe():
    scene, frame, values = shown("view=fit&sample=3&trials=7&threshold=2")
    (recipe,) = scene.recipes(values)
    direct = ransac(recipe.data.x, recipe.data.y, 2, sample_size=3, max_trials=7)
    assert (frame.readouts["Trials"], len(recipe.parameters["sample"])) == ("7", 3)
    assert (points(frame).group == "inliers").tolist() == direct.inliers.tolist()


def test_the_replay_is_the_run_behind_fit():
    fit = shown("view=fit")[1]
    *trials, refit = shown("view=step-through&consensus=0")[0].sweep("trial")
    assert len(trials) == value(fit, "Trials")
    replayed, result = refit.marks["refit"], fit.marks["RANSAC"]
    line = np.polyfit(result["x"], result["y"], 1)
    assert replayed["y"] == pytest.approx(np.polyval(line, replayed["x"]))
    assert refit.marks["consensus"]["rows"].tolist() == fit.marks["inliers"]["rows"].tolist()


def test_each_step_counts_the_points_near_its_sample_until_t_is_reached():
    *trials, _ = shown("view=step-through")[0].sweep("trial")
    counts = []
    for frame in trials:
        sample, cloud = frame.marks["sample"], frame.marks["points"]
        line = np.polyval(np.polyfit(sample["x"], sample["y"], 1), cloud["x"])
        counts.append((abs(cloud["y"] - line) <= value(frame, "Threshold t")).sum())
        assert frame.readouts["This consensus"] == f"{counts[-1]} rows"
        assert frame.readouts["Best so far"] == f"{max(counts)}, trial {np.argmax(counts) + 1}"
    assert max(counts[:-1]) < value(trials[0], "Stop at T") <= counts[-1]
    assert "large enough" in trials[-1].message


def test_large_data_opens_on_every_row_and_samples_only_for_the_sliders():
    rows, rng = 160_000, np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.normal(size=rows), "y": rng.uniform(-1, 1, rows)}).round(4)
    table.loc[::10, "y"] += 50
    scene, frame, values = shown("view=fit&y=y", table)
    fitted, direct = scene.tables(values), ransac(table.x, table.y, values["threshold"])
    assert frame.readouts["Inliers"] == f"{direct.inliers.sum():,} of 160,000"
    assert fitted["Coefficients"]["RANSAC"].tolist() == pytest.approx(direct.coef.tolist())
    assert fitted["Coefficients"]["Least squares"][1] == pytest.approx(
        np.polyfit(*table.T.values, 1)[0]
    )
    assert len(scene.recipes(values)[0].data) == rows
    drawn = points(frame)
    assert drawn.y.tolist() == pytest.approx(table.y[drawn.index - 1].tolist())

    wide = values | {"threshold": 5}
    assert "sample of 20,000" in scene.notes[0]
    assert scene.frame(wide).readouts["Inliers"].endswith("of 20,000")
    assert scene.tables(wide)["Flagged rows"].row.tolist() == list(range(1, rows, 10))


def test_many_terms_open_where_the_trials_needed_are_on_the_chart():
    frame = shown("view=trials&data=hitters")[1]
    assert 100 < value(frame, "Trials needed N") <= 1_000


def test_ransac_breaks_down_at_half_on_a_second_line():
    scene = shown("view=trials&kind=line")[0]
    before, after = scene.frame({"outliers": 40}), scene.frame({"outliers": 60})
    assert value(before, "RANSAC error") < 0.3 < 3 < value(before, "Least squares error")
    assert value(after, "RANSAC error") > 3


def test_experiment_most_points_scattered():
    frame = experiment(1)[1]
    assert value(frame, "RANSAC slope") == pytest.approx(1, abs=0.1)
    assert value(frame, "Least squares slope") < 0.5


def test_experiment_huber_and_leverage():
    frame = experiment(2)[1]
    assert max(value(frame, "Huber slope"), value(frame, "Least squares slope")) < 0
    assert value(frame, "RANSAC slope") == pytest.approx(1, abs=0.05)


def test_experiment_second_line():
    scene, frame, _ = experiment(3)
    assert "rightly wins" in frame.message
    assert value(frame, "RANSAC slope") < 0
    assert value(scene.frame({"outliers": 40}), "RANSAC slope") == pytest.approx(1, abs=0.05)


def test_experiment_seventeen_trials():
    frame = experiment(4)[1]
    assert value(frame, "Trials needed N") == 17
    assert value(frame, "Simulated success") == pytest.approx(99, abs=1)
    larger = shown(PAGE.experiments[3].link.replace("sample=auto", "sample=8"))[1]
    assert value(larger, "Trials needed N") == 1177


def test_experiment_stack_loss():
    scene, frame, values = experiment(5)
    assert {row[0] for row in frame.sheets["flagged"][:4]} == {"1", "3", "4", "21"}
    water = scene.tables(values)["Coefficients"].set_index("term").loc["water_temperature"]
    assert water["Least squares"] > 2 * water["RANSAC"] > 0
