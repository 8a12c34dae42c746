"""Links as released versions wrote them. Add to stored_links.json; never edit what is there."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from benchmarks.catalogue import PAGES
from benchmarks.driver import ROOT
from regviz.scenes.state.links import RESERVED, open_link, write_link
from regviz.scenes.state.workspace import Workspace

STORED = json.loads(Path(__file__).with_name("stored_links.json").read_text(encoding="utf-8"))
MANUAL = (ROOT / "docs" / "links.md").read_text(encoding="utf-8")


def opened(link):
    """The link's page and workspace, having checked that none of its parameters was lost."""
    address, query = link.lstrip("/").split("?")
    page, workspace = next(page for page in PAGES if page.address == address), Workspace()
    scene, position = open_link(page, query, workspace)
    scene.frame(position.sliders)
    given, written = (
        parse_qs(q, keep_blank_values=True) for q in (query, write_link(workspace, page))
    )
    assert (written | given, workspace.notices) == (written, [])
    return page, workspace


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["link"][:45])
def test_a_stored_link_opens_whole_on_the_same_data(stored):
    page, workspace = opened(stored["link"])
    inputs = workspace.inputs(workspace.view(page))
    total = inputs.source and inputs.data.frame.select_dtypes("number").sum().sum()
    assert total == pytest.approx(stored["data_sum"], abs=1e-5)


@pytest.mark.parametrize("link", re.findall(r"^/\S+", MANUAL, re.MULTILINE))
def test_the_manuals_examples_open(link):
    opened(link)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.address)
def test_the_manual_names_every_parameter(page):
    section = MANUAL.split(f"### `/{page.address}`")[1].split("###")[0]
    assert set(re.findall(r"`(\w+)`", MANUAL)) >= RESERVED
    for view in page.views:
        row = next(line for line in section.splitlines() if line.startswith(f"| `{view.key}` |"))
        scene, _ = open_link(page, f"view={view.key}&data=generated")
        controls = [
            *scene.sliders,
            *view.settings,
            *(view.generator.settings if view.generator else ()),
        ]
        assert {control.key for control in controls} <= set(re.findall(r"`(\w+)`", row))
