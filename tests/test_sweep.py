"""Drives every view to its controls' extremes on awkward data.

Each case must end in a sound scene or an InputError. By default each view meets each table under
one draw of settings; SWEEP_ROUNDS=20 tries more, and SWEEP_SEED tries others.
"""

import os
import random
import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import numpy as np
import orjson
import pytest

from benchmarks.catalogue import PAGES
from regviz import InputError
from regviz.data.reading import ReadOptions
from regviz.data.shipped import SHIPPED
from regviz.export.tables import table_csv
from regviz.panel.tiles import Chart
from regviz.panel.wire import plain_frames, plain_scene, to_json
from regviz.scenes.common.settings import Choice, Column, Number
from regviz.scenes.state.links import follow_link, open_link, write_link
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace
from tests.awkward_data import awkward_tables

ROUNDS = int(os.environ.get("SWEEP_ROUNDS", 1))
SEED = int(os.environ.get("SWEEP_SEED", 0))
TABLES = awkward_tables(SEED)
VIEWS = [pytest.param(p, v, id=f"{p.address}-{v.key}") for p in PAGES for v in p.views]
DATA_VIEWS = [param for param in VIEWS if param.values[1].generator]
NOT_A_NUMBER = re.compile(r"\b(nan|inf|None)\b")
JUNK = ["", "nan", "-1", "1e400", "1e300", "0", "abc", "<b>", "1,2", "9" * 30, "0.5", "x1", "\0"]


def check(scene, chosen, rng):
    """Everything that the browser or a download could ask of the scene."""
    orjson.loads(to_json(plain_scene(scene, chosen)))
    charts = [tile for tile in scene.tiles if isinstance(tile, Chart)]
    for axis in [axis for chart in charts for axis in (chart.x, chart.y, chart.z) if axis]:
        assert np.isfinite(axis.limits).all(), axis
        assert axis.limits[0] != axis.limits[1], axis
        assert not axis.log or min(axis.limits) > 0, axis
    frames = [scene.frame(chosen)]
    for slider in scene.sliders:
        assert np.isfinite(slider.positions).all()
        swept = scene.sweep(slider.key, chosen)
        assert len(swept) == len(slider.positions)
        to_json(plain_frames(swept))
        frames += [swept[0], swept[-1], rng.choice(swept)]
    ends = {slider.key: rng.choice(slider.positions[[0, -1]]) for slider in scene.sliders}
    frames.append(scene.frame(ends))
    for frame in frames:
        sheets = [*frame.sheets.values(), *(getattr(t, "rows", None) or () for t in scene.tiles)]
        cells = [cell for rows in sheets for row in rows for cell in row[1:]]
        texts = [*frame.readouts.values(), *frame.readings.values(), frame.message, *scene.notes]
        assert not [text for text in texts + cells if NOT_A_NUMBER.search(text)]
    for chart in charts:
        shapes = [
            m["meta"].get("shape") or frames[0].marks.get(m["meta"]["live"]) for m in chart.marks
        ]
        assert any(s and np.isfinite(s["y"]).any() for s in shapes), f"{chart.key} is blank"
    for values in scene.values(chosen), scene.values(ends):
        for table in scene.tables(values).values():
            assert table_csv(table)
        scene.recipes(values)
        assert not NOT_A_NUMBER.search(scene.workings(values))


def draw(workspace, view, rng, edits=()):
    """True if the view gave a chart, False if it gave a message."""
    try:
        check(view.build(replace(workspace.inputs(view), edits=edits)), {}, rng)
    except InputError as error:
        assert len(re.findall(r"[.?](\s|$)", str(error))) >= 2, f"no remedy in: {error}"
        return False
    return True


def choose_extremes(workspace, view, rng):
    for setting in [*(view.generator.settings if view.generator else ()), *view.settings]:
        inputs = workspace.inputs(view)
        if setting not in inputs.values:
            continue
        if isinstance(setting, Number):
            # The largest sizes are slow rather than awkward, so the quick sweep leaves them out.
            slow = ROUNDS == 1 and setting.whole and setting.high > 50
            options = [setting.low, setting.default, *([] if slow else [setting.high])]
        elif isinstance(setting, Column):
            options = list(setting.candidates(inputs)) or [""]
        else:
            options = list(setting.options) if isinstance(setting, Choice) else [False, True]
        workspace.choose(setting, rng.choice(options), inputs)


@pytest.mark.parametrize(("page", "view"), DATA_VIEWS)
@pytest.mark.parametrize("table", TABLES)
def test_awkward_upload(page, view, table):
    rng = random.Random(f"{SEED} {page.address} {view.key} {table}")
    workspace = Workspace()
    workspace.take_upload(load_file("awkward.csv", TABLES[table], ReadOptions()))
    data = workspace.upload.data
    everything = replace(data.spec_for("y"), predictors=tuple(c for c in data.frame if c != "y"))
    for turn in range(ROUNDS):
        if turn or rng.random() < 0.5:
            choose_extremes(workspace, view, rng)
        use_all = rng.random() < 0.5 and (ROUNDS > 1 or table != "1,000 levels")
        workspace.specify(view, data, everything if use_all else data.spec_for("y"))
        edits = rng.choice([(), (), ((1.0,), (2.0, 0.5, 0.5), (-1.0, 1.0, 1.0))])
        drew = draw(workspace, view, rng, edits)
        assert (
            drew
            or table not in ("gaps", "hostile names", "timestamps")
            or turn
            or workspace.choices
        )


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_extreme_settings(page, view):
    rng = random.Random(f"{SEED} {page.address} {view.key}")
    assert draw(Workspace(), view, rng)
    workspace = Workspace(source="generated")
    assert draw(workspace, view, rng)
    for _ in range(3 * ROUNDS):
        choose_extremes(workspace, view, rng)
        draw(workspace, view, rng)


@pytest.mark.parametrize(("page", "view"), DATA_VIEWS)
def test_shipped_data(page, view):
    for source in SHIPPED:
        drew = draw(Workspace(source=source), view, random.Random(SEED))
        assert drew or source.startswith("anscombe"), source


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_mangled_link(page, view):
    rng = random.Random(f"{SEED} {page.address} {view.key}")
    workspace = Workspace()
    scene, _ = open_link(page, f"view={view.key}", workspace)
    query = dict(parse_qsl(write_link(workspace, page), keep_blank_values=True))
    names = [*query, *(slider.key for slider in scene.sliders)]
    names += ["log", "category", "cross", "baseline", "exclude", "point", "try", "present", "read"]
    for _ in range(3 * ROUNDS):
        mangled = query | {name: rng.choice(JUNK) for name in rng.sample(names[1:], 5)}
        workspace = Workspace()
        follow_link(workspace, page, urlencode(mangled))
        assert write_link(workspace, page).startswith(f"view={view.key}")
        draw(workspace, view, rng, workspace.position(view, workspace.inputs(view)).edits)
