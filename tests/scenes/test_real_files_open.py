"""Public files, read with no option set, open on a sensible model and a chart on every page."""

import random

import pytest

from benchmarks.catalogue import PAGES
from regviz.data.reading import ReadOptions
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace
from tests.shared_files import shared_path
from tests.test_sweep import check

TARGETS = {
    "advertising_rownames.csv": "Sales",
    "airports_utf16.csv": "Longitude",
    "auto_imports_no_header.csv": "column 26",
    "eu_environment.csv": "IDH",
    "fred_dgs10.csv": "DGS10",
    "imf_gdp_per_capita.csv": "2015",
    "nasa_gistemp.csv": "SON",
    "noaa_co2_monthly.csv": "deseasonalized",
    "ozone_r_write_table.txt": "maxO3y",
    "solar_irradiance.txt": "NRLTSI2",
    "sports_search_percent.csv": "Trump 2016 Vote%",
    "tree_rings_no_header.csv": "column 2",
    "tunisia_temperatures.csv": "Amplitude",
    "web_sessions.xlsx": "Sessions",
    "worldbank_infant_mortality.csv": "2016",
}


def uploaded(name):
    workspace = Workspace()
    content = shared_path(f"real-files/{name}").read_bytes()
    workspace.take_upload(load_file(name, content, ReadOptions()))
    return workspace


def test_every_file_is_listed():
    assert {path.name for path in shared_path("real-files").iterdir()} == {
        *TARGETS,
        "manifest.json",
    }


@pytest.mark.parametrize("name", TARGETS)
def test_the_default_model_is_sensible_and_keeps_most_rows(name):
    data = uploaded(name).upload.data
    spec = data.default_spec
    assert spec.target == TARGETS[name]
    assert spec.predictors
    assert len(data.model(spec).y) >= 0.9 * data.frame[spec.target].count()


@pytest.mark.parametrize("name", TARGETS)
def test_every_page_opens_on_the_file(name):
    workspace = uploaded(name)
    for page in PAGES:
        view = page.views[0]
        inputs = workspace.inputs(view)
        assert inputs.data is workspace.upload.data
        scene = view.build(inputs)
        # The data page opens on the table itself.
        assert page.address == "data" or any(hasattr(tile, "marks") for tile in scene.tiles)
        check(scene, {}, random.Random(0))
