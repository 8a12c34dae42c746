from dataclasses import replace
from urllib.parse import parse_qs

import pytest

from benchmarks.catalogue import METHOD_PAGES, PAGES
from regviz.data.reading import ReadOptions
from regviz.data.spec import ModelSpec
from regviz.scenes.common.settings import Column
from regviz.scenes.ridge_lasso import PAGE
from regviz.scenes.state.links import RESERVED, awaited_message, follow_link, open_link, write_link
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.read_links import options_from_query
from regviz.scenes.state.workspace import Position, Workspace

FILE = b"dose;ward;gain\n1,5;Secret;3,25\n2,5;Other;4,75\n4,5;Secret;9,25\n7,5;Other;9,75\n"
OPTIONS = ReadOptions(decimal=",", missing=("-999",), types=(("ward", "text"),))
VIEWS = [pytest.param(p, v, id=f"{p.address}-{v.key}") for p in PAGES for v in p.views]


def with_upload(name="trial.csv"):
    workspace = Workspace()
    workspace.take_upload(load_file(name, FILE, OPTIONS))
    return workspace


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_a_link_restores_the_view_whatever_was_set_before(page, view):
    first = Workspace()
    scene, position = open_link(page, f"view={view.key}&seed=7", first)
    position.sliders = {s.key: float(s.positions[len(s.positions) // 3]) for s in scene.sliders}
    link = write_link(first, page)
    second = with_upload()
    again, restored = open_link(page, link, second)
    assert (write_link(second, page), second.notices) == (link, [])
    assert again.frame(restored.sliders).readouts == scene.frame(position.sliders).readouts


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_no_two_parameters_of_a_view_share_a_name(page, view):
    settings = {*view.settings, *(view.generator.settings if view.generator else ())}
    scene, _ = open_link(page, f"view={view.key}&data=generated")
    keys = [*RESERVED, *(s.key for s in settings), *(s.key for s in scene.sliders)]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("page", METHOD_PAGES, ids=lambda page: page.address)
def test_experiments_set_their_view_whatever_the_data(page):
    assert 3 <= len(page.experiments) <= 5
    for experiment in page.experiments:
        fresh, used = Workspace(), with_upload()
        for workspace in fresh, used:
            open_link(page, experiment.link, workspace)
        assert fresh.notices == []
        assert write_link(used, page) == write_link(fresh, page)


def test_the_whole_model_travels():
    spec = ModelSpec(
        "Rating", ("Income", "Cards", "Ethnicity"), ("Rating", "Income"), (("Income", "Cards"),),
        ("Cards",), (("Ethnicity", "Caucasian"), ("Cards", "3")), (4, 250),
    )  # fmt: skip
    first, second, view = Workspace(), Workspace(), PAGE.views[0]
    first.specify(view, first.inputs(view).data, spec)
    follow_link(second, PAGE, write_link(first, PAGE))
    assert second.inputs(view).spec == spec


@pytest.mark.parametrize(
    "bad",
    ["view=none", "data=none", "folds=7", "seed=-1", "seed=1.5", "lambda=abc", "lambda=1e99",
     "lambda=nan", "y=Gender", "x=None", "log=Gender", "exclude=401", "baseline=Gender:3",
     "point=1,2", "point=1,inf,0", "try=99", "present=yes"],
)  # fmt: skip
def test_a_bad_value_gives_the_default_and_a_notice(bad):
    usual, workspace = Workspace(), Workspace()
    open_link(PAGE, "", usual)
    open_link(PAGE, bad, workspace)
    assert write_link(workspace, PAGE) == write_link(usual, PAGE)
    (notice,) = workspace.notices
    assert f"“{bad.split('=')[0]}”" in notice


def test_a_link_to_an_upload_holds_none_of_its_values_and_waits_for_the_file():
    first, view = with_upload(), PAGE.views[2]
    first.views[PAGE] = view
    inputs = first.inputs(view)
    first.specify(view, inputs.data, replace(inputs.spec, baselines=(("ward", "Secret"),)))
    first.place(view, first.inputs(view), Position({"lambda": 2.0}, ((2.0, 0.0, 1.0),)))
    link = write_link(first, PAGE)
    assert not any(cell in link for cell in ("Secret", "2.5", "4.75", "5.75"))

    second = Workspace()
    follow_link(second, PAGE, link)
    query = second.awaited[1]
    assert "“trial.csv”, with the columns “gain”, “dose” and “ward”" in awaited_message(query)
    assert parse_qs(write_link(second, PAGE)) == parse_qs(link)
    second.take_upload(load_file("trial.csv", FILE, options_from_query(query)))
    follow_link(second, PAGE, query)
    assert second.upload.options == OPTIONS
    assert write_link(second, PAGE) == link


def test_a_link_never_opens_on_another_upload():
    workspace = with_upload("other.csv")
    follow_link(workspace, PAGE, write_link(with_upload(), PAGE))
    assert workspace.awaited
    assert workspace.inputs(PAGE.views[0]).source is None


def test_a_served_file_is_every_views_example_and_opens_a_link_made_from_an_upload():
    workspace = Workspace(served=load_file("trial.csv", FILE, ReadOptions(), private=False))
    assert workspace.inputs(PAGE.views[2]).data is workspace.served.data
    follow_link(workspace, PAGE, write_link(with_upload(), PAGE))
    assert "data=served&file=trial.csv&y=gain" in write_link(workspace, PAGE)


def test_chosen_data_follows_the_user_and_examples_do_not():
    workspace, (paths, _, fit, *_) = Workspace(), PAGE.views
    assert [workspace.inputs(view).data.name for view in (paths, fit)] == ["Credit", "Generated"]
    workspace.specify(paths, workspace.inputs(paths).data, ModelSpec("Limit", ("Age", "Rating")))
    inputs = workspace.inputs(fit)
    assert (inputs.data.name, inputs.spec.target) == ("Credit", "Limit")
    assert [v for s, v in inputs.values.items() if isinstance(s, Column)] == ["Rating"]


def test_a_new_seed_keeps_the_sliders_and_drops_the_moved_points():
    workspace, view = Workspace(), PAGE.views[2]
    follow_link(workspace, PAGE, "view=fit&lambda=2&point=3")
    workspace.choose(view.generator.settings[-1], 5, workspace.inputs(view))
    position = workspace.position(view, workspace.inputs(view))
    assert (position.sliders, position.edits) == ({"lambda": 2}, ())
