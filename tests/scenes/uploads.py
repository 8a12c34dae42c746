"""A table as a user's upload."""

from regviz.data.reading import ReadOptions
from regviz.scenes.state.loaded import load_file
from regviz.scenes.state.workspace import Workspace


def workspace_with(table):
    workspace = Workspace()
    workspace.take_upload(load_file("file.csv", table.to_csv(index=False).encode(), ReadOptions()))
    return workspace
