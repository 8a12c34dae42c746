import pandas as pd
import pytest

from regviz.data.reading import ReadOptions
from regviz.scenes.linear import PAGE
from regviz.scenes.state.links import open_link
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace


class Opened:
    """The scene of a link, on uploaded ``columns`` if given, where the link's sliders stand."""

    def __init__(self, link, columns=None):
        workspace = Workspace()
        if columns is not None:
            content = pd.DataFrame(columns).to_csv(index=False).encode()
            workspace.take_upload(load_file("file.csv", content, ReadOptions()))
        self.scene, position = open_link(PAGE, link, workspace)
        assert workspace.notices == []
        self.values = self.scene.values(position.sliders)
        self.frame = self.scene.frame(self.values)
        self.notes = " ".join(self.scene.notes)

    def read(self, label, **sliders):
        text = self.scene.frame(self.values | sliders).readouts[label]
        return float(text.translate(str.maketrans("−", "-", ",%± SE")))

    def table(self, name):
        return self.scene.tables(self.values)[name]

    def tile(self, key):
        return next(tile for tile in self.scene.tiles if tile.key == key)

    def shape(self, chart, name):
        return next(m["meta"]["shape"] for m in self.tile(chart).marks if m["name"] == name)


@pytest.fixture
def opened():
    return Opened
