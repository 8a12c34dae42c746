"""The script of every fit that a page shows gives that fit's numbers."""

import importlib

import numpy as np
import pytest

from regviz.data.reading import ReadOptions
from regviz.data.shipped import load_shipped
from regviz.panel.scene import Scene
from regviz.scenes.state.links import open_link
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace
from tests.export.running import check

MODULES = ("linear", "ridge_lasso", "knn", "ransac", "kde", "compare")
PAGES = [importlib.import_module(f"regviz.scenes.{name}").PAGE for name in MODULES]
VIEWS = [pytest.param(p, v, id=f"{p.address}-{v.key}") for p in PAGES for v in p.views]


def uploaded():
    frame = load_shipped("credit").frame[["Income", "Rating", "Student", "Balance"]].head(90)
    frame = frame.set_axis(["=1+1", 'it\'s "$a$" \\', "größe", "-y"], axis=1)
    frame.loc[3, "=1+1"] = np.nan
    workspace = Workspace()
    workspace.take_upload(load_file("t.csv", frame.to_csv(index=False).encode(), ReadOptions()))
    return workspace


@pytest.mark.parametrize(("page", "view"), VIEWS)
@pytest.mark.parametrize("own_data", [False, True], ids=["example", "upload"])
def test_scripts_repeat_the_fit_on_screen(page, view, own_data, tmp_path):
    link = f"view={view.key}" + "&log=%3D1%2B1&exclude=2" * own_data
    scene, position = open_link(page, link, uploaded() if own_data else None)
    values = scene.values(position.sliders)
    recipes = scene.recipes(values)
    assert bool(recipes) == (scene.recipes is not Scene.recipes)
    offered = [
        column.to_numpy()
        for table in (scene.tables(values).values() if recipes else ())
        for name, column in table.items()
        if "fitted" in name
    ]
    for recipe in recipes:
        fitted = check(recipe, tmp_path).get("fitted", ())
        if rivals := [column for column in offered if len(column) == len(fitted)]:
            closest = min(abs(column - fitted).max() for column in rivals)
            assert closest <= 1e-5 * np.ptp(fitted), recipe.method
