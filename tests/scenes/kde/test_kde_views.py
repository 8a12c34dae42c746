"""Each view's numbers against plain sums and other libraries, and the guided experiments."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.signal import find_peaks
from scipy.stats import gaussian_kde, norm
from sklearn.neighbors import KernelDensity

from regviz.data.densities import known_density
from regviz.data.reading import ReadOptions
from regviz.data.shipped import load_shipped
from regviz.errors import InputError
from regviz.methods.kde import KERNELS, kde_cv
from regviz.panel.wire import plain_frames, plain_scene, to_json
from regviz.scenes.kde import PAGE
from regviz.scenes.state.links import open_link
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace

BIMODAL = known_density("bimodal")
NORMAL = np.random.default_rng(0).normal(size=50)
DATA_VIEWS = [
    "view=bandwidth",
    "view=bandwidth&kernel=uniform",
    "view=cv&kernel=epanechnikov",
    "view=kernels",
    *(f"view=failures&failure={failure}" for failure in ("outlier", "tails", "rounding")),
]


def shown(link, column=None):
    workspace = Workspace()
    if column is not None:
        content = pd.DataFrame({"v": column}).to_csv(index=False).encode()
        workspace.take_upload(load_file("v.csv", content, ReadOptions()))
    scene, position = open_link(PAGE, link, workspace)
    assert workspace.notices == []
    return scene, scene.frame(position.sliders)


def read(frame, label):
    words = frame.readouts[label].replace("−", "-").replace(",", "").strip("×% ").split()
    return float(words[0])


def tile(scene, key):
    return next(tile for tile in scene.tiles if tile.key == key)


def peaks(shape):
    return len(find_peaks(shape["y"], prominence=0.02)[0])


def plain_scores(x, h):
    """Least-squares CV and likelihood CV with the Gaussian kernel."""
    gaps, n = x[:, None] - x, len(x)
    left_out = (norm.pdf(gaps, scale=h).sum(axis=1) - norm.pdf(0, scale=h)) / (n - 1)
    return norm.pdf(gaps, scale=h * 2**0.5).mean() - 2 * left_out.mean(), np.log(left_out).mean()


@pytest.mark.parametrize("h", [0.3217, 1.5])
def test_the_estimate_and_both_scores_match_plain_sums(h):
    scene, frame = shown(f"view=bandwidth&h={h}")
    x, estimate = BIMODAL.sample(30), frame.marks["estimate"]
    expected = gaussian_kde(x, h / x.std(ddof=1))(estimate["x"])
    np.testing.assert_allclose(estimate["y"], expected, atol=1e-6)
    scores = read(frame, "Least-squares CV"), read(frame, "Likelihood CV")
    assert scores == pytest.approx(plain_scores(x, h), rel=1e-3)
    assert np.isnan(frame.marks["bumps"]["x"]).sum() == 30
    row = scene.tables({"h": h})["CV curves"].iloc[60]
    assert tuple(row.iloc[1:]) == pytest.approx(plain_scores(x, row["h"]), rel=1e-6)


def test_one_menu_holds_five_choices_and_opens_on_least_squares():
    scene, _ = shown("view=bandwidth")
    (slider,) = scene.sliders
    assert slider.label == "bandwidth h"
    names = ["Least-squares CV", "Likelihood CV", "Silverman", "Scott", "Sheather–Jones"]
    assert list(slider.jumps) == names
    assert slider.default == slider.jumps["Least-squares CV"]
    curves = scene.tables({"h": 1})["CV curves"].set_index("h")
    assert curves["Least-squares CV"].idxmin() == slider.default
    assert curves["Likelihood CV"].idxmax() == slider.jumps["Likelihood CV"]


def test_points_move_sideways_and_can_be_added_and_deleted():
    scene, _ = shown("view=bandwidth&point=1,0.5,9&point=2&point=-1,0.25,9")
    x = BIMODAL.sample(30)
    (recipe,) = scene.recipes({"h": 0.4})
    np.testing.assert_allclose(recipe.data["x"], [x[0] + 0.5, *x[2:], 0.25])


def test_gaps_are_counted_and_excluded_rows_left_out():
    scene, _ = shown("view=bandwidth&data=penguins&exclude=1-2")
    assert tile(scene, "fit").x.title == "flipper_length_mm"
    assert "2 rows dropped for gaps" in " ".join(scene.notes)
    rows = scene.tables({"h": 3})["Fitted rows"]
    flippers = load_shipped("penguins").frame["flipper_length_mm"].iloc[2:].dropna()
    assert rows["row"].tolist() == (flippers.index + 1).tolist()
    assert rows["x"].tolist() == flippers.tolist()


def test_a_far_outlier_is_counted_at_the_edge_and_does_not_squash_the_chart():
    scene, frame = shown("view=bandwidth&outlier=1e6&rows=200")
    assert tile(scene, "fit").x.limits[1] < 6
    assert "Off the chart" in " ".join(scene.notes)
    assert peaks(frame.marks["estimate"]) == 2
    assert read(frame, "h by likelihood CV") > 1e4


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("data", ["auto&column=horsepower", "credit&column=Balance"])
def test_no_optimum_is_never_passed_off_as_one(data, kernel):
    scene, frame = shown(f"view=bandwidth&data={data}&kernel={kernel}")
    assert frame.readouts["h by least-squares CV"] == "no optimum"
    assert scene.sliders[0].default == scene.sliders[0].jumps["Silverman"]
    assert "Silverman" in scene.notes[0]


def test_infinities_are_explained():
    scene, frame = shown("view=bandwidth&kernel=epanechnikov&h=0.1")
    assert frame.readouts["Likelihood CV"] == "−∞"
    assert "no neighbour" in frame.message
    assert "local optima" in " ".join(scene.notes)
    assert "compact" in shown("view=cv&rows=50&kernel=biweight")[0].notes[0]
    assert "no variance" in shown("view=cv&density=heavy-tailed&tails=0.5")[0].notes[0]


def test_the_point_left_out_is_scored_by_the_others():
    x = BIMODAL.sample(400)
    _, frame = shown(f"view=cv&h=0.25&left={x[7]}")
    others, rest = np.delete(x, 7), frame.marks["rest"]
    expected = gaussian_kde(others, 0.25 / others.std(ddof=1))
    np.testing.assert_allclose(rest["y"], expected(rest["x"]), atol=1e-6)
    assert frame.marks["top"]["y"] == pytest.approx(expected(x[7]), rel=1e-5)
    difference = read(frame, "∫ estimate²") - read(frame, "2 × mean score")
    assert difference == pytest.approx(plain_scores(x, 0.25)[0], abs=2e-4)


def test_shifted_cv_lies_over_the_true_losses():
    scene, _ = shown("view=cv")
    losses = scene.tables({})["True losses"].query("h > 0.08")
    np.testing.assert_allclose(losses["CV + ∫f²"], losses["squared error"], atol=0.01)
    np.testing.assert_allclose(losses["−CV − entropy"], losses["KL loss"], atol=0.02)
    assert "choose Generated" in shown("view=cv&data=penguins")[0].notes[0]


def test_the_stated_conversions_give_the_drawn_estimates():
    scene, frame = shown("view=kernels&h=0.3")
    x, table = BIMODAL.sample(200), scene.tables({"h": 0.3})["Kernels"].set_index("Kernel")
    points = frame.marks["gaussian"]["x"]
    by_scipy = gaussian_kde(x, table.loc["Gaussian", "SciPy bw_method"])(points)
    np.testing.assert_allclose(frame.marks["gaussian"]["y"], by_scipy, atol=1e-6)
    for ours, theirs in {"epanechnikov": "epanechnikov", "triangular": "linear"}.items():
        peer = KernelDensity(bandwidth=table.loc[ours.capitalize(), "scikit-learn"], kernel=theirs)
        expected = np.exp(peer.fit(x[:, None]).score_samples(points[:, None]))
        np.testing.assert_allclose(frame.marks[ours]["y"], expected, atol=1e-6)
    np.testing.assert_allclose(table["efficiency"], [0.951, 1, 0.986, 0.994, 0.930], atol=6e-4)


def test_thick_tails_mislead_only_likelihood_cv():
    scene, frame = shown("view=failures&failure=tails")
    assert read(frame, "Likelihood: change") > 2
    assert 0.8 < read(frame, "Least-squares: change") < 1.25
    spoiled = scene.tables(scene.values({}))["Spoiled values"]["x"]
    chosen = kde_cv(spoiled, criterion="likelihood").best
    assert read(frame, "h by likelihood CV") == pytest.approx(chosen, rel=0.006)
    recipe = scene.recipes(scene.values({}))[1]
    assert recipe.data["x"].equals(spoiled)
    assert recipe.parameters["h"] == pytest.approx(chosen, rel=0.001)


def test_rounding_makes_least_squares_dive_but_the_choice_holds():
    scene, frame = shown("view=failures&failure=rounding")
    assert "dive" in frame.message
    assert frame.marks["squares-curve"]["y"].argmin() == 0
    assert 0.8 < read(frame, "Least-squares: change") < 1.25
    assert "spikes" not in scene.frame({"step": 0}).marks


def test_convergence_opens_on_slopes_near_the_limit():
    scene, frame = shown("view=convergence&density=normal&n=100")
    for name in ("least-squares", "likelihood"):
        assert -0.9 < read(frame, f"Slope: {name}") < -0.7
    # Marron and Wand's closed form for a normal density.
    h = frame.marks["mise"]["x"]
    mise = 1 / (100 * h) + 0.99 / np.sqrt(1 + h**2) - 2**1.5 / np.sqrt(2 + h**2) + 1
    np.testing.assert_allclose(frame.marks["mise"]["y"], mise / (2 * np.sqrt(np.pi)), rtol=1e-6)
    assert len(scene.tables({"n": 100})["Convergence"]) == 15


@pytest.mark.parametrize("link", DATA_VIEWS)
@pytest.mark.parametrize(
    "column",
    [
        [1, 1, 2],
        [0] * 999 + [1],
        NORMAL * 1e150,
        NORMAL * 1e-150,
        NORMAL + 1.8e9,
        np.append(NORMAL, 1e150),
        NORMAL + 1e6 * (np.arange(50) % 2),
    ],
)
def test_awkward_columns_get_a_chart(link, column):
    scene, _ = shown(link, column)
    to_json(plain_scene(scene, {}))
    ends = {slider.key: slider.positions[[0, -1]] for slider in scene.sliders}
    to_json(plain_frames(list(scene.frames(ends))))
    for axis in (tile(scene, "fit").x, tile(scene, "fit").y):
        assert -np.inf < axis.limits[0] < axis.limits[1] < np.inf


@pytest.mark.parametrize("link", DATA_VIEWS)
def test_a_column_without_spread_gets_a_message(link):
    for column, message in ([4, 4, 4, 4], "constant"), ([1.5, 2.5], "too few"):
        with pytest.raises(InputError, match=message):
            shown(link, column)


@pytest.mark.parametrize("link", DATA_VIEWS)
def test_a_sweep_gives_the_frames_that_single_positions_do(link):
    scene, _ = shown(link)
    for slider in scene.sliders:
        swept, alone = scene.sweep(slider.key)[20], scene.frame({slider.key: slider.positions[20]})
        assert replace(swept, marks={}) == replace(alone, marks={})
        for key, shape in swept.marks.items():
            np.testing.assert_allclose(shape["y"], alone.marks[key]["y"], atol=1e-4)


def test_experiment_silverman_misses_the_claw():
    scene, frame = shown(PAGE.experiments[0].link)
    jumps = scene.sliders[0].jumps
    assert read(frame, "Kernel SD") == pytest.approx(jumps["Silverman"], abs=5e-4)
    assert len(find_peaks(frame.marks["estimate"]["y"], height=0.1)[0]) == 1
    assert jumps["Silverman"] > 3 * jumps["Least-squares CV"]
    assert len(find_peaks(scene.frame().marks["estimate"]["y"], height=0.25)[0]) == 5


def test_experiment_h_costs_more_than_the_kernel():
    scene, frame = shown(PAGE.experiments[1].link)
    assert read(frame, "h ÷ Sheather–Jones") == 2
    assert read(frame, "Extra error from this h") > 200
    assert read(frame, "From the worst kernel") == 6
    for name in KERNELS:
        assert frame.marks[name]["y"].max() < 0.85 * scene.frame().marks[name]["y"].max()


def test_experiment_one_outlier():
    _, frame = shown(PAGE.experiments[2].link)
    assert round(read(frame, "Likelihood: change")) == 6
    assert abs(read(frame, "Least-squares: change") - 1) < 0.02
    assert (peaks(frame.marks["likelihood"]), peaks(frame.marks["least-squares"])) == (1, 2)


def test_experiment_horsepower():
    scene, frame = shown(PAGE.experiments[3].link)
    assert scene.tables({"h": 1})["CV curves"]["Least-squares CV"].argmin() == 0
    assert frame.readouts["Kernel SD"] == "10.4"
    assert "no optimum" in scene.notes[0]


def test_experiment_heavy_tails():
    scene, frame = shown(PAGE.experiments[4].link)
    last = scene.tables({"n": 100})["Convergence"].query("N == 5000").set_index("selector")["MISE"]
    assert last["likelihood"] > 10 * last["best possible"]
    assert read(frame, "Slope: least-squares") == pytest.approx(-0.8, abs=0.05)
