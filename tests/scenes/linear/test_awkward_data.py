"""Every view on data that leaves things undefined, or that strains floating point."""

import re

import numpy as np
import pandas as pd
import pytest

from regviz import InputError
from regviz.panel.tiles import Chart
from regviz.panel.wire import plain_frames, plain_scene, to_json

A, B, NOISE = np.random.default_rng(0).normal(size=(3, 30))
Y = A - B + NOISE
AWKWARD = {
    "one row": {"a": [1.5], "b": [2.5], "y": [3.5]},
    "two rows": {"a": A[:2], "b": B[:2], "y": Y[:2]},
    "three rows": {"a": A[:3], "b": B[:3], "y": Y[:3]},
    "constant target": {"a": A, "b": B, "y": 0 * A + 0.1},
    "zero target": {"a": A, "b": B, "y": 0 * A},
    "stack": {"a": 0 * A + 0.1, "b": 0 * A, "y": Y},
    "perfect": {"a": A, "b": B, "y": 2 * A + 1},
    "duplicate": {"a": A, "b": A, "y": Y},
    "huge": {"a": 1e150 * A, "b": 1e150 * B, "y": 1e150 * Y},
    "tiny": {"a": 1e-150 * A, "b": 1e-150 * B, "y": 1e-150 * Y},
    "steep": {"a": 1e-150 * A, "b": B, "y": 1e150 * Y},
    "shallow": {"a": 1e150 * A, "b": B, "y": 1e-150 * Y},
    "timestamps": {"a": 1.7e9 + A, "b": 1.7e18 + 1e9 * B, "y": 1e12 + Y},
    "dates": {"a": pd.date_range("2020-01-01", periods=30), "b": B, "y": Y},
    "binary": {"a": A, "b": B, "c": ["u", "v", "w"] * 10, "y": 1 * (Y > 0)},
    "wide": {
        "a": A[:5],
        "b": B[:5],
        **{f"c{i}": np.sin(i * Y[:5]) for i in range(1, 9)},
        "y": Y[:5],
    },
}
VIEWS = ["fit&reveal=1", "fit&rss=bowl", "plane", "move", "features", "report"]
VIEWS += ["report&errors=hc3&intercept=0", "report&exclude=1"]


def link(view, name):
    predictors = "".join(f"&x={column}" for column in AWKWARD[name] if column != "y")
    return f"view={view}&y=y&x1=a{predictors}"


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_draws_or_says_why_not(opened, view, name):
    if name == "one row" and view in ("features", "report&exclude=1"):
        with pytest.raises(InputError, match="rows"):
            opened(link(view, name), AWKWARD[name])
        return
    shown = opened(link(view, name), AWKWARD[name])
    scene = shown.scene
    for chart in (tile for tile in scene.tiles if isinstance(tile, Chart)):
        for axis in filter(None, (chart.x, chart.y, chart.z)):
            assert np.isfinite(axis.limits).all()
            assert axis.limits[0] != axis.limits[1]
    frames = [shown.frame, *(f for s in scene.sliders for f in scene.sweep(s.key))]
    assert to_json([plain_scene(scene, {}), plain_frames(frames)])
    words = [(f.readouts, f.sheets, f.message) for f in frames], scene.workings(shown.values)
    assert not re.search(r"\b(nan|inf|None)\b", str(words))
    assert all(0 < len(frame.message) <= 125 for frame in frames)
    assert scene.recipes(shown.values)
    if view != "features" or name not in ("huge", "tiny", "steep", "shallow"):
        assert len(shown.table("Fitted rows"))


@pytest.mark.parametrize("view", ["fit", "move", "report"])
@pytest.mark.parametrize(
    ("name", "statement"),
    [
        ("constant target", "R² is undefined"),
        ("stack", "no slope is defined"),
        ("perfect", "The fit is perfect"),
        ("two rows", "passes through every point"),
    ],
)
def test_what_is_undefined_is_stated(opened, view, name, statement):
    assert statement in opened(link(view, name), AWKWARD[name]).notes


def test_more_columns_than_rows_is_stated(opened):
    assert "11 columns but only 5 rows" in opened(link("report", "wide"), AWKWARD["wide"]).notes
